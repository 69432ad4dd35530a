"""The one law of reading: every line is preamble, used, or left out for a stated reason."""

from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Literal, get_args

import numpy as np

from ....analysis.cases import UNANSWERED, Codes
from ....problem import Problem
from ....stats.ranking import Mask
from ..columns import NO_ROWS, Columns
from ..plan import Label, Roles
from ..sources.table import Table

WhyLeftOut = Literal[
    "blank", "ragged", "unmatched", "stray", "no_truth", "other_part", "no_amount", "no_prediction"
]
"""A row is left out for the first of these that holds."""
_LINES_NAMED = 5


@dataclass(frozen=True, slots=True)
class LeftOut:
    rows: int
    first_lines: list[int]


@dataclass(frozen=True, slots=True)
class Account:
    lines: int
    preamble: int
    used: int
    continued: int
    """Lines that only continue a quoted cell."""
    left_out: dict[WhyLeftOut, LeftOut]

    @property
    def dropped(self) -> LeftOut:
        """All that was left out, but for blank lines."""
        parts = [part for reason, part in self.left_out.items() if reason != "blank"]
        lines = sorted(line for part in parts for line in part.first_lines)
        return LeftOut(sum(part.rows for part in parts), lines[:_LINES_NAMED])


def settle(table: Table, columns: Columns, reasons: dict[WhyLeftOut, Mask]) -> Account:
    gone, left_out = NO_ROWS, {}
    for reason in get_args(WhyLeftOut):
        applies = reason in reasons and reasons[reason].any()
        if applies and (rows := np.flatnonzero(reasons[reason] & ~gone)).size:
            lines = [columns.line_of(row) for row in rows[:_LINES_NAMED].tolist()]
            left_out[reason] = LeftOut(rows.size, lines)
            gone = gone | reasons[reason]
    continued = int(columns.extra_lines.sum())
    if table.preamble + columns.rows + continued != table.lines:
        raise Problem("lines_lost", "file")
    used = columns.rows - sum(part.rows for part in left_out.values())
    return Account(table.lines, table.preamble, used, continued, left_out)


def places_in(columns: Columns, labels: list[Label], name: str) -> Codes:
    """For each distinct text of a column, the number of its class or group, if it has one."""
    places = {x.text: x.place for x in labels if x.column == name and x.place is not None}
    kind = np.min_scalar_type(-max(places.values(), default=0) - 2)
    return np.array([places.get(text, UNANSWERED) for text in columns.texts[name].texts], kind)


def rows_with_fate(columns: Columns, labels: list[Label], name: str, fate: str) -> Mask:
    texts = {label.text for label in labels if label.column == name and label.fate == fate}
    if name in columns.texts:
        return columns.texts[name].rows_of([text in texts for text in columns.texts[name].texts])
    strays = [columns.numbers[name].strays[text] for text in texts]
    return columns.mask_of(np.concatenate(strays)) if strays else NO_ROWS


def reasons_in_labels(
    columns: Columns, roles: Roles, labels: list[Label]
) -> dict[WhyLeftOut, Mask]:
    """Why rows are no cases at all, whatever was predicted for them."""
    with_drops = {label.column for label in labels if label.fate == "drop"}
    stray = reduce(or_, (rows_with_fate(columns, labels, x, "drop") for x in with_drops), NO_ROWS)
    truths = (rows_with_fate(columns, labels, x, "missing") for x in roles.columns_of(roles.truth))
    return {
        "ragged": columns.mask_of(columns.ragged),
        "stray": stray,
        "no_truth": reduce(and_, truths),
    }


def rows_without_a_case(columns: Columns, roles: Roles, labels: list[Label]) -> Codes:
    if not columns.ragged.size and not any(
        x.fate in ("drop", "missing") and x.count for x in labels
    ):
        return np.empty(0, np.intp)
    ragged, stray, no_truth = reasons_in_labels(columns, roles, labels).values()
    return np.flatnonzero(ragged | stray | no_truth)
