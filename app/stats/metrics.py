"""The sixteen companion metrics, each declared once."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from . import proportions
from .arithmetic import Ratio, evaluate, parse
from .coefficient import EXACT
from .counts import Counts
from .delta import kappa_gradient, padded_fisher_z
from .interval import DEFAULT_LEVEL, Interval, Limits, clamp, critical_z
from .matrix import Matrix

ProportionMethod = Literal["wilson", "clopper_pearson"]
_PROPORTION = {"wilson": proportions.wilson, "clopper_pearson": proportions.clopper_pearson}
_ACTUAL = ("actual_positive", "actual_negative")
_PREDICTED = ("predicted_positive", "predicted_negative")


@dataclass(frozen=True, slots=True)
class Metric:
    """A plain proportion unless it brings its own `method` and `limits`."""

    formula: str
    needs: tuple[str, ...] = ()
    """Totals without which it is undefined."""
    otherwise: str = "no_cases"
    """Why it is 0/0 when those totals are present."""
    infinite: str = ""
    method: str = ""
    limits: Callable[[Counts, float], Limits] | None = None


def _f1(c: Counts, level: float) -> Limits:
    low, high = proportions.wilson((c.tp, c.tp + c.fp + c.fn), level)
    return 2 * low / (1 + low), 2 * high / (1 + high)


def _informedness(c: Counts, level: float) -> Limits:
    return proportions.newcombe((c.tp, c.tp + c.fn), (c.fp, c.fp + c.tn), level)


def _balanced_accuracy(c: Counts, level: float) -> Limits:
    low, high = _informedness(c, level)
    return (1 + low) / 2, (1 + high) / 2


def _kappa(c: Counts, level: float) -> Limits:
    top, bottom = ratio("kappa", c)
    return padded_fisher_z(Matrix.from_counts(c), kappa_gradient, top / bottom, critical_z(level))


def _likelihood_ratio(positives: int, negatives: int, c: Counts, level: float) -> Limits:
    return proportions.miettinen_nurminen((positives, c.tp + c.fn), (negatives, c.fp + c.tn), level)


METRICS = {
    "accuracy": Metric("(tp + tn) / (tp + tn + fp + fn)"),
    "precision": Metric("tp / (tp + fp)", ("predicted_positive",)),
    "recall": Metric("tp / (tp + fn)", ("actual_positive",)),
    "specificity": Metric("tn / (tn + fp)", ("actual_negative",)),
    "f1": Metric(
        "2 * tp / (2 * tp + fp + fn)", otherwise="one_class", method="wilson_jaccard", limits=_f1
    ),
    "npv": Metric("tn / (tn + fn)", ("predicted_negative",)),
    "balanced_accuracy": Metric(
        "(tp / (tp + fn) + tn / (tn + fp)) / 2",
        _ACTUAL,
        method="newcombe",
        limits=_balanced_accuracy,
    ),
    "informedness": Metric(
        "tp / (tp + fn) + tn / (tn + fp) - 1", _ACTUAL, method="newcombe", limits=_informedness
    ),
    "markedness": Metric(
        "tp / (tp + fp) + tn / (tn + fn) - 1",
        _PREDICTED,
        method="newcombe",
        limits=lambda c, level: _informedness(c.swap_errors(), level),
    ),
    "kappa": Metric(
        "2 * (tp * tn - fp * fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))",
        otherwise="one_class",
        method="padded_fisher_z",
        limits=_kappa,
    ),
    "fpr": Metric("fp / (fp + tn)", ("actual_negative",)),
    "fnr": Metric("fn / (fn + tp)", ("actual_positive",)),
    "prevalence": Metric("(tp + fn) / (tp + tn + fp + fn)"),
    "lr_positive": Metric(
        "(tp / (tp + fn)) / (fp / (fp + tn))",
        (*_ACTUAL, "predicted_positive"),
        infinite="no_false_positives",
        method="miettinen_nurminen",
        limits=lambda c, level: _likelihood_ratio(c.tp, c.fp, c, level),
    ),
    "lr_negative": Metric(
        "(fn / (tp + fn)) / (tn / (fp + tn))",
        (*_ACTUAL, "predicted_negative"),
        infinite="no_true_negatives",
        method="miettinen_nurminen",
        limits=lambda c, level: _likelihood_ratio(c.fn, c.tn, c, level),
    ),
    "odds_ratio": Metric(
        "tp * tn / (fp * fn)",
        (*_ACTUAL, *_PREDICTED),
        infinite="one_error_missing",
        method="adjusted_logit",
        limits=proportions.adjusted_logit,
    ),
}
MAIN_METRICS = ("accuracy", "precision", "recall", "specificity", "f1")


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
    key: str, counts: Counts, level: float = DEFAULT_LEVEL, proportion: ProportionMethod = "wilson"
) -> Measurement:
    metric = METRICS[key]
    top, bottom = fraction = ratio(key, counts)
    if not bottom:
        totals = counts.totals
        missing = next((name for name in metric.needs if not totals[name]), None)
        if missing or not top:
            reason = (missing or metric.otherwise) if counts.n else "no_cases"
            return Measurement(key, fraction, None, None, reason)
    exact = EXACT.divide(top, bottom) if bottom else Decimal("Infinity")
    if metric.limits:
        low, high = metric.limits(counts, level)
    else:
        low, high = (clamp(limit, 0.0) for limit in _PROPORTION[proportion](fraction, level))
    value = float(exact)
    interval = Interval(min(low, value), max(high, value), level, metric.method or proportion)
    return Measurement(key, fraction, exact, interval, None if bottom else metric.infinite)
