"""Predictions with the truth from a second file, as one table that has the first file's lines."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ....options.files import NO_COLUMN
from ....problem import Problem, listed
from ....stats.ranking import Mask
from ....text.labels import text_key
from ....text.patterns import WILDCARD, matching
from .table import RAGGED, REGULAR, SAMPLE_ROWS, SPAN, Table

OF_THE_TRUTH = " (truth)"
"""Ends the name of a second file's column, if the first has one of that name too."""
_IDS_NAMED = 5


def _ids_at(table: Table, name: str, rows: pl.Series) -> list[str]:
    """The first few of these rows' ids, to be shown."""
    wanted, found, start = rows.head(_IDS_NAMED + 1).to_list(), list[str](), 0
    for batch in table.batches([name], [table.id_text(name)]) if wanted else ():
        found += [batch.item(x - start, 0) for x in wanted if start <= x < start + batch.height]
        start += batch.height
        if len(found) == len(wanted):
            break
    return found


def _rows_with(ids: pl.Series, ordered: NDArray[np.uint64], rows: pl.Series) -> pl.Series:
    """For each id, the row that has it, or null. `ordered` are the ids of `rows`."""
    matches = pl.Series(dtype=rows.dtype).extend_constant(None, len(ids))
    if not ordered.size:
        return matches
    order = ids.arg_sort(nulls_last=True).head(ids.count())  # sorted, they are found far sooner
    sought = ids.gather(order).to_numpy()
    places = ordered.searchsorted(sought).clip(max=ordered.size - 1)
    is_found = ordered[places] == sought
    return matches.scatter(order.filter(is_found), rows.gather(places[is_found]))


def names_once_joined(first: Table, truth: Table) -> dict[str, str]:
    taken = {*map(text_key, first.places)}
    return {name: name + OF_THE_TRUTH * (text_key(name) in taken) for name in truth.places}


class JoinedTable(Table):
    def __init__(
        self, first: Table, truth: Table, ids: tuple[str, str] | None, is_a_guess: bool = True
    ) -> None:
        """Without `ids`, the names of the id column in each, rows are matched in order."""
        self._first, self._truth, self.is_a_guess = first, truth, is_a_guess
        self.id, self.truth_id = ids and ids[0], ids and ids[1]
        self._unpredicted: pl.DataFrame | None = None
        self.take_lines_from(first)
        self.only_predicted: list[str] = []
        self.only_in_truth: list[str] = []
        self.without_prediction = 0
        if (ragged := truth.whole([*truth.places][:1], pl.col(RAGGED))).any():
            line = truth.preamble + 1 + ragged.arg_true()[0]
            raise Problem(truth.ragged_fault, "truth_file", line=str(line))
        self._matches = self._by_id(*ids) if ids else self._in_order()

        self._offset = max(first.places.values()) + 1
        names = names_once_joined(first, truth)
        added = {
            names[x]: self._offset + at for x, at in truth.places.items() if x != self.truth_id
        }
        self.truth_columns, self.places = list(added), first.places | added
        self.hashed = {**first.hashed}
        matched = self._matches.is_not_null().arg_true().to_numpy()
        drawn = np.random.default_rng(0).choice(matched, min(SAMPLE_ROWS, matched.size), False)
        rows = np.sort(drawn).astype(np.int64)
        theirs, order = np.unique(self._matches.gather(rows).to_numpy(), return_inverse=True)
        known = truth.cells_of(theirs.astype(np.int64))
        self.sample = first.cells_of(rows) | {
            names[x]: [cells[at] for at in order]
            for x, cells in known.items()
            if x != self.truth_id
        }

    @property
    def fields(self) -> dict[str, str]:
        """The options that ask for this join."""
        own = {"id": self.id or NO_COLUMN}
        return (
            own | {"truth_id": self.truth_id} if self.truth_id and self.truth_id != self.id else own
        )

    def matches_like(self, other: JoinedTable) -> bool:
        return self._matches.equals(other._matches)

    def is_of_the_truth(self, name: str) -> bool:
        if name in self.places:
            return name in self.truth_columns
        return (
            name != WILDCARD
            and bool(matching(name, self.truth_columns))
            and not matching(name, self._first.places)
        )

    def with_unpredicted_cases(self, model: str | None) -> JoinedTable:
        """With a further, blank row for each id of the truth that a model has no row for."""
        if not self.id or not self.truth_id:
            return self
        names = (
            [x for x in self.find_each(model, "model") if x in self._first.places] if model else []
        )
        keys = [str(self.places[name]) for name in names]
        own = pl.DataFrame({"row": self._matches}).with_columns(
            self._first.whole([name], self._first.text(name)) for name in names
        )
        ids = self._truth.whole([self.truth_id], self._truth.id_text(self.truth_id))
        ids = ids.replace("", None)
        every = ids.to_frame(str(self.places[self.id])).with_row_index("row").drop_nulls()
        if keys:
            every = (
                own.select(keys).drop_nulls().unique(maintain_order=True).join(every, how="cross")
            )
        table = copy(self)
        table.hashed = {}
        table._unpredicted = every.join(own, on=["row", *keys], how="anti", maintain_order="left")
        table.lines += table._unpredicted.height
        return table

    def _in_order(self) -> pl.Series:
        own, theirs = (np.flatnonzero(~table.blank_rows) for table in (self._first, self._truth))
        if own.size != theirs.size:
            raise Problem("rows_differ", "id", found=own.size, expected=theirs.size)
        matches = pl.Series(dtype=pl.Int64).extend_constant(None, self._first.blank_rows.size)
        return matches.scatter(own, theirs)

    def _by_id(self, own_name: str, truth_name: str) -> pl.Series:
        """By the ids' hashes, which take a fraction of the memory of their texts."""
        (own,), (known,) = self._first.hashes(own_name), self._truth.hashes(truth_name)
        rows = known.arg_sort(nulls_last=True).head(known.count())
        ordered = known.gather(rows).to_numpy()
        if (ordered[1:] == ordered[:-1]).any():
            twice = (known.is_duplicated() & known.is_not_null()).arg_true()
            value = listed(_ids_at(self._truth, truth_name, twice)[:1])
            raise Problem("id_twice", "id", value=value)
        matches = _rows_with(own, ordered, rows)
        is_unused = known.is_not_null().scatter(matches.drop_nulls(), False)
        self.without_prediction = int(is_unused.sum())
        if self.without_prediction == len(rows):
            raise Problem("no_shared_id", "id", column=own_name)
        unknown = (matches.is_null() & own.is_not_null()).arg_true()
        self.only_predicted = _ids_at(self._first, own_name, unknown)
        self.only_in_truth = _ids_at(self._truth, truth_name, is_unused.arg_true())
        return matches

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        own = [at for at in places if at < self._offset] or [*self._first.places.values()][:1]
        theirs = {at - self._offset: str(at) for at in places if at >= self._offset}
        wanted = [pl.col(str(at)).alias(name) for at, name in theirs.items()]
        known = [
            frame.select(wanted).collect() for frame in self._truth.frames([*theirs]) if theirs
        ]
        truth = pl.concat(known, rechunk=True) if known else None
        known.clear()
        for batch, matches in self._own_batches(own):
            yield (batch if truth is None else batch.hstack(truth[matches])).lazy()

    def _own_batches(self, places: list[int]) -> Iterator[tuple[pl.DataFrame, pl.Series]]:
        """The first file's cells, each batch with the truth's rows that it matches."""
        names, start = [*map(str, places)], 0
        for frame in self._first.frames(places):
            for batch in frame.select(*names, RAGGED, SPAN).collect_batches():
                yield batch, self._matches.slice(start, batch.height)
                start += batch.height
        if (added := self._unpredicted) is not None and added.height:
            blanks = {x: pl.lit(None, pl.String) for x in names if x not in added.columns}
            yield added.with_columns(*REGULAR, **blanks).select(*names, RAGGED, SPAN), added["row"]

    @property
    def fewest_rows(self) -> int:
        return len(self._matches)

    @property
    def blank_rows(self) -> Mask:
        return self._padded(self._first.blank_rows)

    def unmatched_rows(self) -> Mask:
        return self._padded(self._matches.is_null().to_numpy())

    def _padded(self, mask: Mask) -> Mask:
        return mask if self._unpredicted is None else np.pad(mask, (0, self._unpredicted.height))
