"""Finds the separator, the header and the first data row of a text table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from ..choices import Header
from ..labels import MISSING, NEGATIVE, POSITIVE, is_fractional, is_number, label_key, role_of
from ..problem import Problem

HEAD_BYTES = 2**20
SAMPLE_ROWS = 200
_SEPARATORS = "\t;|,"  # a comma may be a decimal mark, so it loses ties
_HEADER_WITHIN = 30
csv.field_size_limit(HEAD_BYTES)


@dataclass(frozen=True, slots=True)
class Row:
    cells: list[str]
    lines_before: int
    last_line: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


@dataclass(frozen=True, slots=True)
class TextLayout:
    separator: str
    header: Row | None
    skipped_lines: int
    width: int
    sample: list[list[str]]


def _rows(head: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(head), delimiter=separator)
    rows, before = [], 0
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row([cell.strip() for cell in cells], before, reader.line_num))
            if len(rows) == SAMPLE_ROWS:
                break
            before = reader.line_num
    except csv.Error:  # an unclosed quote, or the wrong separator for quoted text
        pass
    return rows


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows[len(rows) // 3 :] if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 0


def find_separator(head: str) -> str | None:
    if stated := re.match(r'"?sep=([ -~\t])"?[,;]*\r?\n', head, re.IGNORECASE):
        return stated[1]

    def fit(separator: str) -> tuple[bool, int, int]:
        rows = _rows(head, separator)
        width = _usual_width(rows)
        fits = [len(row.cells) == width for row in rows]
        body = fits[len(fits) // 3 :]
        longest_run = max(map(len, "".join(".x"[f] for f in fits).split(".")))
        return 2 * sum(body) >= len(body) > 0, longest_run, -_SEPARATORS.index(separator)

    usable, run, rank = max(map(fit, _SEPARATORS))
    return _SEPARATORS[-rank] if usable or run > 1 else None


def find_layout(head: str, separator: str, header: Header, wanted: Collection[str]) -> TextLayout:
    """`wanted` are the column names that the user asked for, which point to the header."""
    rows = _rows(head, separator)
    width = _usual_width(rows)
    if not width:
        raise Problem("one_column", "file")
    evidence = _Evidence(rows, wanted)
    at = None if header == "no" else evidence.header_index(required=header == "yes")
    if at is None:
        first = next((i for i in range(len(rows)) if evidence.holds_values(i)), 0)
        sample = [row.cells for row in rows[first:]]
        return TextLayout(separator, None, rows[first].lines_before, width, sample)
    names, sample = rows[at], [row.cells for row in rows[at + 1 :]]
    if _lacks_index_name(names.cells, sample):
        names = Row(["", *names.cells], names.lines_before, names.last_line)
    return TextLayout(separator, names, names.last_line, len(names.cells), sample)


def _lacks_index_name(names: list[str], sample: list[list[str]]) -> bool:
    """R writes row names without a heading for them."""
    one_more = all(len(row) == len(names) + 1 and row[-1] for row in sample)
    return one_more and len({row[0] for row in sample}) == len(sample) > 2


def _are_numbers(keys: list[str]) -> bool:
    """All but a stray or two. A column that mixes words and numbers holds classes."""
    words = [key for key in keys if not is_number(key)]
    return len(words) <= max(1, len(keys) // 20) and 2 * len(words) < len(keys)


class _Evidence:
    """Tells a header from data by comparing a row's cells with the columns below it."""

    def __init__(self, rows: list[Row], wanted: Collection[str]) -> None:
        self.rows = rows
        self.wanted = {label_key(name) for name in wanted if name and not name.isdigit()}
        self.by_number = all(name.isdigit() for name in wanted)
        self.keys = [[label_key(cell) for cell in islice(row.cells, 50)] for row in rows]
        filled = sorted(row.filled for row in rows[len(rows) // 3 :])
        self.enough = max(2, filled[len(filled) // 2] // 2 + 1)

    def _below(self, index: int, column: int) -> list[str]:
        cells = (row[column] for row in self.keys[index + 1 :] if column < len(row))
        return [key for key in cells if key and key not in MISSING]

    def _is_full(self, index: int) -> bool:
        return self.rows[index].filled >= self.enough

    def _is_comment(self, index: int) -> bool:
        return bool(re.match(r"(#|//)(?!n/|nv)\s*\S", self.keys[index][0]))

    def holds_values(self, index: int) -> bool:
        return not self._is_comment(index) and (
            self._is_full(index) or bool(self._values_in(index))
        )

    def _values_in(self, index: int) -> list[str]:
        """The row's cells that are like the ones below them."""
        return [
            key
            for column, key in enumerate(self.keys[index])
            if is_fractional(key) or (key and key in self._below(index, column))
        ]

    def _is_named(self, index: int) -> bool:
        """Whether the row has the columns asked for, or both an actual and a predicted one."""
        cells, values = self.rows[index].cells, self._values_in(index)
        if len(self.wanted) > 1 and self.wanted <= {*map(label_key, cells)}:
            return True
        names = [cell for cell in cells if len(cell.split()) < 4 and label_key(cell) != "true"]
        repeated = self.keys[index] in self.keys[index + 1 :]
        return (len(values) < 2 or repeated) and {*map(role_of, names)} >= {"actual", "predicted"}

    def _looks_like(self, index: int) -> str:
        """A "header" of words over numbers, unfamiliar "words" over words, or "data"."""
        keys, values = self.keys[index], self._values_in(index)
        columns = [self._below(index, column) for column in range(len(keys))]
        if not keys[0] and columns[0][:2] == ["0", "1"] and len({*columns[0]}) == len(columns[0]):
            return "header"  # pandas' index, whatever the other columns are called
        words = {key for key in keys if key and not is_number(key) and key not in MISSING}
        over_numbers = [
            key
            for key, column in zip(keys, columns, strict=True)
            if key in words and key not in values and _are_numbers(column) and keys.count(key) == 1
        ]
        if len(over_numbers) > len(values) or (
            len(over_numbers) == len(values) == 1 and values[0] in words
        ):
            return "header"
        strange = words - POSITIVE - NEGATIVE - {key for column in columns for key in column}
        if len(values) < 2 and any(map(role_of, strange)):
            return "words"
        # Columns that were asked for by number suggest that there is no header.
        all_strange = len(strange) == sum(map(bool, keys))
        return "words" if all_strange and not self.by_number else "data"

    def header_index(self, required: bool) -> int | None:
        lines = [i for i in range(len(self.rows)) if not self._is_comment(i)]
        end = lines[:_HEADER_WITHIN][-1] + 1 if lines else 0
        full = [index for index in range(end) if self._is_full(index)]
        named = []
        for index in full:
            if self._is_named(index):
                named.append(index)
                if index in lines:
                    break
            elif index in lines and len(self._values_in(index)) > 1:
                break  # no header lies below the data
        if named:
            return named[-1]
        found = None
        for index in full:
            look = self._looks_like(index)
            if look == "data" and index not in lines:
                continue
            # A later row takes over only from a title or a comment, never by dropping values.
            first = found not in lines
            only_words = not any(map(is_number, self.keys[index]))
            if look == "data" or not (first or (look == "header" and only_words)):
                break
            if first or not any(map(self._names_a_column, self.rows[found or 0].cells)):
                found = index
        if found is None and required:
            return next((index for index in full if index in lines), 0)
        return found

    def _names_a_column(self, cell: str) -> bool:
        return label_key(cell) in self.wanted or (len(cell.split()) == 1 and bool(role_of(cell)))
