"""Gives each label its class, and finds the positive one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NoReturn

import numpy as np

from ....options.files import FileOptions
from ....problem import Problem, listed
from ....settings import Limits
from ....stats.ranking import Floats
from ....text.labels import (
    NEGATIVE,
    POSITIVE,
    class_name,
    is_conventional,
    is_number,
    label_key,
    members_of,
    natural_order,
    sought_class,
)
from ....text.patterns import ClassNames
from ..columns import Columns, Texts
from ..plan import Label, Roles
from ..read.account import rows_without_a_case

_YES, _NO = "\0yes", "\0no"
_MOST_GRADES, _ROWS_LOOKED_AT = 12, 5000


def name_classes(
    labels: list[Label], columns: Columns, roles: Roles, options: FileOptions, limits: Limits
) -> tuple[list[Label], list[str]]:
    """The labels with their places, and the classes' names. Of two, the positive one is first."""
    labels = _without_orphans(_with_headings_as_classes(labels, roles), columns, roles)
    names = roles.class_columns()
    counted = [x for x in labels if x.column in names and x.fate not in ("missing", "drop")]
    if not any(label.column == names[0] for label in counted):
        raise Problem("no_rows", "file")
    if roles.sets:
        return labels, _members(counted, limits)
    identity = _identities(counted)
    present = {name: {identity[x] for x in counted if x.column == name} for name in names}
    _check_predictions(present, columns, roles, options)

    spellings: dict[str, list[Label]] = defaultdict(list)
    for label in counted:
        spellings[identity[label]].append(label)
    if len(spellings) > limits.max_classes:
        raise Problem("too_many_classes", "truth", limit=limits.max_classes)
    called = {key: _name_of(found) for key, found in spellings.items()}
    order = sorted(called, key=lambda key: natural_order(label_key(called[key])))
    if len(order) <= 2:
        order = _positive_first(order, called, roles, options) or _ask_which_positive(
            order, called, spellings, columns, roles, options
        )
    place = {key: number for number, key in enumerate(order)}
    placed = [replace(x, place=place[identity[x]]) if x in identity else x for x in labels]
    return placed, [called.get(key, "") for key in order]


def _with_headings_as_classes(labels: list[Label], roles: Roles) -> list[Label]:
    """The column p_very_high is of the class "Very high"."""
    truth = [label.text for label in labels if label.column == roles.truth]
    known = ClassNames(truth, classes=["?"])

    def spelt_as_the_truth(label: Label) -> Label:
        meant = known.named_by(label.text) if label.column in roles.highest_of else None
        is_plain = label.fate != "class" or not meant or label_key(meant) == label_key(label.text)
        return label if is_plain else replace(label, fate="same", same_as=meant or "")

    return [*map(spelt_as_the_truth, labels)] if roles.highest_of else labels


def _without_orphans(labels: list[Label], columns: Columns, roles: Roles) -> list[Label]:
    """A label is no class if all of its rows are left out, or if it is one line's only text."""
    gone = rows_without_a_case(columns, roles, labels)
    left = {
        name: dict(zip(x.texts, x.counts_without(gone).tolist(), strict=True))
        for name, x in columns.texts.items()
    }
    predicted = {label_key(x.text) for x in labels if x.column != roles.truth}

    def is_a_remark(label: Label) -> bool:
        if label.column != roles.truth or label.count > 1 or label_key(label.text) in predicted:
            return False
        truth = columns.texts[label.column]
        row = int(np.argmax(truth.codes == truth.texts.index(label.text)))
        has_label = any(columns.texts[x].codes[row] for x in roles.class_columns()[1:])
        return not has_label and all(
            np.isnan(columns.numbers[x].values[row]) for x in roles.score_columns()
        )

    def is_orphan(label: Label) -> bool:
        if label.fate in ("missing", "drop") or label.column not in left:
            return False
        return not left[label.column][label.text] or (not roles.sets and is_a_remark(label))

    return [
        replace(x, fate="drop" if x.column == roles.truth else "missing") if is_orphan(x) else x
        for x in labels
    ]


def _identities(labels: list[Label]) -> dict[Label, str]:
    """Equal for labels of the same class. A spelling that is kept apart is so in every column."""
    apart = {label.text.strip() for label in labels if label.fate == "apart"}

    def key_of(text: str) -> str:
        return "\0" + text.strip() if text.strip() in apart else label_key(text)

    keys = {x: key_of(x.same_as if x.fate == "same" else x.text) for x in labels}
    by_column = defaultdict(set)
    for label, key in keys.items():
        if not key.startswith("\0"):
            by_column[label.column].add(key)
    if not all(map(is_conventional, by_column.values())):
        return keys
    return {
        x: _YES if key in POSITIVE else _NO if key in NEGATIVE else key for x, key in keys.items()
    }


def _name_of(spellings: list[Label]) -> str:
    """As the truth most often writes it."""
    own = [label for label in spellings if label.fate != "same"] or spellings
    commonest = max((x for x in own if x.column == own[0].column), key=lambda label: label.count)
    key = label_key(commonest.text)
    return key if is_number(key) else re.sub(r"^([\"'])(.*)\1$", r"\2", class_name(commonest.text))


def _members(labels: list[Label], limits: Limits) -> list[str]:
    names: dict[str, str] = {}
    for label in labels:
        for member in members_of(label.same_as if label.fate == "same" else label.text):
            names.setdefault(label_key(member), class_name(member))
    if len(names) > limits.max_classes:
        raise Problem("too_many_classes", "truth", limit=limits.max_classes)
    if not names:
        raise Problem("no_rows", "file")
    return [names[key] for key in sorted(names, key=natural_order)]


def _are_measurements(columns: Columns, truth: str, predicted: str) -> bool:
    """Whether two columns have many numbers, and even the misses are close, as a regression's."""
    if len(columns.texts[truth].texts) <= _MOST_GRADES:
        return False
    rows = slice(None, None, columns.rows // _ROWS_LOOKED_AT + 1)

    def numbers(column: Texts) -> Floats:
        keys = map(label_key, column.texts)
        return np.array([float(x) if is_number(x) else np.nan for x in keys])[column.codes[rows]]

    actual, guessed = numbers(columns.texts[truth]), numbers(columns.texts[predicted])
    missed = abs(actual - guessed) > 0
    if missed.mean() < 0.5 or not actual[missed].var() or not guessed[missed].var():
        return False
    return bool((actual % 1 > 0).any() or np.corrcoef(actual[missed], guessed[missed])[0, 1] > 0.5)


def _check_predictions(
    present: dict[str, set[str]], columns: Columns, roles: Roles, options: FileOptions
) -> None:
    truth = roles.class_columns()[0]
    actual = present[truth]
    names = [prediction.name for prediction in roles.predictions]
    for prediction, kind in zip(roles.predictions, options.kinds_of(names), strict=True):
        is_second = prediction.name == options.second and len(options.predicted) == 1
        field = "second" if is_second else "predicted"
        kind_field = "second_kind" if is_second else "kind"
        if not prediction.labels:
            if len(actual) > 2:
                raise Problem("scores_need_two_classes", field, column=truth)
            continue
        for name in roles.columns_of(prediction.labels):
            predicted = present[name]
            if not predicted:
                raise Problem("no_predictions", field, column=name)
            if kind != "labels" and _are_measurements(columns, truth, name):
                raise Problem("measurements", kind_field, answers=["labels"], column=truth)
            if predicted <= actual or predicted | actual <= {_YES, _NO}:
                continue
            are_numbers = all(map(is_number, predicted)) and (
                predicted & actual or len(predicted) > 2
            )
            if (
                are_numbers
                and len(actual) <= 2
                and kind != "labels"
                and name not in roles.highest_of
            ):
                answers = ["scores", "labels"] if len(predicted) > 3 else ["labels", "scores"]
                proposal = options.proposing("kind", {prediction.name: answers[0]}, names)
                raise Problem(
                    "which_kind",
                    kind_field,
                    answers=answers,
                    proposal=proposal,
                    column=prediction.name,
                )
            if not predicted & actual:
                raise Problem("no_shared_label", field, truth=truth, column=name)
            members = roles.highest_of.get(name)
            if members and len(members) < len(actual):
                raise Problem("class_without_column", "probabilities", column=name)
    if roles.wide_labels and not set().union(*present.values()) <= {_YES, _NO}:
        raise Problem("labels_need_yes_or_no", "truth")


def _positive_first(
    keys: list[str], called: dict[str, str], roles: Roles, options: FileOptions
) -> list[str]:
    """With a place for a second class even if only one occurs. Nothing, if it is not known."""
    by_name = {label_key(name): key for key, name in called.items()} | {
        name: key for key, name in called.items()
    }
    asked = label_key(options.positive)
    if {*keys} <= {_YES, _NO} and (not asked or asked in POSITIVE | NEGATIVE):
        return [_NO, _YES] if asked in NEGATIVE else [_YES, _NO]
    positive = by_name.get(options.positive) or by_name.get(asked)
    if not asked:
        positive = by_name.get(
            _suggested(by_name.keys() & {*map(label_key, called.values())}, roles) or ""
        )
    return [positive, next((key for key in keys if key != positive), "")] if positive else []


def _ask_which_positive(
    keys: list[str],
    called: dict[str, str],
    spellings: dict[str, list[Label]],
    columns: Columns,
    roles: Roles,
    options: FileOptions,
) -> NoReturn:
    """It proposes the class that the scores rise with, or else the rarer."""
    name = roles.class_columns()[0]
    truth, scored = columns.texts[name], roles.score_columns()

    def fitness(key: str) -> float:
        texts = {label.text for label in spellings[key] if label.column == name}
        rows = truth.rows_of([text in texts for text in truth.texts])
        scores = columns.numbers[scored[0]].values[rows] if scored and rows.any() else np.empty(0)
        scores = scores[~np.isnan(scores)]
        return float(scores.mean() if scores.size else -rows.sum())

    classes = [called[key] for key in keys]
    code = "no_such_class" if options.positive else "which_positive"
    proposal = {} if options.positive else {"positive": called[max(keys, key=fitness)]}
    details = {"name": listed([options.positive]), "choices": listed(classes)}
    raise Problem(code, "positive", answers=classes, proposal=proposal, **details)


def _suggested(keys: Iterable[str], roles: Roles) -> str | None:
    """By the classes' names, or else the one class that has a column of scores."""
    pair = sorted(keys)
    if len(pair) == 2 and (sought := sought_class(*pair)):
        return sought
    scored = {label_key(name) for one in roles.predictions for name in one.scores_by_class}
    return scored.pop() if len(scored) == 1 else None


def name_groups(labels: list[Label], roles: Roles, limits: Limits) -> tuple[list[Label], list[str]]:
    own = [x for x in labels if x.column == roles.group and x.fate != "drop"]
    if roles.group in roles.class_columns():  # its places are taken, so its classes are the groups
        raise Problem("same_column", "group")
    keys = {
        x: ""
        if x.fate == "missing"
        else "\0" + x.text
        if x.fate == "apart"
        else label_key(x.same_as if x.fate == "same" else x.text)
        for x in own
    }
    order = sorted({*keys.values()}, key=natural_order)
    if len(order) > limits.max_groups:
        raise Problem("too_many_groups", "group", limit=limits.max_groups)
    place = {key: number for number, key in enumerate(order)}
    names = [_name_of([x for x in own if keys[x] == key]) if key else "" for key in order]
    return [replace(x, place=place[keys[x]]) if x in keys else x for x in labels], names
