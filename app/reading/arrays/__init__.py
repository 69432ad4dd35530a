"""Lists, arrays and data frames, straight to Cases: no footer, and no columns to choose."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

import numpy as np

from ...analysis.cases import MAX_MODELS, UNANSWERED, Cases, Codes, Model
from ...analysis.rows import looked_up, tally
from ...options.cases import CaseOptions, Kind, ModelSettings
from ...problem import Problem, listed
from ...settings import Limits
from ...stats.counts import MAX_COUNT
from ...stats.ranking import Floats, Mask
from ...stats.thresholds import ThresholdRule
from ...text.labels import class_name, is_conventional, is_fractional, label_key, natural_order
from ..class_tables import highest_class, rows_add_up_to_one
from . import labels
from .columns import (
    Array,
    Coded,
    as_array,
    as_coded,
    as_combinations,
    as_ids,
    as_numbers,
    has_fractions,
    headings_of,
)
from .labels import NO_CASE, NO_LABEL, TRUTH, Meanings
from .tables import as_one_hot, classes_of_columns

_MOST_GRADES = 12
_NAMING = ("group", "run", "dataset")


@dataclass(frozen=True, slots=True)
class ArrayCases:
    cases: Cases
    merged: list[list[str]]
    """Each class that has several spellings."""
    left_out: int
    """Rows without an actual class or a weight."""


@dataclass(slots=True)
class _Column:
    """The truth or one model: its labels with their meanings, or its scores."""

    name: str
    coded: Coded | None = None
    meanings: Meanings = field(default_factory=dict)
    scores: Floats | None = None
    by_class: Mapping[str, Floats] = field(default_factory=dict)

    def rows_of(self, *wanted: str) -> Mask | None:
        if not self.coded or {*wanted}.isdisjoint(self.meanings.values()):
            return None
        return np.array([self.meanings.get(x) in wanted for x in self.coded.texts])[
            self.coded.codes
        ]

    def keep(self, rows: Mask) -> None:
        if self.coded:
            self.coded = replace(self.coded, codes=self.coded.codes[rows])
            self.meanings = {text: self.meanings[text] for text in _occurring(self.coded)}
        self.scores = None if self.scores is None else self.scores[rows]
        self.by_class = {label: scores[rows] for label, scores in self.by_class.items()}

    def places(self, classes: Mapping[str, int]) -> Codes:
        assert self.coded
        places = [classes.get(self.meanings.get(x, NO_LABEL), UNANSWERED) for x in self.coded.texts]
        return looked_up(np.array(places, np.min_scalar_type(-len(classes) - 1)), self.coded.codes)


def _occurring(coded: Coded) -> list[str]:
    counts = tally(coded.codes, len(coded.texts)).tolist()
    return [text for text, count in zip(coded.texts, counts, strict=True) if count]


def read_arrays(
    y_true: Any,
    models: Mapping[str, Any],
    about_rows: Mapping[str, Any],
    options: CaseOptions,
    limits: Limits,
) -> ArrayCases:
    """`about_rows` has arrays by their roles, such as "weight" and "cluster"."""
    if not 0 < len(models) <= MAX_MODELS:
        raise Problem("too_many_models" if models else "missing", "predicted", limit=MAX_MODELS)
    if options.second and options.second not in models:
        raise Problem("not_a_choice", "second", choices=listed([*models]))
    reader = _Reader(y_true, options, limits)
    names = [*models]
    settings = options.settings_of(names, names)
    columns = [
        reader.model(name, models[name], kind, own.threshold)
        for name, kind, own in zip(names, options.kinds_of(names), settings, strict=True)
    ]
    unscored = {x.name: x.coded is not None and x.coded.is_one_hot for x in columns if x.coded}
    options.refuse_what_needs_scores(names, settings, unscored)
    return reader.cases(columns, settings, reader.row_arrays(about_rows))


class _Reader:
    def __init__(self, y_true: Any, options: CaseOptions, limits: Limits) -> None:
        self.options, self.limits = options, limits
        actual = as_array(y_true, "truth", most_axes=2)
        self.rows, self.headings = len(actual), [*map(str, headings_of(y_true))]
        if not self.rows:
            raise Problem("no_rows", "truth")
        coded = None if options.sets == "yes" else as_one_hot(actual, self.headings)
        self.labels: list[str] = []
        """With several labels a case, their names. Each label of each case then becomes a row."""
        if actual.ndim == 2 and not coded:
            if options.sets == "no":
                raise Problem("not_a_column", "truth")
            is_named = len({*self.headings}) == actual.shape[1]
            self.labels = self.headings if is_named else [*map(str, range(actual.shape[1]))]
        self.truth = self._of_labels(TRUTH, coded or as_coded(actual.ravel("F"), "truth"), "truth")
        self.has_grades = any(map(is_fractional, self.truth.meanings))

    def _of_labels(self, name: str, coded: Coded, field: str) -> _Column:
        texts = _occurring(coded)
        if len({*texts}) > (
            self.limits.max_texts if field == "predicted" else self.limits.max_classes + 1
        ):
            raise Problem("too_many_classes", field, limit=self.limits.max_classes)
        return _Column(name, coded, labels.as_given(name, texts, self.options))

    @property
    def actual(self) -> set[str]:
        return {*self.truth.meanings.values()} - {NO_LABEL, NO_CASE}

    def model(self, name: str, values: Any, kind: Kind, threshold: Decimal | None) -> _Column:
        array, headings = (
            as_array(values, "predicted", self.rows, 2),
            [*map(str, headings_of(values))],
        )
        if array.ndim == 2 and headings and sorted(headings) == sorted(self.headings):
            array, headings = array[:, [*map(headings.index, self.headings)]], []
        if self.labels and array.shape[1:] != (len(self.labels),):
            raise Problem("column_for_each_label", "predicted", expected=len(self.labels))
        array = _met_exactly(array.ravel("F") if self.labels else array, threshold)
        if array.ndim == 2:
            return self._of_table(name, as_numbers(array, "predicted"), headings)
        if kind == "scores" or (kind == "auto" and not self.has_grades and has_fractions(array)):
            return _Column(name, scores=as_numbers(array, "predicted"))
        column = self._of_labels(name, as_coded(array, "predicted"), "predicted")
        if kind == "auto" and self.has_grades and len(self.actual) > _MOST_GRADES:
            raise Problem("measurements", "kind", answers=["labels"], column=TRUTH)
        if kind == "auto" and labels.may_be_scores(column.meanings, self.actual):
            if threshold is None and not self.options.tune:
                raise Problem("which_kind", "kind", answers=["labels", "scores"], column=name)
            return _Column(name, scores=as_numbers(array, "predicted"))
        return column

    def _of_table(self, name: str, table: Floats, headings: list[str]) -> _Column:
        """Two probabilities are one score. Otherwise the highest class is the prediction."""
        assert self.truth.coded
        known = labels.without_codes_for_none(self.truth.meanings, headings, self.options)
        seen = [*{*known.values()} - {NO_LABEL, NO_CASE}]
        classes = classes_of_columns(table, headings, seen, self.truth.coded)
        if len(classes) == 2 and rows_add_up_to_one(table):
            return _Column(name, by_class=dict(zip(classes, table.T.copy(), strict=True)))
        coded = Coded(["", *classes], highest_class(table.T), are_numbers=False, is_one_hot=True)
        return self._of_labels(name, coded, "predicted")

    def row_arrays(self, given: Mapping[str, Any]) -> dict[str, Array]:
        arrays = {
            role: as_combinations(x, role, self.rows)
            if role in _NAMING
            else as_array(x, role, self.rows)
            for role, x in given.items()
            if x is not None
        }
        for role in arrays.keys() & {"weight", "count"}:
            arrays[role] = _amounts(arrays[role], role)
        self.has_case_ids = "cluster" in arrays
        if "cluster" in arrays or self.labels:
            arrays["cluster"] = as_ids(arrays.get("cluster", np.arange(self.rows)))
        if not self.labels:
            return arrays
        if "group" in arrays:
            raise Problem("groups_of_sets", "group")
        repeated = {role: np.tile(array, len(self.labels)) for role, array in arrays.items()}
        return repeated | {"group": np.arange(len(self.labels), dtype=np.int16).repeat(self.rows)}

    def cases(
        self, models: list[_Column], settings: list[ModelSettings], arrays: dict[str, Array]
    ) -> ArrayCases:
        truth, options = self.truth, self.options
        predicted = {label for x in models for label in (*x.meanings.values(), *x.by_class)}
        truth.meanings = labels.without_codes_for_none(truth.meanings, predicted, options)
        arrays, left_out = self._without_rows_that_are_no_case(models, arrays)
        actual = self.actual
        for model in models:
            own = model.meanings or {label: label for label in model.by_class}
            model.meanings = labels.matched(model.name, own, actual, options)
        found = actual.union(*(x.meanings.values() for x in models)) - {NO_LABEL}
        if len(found) > self.limits.max_classes:
            raise Problem("too_many_classes", "predicted", limit=self.limits.max_classes)
        if self.labels and not is_conventional(map(label_key, found)):
            raise Problem("labels_need_yes_or_no", "truth")
        if len(found) > 2 and any(not model.coded for model in models):
            raise Problem("scores_need_two_classes", "predicted", column=TRUTH)
        order = labels.in_order(found, options.positive)
        places = {name: place for place, name in enumerate(order) if name}
        (groups, group_names), (runs, run_names), (datasets, dataset_names) = (
            self._named(arrays.get(role), role) for role in _NAMING
        )
        rule = ThresholdRule.written_as(options.tune)
        cases = Cases(
            [*map(class_name, order)],
            truth.places(places),
            [
                _as_model(x, own, places, order, rule)
                for x, own in zip(models, settings, strict=True)
            ],
            counts=arrays["count"].astype(np.int64) if "count" in arrays else None,
            weights=arrays.get("weight"),
            clusters=arrays.get("cluster"),
            groups=groups,
            group_names=group_names,
            multilabel=bool(self.labels),
            runs=runs,
            run_names=run_names,
            datasets=datasets,
            dataset_names=dataset_names,
            has_case_ids=self.has_case_ids,
        )
        cases = cases.with_unanswered_as_wrong() if options.unanswered == "wrong" else cases
        return ArrayCases(cases, _merged([truth, *models]), left_out)

    def _without_rows_that_are_no_case(
        self, models: list[_Column], arrays: dict[str, Array]
    ) -> tuple[dict[str, Array], int]:
        masks = [self.truth.rows_of(NO_LABEL, NO_CASE), *(x.rows_of(NO_CASE) for x in models)]
        masks += [~(arrays[role] > 0) for role in arrays.keys() & {"weight", "count"}]
        if not (found := [mask for mask in masks if mask is not None and mask.any()]):
            return arrays, 0
        kept = ~np.logical_or.reduce(found)
        if not kept.any():
            raise Problem("no_rows", "truth")
        for column in (self.truth, *models):
            column.keep(kept)
        left_out = self.rows - int(kept.reshape(-1, self.rows).any(axis=0).sum())
        return {role: array[kept] for role, array in arrays.items()}, left_out

    def _named(self, values: Array | None, role: str) -> tuple[Codes | None, list[str]]:
        """Each row's place among the names of groups or the like. A null is a name like any."""
        if role == "group" and self.labels:
            return values, self.labels
        if values is None:
            return None, []
        coded = as_coded(values, role)
        names = sorted({*_occurring(coded)}, key=lambda x: (natural_order(label_key(x)), x))
        most = self.limits.max_runs if role == "run" else self.limits.max_groups
        if len(names) > most:
            raise Problem("too_many_runs" if role == "run" else "too_many_groups", role, limit=most)
        place = {name: number for number, name in enumerate(names)}
        table = np.array([place.get(text, 0) for text in coded.texts], np.int16)
        return table[coded.codes], [*map(class_name, names)]


def _met_exactly(scores: Array, threshold: Decimal | None) -> Array:
    """The float32 nearest to 0.7 is below it, but stands for 0.7, as it does in NumPy."""
    if threshold is None or scores.dtype.kind != "f" or scores.itemsize >= 8:
        return scores
    with np.errstate(over="ignore"):
        return np.where(scores == float(threshold), float(threshold), scores.astype(float))


def _amounts(array: Array, role: str) -> Floats:
    values = as_numbers(array, role)
    is_bad = values < 0
    if role == "count":
        is_bad |= (values % 1 > 0) | (values > MAX_COUNT)
    if is_bad.any():
        raise Problem(f"bad_{role}", role, column=role, line=str(is_bad.argmax() + 1))
    return values


def _as_model(
    column: _Column,
    settings: ModelSettings,
    places: Mapping[str, int],
    classes: list[str],
    rule: ThresholdRule | None,
) -> Model:
    if column.coded:
        return Model(column.name, column.places(places), tuned=settings.tuned)
    positives = (x for label, x in column.by_class.items() if column.meanings[label] == classes[0])
    scores = next(positives, column.scores)
    assert scores is not None
    threshold = None if settings.threshold is None else float(settings.threshold)
    return Model.from_scores(
        column.name,
        scores,
        threshold,
        settings.direction == "lower",
        settings.tuned,
        rule if threshold is None else None,
    )


def _merged(columns: list[_Column]) -> list[list[str]]:
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    for column in (x for x in columns if x.coded and not x.coded.is_one_hot):
        for text, meaning in column.meanings.items():
            spellings[meaning][class_name(text)] = None
    return [[*texts] for name, texts in spellings.items() if len(texts) > 1 and name != NO_LABEL]
