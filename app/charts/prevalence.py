"""The metrics against prevalence, at a fixed sensitivity and specificity."""

from decimal import Decimal
from math import log10

from ..explain.report import BinaryReport
from ..explain.whatif import measure_name, values_at_prevalence
from ..stats.interval import clamp
from .canvas import Chart, Point
from .plot import Axis, Plot, linear_axis

_SERIES = ("mcc", "accuracy", "precision", "f1")
_STEPS = 40
_RAREST = 1e-6


def _log_odds(share: float) -> float:
    share = clamp(share, _RAREST, 1 - _RAREST)
    return log10(share / (1 - share))


def against_prevalence(report: BinaryReport, population: Decimal | None) -> Chart | None:
    """The axis is in log odds: rare conditions are where the curves part."""
    lang, counts = report.formatter.lang, report.counts
    if not counts.has_both_classes:
        return None
    marks = [(lang.say("Test set"), _log_odds((counts.tp + counts.fn) / counts.n))]
    if population is not None:
        marks.append((lang.say("Your population"), _log_odds(float(population))))
    low, high = min(-3.0, *(at for _, at in marks)), max(2.0, *(at for _, at in marks))
    curves: dict[str, list[Point]] = {}
    for step in range(_STEPS + 1):
        at = low + (high - low) * step / _STEPS
        values = values_at_prevalence(report, Decimal(f"{1 / (1 + 10**-at):.9f}")) or {}
        for key in _SERIES:
            if (value := values[key]) is not None:
                curves.setdefault(measure_name(key, lang), []).append((at, float(value)))
    shares = [
        x for x in (1e-5, 1e-3, 0.01, 0.1, 0.5, 0.9, 0.99, 0.9999) if low <= _log_odds(x) <= high
    ]
    ticks = {_log_odds(share): lang.numbers.percent(share, 4) for share in shares}
    floor = -1 if report.estimate.mcc.numerator < 0 else 0
    plot = Plot(
        lang.say("MCC, accuracy, precision and F1 against prevalence"),
        Axis(lang.say("Prevalence"), low, high, ticks),
        linear_axis("", floor, 1, lang),
    )
    for row, (text, at) in enumerate(marks):
        plot.rule(at, text, row)
    plot.labelled_curves(curves)
    return plot.chart
