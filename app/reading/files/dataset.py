"""A table and the user's choices, reduced to class codes and scores."""

from dataclasses import dataclass

import numpy as np

from ...stats.predictions import Cases, Codes, Scored
from ...stats.scores import are_probabilities
from ..choices import Choices, Kind, Limits
from ..labels import (
    NEGATIVE,
    POSITIVE,
    is_conventional,
    is_fractional,
    is_number,
    label_key,
    natural_order,
)
from ..problem import Problem, listed
from .cleaning import usable_rows
from .columns import Labels, Mask, Scores, read_labels, read_scores
from .guess import sample_keys
from .table import Table

USUAL_THRESHOLD = 0.5
_LINES_REPORTED = 5


@dataclass(frozen=True, slots=True)
class Dataset:
    cases: Cases
    classes: list[str]
    """Their names. With two classes, the positive one is first."""
    merged: list[list[str]]
    dropped: int
    dropped_lines: list[int]
    unused_columns: list[str]


class PositiveNeeded(Problem):
    """Carries the classes, so that the page can offer them."""

    def __init__(self, asked: str, classes: list[str]) -> None:
        code = "no_such_class" if asked else "which_positive"
        super().__init__(code, "positive", name=listed([asked]), choices=listed(classes))
        self.classes = classes


def read_dataset(table: Table, choices: Choices, limits: Limits) -> Dataset:
    """The column names in `choices` must have been resolved by `with_columns`."""
    table.check_rows(limits.max_rows)
    too_many = Problem("too_many_classes", "truth", limit=limits.max_classes)
    truth = read_labels(table, choices.truth, limits.max_classes, too_many)
    asked = [_Asked("predicted", choices.predicted, choices.kind, choices.threshold)]
    if choices.second:
        asked.append(
            _Asked("second", choices.second, choices.second_kind, choices.second_threshold)
        )
    columns = [_read_model(table, model, truth, limits) for model in asked]
    too_many_groups = Problem("too_many_groups", "group", limit=limits.max_groups)
    group = None
    if choices.group:
        group = read_labels(table, choices.group, limits.max_groups, too_many_groups)

    kept = usable_rows(table, truth, columns, group, choices)
    labelled = [truth, *(column for column in columns if isinstance(column, Labels))]
    present = {column.name: list(column.tally(kept)) for column in labelled}
    for model, column in zip(asked, columns, strict=True):
        _check_model(model, column, truth.name, present, kept)
    classes = _classes(present, labelled, choices.positive)
    if len(classes) > limits.max_classes:
        raise too_many
    if len(classes) > 2 and choices.second:
        raise Problem("pairs_need_two_classes", "second")

    models: list[Codes | Scored] = [
        _coded(column, classes, kept)
        if isinstance(column, Labels)
        else _scored(model, column, kept, choices.direction == "lower")
        for model, column in zip(asked, columns, strict=True)
    ]
    groups, group_names = None, []
    if group:
        keys = [[key] for key in sorted(group.tally(kept), key=natural_order)]
        if len(keys) > limits.max_groups:
            raise too_many_groups
        groups, group_names = _coded(group, keys, kept), [_spellings(k, [group])[0] for k in keys]

    spellings = [_spellings(keys, labelled) for keys in classes]
    dropped = np.flatnonzero(~kept)
    if table.overflow and not truth.codes[dropped].all():  # an empty line is not a case
        dropped = dropped[table.rows_with_text([*table.columns.values()]).to_numpy()[dropped]]
    used = (choices.truth, choices.predicted, choices.second, choices.group)
    return Dataset(
        Cases(len(classes), _coded(truth, classes, kept), models, groups, group_names),
        [names[0] if names else "" for names in spellings],
        [names for names in spellings if len(names) > 1],
        dropped.size,
        (dropped[:_LINES_REPORTED] + table.first_line).tolist(),
        [name for name in table.columns if name not in used],
    )


@dataclass(frozen=True, slots=True)
class _Asked:
    field: str
    column: str
    kind: Kind
    threshold: float | None

    def option(self, name: str) -> str:
        return name if self.field == "predicted" else f"second_{name}"


def _read_model(table: Table, model: _Asked, truth: Labels, limits: Limits) -> Labels | Scores:
    if model.column == truth.name:
        raise Problem("same_column", model.field)
    # Grades such as 0.5, 1 and 1.5 are labels when the truth has them too.
    sample = sample_keys(table, model.column)
    graded = any(map(is_fractional, truth.keys)) and 2 * sum(x in truth.keys for x in sample) > len(
        sample
    )
    mostly_numbers = 2 * sum(map(is_number, sample)) >= len(sample)
    may_be_scores = model.kind == "auto" and mostly_numbers and not graded
    if model.kind == "scores" or (may_be_scores and any(map(is_fractional, sample))):
        return read_scores(table, model.column, truth.codes.size, model.field)
    too_many = Problem("too_many_classes", model.field, limit=limits.max_classes)
    try:
        labels = read_labels(table, model.column, limits.max_classes, too_many)
    except Problem as problem:
        if problem is not too_many or not may_be_scores:
            raise
    else:
        if not (may_be_scores and any(map(is_fractional, labels.keys))):
            return labels
    return read_scores(table, model.column, truth.codes.size, model.field)


def _is_yes_or_no(*columns: list[str]) -> bool:
    return all(map(is_conventional, columns))


def _check_model(
    model: _Asked, column: Labels | Scores, truth: str, present: dict[str, list[str]], kept: Mask
) -> None:
    actual = present[truth]
    two_classes = len(actual) <= 2 or _is_yes_or_no(actual)
    which_kind = Problem("which_kind", model.option("kind"), column=column.name)
    if isinstance(column, Scores):
        if not two_classes:
            raise Problem("scores_need_two_classes", model.field, column=truth)
        first = column.values[:1000][kept[:1000]]
        if model.kind == "auto" and not (first % 1).any() and not (column.values[kept] % 1).any():
            raise which_kind
        return
    predicted = present[column.name]
    if _is_yes_or_no(actual, predicted) or set(predicted) <= set(actual):
        return
    shared = set(predicted) & set(actual)
    numbers = all(map(is_number, predicted)) and (shared or len(predicted) > 2)
    if model.kind == "auto" and two_classes and numbers:
        raise which_kind
    if not shared:
        raise Problem("no_shared_label", model.field, truth=truth, column=column.name)


def _classes(
    present: dict[str, list[str]], columns: list[Labels], positive: str
) -> list[list[str]]:
    """The labels that make up each class. Up to two classes come as [positive, negative]."""
    keys = list(dict.fromkeys(key for found in present.values() for key in found))
    wanted = label_key(positive)
    if _is_yes_or_no(*present.values()):
        yes, no = [key for key in keys if key in POSITIVE], [key for key in keys if key in NEGATIVE]
        if not positive or wanted in POSITIVE | NEGATIVE:
            return [no, yes] if wanted in NEGATIVE else [yes, no]
        classes = [side for side in (yes, no) if side]
    else:
        classes = [[key] for key in sorted(keys, key=natural_order)]
    if len(classes) > 2:
        return classes
    if [wanted] not in classes:
        raise PositiveNeeded(positive, [_spellings(side, columns)[0] for side in classes])
    return [[wanted], [key for key in keys if key != wanted]]


def _spellings(keys: list[str], columns: list[Labels]) -> list[str]:
    """Every way in which these labels were written, the plainest first."""
    found = [text for column in columns for key in keys for text in column.spellings.get(key, [])]
    whole = [text.removesuffix(".0") for text in found]
    return list(dict.fromkeys(whole if len(set(found)) == 1 else found))


def _coded(column: Labels, classes: list[list[str]], kept: Mask) -> Codes:
    place = {key: index for index, keys in enumerate(classes) for key in keys}
    codes = column.codes if kept.all() else column.codes[kept]
    return np.array([place.get(key, 0) for key in column.keys], np.int16)[codes]


def _scored(model: _Asked, column: Scores, kept: Mask, lower: bool) -> Scored:
    values = column.values if kept.all() else column.values[kept]
    threshold = model.threshold
    if threshold is None and are_probabilities(values):
        threshold = USUAL_THRESHOLD
    if threshold is None and model.field == "second":
        raise Problem("which_threshold", "second_threshold", column=column.name)
    return Scored(values, threshold, lower)
