"""Cases in, one Evaluation out."""

from dataclasses import dataclass, replace

import numpy as np

from ..problem import Problem
from ..stats.coefficient import Coefficient
from ..stats.estimate import DEFAULTS, IntervalOptions
from ..stats.groups import Groups
from ..stats.ranking import Mask
from ..stats.scores import MAX_CUTS, ScoreSummary, summarise
from .areas import with_design
from .cases import USUAL_THRESHOLD, Cases, Codes, Model
from .differences import ModelDifference, differences, possible_ranks
from .results import MatrixResult
from .rows import Rows
from .tabulation import tabulate

_CUTS_FOR_ALL_CURVES = 4000


@dataclass(frozen=True, slots=True)
class Unanswered:
    """Cases that a model gave no prediction for, and its MCC with and without them."""

    n: int
    mcc_if_wrong: Coefficient
    mcc_if_omitted: Coefficient
    count_as_wrong: bool
    """Which of the two is the model's result."""


@dataclass(frozen=True, slots=True)
class ModelEvaluation:
    name: str
    result: MatrixResult | None
    """None while its scores have no threshold."""
    scores: ScoreSummary | None
    threshold: float | None
    lower: bool
    groups: Groups | None = None
    unanswered: Unanswered | None = None

    @property
    def mcc(self) -> float | None:
        return self.result.estimate.mcc.value if self.result else None


@dataclass(frozen=True, slots=True)
class Evaluation:
    classes: list[str]
    models: list[ModelEvaluation]
    differences: list[ModelDifference]
    reference: str | None
    """The model that the others are compared with. Without one, every pair is compared."""
    level: float
    multilabel: bool
    is_pooled: bool = False
    """Whether the rows are of several runs or data sets, which the intervals do not allow for."""

    def model(self, name: str) -> ModelEvaluation:
        return next(model for model in self.models if model.name == name)

    @property
    def ranked(self) -> list[ModelEvaluation]:
        """The highest MCC first, and the undefined ones last."""
        return sorted(self.models, key=lambda model: 2 if model.mcc is None else -model.mcc)

    def ranks(self, name: str) -> tuple[int, int] | None:
        """The best and the worst rank that the differences allow."""
        if (
            not self.differences
            or self.is_pooled
            or (self.reference is not None and len(self.models) > 2)
        ):
            return None
        return possible_ranks(name, self.differences, sum(x.mcc is not None for x in self.models))

    def require_thresholds(self) -> None:
        for model in self.models:
            if not model.result:
                is_second = model.name == self.reference and len(self.models) == 2
                field = "second_threshold" if is_second else "threshold"
                raise Problem("which_threshold", field, column=model.name)

    def between(self, first: str, second: str) -> ModelDifference | None:
        return next((x for x in self.differences if {x.a, x.b} == {first, second}), None)


def evaluate(
    cases: Cases,
    options: IntervalOptions = DEFAULTS,
    *,
    reference: str | None = None,
    curves: bool = False,
) -> Evaluation:
    """`curves` also traces each scored model's thresholds, for charts."""
    rows, names = Rows.of(cases), [model.name for model in cases.models]
    most_cuts = min(MAX_CUTS, max(200, _CUTS_FOR_ALL_CURVES // len(names))) if curves else 0
    models = [_evaluate_model(cases, rows, model, options, most_cuts) for model in cases.models]
    results = [model.result for model in models if model.result]
    compared = []
    if len(results) == len(models) > 1:
        place = None if reference is None else names.index(reference)
        compared = differences(cases, rows, results, place, options.level)
    return Evaluation(cases.classes, models, compared, reference, options.level, cases.multilabel)


def _evaluate_model(
    cases: Cases, rows: Rows, model: Model, options: IntervalOptions, most_cuts: int
) -> ModelEvaluation:
    scores = _summarise(rows, model, options.level, most_cuts)
    found = ModelEvaluation(model.name, None, scores, model.threshold, model.lower)
    predicted, groups, size = model.predicted, cases.groups, len(cases.classes)
    if predicted is None:
        return found
    has_gaps = predicted.min() < 0
    if has_gaps or model.counted_wrong is not None:
        found = replace(found, unanswered=_unanswered(cases, rows, model))
    if has_gaps:
        answered = predicted >= 0
        rows, predicted = rows.only(answered), predicted[answered]
        groups = None if groups is None else groups[answered]
    result = tabulate(rows, predicted, size, options, _is_tuned(model, scores))
    by_group = None if groups is None else _by_group(cases, rows, predicted, groups, options.level)
    return replace(found, result=result, groups=by_group)


def _summarise(rows: Rows, model: Model, level: float, most_cuts: int) -> ScoreSummary | None:
    if model.scores is None:
        return None
    if (missing := np.isnan(model.scores)).any():
        rows, model = rows.only(~missing), model.only(~missing)
    if model.scores is None or not model.scores.size:
        return None
    summary = summarise(
        rows.truth == 0,
        model.scores,
        lower=model.lower,
        chosen=model.threshold,
        level=level,
        mass=rows.mass,
        most_cuts=most_cuts,
    )
    return with_design(summary, rows, model, level)


def _is_tuned(model: Model, scores: ScoreSummary | None) -> bool:
    """Unless the user says, a threshold is taken for tuned if it is the best, and not the usual."""
    if model.tuned is not None:
        return model.tuned
    best = [cut.threshold for cut in (scores.best, scores.youden) if cut] if scores else []
    return model.threshold in best and model.threshold != USUAL_THRESHOLD


def _unanswered(cases: Cases, rows: Rows, model: Model) -> Unanswered | None:
    strict = replace(cases, models=[model]).with_unanswered_as_wrong()
    predicted, unanswered = strict.models[0].predicted, strict.models[0].counted_wrong
    if predicted is None or unanswered is None:
        return None

    def mcc_of(wanted: Mask) -> Coefficient:
        plain = replace(rows, ids=None).only(wanted)
        return tabulate(plain, predicted[wanted], len(strict.classes), DEFAULTS).estimate.mcc

    given = predicted >= 0
    both_ways = mcc_of(given), mcc_of(given & ~unanswered)
    return Unanswered(rows.only(unanswered).n, *both_ways, model.counted_wrong is not None)


def _by_group(cases: Cases, rows: Rows, predicted: Codes, groups: Codes, level: float) -> Groups:
    ends = np.bincount(groups, minlength=len(cases.group_names)).cumsum()
    members = np.split(groups.argsort(kind="stable"), ends[:-1])
    size, options = len(cases.classes), IntervalOptions(level)
    return Groups(
        {
            name: tabulate(rows.only(own), predicted[own], size, options).estimate
            for name, own in zip(cases.group_names, members, strict=True)
            if own.size
        }
    )
