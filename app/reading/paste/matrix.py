"""A recognised grid as a square matrix: without totals, its axes in one order, actual in rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, product
from typing import Literal

from ...problem import Problem
from ...stats.counts import Counts
from ...stats.matrix import Matrix
from ...text.headings import hint_of
from ...text.labels import MAX_NAME_LENGTH, clean_name, is_total, label_key, sought_class
from ...text.numbers import read_count
from . import printed
from .grid import Grid, axis_keys, roles_in, with_plain_labels

Totals = Literal["ask", "drop", "keep"]


@dataclass(frozen=True, slots=True)
class PastedMatrix:
    rows: list[list[int]]
    """Actual classes in rows, whichever way they were pasted."""
    labels: list[str]
    """Empty when the paste names no class."""
    transposed: bool
    positive: int
    """Which of two classes is the positive one."""

    @property
    def counts(self) -> Counts:
        return Matrix.from_rows(self.rows).each_against_rest()[self.positive]


def as_matrix(
    grid: Grid, text: str, group_mark: str, totals: Totals, max_classes: int
) -> PastedMatrix:
    if len(grid.cells) > max_classes + 1:
        raise Problem("too_many_classes", limit=max_classes)
    if {"truth", "predicted"} <= {*map(hint_of, grid.column_labels)} and not grid.row_labels:
        raise Problem("rows_of_cases")
    grid = with_plain_labels(grid)
    rows = [[read_count(cell, group_mark) for cell in row] for row in grid.cells]
    rows, row_labels, column_labels = _without_totals(
        rows, grid.row_labels, grid.column_labels, totals
    )
    labels = row_labels or column_labels
    if row_labels and column_labels:
        shape = len(rows), len(column_labels)
        rows, labels = _align(rows, row_labels, column_labels, max_classes)
        # Tables of counts leave empty rows and columns out, but so does a table read in part.
        if shape != (len(rows), len(rows)) and (grid.actual_in or _has_unread_rows(text, grid)):
            raise Problem("class_lacks_counts")
    if len({*map(label_key, labels)}) < len(labels):
        raise Problem("repeated_heading")
    if len(rows) < 2 or len(rows) != len(rows[0]):
        raise Problem("not_square", rows=len(rows), columns=len(rows[0]) if rows else 0)
    if len(rows) > max_classes:
        raise Problem("too_many_classes", limit=max_classes)
    printed.check_size(text, rows)
    transposed, positive = _orientation(grid, rows, labels, text)
    if transposed:
        rows = [list(column) for column in zip(*rows, strict=True)]
    names = [clean_name(label)[:MAX_NAME_LENGTH] for label in labels]
    return PastedMatrix(rows, names, transposed, positive)


def _has_unread_rows(text: str, grid: Grid) -> bool:
    """More lines that end in counts than it has rows, beside a heading of numbers."""
    ends = (line.replace("|", " ").split() for line in text.splitlines())
    counted = sum(bool(x) and x[-1].isdigit() and not {":", "="} & {*x} for x in ends)
    has_numbered_heading = grid.column_labels[-1][-1:].isdigit()
    return counted > len(grid.cells) + has_numbered_heading


def _orientation(
    grid: Grid, rows: list[list[int]], labels: list[str], text: str
) -> tuple[bool, int]:
    """Whether the rows are predictions, and which class is positive.

    The format outranks the titles. Where neither says, the figures that the text prints may.
    """
    turned = _rows_are_predictions(grid.row_title, grid.column_title)
    turned = grid.actual_in == "columns" if grid.actual_in else turned
    stated = printed.stated_positive(text, labels)
    positive = positive_place(grid, labels) if stated is None else stated
    if len(rows) != 2:
        return bool(turned), positive
    turns = [False, True] if turned is None else [turned]
    return printed.agreeing(
        text, rows, turns, [positive, 1 - positive] if stated is None else [stated]
    )


def _total_line(lines: Sequence[Sequence[int]], labels: list[str], others: list[str]) -> int | None:
    """The first or last line, if its heading shows that it holds totals."""
    for at in (len(lines) - 1, 0) if labels else ():
        key = label_key(labels[at])
        sums = len(lines) > 1 and _is_sum(lines, at)
        # "ALL" and "average" are also classes; "support" and "n" are also totals.
        unmatched = (
            len(lines) > 2 and key not in map(label_key, others) and len(labels) > len(others) > 0
        )
        if sums and (is_total(key) or unmatched):
            return at
        if is_total(key) and "total" in key and key != "subtotal":
            raise Problem("totals_differ")
    return None


def _is_sum(lines: Sequence[Sequence[int]], at: int) -> bool:
    return any(lines[at]) and all(sum(x) == 2 * x[at] for x in zip(*lines, strict=True))


def _without_totals(
    rows: list[list[int]], row_labels: list[str], column_labels: list[str], totals: Totals
) -> tuple[list[list[int]], list[str], list[str]]:
    columns = list(zip(*rows, strict=True))
    row = _total_line(rows, row_labels, column_labels)
    column = _total_line(columns, column_labels, row_labels)
    if len(rows) == len(columns) > 2:
        last = len(rows) - 1
        if row is None and column is None:
            if totals != "keep" and _is_sum(rows, last) and _is_sum(columns, last):
                if totals == "ask":
                    raise Problem("maybe_totals")
                row = column = last
        elif row is None and _is_sum(rows, last):
            row = last
        elif column is None and _is_sum(columns, last):
            column = last
    kept = [_without(line, column) for line in _without(rows, row)]
    return kept, _without(row_labels, row), _without(column_labels, column)


def _without[T](items: list[T], at: int | None) -> list[T]:
    return items if at is None else items[:at] + items[at + 1 :]


def _rows_are_predictions(row_title: str, column_title: str) -> bool | None:
    """None if the titles do not say."""
    of_rows, of_columns = roles_in(row_title), roles_in(column_title)
    for roles, title in ((of_rows, row_title), (of_columns, column_title)):
        if len(roles) == 2:  # "actual by predicted" names the rows first, unless it says otherwise
            return (roles[0] == "predicted") != bool(re.search(r"(?i)\bcol.*\brow", title))
    if re.search(r"(?i)matri|confus", column_title):  # "Confusion matrix on real data"
        of_columns = []
    if "predicted" in of_rows + of_columns:
        return of_rows == ["predicted"]
    if "actual" in of_rows + of_columns:
        return of_rows != ["actual"]
    return of_rows == ["test"] if of_rows + of_columns else None


def _one_is_misspelt(row_keys: list[str], column_keys: list[str]) -> bool:
    """Whether a name that only the rows have is much like one that only the columns have."""
    in_rows, in_columns = {*row_keys} - {*column_keys}, {*column_keys} - {*row_keys}
    pairs = islice(product(sorted(in_rows), sorted(in_columns)), 100)
    return any(a in b or b in a or get_close_matches(a[:60], [b[:60]]) for a, b in pairs)


def _align(
    rows: list[list[int]], row_labels: list[str], column_labels: list[str], max_classes: int
) -> tuple[list[list[int]], list[str]]:
    """Put both axes in one order, with zeros for a class that only one of them has."""
    row_keys, column_keys = axis_keys(row_labels, column_labels)
    if len({*row_keys}) < len(row_keys) or len({*column_keys}) < len(column_keys):
        raise Problem("repeated_heading")
    if not {*row_keys} & {*column_keys} or _one_is_misspelt(row_keys, column_keys):
        raise Problem("headings_differ")
    names: dict[str, str] = {}
    for key, label in zip(row_keys + column_keys, row_labels + column_labels, strict=True):
        names.setdefault(key, label)
    if len(names) > max_classes:
        raise Problem("too_many_classes", limit=max_classes)
    place = {key: index for index, key in enumerate(names)}
    aligned = [[0] * len(names) for _ in names]
    for row_key, row in zip(row_keys, rows, strict=True):
        for column_key, count in zip(column_keys, row, strict=True):
            aligned[place[row_key]][place[column_key]] = count
    return aligned, list(names.values())


def positive_place(grid: Grid, labels: list[str]) -> int:
    keys = [label_key(label) for label in labels]
    sides, _ = axis_keys(labels, labels)
    if "+" in sides:
        return sides.index("+")
    if len(keys) == 2 and (sought := sought_class(*keys)):
        return keys.index(sought)
    return int(grid.second_is_positive)
