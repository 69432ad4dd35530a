"""Predictions with the truth from a second file, as one table that has the first file's lines."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from ....stats.ranking import Mask
from ...labels import text_key
from ...problem import Problem, listed
from .table import RAGGED, SAMPLE_CELL, SAMPLE_ROWS, SPAN, Table

_IDS_NAMED = 5


def id_text(table: Table, name: str) -> pl.Expr:
    """Null for a blank. A spreadsheet or a gap in the column makes 7.0 of 7."""
    text = table.text(name).str.strip_chars().str.strip_suffix(".0")
    return pl.when(text != "").then(text)


class JoinedTable(Table):
    def __init__(self, first: Table, truth: Table, ids: tuple[str, str] | None) -> None:
        """Without `ids`, the names of the id column in each, rows are matched in order."""
        self._first, self._truth, self.id = first, truth, ids and ids[0]
        self.take_lines_from(first)
        self.only_predicted: list[str] = []
        self.only_in_truth: list[str] = []
        self.without_prediction = 0
        if (ragged := truth.whole([*truth.places][:1], pl.col(RAGGED))).any():
            line = truth.preamble + 1 + ragged.arg_true()[0]
            raise Problem(truth.ragged_fault, "truth_file", line=str(line))
        self._matches = self._by_id(*ids) if ids else self._in_order()

        self._offset = max(first.places.values()) + 1
        taken = {*map(text_key, first.places)}
        added = {
            f"{name} (truth)" if text_key(name) in taken else name: self._offset + at
            for name, at in truth.places.items()
            if not ids or name != ids[1]
        }
        self.truth_columns, self.places = list(added), first.places | added
        self.sample = self._sample()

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

    def _sample(self) -> dict[str, list[str]]:
        matched = self._matches.is_not_null().arg_true().to_numpy()
        wanted = np.zeros(len(self._matches), bool)
        wanted[np.random.default_rng(0).permutation(matched)[:SAMPLE_ROWS]] = True
        texts = [self.text(name).str.head(SAMPLE_CELL).fill_null("") for name in self.places]
        parts, start = [], 0
        for batch in self.batches(self.places, texts):
            parts.append(batch.filter(wanted[start : start + batch.height]))
            start += batch.height
        return dict(zip(self.places, (x.to_list() for x in pl.concat(parts)), strict=True))

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        own = [at for at in places if at < self._offset]
        theirs = {at - self._offset: str(at) for at in places if at >= self._offset}
        wanted = [pl.col(str(at)).alias(name) for at, name in theirs.items()]
        known = [
            frame.select(wanted).collect() for frame in self._truth.frames([*theirs]) if theirs
        ]
        start = 0
        for frame in self._first.frames(own):
            for batch in frame.select(*map(str, own), RAGGED, SPAN).collect_batches():
                matches = self._matches.slice(start, batch.height)
                start += batch.height
                looked_up = pl.concat(known).select(pl.all().gather(matches)) if known else None
                yield (batch if looked_up is None else batch.hstack(looked_up)).lazy()

    @property
    def fewest_rows(self) -> int:
        return len(self._matches)

    @property
    def blank_rows(self) -> Mask:
        return self._first.blank_rows

    def unmatched_rows(self) -> Mask:
        return self._matches.is_null().to_numpy()
