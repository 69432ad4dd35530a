"""Predictions with the truth from a second file, as one table that has the first file's lines."""

from collections.abc import Iterator
from copy import copy

import numpy as np
import polars as pl

from ....options.files import NO_COLUMN
from ....problem import Problem, listed
from ....stats.ranking import Mask
from ....text.labels import text_key
from ....text.patterns import WILDCARD, matching
from .table import RAGGED, REGULAR, SAMPLE_ROWS, SPAN, Table

OF_THE_TRUTH = " (truth)"
"""Ends the name of a second file's column, if the first has one of that name too."""
_IDS_NAMED = 5


def id_text(table: Table, name: str) -> pl.Expr:
    """Null for a blank. A spreadsheet or a gap in the column makes 7.0 of 7."""
    text = table.text(name).str.strip_chars().str.strip_suffix(".0")
    return pl.when(text != "").then(text)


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
        matched = self._matches.is_not_null().arg_true().to_numpy().astype(np.int64)
        self.sample = self.cells_of(
            np.sort(np.random.default_rng(0).permutation(matched)[:SAMPLE_ROWS])
        )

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
        ids = self._truth.whole([self.truth_id], id_text(self._truth, self.truth_id))
        every = ids.to_frame(str(self.places[self.id])).with_row_index("row").drop_nulls()
        if keys:
            every = (
                own.select(keys).drop_nulls().unique(maintain_order=True).join(every, how="cross")
            )
        table = copy(self)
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
        own = self._first.whole([own_name], id_text(self._first, own_name)).to_frame("id")
        known = self._truth.whole([truth_name], id_text(self._truth, truth_name)).to_frame("id")
        known = known.with_row_index().drop_nulls()
        if not (twice := known.filter(pl.col("id").is_duplicated())).is_empty():
            raise Problem("id_twice", "id", value=listed([twice["id"][0]]))
        joined = own.join(known, on="id", how="left", maintain_order="left")
        unknown = joined.filter(pl.col("index").is_null())["id"].drop_nulls()
        unused = known.join(own, on="id", how="anti", maintain_order="left")["id"]
        if len(unused) == len(known):
            raise Problem("no_shared_id", "id", column=own_name)
        self.only_predicted = unknown.head(_IDS_NAMED + 1).to_list()
        self.only_in_truth = unused.head(_IDS_NAMED + 1).to_list()
        self.without_prediction = len(unused)
        return joined["index"]

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        own = [at for at in places if at < self._offset] or [*self._first.places.values()][:1]
        theirs = {at - self._offset: str(at) for at in places if at >= self._offset}
        wanted = [pl.col(str(at)).alias(name) for at, name in theirs.items()]
        known = [
            frame.select(wanted).collect() for frame in self._truth.frames([*theirs]) if theirs
        ]
        for batch, matches in self._own_batches(own):
            looked_up = pl.concat(known).select(pl.all().gather(matches)) if known else None
            yield (batch if looked_up is None else batch.hstack(looked_up)).lazy()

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
