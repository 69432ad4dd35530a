"""Cases in, one Evaluation out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..problem import Problem
from ..stats.coefficient import Coefficient
from ..stats.estimate import DEFAULTS, IntervalOptions, Reported, multiclass_mcc
from ..stats.ranking import Mask
from ..stats.scores import MAX_CUTS, Cut, ScoreSummary
from ..stats.thresholds import ThresholdRule
from .cases import USUAL_THRESHOLD, Cases, Model
from .differences import ModelDifference, differences, possible_ranks
from .groups import Grouping, Groups
from .results import BinaryResult, HeldOutResult, MatrixResult
from .rows import Rows
from .scoring import summary_of
from .tabulation import held_out_result, matrix_of, tabulate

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
    run_names: Sequence[str] = ()
    """Of the runs that it has predictions in."""
    rule: ThresholdRule | None = None
    thresholds: Sequence[float] = ()
    """As the rule picked them, in each run."""
    held_out: HeldOutResult | None = None
    """If they were picked on the same cases."""

    @property
    def expected(self) -> MatrixResult | None:
        """What to expect on new cases, and so what it is ranked by."""
        return self.held_out or self.result

    def cut_at(self, threshold: float) -> Cut | None:
        """If its curve has that threshold, and is of the same rows as its result."""
        has_other_rows = self.unanswered and self.unanswered.count_as_wrong
        cuts = self.scores.cuts if self.scores and not has_other_rows else []
        return next((cut for cut in cuts if cut.threshold == threshold), None)

    @property
    def mcc(self) -> float | None:
        return self.expected.estimate.mcc.value if self.expected else None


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
    """Whether the rows seem to be of several data sets, which the intervals do not allow for."""
    tuned_on: str | None = None
    """The part of the data on which thresholds were picked, if it is another."""

    def model(self, name: str) -> ModelEvaluation:
        return next(model for model in self.models if model.name == name)

    @property
    def ranked(self) -> list[ModelEvaluation]:
        """The highest MCC first, and the undefined ones last."""
        return sorted(self.models, key=lambda model: 2 if model.mcc is None else -model.mcc)

    def reported(self, name: str) -> Reported:
        result = self.model(name).result
        return Reported.of(result.estimate) if result else Reported(None, None, 0)

    def held_out(self, name: str) -> Reported | None:
        result = self.model(name).held_out
        return Reported.of(result.estimate) if result else None

    def only(self, name: str) -> Evaluation:
        return replace(self, models=[self.model(name)], differences=[], reference=None)

    def at_threshold(self, threshold: float) -> Evaluation | None:
        """Of a single model of scores whose counts settle everything. Otherwise, None."""
        model, *others = self.models
        result, cut = model.result, model.cut_at(threshold)
        needs_rows = others or model.groups or model.unanswered or model.rule
        if needs_rows or model.threshold is None or not cut:
            return None
        if not isinstance(result, BinaryResult) or result.design:
            return None
        moved = replace(result, counts=cut.counts, tuned=True)
        return replace(self, models=[replace(model, threshold=threshold, result=moved)])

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
    cases: Cases, options: IntervalOptions = DEFAULTS, *, reference: str | None = None
) -> Evaluation:
    """Any threshold that a rule picks must have been picked."""
    rows = Rows.of(cases)
    grouping = None if cases.groups is None else Grouping(cases, rows, options)
    models = [_evaluate_model(cases, rows, grouping, model, options) for model in cases.models]
    results = [model.expected for model in models if model.expected]
    compared = []
    if len(results) == len(models) > 1:
        compared = differences(cases, rows, results, reference, options.level)
    return Evaluation(cases.classes, models, compared, reference, options.level, cases.multilabel)


def _evaluate_model(
    cases: Cases, rows: Rows, grouping: Grouping | None, model: Model, options: IntervalOptions
) -> ModelEvaluation:
    most_cuts = min(MAX_CUTS, max(200, _CUTS_FOR_ALL_CURVES // len(cases.models)))
    scores = summary_of(rows, model, options.level, most_cuts)
    if model.predicted is None:
        return ModelEvaluation(model.name, None, scores, None, model.lower)
    answered, own = rows.answered_by(model)
    assert own.predicted is not None
    has_gaps = answered is not rows or model.counted_wrong is not None
    result = tabulate(
        answered, own.predicted, len(cases.classes), options, _is_tuned(model, scores)
    )
    return ModelEvaluation(
        model.name,
        result,
        scores,
        model.threshold,
        model.lower,
        grouping.of(model) if grouping else None,
        _unanswered(cases, rows, model) if has_gaps else None,
        [cases.run_names[x] for x in answered.run_numbers] if cases.runs is not None else (),
        model.rule,
        model.thresholds,
        None if own.held_out is None else held_out_result(answered, own.held_out, result),
    )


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
        plain = replace(rows, ids=None, runs=None).only(wanted)
        return multiclass_mcc(matrix_of(plain, predicted[wanted], len(strict.classes)).margins)

    given = predicted >= 0
    both_ways = mcc_of(given), mcc_of(given & ~unanswered)
    return Unanswered(rows.only(unanswered).n, *both_ways, model.counted_wrong is not None)
