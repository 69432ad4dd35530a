"""A confusion matrix pasted from a spreadsheet, Python or R."""

import re
from dataclasses import dataclass
from typing import Literal

from .labels import (
    MAX_NAME_LENGTH,
    POSITIVE,
    TOTALS,
    clean_name,
    is_conventional,
    label_key,
    role_of,
)
from .numbers import read_count
from .paste_layout import Layout, axis_keys, find_layout, shared_classes, without_role
from .problem import Problem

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


def read_matrix(text: str, *, group_mark: str, totals: Totals, max_classes: int) -> PastedMatrix:
    layout = find_layout(text, max_classes)
    rows = [[read_count(cell, group_mark) for cell in row] for row in layout.cells]
    row_labels, column_labels, transposed = _headings(layout)

    headed = [bool(axis) and _is_total(axis[-1]) for axis in (row_labels, column_labels)]
    drop_row, drop_column = headed
    if any(headed):
        drop_row = drop_row or (not row_labels and len(rows) == len(rows[0]))
        drop_column = drop_column or (not column_labels and len(rows) == len(rows[0]))
    elif totals != "keep" and _adds_up(rows):
        if totals == "ask":
            raise Problem("maybe_totals")
        drop_row = drop_column = True
    if drop_row:
        rows, row_labels = rows[:-1], row_labels[:-1]
    if drop_column:
        rows, column_labels = [row[:-1] for row in rows], column_labels[:-1]

    labels = row_labels or column_labels
    if row_labels and column_labels:
        rows, labels = _align(rows, row_labels, column_labels, max_classes)
    if len({*map(label_key, labels)}) < len(labels):
        raise Problem("repeated_heading")
    if len(rows) < 2 or len(rows) != len(rows[0]):
        raise Problem("not_square", rows=len(rows), columns=len(rows[0]) if rows else 0)
    if len(rows) > max_classes:
        raise Problem("too_many_classes", limit=max_classes)
    if transposed:
        rows = [list(column) for column in zip(*rows, strict=True)]
    names = [clean_name(label)[:MAX_NAME_LENGTH] for label in labels]
    return PastedMatrix(rows, names, transposed, _positive(layout, labels, text))


def _is_total(label: str) -> bool:
    return label_key(label).rstrip(":") in TOTALS


def _adds_up(rows: list[list[int]]) -> bool:
    lines = (*rows, *zip(*rows, strict=True))
    return len(rows) > 2 and rows[-1][-1] > 0 and all(sum(x[:-1]) == x[-1] for x in lines)


def _headings(layout: Layout) -> tuple[list[str], list[str], bool]:
    """Both axes' class names, and whether the rows hold the predictions."""
    axes = layout.row_labels, layout.column_labels
    row_title, column_title = layout.row_title, layout.column_title
    bare = [without_role(label) for label in axes[0]], [without_role(x) for x in axes[1]]
    if shared_classes(*bare) > shared_classes(*axes) or (not all(axes) and bare != axes):
        row_title, column_title = (
            " ".join([title, *(x.removesuffix(y) for x, y in zip(full, short, strict=True))])
            for title, full, short in zip((row_title, column_title), axes, bare, strict=True)
        )
        axes = bare
    in_rows, in_columns = role_of(row_title), role_of(column_title)
    return *axes, in_rows == "predicted" if in_rows else in_columns == "actual"


def _align(
    rows: list[list[int]], row_labels: list[str], column_labels: list[str], max_classes: int
) -> tuple[list[list[int]], list[str]]:
    """Put both axes in one order, with zeros for a class that only one of them has."""
    row_keys, column_keys = axis_keys(row_labels, column_labels)
    if len({*row_keys}) < len(row_keys) or len({*column_keys}) < len(column_keys):
        raise Problem("repeated_heading")
    if not {*row_keys} & {*column_keys}:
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


def _positive(layout: Layout, labels: list[str], text: str) -> int:
    keys = [label_key(label) for label in labels]
    stated = re.search(r"'Positive' Class : (.+)", text)  # caret's last line
    if stated and label_key(stated[1]) in keys:
        return keys.index(label_key(stated[1]))
    if keys and is_conventional(keys):
        return int(keys[0] not in POSITIVE)
    return int(layout.from_python)  # scikit-learn puts the negative class first
