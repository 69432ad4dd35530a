"""Arrays that have a column for each class: one-hot classes, and probabilities."""

import numpy as np

from ...problem import Problem, listed
from ...stats.ranking import Floats
from ...text.labels import NEGATIVE, POSITIVE, is_conventional, label_key, natural_order
from ...text.patterns import ClassNames
from ..class_tables import highest_class, rows_add_up_to_one
from .columns import Array, Coded


def as_one_hot(table: Array, headings: list[str]) -> Coded | None:
    """None unless each row has one 1, or a gap."""
    if table.ndim != 2 or table.dtype.kind not in "biuf":
        return None
    values = table.astype(float)
    whole = values[~np.isnan(values).any(axis=1)]
    if not (((whole == 1).sum(axis=1) == 1).all() and whole.sum() == len(whole)):
        return None
    classes = headings or [*map(str, range(table.shape[1]))]
    return Coded(["", *classes], highest_class(values.T), not headings, is_one_hot=True)


def classes_of_columns(
    table: Floats, headings: list[str], seen: list[str], truth: Coded
) -> list[str]:
    """By their headings, or else in sorted order, as scikit-learn's `classes_` are.

    `seen` has the classes that occur in the truth.
    """
    numbered = [*map(str, range(table.shape[1]))]
    if len({*headings}) < len(headings):
        raise Problem("repeated_heading", "predicted")
    if headings and headings != numbered:
        if named := _named_by(headings, seen):
            return named
        if not rows_add_up_to_one(table) and not ((table < 0) | (table > 1)).any():
            raise Problem("columns_of_models", "predicted")
    if truth.is_one_hot:
        classes = truth.texts[1:]
    elif (
        len(seen) < len(numbered)
        and "0" in seen
        and {*seen} < {*numbered}
        and rows_add_up_to_one(table)
    ):
        classes = numbered  # where they count from 0, a class that does not occur has its column
    else:
        classes = sorted(seen, key=natural_order if truth.are_numbers else None)
    if len(classes) != len(numbered):
        raise Problem(
            "column_for_each_class", "predicted", found=len(numbered), expected=len(classes)
        )
    return classes


def _named_by(headings: list[str], seen: list[str]) -> list[str]:
    """Nothing, if no heading names a class. If one does, each class must have its column."""
    if {*seen} <= {*headings}:
        return headings
    known = ClassNames(seen)
    if not any(map(known.in_heading, headings)):
        return []
    named = [*known.of_columns(headings, "predicted")[1].values()]
    keys = {*map(label_key, named)}
    has_both_sides = is_conventional(map(label_key, seen)) and keys & POSITIVE and keys & NEGATIVE
    if not ({*seen} <= {*named} or has_both_sides):
        raise Problem("class_without_column", "predicted", column=listed(headings, 5))
    return named
