"""Results as JSON. Numbers are unrounded; what is undefined or infinite is null, with a reason."""

from dataclasses import asdict
from decimal import Decimal
from math import isfinite
from typing import Any

from ..explain.interpretation import conclusion, undefined_reason
from ..explain.report import BinaryReport, MetricRow, MulticlassReport, Report
from ..explain.voice import Voice
from ..explain.whatif import values_at_prevalence
from ..stats.coefficient import mcc
from ..stats.comparison import Comparison
from ..stats.counts import Counts
from ..stats.estimate import Estimate
from ..stats.groups import Groups
from ..stats.interval import Interval
from ..stats.metrics import value_of
from ..stats.whatif import RoundedCounts, cases_needed, costs

Json = dict[str, Any]


def _number(value: Decimal | float | None) -> float | None:
    return float(value) if value is not None and isfinite(value) else None


def _numbers(values: dict[str, Any] | None) -> Json | None:
    return values and {name: _number(value) for name, value in values.items()}


def interval_json(interval: Interval | None) -> Json | None:
    if not interval:
        return None
    fields = ((name, getattr(interval, name)) for name in interval.__slots__)
    return {name: value for name, value in fields if value is not None}


def estimate_json(result: Estimate, voice: Voice) -> Json:
    return {
        "mcc": result.mcc.value,
        "undefined_reason": undefined_reason(result, voice),
        "interval": interval_json(result.interval),
    }


def _report_json(report: Report) -> Json:
    found = report.result.mcc
    return {
        **estimate_json(report.result, report.voice),
        "no_interval_reason": report.missing_interval,
        "n": str(report.result.n),
        "steps": {
            "numerator": str(found.numerator),
            "denominator_squared": str(found.denominator_squared),
            "denominator": float(found.denominator),
        },
        "interpretation": [report.headline, *report.sentences],
    }


def _metric_json(row: MetricRow) -> Json:
    found, interval = row.measurement, row.measurement.interval
    return {
        "value": _number(found.exact),
        "low": interval and _number(interval.low),
        "high": interval and _number(interval.high),
        "method": interval and interval.method,
        "infinite": found.exact is not None and found.exact.is_infinite(),
        "reason": row.reason,
    }


def binary_json(report: BinaryReport) -> Json:
    rows, test = (*report.main_metrics(), *report.other_metrics()), report.p_value()
    return {
        "counts": report.counts.cells,
        **_report_json(report),
        "metrics": {row.measurement.key: _metric_json(row) for row in rows},
        "p_value": test and test.value,
        "p_value_exact": test and test.exact,
        "tuned": report.tuned,
        **report.voice.names,
    }


def what_if_json(
    report: BinaryReport,
    population: Decimal | None,
    prices: tuple[Decimal, Decimal] | None,
    width: Decimal | None,
) -> Json:
    answers: Json = {}
    if population is not None:
        answers["at_population"] = _numbers(values_at_prevalence(report, population))
    if prices:
        found = costs(report.counts, *prices)
        answers["cost_per_case"] = found and _numbers(asdict(found))
    if width is not None:
        needed = cases_needed(report.counts, float(width), report.options.level)
        answers["cases_needed"] = needed and str(needed)
    return answers


def rounding_json(rounded: RoundedCounts) -> Json:
    steps = {"actual_positive": rounded.positives, "tp": rounded.tp, "tn": rounded.tn}
    return {
        name: {"exact": float(step.exact), "rounded": step.whole} for name, step in steps.items()
    }


def multiclass_json(report: MulticlassReport) -> Json:
    classes = [
        {"label": row.label, "counts": row.counts.cells, **estimate_json(row.result, report.voice)}
        for row in report.classes
    ]
    return {**_report_json(report), "classes": classes}


def comparison_json(
    comparison: Comparison, voice: Voice, names: tuple[str, str], tuned: bool = False
) -> Json:
    sides = zip("ab", comparison.counts, comparison.estimates, strict=True)
    found: Json = {
        **{side: {"counts": c.cells, **estimate_json(result, voice)} for side, c, result in sides},
        "difference": _number(comparison.difference),
        "interval": interval_json(comparison.interval),
        "conclusion": conclusion(comparison, voice.lang, names, tuned),
    }
    if comparison.mcnemar:
        found["paired"] = comparison.paired
        found["correlation"] = comparison.correlation
        found["mcnemar_p"] = comparison.mcnemar.value
        found["mcnemar_exact"] = comparison.mcnemar.exact
    return found


def groups_json(groups: Groups, voice: Voice) -> Json:
    each = [
        {"name": name, "n": result.n, **estimate_json(result, voice)}
        for name, result in groups.estimates.items()
    ]
    return {"groups": each, "group_mean": groups.mean, "group_sd": groups.sd}


def cut_json(threshold: float, counts: Counts) -> Json:
    return {
        "threshold": threshold,
        "counts": counts.cells,
        "mcc": mcc(counts).value,
        "sensitivity": _number(value_of("recall", counts)),
        "specificity": _number(value_of("specificity", counts)),
    }
