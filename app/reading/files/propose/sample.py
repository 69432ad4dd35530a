"""A table's columns as its sample shows them, and what only all of its rows can settle."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import polars as pl

from ..sources.table import SAMPLE_ROWS, Table
from .profile import Column

_ROWS_FOR_EACH = 40
_THIN = 0.02


class Sample:
    def __init__(self, table: Table, wanted: Collection[str] = ()) -> None:
        """Given `wanted` columns, it searches the file for no others' values."""
        self.table = table
        cells = _with_rare_values(table, wanted or table.places)
        self.columns = {name: Column(name, own) for name, own in cells.items()}
        self._sizes: dict[tuple[str, ...], pl.DataFrame] = {}
        self._distinct: dict[frozenset[str], int] = {}

    def hashes(self, *names: str) -> pl.DataFrame:
        """Whole columns, equal where their texts are, and null where they are blank."""
        return pl.DataFrame({str(at): x for at, x in enumerate(self.table.hashes(*names))})

    def distinct(self, *names: str) -> int:
        """How many combinations the columns have, in the rows where the first is not blank."""
        if (key := frozenset(names)) not in self._distinct:
            filled = self.hashes(*names).drop_nulls("0")
            self._distinct[key] = count_distinct(filled.hash_rows() if names[1:] else filled["0"])
        return self._distinct[key]

    def sizes(self, *names: str) -> pl.DataFrame:
        """The rows of each combination that has no blank, for columns of a few values."""
        if names not in self._sizes:
            keys = [*map(str, range(len(names)))]
            texts = [self.table.id_text(x).alias(key) for x, key in zip(names, keys, strict=True)]
            counted = pl.concat(x.group_by(keys).len() for x in self.table.batches(names, texts))
            filled = counted.filter(pl.all_horizontal(pl.col(keys) != ""))
            self._sizes[names] = filled.group_by(keys).sum()
        return self._sizes[names]

    def filled(self, name: str) -> int:
        return self.hashes(name)["0"].count()

    def texts(self, name: str) -> list[str]:
        """A column's distinct texts, which the sample may lack the rare ones of."""
        if self.is_whole_file or name not in self.table.places:
            return [*{*self.columns[name].cells}] if name in self.columns else []
        return self.table.whole([name], self.table.text(name)).drop_nulls().unique().to_list()

    @cached_property
    def is_whole_file(self) -> bool:
        return _is_whole_file(self.table)


def count_distinct(hashes: pl.Series) -> int:
    """By sorting, which is quicker than a hash table and takes a third of its memory."""
    ordered = hashes.to_numpy(writable=True)
    ordered.sort()
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(ordered.size)


def _is_whole_file(table: Table) -> bool:
    return len(next(iter(table.sample.values()), [])) >= table.lines - table.preamble


def _with_rare_values(table: Table, names: Collection[str]) -> dict[str, list[str]]:
    """The sample, with more rows for each column that it shows as all but blank or constant.

    That may be a model whose rows come late in the file, or a truth with a rare class.
    """
    usual = {name: max(x[:3], key=x.count) for name in names if (x := table.sample.get(name))}
    thin = [
        x for x in usual if table.sample[x].count(usual[x]) > (1 - _THIN) * len(table.sample[x])
    ]
    if not thin or _is_whole_file(table):
        return table.sample
    differs = [(table.text(x).fill_null("") != usual[x]).alias(x) for x in thin]
    found = pl.concat(table.batches(thin, differs))
    each = max(2, min(_ROWS_FOR_EACH, SAMPLE_ROWS // len(thin)))
    rows = np.unique(np.concatenate([x.arg_true().head(each).to_numpy() for x in found]))
    more = table.cells_of(rows[:SAMPLE_ROWS]) if rows.size else {}
    return {name: cells + more.get(name, []) for name, cells in table.sample.items()}
