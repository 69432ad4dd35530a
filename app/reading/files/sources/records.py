"""Splits a text into records, each with the lines that it came from."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ....options.files import Quotes
from ....problem import Problem
from ....text.labels import MISSING, NEGATIVE, POSITIVE, is_fractional, is_number, label_key

_LONGEST_LINE = 2**22
_COLUMNS_COMPARED = 40
csv.field_size_limit(_LONGEST_LINE)


class Record(NamedTuple):
    cells: list[str]
    line: int
    """The first of its lines, from 1."""
    lines: list[str]


def lines_of(text: bytes, start: int = 0, line: int = 1) -> Iterator[str]:
    stream = io.BytesIO(text)
    stream.seek(start)
    decoded = io.TextIOWrapper(stream, "utf-8", "replace", newline="\n")
    for number, one in enumerate(iter(partial(decoded.readline, _LONGEST_LINE), ""), line):
        if len(one) == _LONGEST_LINE:
            raise Problem("line_too_long", "file", line=str(number), limit=_LONGEST_LINE)
        yield one


def split_line(line: str, separator: str) -> list[str]:
    """One line on its own. Its quotation marks count only if they all pair up."""
    if '"' in line:
        whole = " ".join(line.split()) if separator == " " else line
        try:
            return next(
                csv.reader([whole], delimiter=separator, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            pass
    return line.split() if separator == " " else line.removesuffix("\n").split(separator)


def records(
    lines: Iterator[str], separator: str, quotes: Quotes, line: int = 1
) -> Iterator[Record]:
    if quotes == "line" or separator == " ":
        for number, one in enumerate(lines, line):
            yield Record(split_line(one, separator), number, [one])
        return
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for one in lines:
            taken.append(one)
            yield one

    escape = "\\" if quotes == "backslash" else None
    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, escapechar=escape)
    try:
        for cells in reader:
            yield Record(cells, line, taken)
            line, taken = line + len(taken), []
    except csv.Error as error:  # a quoted cell has run on past any sensible length
        raise Problem.choice("bad_quotes", "quotes", ["line"], line=str(line)) from error


class Shape:
    """What a table's rows are like, column by column."""

    def __init__(self, rows: Sequence[Sequence[str]], width: int) -> None:
        self.width = width
        self.columns = [
            Counter(key for row in rows if at < len(row) and (key := _key(row[at])))
            for at in range(min(width, _COLUMNS_COMPARED))
        ]
        self.numeric = [_mostly(is_number, column) for column in self.columns]
        self._fractional = [_mostly(is_fractional, column) for column in self.columns]
        self._words = set().union(*self.columns)
        of_classes = [
            at
            for at, x in enumerate(self.columns)
            if 0 < 2 * len(x) <= x.total() >= 0.9 * len(rows)
        ]
        self._classes = {key for at in of_classes for key in self.columns[at]}
        self._regular = sorted({*of_classes, *(at for at, x in enumerate(self.numeric) if x)})

    def likeness(self, cells: Sequence[str]) -> list[bool | None]:
        """Whether each cell is like its column's. None where there is no telling."""
        return [self._is_like(at, _key(cell)) for at, cell in enumerate(cells[: len(self.columns)])]

    def _is_like(self, at: int, key: str) -> bool | None:
        column = self.columns[at]
        if not key or not column:
            return None
        if self.numeric[at]:
            is_telling = is_fractional(key) or not self._fractional[at] or key in column
            return (True if is_telling else None) if is_number(key) else False
        if key in self._words or (key in POSITIVE | NEGATIVE and column.keys() & POSITIVE):
            return True
        is_free_text = len(column) == column.total() > 3
        return None if is_free_text else False

    def swallows_rows(self, record: Record, separator: str) -> bool:
        """Whether a quotation mark has made one record of rows, or one cell of several."""
        if len(record.lines) == 1:
            cells = record.lines[0].split(separator)
            return len(record.cells) < self.width == len(cells) and self._is_row(cells)
        rows = (one for one in record.lines if self._is_row(split_line(one, separator)))
        return next(rows, None) is not None and next(rows, None) is not None

    def _is_row(self, cells: list[str]) -> bool:
        """Judged by the columns of numbers and of classes: free text can be anything."""
        if len(cells) < self.width:
            return False
        alike = [
            is_number(key) if self.numeric[at] else key in self._classes
            for at in self._regular
            if (key := _key(cells[at])) and '"' not in cells[at]
        ]
        return sum(alike) >= max(1, min(2, len(self._regular), self.width - 1)) and 3 * sum(
            alike
        ) >= 2 * len(alike)


def _key(cell: str) -> str:
    key = label_key(cell[:100])
    return "" if key in MISSING else key


def _mostly(holds: Callable[[str], bool], column: Counter[str]) -> bool:
    return 3 * sum(count for key, count in column.items() if holds(key)) >= 2 * column.total() > 0
