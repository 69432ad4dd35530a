"""Delimited text, read as a Layout says."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import polars as pl

from ....options.files import Quotes
from ....problem import Problem
from ..plan import Layout
from .records import Record, Shape, lines_of, records
from .table import RAGGED, REGULAR, Row, Table, count_lines, frames_of, spread_out

_SPARE_CELLS = 2
"""How far past the last column a filled cell marks its row as ragged."""


class TextTable(Table):
    def __init__(self, text: bytes, layout: Layout, point_is_decimal: bool) -> None:
        self.data, self.layout, self.width = text, layout, len(layout.headings)
        self.header_line, self.preamble = layout.header_line, layout.preamble
        self.has_header = layout.header_line is not None
        self._is_spaced = layout.separator == " "
        self.ragged_fault = "uneven_cells" if self._is_spaced else "extra_cells"
        self.point_is_decimal = point_is_decimal or layout.separator == ","
        self.lines = count_lines(text)
        self._has_quotes = b'"' in text
        self._is_ascii = text.isascii()  # which polars then need not repair
        self.start = 0
        for _ in range(layout.preamble):
            self.start = text.find(b"\n", self.start) + 1 or len(text)
        self._sampled = [
            self._placed(record.cells)
            for run, rows in spread_out(text, self.start, self._has_quotes)
            for record in self._some_records(run, rows)
        ]
        super().__init__(layout.headings, self._sampled)

    def _some_records(self, run: bytes, most: int) -> list[Record]:
        """A run may start inside a quoted cell, so only records that fit are taken."""
        found: list[Record] = []
        with suppress(Problem):
            for record in islice(records(lines_of(run), *self._dialect), most):
                if any(record.cells) and (len(record.cells) > 1 or self.width == 1):
                    found.append(record)
        whole = [record for record in found if not self._is_ragged(record.cells)]
        full = [record for record in whole if len(record.cells) >= self.width]
        return (full if self.layout.optional_column is None else whole) or whole or found

    @property
    def _dialect(self) -> tuple[str, Quotes]:
        return self.layout.separator, self.layout.quotes

    def _is_ragged(self, cells: list[str]) -> bool:
        if not self._is_spaced:
            return any(map(str.strip, cells[self.width : self.width + _SPARE_CELLS]))
        # Spaces keep no place for a blank, so there is no telling which cell a short row lacks.
        shortest = self.width - (self.layout.optional_column is not None)
        return bool(cells) and not shortest <= len(cells) <= self.width

    def _placed(self, cells: list[str]) -> list[str]:
        lacking, optional = self.width - len(cells), self.layout.optional_column
        at = optional if optional is not None and lacking == 1 else len(cells)
        return [*cells[:at], *[""] * lacking, *cells[at:]]

    @property
    def fewest_rows(self) -> int:
        return 0 if self._has_quotes else super().fewest_rows

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        if self._is_one_row_a_line:
            yield self._split_by_polars()
        else:
            yield from frames_of(self._rows(places), places)

    @cached_property
    def _is_one_row_a_line(self) -> bool:
        """Whether polars, which is ten times faster, is sure to split it as `records` does."""
        separator, quotes = self._dialect
        if separator == " " or (quotes == "backslash" and b"\\" in self.data):
            return False
        if self.data.find(b'"', self.start) < 0:
            return True
        mark = re.escape(separator).replace("\\\t", "\t")
        cell = f'(?:"(?:[^"]|"")*"|[^"{mark}]*)'
        # A quoted row must be full: in a short one, the quotes may have swallowed a separator.
        row = f'^(?:[^"]*|{cell}(?:{mark}{cell}){{{min(self.width - 1, 20)},}})$'
        lines = pl.scan_lines(self.data).slice(self.preamble)
        try:
            return bool(lines.select(pl.first().str.contains(row).all()).collect().item())
        except pl.exceptions.ComputeError:  # a byte that is not UTF-8
            return False

    def _split_by_polars(self) -> pl.LazyFrame:
        names = [str(at) for at in range(self.width + _SPARE_CELLS)]
        frame = pl.scan_csv(
            self.data,
            has_header=False,
            separator=self.layout.separator,
            skip_lines=self.preamble,
            quote_char='"' if self._has_quotes else None,
            schema=dict.fromkeys(names, pl.String),
            encoding="utf8" if self._is_ascii else "utf8-lossy",
            missing_columns="insert",
            extra_columns="ignore",
            truncate_ragged_lines=True,
        )
        spare = pl.any_horizontal(pl.col(names[self.width :]).str.strip_chars() != "")
        return frame.with_columns(REGULAR[1], spare.fill_null(False).alias(RAGGED))

    def _rows(self, places: list[int]) -> Iterator[Row]:
        first, (separator, quotes) = self.preamble + 1, self._dialect
        is_checked = quotes != "line" and separator != " " and not self.layout.trusts_quotes
        for record in records(lines_of(self.data, self.start, first), separator, quotes, first):
            cells, lines, ragged = record.cells, record.lines, False
            if len(cells) != self.width or len(lines) > 1:
                if is_checked and self._shape.swallows_rows(record, separator):
                    answers = "line", quotes
                    raise Problem.choice("bad_quotes", "quotes", answers, line=str(record.line))
                ragged, cells = self._is_ragged(cells), self._placed(cells)
            yield [cells[at] for at in places], ragged, len(lines), sum(map(len, lines))

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self._sampled, self.width)
