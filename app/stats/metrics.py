"""The sixteen companion metrics, each declared once."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from operator import mul
from typing import Any

from . import proportions
from .arithmetic import Ratio, evaluate, parse
from .coefficient import EXACT
from .counts import CELLS, Counts
from .delta import kappa_gradient, padded_fisher_z
from .design import BinaryDesign
from .estimate import ProportionMethod
from .interval import DEFAULT_LEVEL, Bounds, Interval, clamp, critical_z
from .matrix import Matrix

_PROPORTION = {"wilson": proportions.wilson, "clopper_pearson": proportions.clopper_pearson}
_ACTUAL = ("actual_positive", "actual_negative")
_PREDICTED = ("predicted_positive", "predicted_negative")


Inverse = Callable[[float, Any, Any, int], Any]
"""TP from a metric's value v, the actual positives p, the predicted positives q, and n.

p and q may be arrays or spans of them. Factors of p alone come first: they are found once a row.
"""
SHARE, CORRELATION, RATIO = (0, 1), (-1, 1), (0, inf)


@dataclass(frozen=True, slots=True)
class MetricDefinition:
    """All that is known of a metric. Its interval is a proportion's unless it has `limits`."""

    formula: str
    inverse: Inverse | None
    """None for a metric that TP does not move."""
    needs: tuple[str, ...] = ()
    """Totals without which it is undefined."""
    range: tuple[float, float] = SHARE
    falls: bool = False
    """Whether it falls as TP rises, at fixed margins."""
    otherwise: str = "no_cases"
    """Why it is 0/0 when those totals are present."""
    infinite: str = ""
    """Why it is infinite, if it can be."""
    method: str = ""
    limits: Callable[[_Sample], Bounds] | None = None


@dataclass(frozen=True, slots=True)
class _Sample:
    """A table as so many independent cases, for the interval of one metric."""

    counts: Counts
    level: float
    design: BinaryDesign | None
    effect: float

    def case(self, key: str) -> float:
        """How much of the table makes one independent case, for this metric or a part of it.

        It is the cells' case weights, averaged by each cell's part in the variance. Half a case
        is added first, so that an empty cell has its say.
        """
        if not self.design:
            return 1
        weights, cells = self.design.case_weights, self.counts.cells
        padded = [2 * cells[cell] + round(w) for cell, w in zip(CELLS, weights, strict=True)]
        parts = [x * g * g for x, g in zip(padded, _slopes(key, padded), strict=True)]
        return self.effect * sum(map(mul, parts, weights, strict=True)) / sum(parts)

    def trials(self, key: str) -> proportions.Trials:
        """Of a metric that is a plain proportion."""
        return self.scaled(*ratio(key, self.counts), key)

    def scaled(self, hits: int, trials: int, key: str) -> proportions.Trials:
        case = self.case(key)
        return (hits, trials) if case == 1 else (hits / case, trials / case)


def _f1(sample: _Sample) -> Bounds:
    c = sample.counts
    low, high = proportions.wilson(sample.scaled(c.tp, c.tp + c.fp + c.fn, "f1"), sample.level)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def _informedness(sample: _Sample) -> Bounds:
    return proportions.newcombe(sample.trials("recall"), sample.trials("fpr"), sample.level)


def _markedness(sample: _Sample) -> Bounds:
    c = sample.counts
    false_omissions = sample.scaled(c.fn, c.fn + c.tn, "npv")
    return proportions.newcombe(sample.trials("precision"), false_omissions, sample.level)


def _balanced_accuracy(sample: _Sample) -> Bounds:
    low, high = _informedness(sample)
    return (1 + low) / 2, (1 + high) / 2


def _kappa(sample: _Sample) -> Bounds:
    top, bottom = ratio("kappa", sample.counts)
    matrix, z = Matrix.from_counts(sample.counts), critical_z(sample.level)
    return padded_fisher_z(matrix, kappa_gradient, top / bottom, z, sample.case("kappa"))


def _ratio_of(first: str, second: str, sample: _Sample) -> Bounds:
    return proportions.miettinen_nurminen(sample.trials(first), sample.trials(second), sample.level)


def _odds_ratio(sample: _Sample) -> Bounds:
    return proportions.adjusted_logit(sample.trials("recall"), sample.trials("fpr"), sample.level)


def _tp_at_odds_ratio(v: float, p: Any, q: Any, n: int) -> Any:
    """The root of v·FP·FN = TP·TN, in a form whose terms never cancel."""
    if v < 1:
        return p - _tp_at_odds_ratio(1 / max(v, 1e-40), p, n - q, n)
    spare, bias = (n - p) - q, (v * p) - (v * q)
    under = spare * spare + bias * bias + (2 * v * p * (n - p) + 2 * v * q * (n - q))
    return (2 * v * p) * q / ((n + (v - 1) * p) + (v - 1) * q + under**0.5)


METRICS = {
    "accuracy": MetricDefinition(
        "(tp + tn) / (tp + tn + fp + fn)", lambda v, p, q, n: (p + (v - 1) * n) / 2 + q / 2
    ),
    "precision": MetricDefinition(
        "tp / (tp + fp)", lambda v, p, q, n: v * q, ("predicted_positive",)
    ),
    "recall": MetricDefinition("tp / (tp + fn)", lambda v, p, q, n: v * p, ("actual_positive",)),
    "specificity": MetricDefinition(
        "tn / (tn + fp)", lambda v, p, q, n: (v - 1) * (n - p) + q, ("actual_negative",)
    ),
    "f1": MetricDefinition(
        "2 * tp / (2 * tp + fp + fn)",
        lambda v, p, q, n: v / 2 * p + v / 2 * q,
        otherwise="one_class",
        method="wilson_jaccard",
        limits=_f1,
    ),
    "npv": MetricDefinition(
        "tn / (tn + fn)", lambda v, p, q, n: p + (v - 1) * (n - q), ("predicted_negative",)
    ),
    "balanced_accuracy": MetricDefinition(
        "(tp / (tp + fn) + tn / (tn + fp)) / 2",
        lambda v, p, q, n: p / n * ((2 * v - 1) * (n - p) + q),
        _ACTUAL,
        method="newcombe",
        limits=_balanced_accuracy,
    ),
    "informedness": MetricDefinition(
        "tp / (tp + fn) + tn / (tn + fp) - 1",
        lambda v, p, q, n: p / n * (v * (n - p) + q),
        _ACTUAL,
        CORRELATION,
        method="newcombe",
        limits=_informedness,
    ),
    "markedness": MetricDefinition(
        "tp / (tp + fp) + tn / (tn + fn) - 1",
        lambda v, p, q, n: q / n * (p + v * (n - q)),
        _PREDICTED,
        CORRELATION,
        method="newcombe",
        limits=_markedness,
    ),
    "kappa": MetricDefinition(
        "2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))",
        lambda v, p, q, n: ((1 - v) / n * p + v / 2) * q + v / 2 * p,
        range=CORRELATION,
        otherwise="one_class",
        method="padded_fisher_z",
        limits=_kappa,
    ),
    "fpr": MetricDefinition(
        "fp / (fp + tn)", lambda v, p, q, n: -v * (n - p) + q, ("actual_negative",), falls=True
    ),
    "fnr": MetricDefinition(
        "fn / (fn + tp)", lambda v, p, q, n: (1 - v) * p, ("actual_positive",), falls=True
    ),
    "prevalence": MetricDefinition("(tp + fn) / (tp + tn + fp + fn)", None),
    "lr_positive": MetricDefinition(
        "(tp / (tp + fn)) / (fp / (fp + tn))",
        lambda v, p, q, n: v * p / (n + (v - 1) * p) * q,
        (*_ACTUAL, "predicted_positive"),
        RATIO,
        infinite="no_false_positives",
        method="miettinen_nurminen",
        limits=partial(_ratio_of, "recall", "fpr"),
    ),
    "lr_negative": MetricDefinition(
        "(fn / (tp + fn)) / (tn / (fp + tn))",
        lambda v, p, q, n: p - v * p / (n + (v - 1) * p) * (n - q),
        (*_ACTUAL, "predicted_negative"),
        RATIO,
        falls=True,
        infinite="no_true_negatives",
        method="miettinen_nurminen",
        limits=partial(_ratio_of, "fnr", "specificity"),
    ),
    "odds_ratio": MetricDefinition(
        "tp * tn / (fp * fn)",
        _tp_at_odds_ratio,
        (*_ACTUAL, *_PREDICTED),
        RATIO,
        infinite="one_error_missing",
        method="adjusted_logit",
        limits=_odds_ratio,
    ),
}
REPORTABLE = METRICS | {
    # It has no formula here, since it is no ratio of whole numbers.
    "mcc": MetricDefinition(
        "",
        lambda v, p, q, n: p / n * q + v / n * (p * (n - p)) ** 0.5 * (q * (n - q)) ** 0.5,
        (*_ACTUAL, *_PREDICTED),
        CORRELATION,
    )
}
"""What a paper may report."""
MAIN_METRICS = ("accuracy", "precision", "recall", "specificity", "f1")
CLINICAL_METRICS = ("recall", "specificity", "precision", "npv")


@dataclass(frozen=True, slots=True)
class Measurement:
    """`exact` is None when undefined and Infinity when infinite; `reason` then says why."""

    key: str
    ratio: Ratio
    exact: Decimal | None
    interval: Interval | None
    reason: str | None


def ratio(key: str, counts: Counts) -> Ratio:
    return evaluate(parse(METRICS[key].formula), counts.cells)


def value_of(key: str, counts: Counts) -> Decimal | None:
    """A metric alone, where it is finite."""
    top, bottom = ratio(key, counts)
    return EXACT.divide(top, bottom) if bottom else None


def measure(
    key: str,
    counts: Counts,
    level: float = DEFAULT_LEVEL,
    proportion: ProportionMethod = "wilson",
    design: BinaryDesign | None = None,
) -> Measurement:
    metric = METRICS[key]
    top, bottom = fraction = ratio(key, counts)
    if not bottom:
        totals = counts.totals
        missing = next((name for name in metric.needs if not totals[name]), None)
        if missing or not top:
            why = (missing or metric.otherwise) if counts.n else "no_cases"
            return Measurement(key, fraction, None, None, why)
    exact = EXACT.divide(top, bottom) if bottom else Decimal("Infinity")
    reason = None if bottom else metric.infinite
    if design and not design.sampling.has_interval:
        return Measurement(key, fraction, exact, None, reason)
    effect = 1.0
    if design:
        slopes = _slopes(key, [counts.cells[cell] for cell in CELLS])
        effect = design.effect(slopes) * design.sampling.widening(level)
    sample = _Sample(counts, level, design, effect)
    if metric.limits:
        low, high = metric.limits(sample)
    else:
        limits = _PROPORTION[proportion](sample.scaled(top, bottom, key), level)
        low, high = (clamp(limit, 0.0) for limit in limits)
    value = float(exact)
    interval = Interval(min(low, value), max(high, value), level, metric.method or proportion)
    return Measurement(key, fraction, exact, interval, reason)


def _slopes(key: str, cells: list[int]) -> list[float]:
    """The gradient times a common factor, from an exact and tiny step. Zeros if it has none."""
    formula, fine = parse(METRICS[key].formula), 2**40
    table = {cell: count * fine for cell, count in zip(CELLS, cells, strict=True)}
    top, bottom = evaluate(formula, table)
    if not bottom:
        return [0.0] * len(CELLS)
    stepped = (Fraction(*evaluate(formula, table | {cell: table[cell] + 1})) for cell in CELLS)
    return [float((value - Fraction(top, bottom)) * fine * sum(cells)) for value in stepped]
