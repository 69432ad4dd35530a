"""Tools whose columns are known. Each recogniser fits only what that tool writes."""

import re
from collections.abc import Callable

ToolColumns = tuple[str, list[str]]
"""The column of the truth, and those of the predictions."""


def _knime(names: list[str]) -> ToolColumns | None:
    found = {x: m[1] for x in names if (m := re.fullmatch(r"Prediction \((.+?)\).*", x))}
    truths = {*found.values()}
    return (min(truths), [*found]) if len(truths) == 1 and truths <= {*names} else None


def _pycaret(names: list[str]) -> ToolColumns | None:
    """It appends the label and its scores to a frame that ends with the target."""
    for label, score in (("Label", "Score"), ("prediction_label", "prediction_score")):
        at = names.index(label) if label in names else 0
        if 1 < at < len(names) - 1 and names[at + 1].startswith(score):
            return names[at - 1], [label]
    return None


def _openml(names: list[str]) -> ToolColumns | None:
    """Its `correct` is the right class, and no flag."""
    is_openml = {"prediction", "correct"} <= {*names} and "row_id" in names
    return ("correct", ["prediction"]) if is_openml else None


_RECOGNISERS: tuple[Callable[[list[str]], ToolColumns | None], ...] = (_knime, _pycaret, _openml)


def known_columns(names: list[str]) -> ToolColumns:
    return next(filter(None, (recognise(names) for recognise in _RECOGNISERS)), ("", []))
