"""What is evaluated: the truth, any number of models, and how the rows were drawn."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..problem import Problem
from ..stats.counts import MAX_COUNT
from ..stats.ranking import Floats, Integers, Mask
from ..stats.scores import are_probabilities, predict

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

    @classmethod
    def from_scores(
        cls,
        name: str,
        scores: Floats,
        threshold: float | None,
        lower: bool,
        tuned: bool | None = None,
    ) -> "Model":
        missing = np.isnan(scores)
        if missing.all():
            raise Problem("no_predictions", "predicted", column=name)
        if threshold is None and are_probabilities(scores):
            threshold = USUAL_THRESHOLD
        if threshold is None:
            return cls(name, None, scores, None, lower, tuned)
        predicted = (~predict(scores, threshold, lower)).view(np.int8)
        predicted[missing] = UNANSWERED
        return cls(name, predicted, scores, threshold, lower, tuned)

    def only(self, rows: Mask | Codes) -> "Model":
        columns = ("predicted", "scores", "counted_wrong")
        return replace(self, **{name: pick(getattr(self, name), rows) for name in columns})


def pick(column: Any, rows: Mask | Codes) -> Any:
    return None if column is None else column[rows]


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
        columns.append(("group", self.groups))
        columns += [("predicted", x) for m in self.models for x in (m.predicted, m.scores)]
        for name, column in columns:
            if column is not None and column.shape != self.truth.shape:
                raise Problem("lengths_differ", name, found=len(column), expected=self.truth.size)

    def _check_codes(self) -> None:
        size = len(self.classes)
        ranges = [("truth", self.truth, 0, size), ("group", self.groups, 0, len(self.group_names))]
        ranges += [("predicted", model.predicted, ABSENT, size) for model in self.models]
        ranges.append(("cluster", self.clusters, 0, 2**31))
        for name, codes, lowest, end in ranges:
            if codes is not None and not lowest <= codes.min() <= codes.max() < end:
                raise Problem("invalid", name)
        for model in self.models:
            if model.scores is not None and size != 2:
                raise Problem("scores_need_two_classes", "predicted", column=model.name)
            if model.predicted is not None and model.predicted.max() < 0:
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

    def with_unanswered_as_wrong(self) -> "Cases":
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
