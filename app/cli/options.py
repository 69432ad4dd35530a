"""The API's fields as options of the command, in groups."""

import argparse
import shlex
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from ..options.files import REPEATED_FIELDS, FileOptions
from ..problem import Proposal

_INTERVALS = {"intervals": ("level", "method", "replicates", "seed", "proportion", "all_methods")}
GROUPS: Mapping[str, Mapping[str, Sequence[str]]] = {
    "counts": {
        "the matrix": ("tp", "tn", "fp", "fn", "positive", "negative", "tuned"),
        **_INTERVALS,
        "what if": ("population", "cost_fp", "cost_fn", "width"),
    },
    "file": {
        "the truth and the models": (
            *("truth", "predicted", "probabilities", "model", "positive", "second"),
        ),
        "scores and thresholds": (
            *("threshold", "tune", "tune_on", "direction", "kind", "tuned", "with_scores"),
            *("settings_for", "second_kind", "second_threshold"),
        ),
        "what a row is": ("cluster", "run", "dataset", "group", "count", "weight", "split", "part"),
        "a second file": ("id", "truth_id", "truth_sheet", "truth_header"),
        "labels": ("unanswered", "sets", "renumber", "na", "unlabelled", "stray", "merge", "fate"),
        "the format": (
            *("sheet", "header", "row_names", "encoding", "separator", "quotes", "decimal"),
            "ragged",
        ),
        **_INTERVALS,
    },
}


def flag(field: str) -> str:
    return "--" + field.replace("_", "-")


def as_arguments(proposal: Proposal) -> str:
    words = []
    for field, values in proposal.items():
        for value in [values] if isinstance(values, str) else values:
            if FileOptions.model_fields[field].annotation is bool:
                words.append(flag(field))
            elif value.startswith("-"):  # on its own it would be taken for an option
                words.append(f"{flag(field)}={value}")
            else:
                words += [flag(field), value]
    return shlex.join(words)


def _choices_in(annotation: object) -> list[str]:
    if get_origin(annotation) is Literal:
        return [*get_args(annotation)]
    return [choice for part in get_args(annotation) for choice in _choices_in(part)]


def add_option(group: Any, model: type[BaseModel], name: str) -> None:
    field = model.model_fields[name]
    how: dict[str, Any] = {"help": (field.description or "").replace("%", "%%")}
    if field.annotation is bool:
        how["action"] = "store_true"
    else:
        how["metavar"] = "|".join(_choices_in(field.annotation) if name != "fate" else []) or "X"
    if model is FileOptions and name in REPEATED_FIELDS:
        how["action"] = "append"
    if model is FileOptions and name == "tuned":
        how |= {"nargs": "?", "const": "1"}
    group.add_argument(flag(name), **how)


def add_groups(
    parser: argparse.ArgumentParser, command: str, model: type[BaseModel]
) -> dict[str, Any]:
    """Returns the groups by title. A command without any has one, for all its fields."""
    groups = {}
    for title, names in GROUPS.get(command, {"figures": [*model.model_fields]}).items():
        groups[title] = parser.add_argument_group(title)
        for name in (name for name in names if name in model.model_fields):
            add_option(groups[title], model, name)
    return groups
