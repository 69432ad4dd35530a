"""Lists, NumPy arrays and data frames' columns, as the columns that a file would have given.

From there on they take the same way as a file, so both have the same rules and the same answers.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.cases import MAX_MODELS
from ..analysis.evaluation import Evaluation, evaluate
from ..options.files import FileOptions, Kind, YesOrNo
from ..problem import Problem, listed
from ..settings import limits
from ..stats.ranking import Floats
from ..text.labels import label_key, natural_order
from ..text.patterns import WILDCARD, ClassNames
from .array_columns import Array, as_array, as_ids, as_numbers, as_texts
from .files.columns import Columns, Numbers, Texts, highest_class
from .files.plan import Plan, Prediction, Roles
from .files.planning import Draft, plan_for
from .files.propose.profile import Column, rows_add_up_to_one
from .files.read import read
from .files.read.account import Account
from .files.sources.table import Table

_TRUTH = "y_true"


@dataclass(frozen=True, slots=True)
class ArrayEvaluation:
    evaluation: Evaluation
    plan: Plan
    account: Account


class _Rows(Table):
    counts_lines = False

    def __init__(self, rows: int) -> None:
        self.lines = rows

    @property
    def blank_rows(self) -> NDArray[np.bool_]:
        return np.zeros(self.lines, bool)


def _are_scores(array: Array, kind: Kind, truth: Array) -> bool:
    if kind != "auto":
        return kind == "scores"
    if array.dtype.kind == "O":
        return any(isinstance(x, float) and x % 1 > 0 for x in array[:10_000].tolist())
    has_fractions = array.dtype.kind == "f" and (
        (array[:1000] % 1 > 0).any() or (array % 1 > 0).any()
    )
    are_grades = has_fractions and truth.dtype.kind == "f" and (truth % 1 > 0).any()
    return bool(has_fractions and not are_grades)


def _one_hot_places(table: Array) -> Array | None:
    """For a table with one 1 a row, its place from 1; 0 for a row with a gap."""
    if table.ndim != 2 or table.dtype.kind not in "biuf":
        return None
    values = table.astype(float)
    whole = values[~np.isnan(values).any(axis=1)]
    is_one_hot = ((whole == 1).sum(axis=1) == 1).all() and whole.sum() == len(whole)
    return highest_class(values.T) if is_one_hot else None


def _met_exactly(scores: Array, threshold: Decimal | None) -> Array:
    """The float32 nearest to 0.7 is below it, but stands for 0.7, as it does in NumPy."""
    if threshold is None or scores.dtype.kind != "f" or scores.itemsize >= 8:
        return scores
    with np.errstate(over="ignore"):
        return np.where(scores == float(threshold), float(threshold), scores.astype(float))


def _classes_named(headings: list[str], seen: list[str]) -> list[str]:
    """Nothing, if no heading names a class. If one does, each class must have its column."""
    known = ClassNames(seen)
    if not any(map(known.in_heading, headings)):
        return []
    named = [*known.of_columns(headings, "predicted")[1].values()]
    if not {*Column("", seen).answers} <= {*Column("", named).answers}:
        raise Problem("class_without_column", "predicted", column=listed(headings, 5))
    return named


class _Builder:
    def __init__(self, truth: Array, sets: YesOrNo, headings: Iterable[object]) -> None:
        self.headings, self.one_hot_classes = [*map(str, headings)], []
        if sets != "yes" and (places := _one_hot_places(truth)) is not None:
            self.one_hot_classes = self.headings or [*map(str, range(truth.shape[1]))]
            truth = np.array(["", *self.one_hot_classes])[places]
        elif sets == "no" and truth.ndim == 2:
            raise Problem("not_a_column", "truth")
        self.truth, self.rows = truth, len(truth)
        self.texts: dict[str, Texts] = {}
        self.numbers: dict[str, Numbers] = {}
        self.highest_of: dict[str, Mapping[str, str]] = {}
        numbered = map(str, range(truth.shape[1] if truth.ndim == 2 else 0))
        is_named = truth.ndim == 2 and len({*self.headings}) == truth.shape[1]
        self.labels = tuple(self.headings if is_named else numbered)
        self.truth_name = self._add(_TRUTH, truth, "truth", as_scores=False)

    def _add(self, name: str, array: Array, field: str, as_scores: bool) -> str:
        if self.labels and array.shape[1:] != (len(self.labels),):
            raise Problem("column_for_each_label", field, expected=len(self.labels))
        parts = {f"{name}[{x}]": array[:, at] for at, x in enumerate(self.labels)} or {name: array}
        for column, values in parts.items():
            if as_scores:
                self.numbers[column] = as_numbers(values, field)
            else:
                self.texts[column] = as_texts(values, field)
        return f"{name}[{WILDCARD}]" if self.labels else name

    def prediction(
        self, name: str, values: Iterable[Any], kind: Kind, threshold: Decimal | None
    ) -> Prediction:
        array = _met_exactly(as_array(values, "predicted", self.rows, most_axes=2), threshold)
        column = name.replace(WILDCARD, "∗") if name != _TRUTH else f"{name} (2)"
        headings = [*map(str, getattr(values, "columns", ()))]
        if array.ndim == 2 and headings and sorted(headings) == sorted(self.headings):
            array, headings = array[:, [*map(headings.index, self.headings)]], []
        if array.ndim == 2 and not self.labels:
            return self._by_class(name, column, array, headings)
        if _are_scores(array.ravel(), kind, self.truth):
            return Prediction(name, scores=self._add(column, array, "predicted", as_scores=True))
        return Prediction(name, labels=self._add(column, array, "predicted", as_scores=False))

    def _classes_of(self, table: Floats, headings: list[str]) -> list[str]:
        """The class of each column: by its heading, or else as scikit-learn's `classes_`."""
        truth, numbered = self.texts[_TRUTH], [*map(str, range(table.shape[1]))]
        seen = [text for text, n in zip(truth.texts, truth.counts, strict=True) if text and n]
        if len({*headings}) < len(headings):
            raise Problem("repeated_heading", "predicted")
        if headings and headings != numbered:
            if named := _classes_named(headings, seen):
                return named
            if not rows_add_up_to_one(table) and not ((table < 0) | (table > 1)).any():
                raise Problem("columns_of_models", "predicted")
        is_numeric = self.truth.dtype.kind in "iuf"
        seen.sort(key=(lambda text: natural_order(label_key(text))) if is_numeric else None)
        # Where the classes count from 0, one that does not occur still has its column.
        lacks_some = len(seen) < len(numbered) and "0" in seen and {*seen} < {*numbered}
        is_padded = lacks_some and rows_add_up_to_one(table)
        classes = self.one_hot_classes or (numbered if is_padded else seen)
        if len(classes) != len(numbered):
            raise Problem(
                "column_for_each_class", "predicted", found=len(numbered), expected=len(classes)
            )
        return classes

    def _by_class(self, name: str, column: str, table: Array, headings: list[str]) -> Prediction:
        values = as_numbers(table, "predicted").values
        classes = self._classes_of(values, headings)
        if len(classes) == 2 and rows_add_up_to_one(values):
            by_class = {label: f"{column}[{label}]" for label in classes}
            self.numbers |= {
                x: Numbers(values[:, at].copy(), {}) for at, x in enumerate(by_class.values())
            }
            return Prediction(name, scores_by_class=by_class)
        self.texts[column] = Texts(["", *classes], highest_class(values.T))
        self.highest_of[column] = {}  # already reduced, so it has no columns to read
        return Prediction(name, labels=column)


def evaluate_arrays(
    truth: Iterable[Any],
    models: Mapping[str, Iterable[Any]],
    further: Mapping[str, Iterable[Any] | None],
    options: FileOptions,
) -> ArrayEvaluation:
    """`further` has the arrays of "weight", "count", "cluster" and "group", or None."""
    if not 0 < len(models) <= MAX_MODELS:
        raise Problem("too_many_models" if models else "missing", "predicted", limit=MAX_MODELS)
    if options.second and options.second not in models:
        raise Problem("not_a_choice", "second", choices=listed([*models]))
    if not len(actual := as_array(truth, "truth", most_axes=2)):
        raise Problem("no_rows", "truth")
    built = _Builder(actual, options.sets, getattr(truth, "columns", ()))
    kinds, settings = options.kinds_of([*models]), options.settings_of([*models], [*models])
    predictions = [
        built.prediction(name, values, kind, own.threshold)
        for (name, values), kind, own in zip(models.items(), kinds, settings, strict=True)
    ]
    given = {role: as_array(x, role, built.rows) for role, x in further.items() if x is not None}
    names = {role: f"({role})" for role in given}
    built.numbers |= {names[x]: as_numbers(given[x], x) for x in ("weight", "count") if x in given}
    if "group" in given:
        built.texts[names["group"]] = as_texts(given["group"], "group")
    ids = {names["cluster"]: as_ids(given["cluster"])} if "cluster" in given else {}
    none = np.empty(0, np.int64)
    columns = Columns(built.rows, built.texts, built.numbers, ids, none, none, none, first_line=1)
    roles = Roles(
        built.truth_name, predictions, highest_of=built.highest_of, wide_labels=built.labels
    )
    roles = replace(roles, **names)  # type: ignore[arg-type]
    plan = plan_for(columns, roles, options, limits(), Draft())
    reading = read(_Rows(built.rows), columns, plan, limits())
    evaluation = evaluate(reading.cases, options.intervals(), reference=options.second or None)
    evaluation.require_thresholds()
    return ArrayEvaluation(evaluation, plan, reading.account)
