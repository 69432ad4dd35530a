"""Sensible first choices of columns, for the user to confirm or change."""

from dataclasses import replace

from ..choices import Choices
from ..labels import (
    MISSING,
    POSITIVE,
    is_conventional,
    is_fractional,
    is_number,
    label_key,
    role_of,
    words_of,
)
from ..problem import Problem
from .table import Table

_TRUTH_WORDS = {"y", "class", "classe"}
_LOOSE_TRUTH_WORDS = {"label", "labels", "target"}
_SCORE_WORDS = {"score", "scores", "prob", "proba", "probability", "p", "risk", "logit"}


def sample_keys(table: Table, name: str) -> list[str]:
    return [key for key in map(label_key, table.sample[name]) if key and key not in MISSING]


def with_columns(table: Table, choices: Choices) -> Choices:
    """Resolves the chosen column names, and fills in the two that are needed."""
    named = {
        role: table.find(name, role) if (name := getattr(choices, role)) else ""
        for role in ("truth", "predicted", "group", "second")
    }
    rivals: list[str] = []
    if not named["truth"]:
        others = [name for name in table.columns if name != named["predicted"]]
        fits = {name: _fit_as_truth(table, name, others) for name in others}
        best = max(fits.values())
        named["truth"], *rivals = (name for name in others if fits[name] == best)
    if not named["predicted"]:
        others = [name for name in table.columns if name != named["truth"]]
        classes = set(sample_keys(table, named["truth"]))
        named["predicted"] = max(
            others, key=lambda name: _fit_as_predicted(table, name, classes, choices.positive)
        )
    if set(rivals) - {named["predicted"]}:
        raise Problem("which_truth", "truth")
    return replace(
        choices,
        truth=named["truth"],
        predicted=named["predicted"],
        group=named["group"],
        second=named["second"],
    )


def _are_scores(keys: list[str]) -> bool:
    """Fractions, unless they repeat like grades."""
    return any(map(is_fractional, keys)) and 3 * len(set(keys)) > len(keys)


def _is_index(keys: list[str]) -> bool:
    return len(set(keys)) == len(keys) > 3 and not any(map(is_fractional, keys))


def _fit_as_truth(table: Table, name: str, others: list[str]) -> tuple[bool, ...]:
    keys, role = sample_keys(table, name), role_of(name)
    has_twin = len(others) <= 20 and any(
        other != name and set(sample_keys(table, other)) == set(keys) for other in others
    )
    return (
        bool(keys) and not _are_scores(keys),
        role == "actual",
        role == "actual" and not _LOOSE_TRUTH_WORDS.issuperset(words_of(name)),
        role is None and bool(_TRUTH_WORDS & set(words_of(name))),
        role is None,
        not _is_index(keys),
        has_twin,
        is_conventional(keys),
    )


def _fit_as_predicted(
    table: Table, name: str, classes: set[str], positive: str
) -> tuple[bool, ...]:
    keys, words = sample_keys(table, name), set(words_of(name))
    fractional = any(map(is_fractional, keys))
    yes_or_no = bool(keys) and is_conventional(classes) and is_conventional(keys)
    are_labels = (bool(classes & set(keys)) or yes_or_no) and not _is_index(keys) and not fractional
    return (
        role_of(name) == "predicted",
        role_of(name) == "predicted" and are_labels,
        bool(_SCORE_WORDS & words),
        are_labels,
        fractional,
        # Of one probability for each class, the positive class's.
        label_key(positive) in words if positive else bool(words & POSITIVE - _TRUTH_WORDS),
        not _is_index(keys),
        all(map(is_number, keys)),
    )
