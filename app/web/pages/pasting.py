"""Pasting a matrix, into any page that has one."""

from collections.abc import Iterable
from typing import Literal

from ...problem import Problem
from ...reading.paste import PastedMatrix, Totals, read_matrix
from ...stats.counts import CELLS
from ..form import Entry, Typed
from ..visit import Visit

Orientation = Literal["", "rows-first", "rows-second", "columns-first", "columns-second"]
"""Where the paste had its actual classes, and which of its classes was taken as positive."""


def group_mark(typed: Typed, visit: Visit) -> str:
    """A paste that stays in the form is read as it first was, even if the language has changed."""
    first = typed.get("group_mark") if typed.get("apply") != "paste" else None
    return first if first in (".", ",") else visit.lang.numbers.group_mark


def pasted_matrix(typed: Typed, visit: Visit) -> PastedMatrix:
    answer = typed.get("totals")
    totals: Totals = answer if answer in ("drop", "keep") else "ask"
    return read_matrix(
        typed.get("paste", ""),
        group_mark=group_mark(typed, visit),
        totals=totals,
        max_classes=visit.settings.max_classes,
    )


def refused_paste(typed: Typed, problem: Problem, required: tuple[str, ...] = ()) -> Entry:
    """The text goes to the paste panel, where it can be corrected."""
    return Entry(typed | {"pasted": ""}, required, ("paste",), {"paste": problem}, ("paste",))


def reading(in_columns: bool, second_is_positive: bool) -> str:
    return f"{'columns' if in_columns else 'rows'}-{'second' if second_is_positive else 'first'}"


def reread(was: Orientation, *, axes: bool = False, classes: bool = False) -> str | None:
    """The reading after swapping the axes or the classes."""
    return reading(("columns" in was) != axes, ("second" in was) != classes) if was else None


def swapped(typed: Typed, pairs: dict[str, str]) -> Typed:
    return {a: typed.get(b, "") for pair in pairs.items() for a, b in (pair, pair[::-1])}


def signature(typed: Typed, fields: Iterable[str] = CELLS) -> str:
    """Sent back with the form, it tells whether these fields have been edited since."""
    return "-".join(typed.get(name, "") for name in fields)
