"""What is evaluated: the truth, any number of models, and how the rows were drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..problem import Problem
from ..stats.counts import MAX_COUNT
from ..stats.ranking import Floats, Integers, Mask
from ..stats.scores import are_probabilities, predict
from ..stats.thresholds import ThresholdRule

MAX_MODELS = 50
USUAL_THRESHOLD = 0.5
Codes = NDArray[np.signedinteger[Any]]
"""Numbers from 0. Of two classes, 0 is the positive one."""
UNANSWERED, ABSENT = -1, -2
"""In place of a prediction: the model gave none, or was never given the case."""


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    predicted: Codes | None
    """None while scores have no threshold."""
    scores: Floats | None = None
    """NaN where there is none."""
    threshold: float | None = None
    """None also when the predictions were given beside the scores."""
    lower: bool = False
    tuned: bool | None = None
    """Whether the threshold was chosen on these data. None if the user has not said."""
    counted_wrong: Mask | None = None
    """The rows that had no prediction, if they have been given a wrong one."""
    rule: ThresholdRule | None = None
    """By which its threshold is picked. Until then, it has the usual one."""
    thresholds: Sequence[float] = ()
    """As picked in each run."""
    held_out: Floats | None = None
    """If they were picked on these rows: how often each is called positive when it is held out."""

    @classmethod
    def from_scores(
        cls,
        name: str,
        scores: Floats,
        threshold: float | None,
        lower: bool,
        tuned: bool | None = None,
        rule: ThresholdRule | None = None,
    ) -> Model:
        missing = np.isnan(scores)
        if missing.all():
            raise Problem("no_predictions", "predicted", column=name)
        if threshold is None and (rule or are_probabilities(scores)):
            threshold = USUAL_THRESHOLD
        if threshold is None:
            return cls(name, None, scores, None, lower, tuned)
        predicted = (~predict(scores, threshold, lower)).view(np.int8)
        predicted[missing] = UNANSWERED
        return cls(name, predicted, scores, threshold, lower, tuned, rule=rule)

    @property
    def has_predictions(self) -> bool:
        if self.predicted is not None:
            return bool(self.predicted.max() >= 0)
        return self.scores is not None and not np.isnan(self.scores).all()

    def only(self, rows: Mask | Codes) -> Model:
        columns = ("predicted", "scores", "counted_wrong", "held_out")
        return replace(self, **{name: pick(getattr(self, name), rows) for name in columns})


def pick(column: Any, rows: Mask | Codes) -> Any:
    return None if column is None else column[rows]


def members_by_code(codes: Codes) -> dict[int, Codes]:
    """The rows of each number that occurs, in rising order."""
    narrow = codes.astype(np.min_scalar_type(codes.max(initial=0)))  # then the sort is by radix
    members = np.split(narrow.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1])
    return {number: own for number, own in enumerate(members) if own.size}


@dataclass(frozen=True)
class Cases:
    classes: list[str]
    truth: Codes
    models: list[Model]
    counts: Integers | None = None
    """How many identical cases each row stands for."""
    weights: Floats | None = None
    clusters: Codes | None = None
    groups: Codes | None = None
    group_names: list[str] = field(default_factory=list)
    multilabel: bool = False
    """Each row is one label of one case, and the groups are the labels."""
    runs: Codes | None = None
    """Which training of the models, a seed or a repeat, each row comes from."""
    run_names: list[str] = field(default_factory=list)
    datasets: Codes | None = None
    dataset_names: list[str] = field(default_factory=list)
    has_case_ids: bool = True
    """False if the clusters only hold a row's labels together, and do not span the runs."""

    def __post_init__(self) -> None:
        if not self.truth.size:
            raise Problem("no_rows", "file")
        if not 0 < len(self.models) <= MAX_MODELS:
            raise Problem("too_many_models", "predicted", limit=MAX_MODELS)
        self._check_lengths()
        self._check_codes()
        self._check_amounts()

    def _check_lengths(self) -> None:
        columns = [("count", self.counts), ("weight", self.weights), ("cluster", self.clusters)]
        columns += [("group", self.groups), ("run", self.runs), ("dataset", self.datasets)]
        columns += [("predicted", x) for m in self.models for x in (m.predicted, m.scores)]
        for name, column in columns:
            if column is not None and column.shape != self.truth.shape:
                raise Problem("lengths_differ", name, found=len(column), expected=self.truth.size)

    def _check_codes(self) -> None:
        size = len(self.classes)
        ranges = [("truth", self.truth, 0, size), ("group", self.groups, 0, len(self.group_names))]
        ranges += [("predicted", model.predicted, ABSENT, size) for model in self.models]
        ranges += [("cluster", self.clusters, 0, 2**31), ("run", self.runs, 0, len(self.run_names))]
        ranges.append(("dataset", self.datasets, 0, len(self.dataset_names)))
        for name, codes, lowest, end in ranges:
            if codes is not None and not lowest <= codes.min() <= codes.max() < end:
                raise Problem("invalid", name)
        for model in self.models:
            if model.scores is not None and size != 2:
                raise Problem("scores_need_two_classes", "predicted", column=model.name)
            if model.predicted is not None and not model.has_predictions:
                raise Problem("no_predictions", "predicted", column=model.name)

    def _check_amounts(self) -> None:
        """Rows that count for nothing must have been left out."""
        for name, amounts in (("count", self.counts), ("weight", self.weights)):
            if amounts is not None and not (np.isfinite(amounts).all() and amounts.min() > 0):
                raise Problem("not_positive", name)
        if self.counts is not None and self.counts.sum(dtype=float) > MAX_COUNT:
            raise Problem("too_large", "count", limit=MAX_COUNT)

    @cached_property
    def n(self) -> int:
        return self.truth.size if self.counts is None else int(self.counts.sum())

    def only(self, rows: Codes) -> Cases | None:
        """Without the models that have no prediction for any of them."""
        columns = ("truth", "counts", "weights", "clusters", "groups", "runs", "datasets")
        models = [own for model in self.models if (own := model.only(rows)).has_predictions]
        own_columns = {name: pick(getattr(self, name), rows) for name in columns}
        return replace(self, models=models, **own_columns) if models else None

    def with_unanswered_as_wrong(self) -> Cases:
        """Of two classes, no answer becomes the other class; of more, a class of its own."""
        unanswered = [m.predicted is not None and m.predicted == UNANSWERED for m in self.models]
        if not any(map(np.any, unanswered)):
            return self
        is_binary = len(self.classes) == 2
        wrong = 1 - self.truth if is_binary else np.int16(len(self.classes))
        models = [
            model
            if model.predicted is None or not np.any(rows)
            else replace(
                model,
                predicted=np.where(rows, wrong, model.predicted),
                counted_wrong=np.asarray(rows),
            )
            for model, rows in zip(self.models, unanswered, strict=True)
        ]
        return replace(self, models=models, classes=self.classes + ([] if is_binary else ["∅"]))
