"""Results as JSON. Numbers are unrounded; what is undefined or infinite is null, with a reason."""

from collections.abc import Iterable
from dataclasses import asdict
from decimal import Decimal
from math import isfinite
from typing import Any

from ..explain.formatter import Formatter
from ..explain.interpretation import conclusion, undefined_reason
from ..explain.report import BinaryReport, MulticlassReport, Report
from ..explain.sampling import no_test
from ..explain.whatif import values_at_prevalence
from ..options.counts import ReplyOptions
from ..options.results import ResultOptions
from ..stats.coefficient import EXACT
from ..stats.comparison import MccComparison
from ..stats.counts import Counts
from ..stats.estimate import Estimate
from ..stats.interval import Interval
from ..stats.metrics import METRICS, Measurement
from ..stats.whatif import RoundedCounts, cases_needed, costs

Json = dict[str, Any]


def json_number(value: Decimal | float | None) -> float | None:
    return float(value) if value is not None and isfinite(value) else None


def _numbers(values: dict[str, Any] | None) -> Json | None:
    return values and {name: json_number(value) for name, value in values.items()}


def interval_json(interval: Interval | None) -> Json | None:
    if not interval:
        return None
    fields = ((name, getattr(interval, name)) for name in interval.__slots__)
    return {name: value for name, value in fields if value is not None}


def estimate_json(result: Estimate, formatter: Formatter) -> Json:
    return {
        "mcc": result.mcc.value,
        "undefined_reason": undefined_reason(result, formatter),
        "interval": interval_json(result.interval),
    }


def cells_json(counts: Counts, report: Report) -> Json:
    amounts = {name: report.amount(cell) for name, cell in counts.cells.items()}
    return amounts if report.has_whole_cells else {k: float(x) for k, x in amounts.items()}


def _steps_json(report: Report) -> Json:
    found = report.estimate.mcc
    if report.has_whole_cells:
        top, squared = str(found.numerator), str(found.denominator_squared)
        return {
            "numerator": top,
            "denominator_squared": squared,
            "denominator": float(found.denominator),
        }
    unit_squared = EXACT.power(Decimal(report.unit), 2)
    bottom = float(EXACT.divide(found.denominator, unit_squared))
    top = repr(float(EXACT.divide(found.numerator, unit_squared)))
    return {"numerator": top, "denominator_squared": repr(bottom * bottom), "denominator": bottom}


def _report_json(report: Report) -> Json:
    return {
        **estimate_json(report.estimate, report.formatter),
        "no_interval_reason": report.missing_interval,
        "n": str(report.estimate.n),
        "steps": _steps_json(report),
        "interpretation": [report.headline, *report.sentences],
    }


def _metric_json(value: Decimal | None, interval: Interval | None, reason: str | None) -> Json:
    return {
        "value": json_number(value),
        "low": interval and json_number(interval.low),
        "high": interval and json_number(interval.high),
        "method": interval and interval.method,
        "infinite": value is not None and value.is_infinite(),
        "reason": reason,
    }


def measurements_json(measurements: Iterable[Measurement], formatter: Formatter) -> Json:
    return {
        x.key: _metric_json(x.exact, x.interval, x.reason and formatter.reason(x.reason))
        for x in measurements
    }


def metrics_json(report: BinaryReport | MulticlassReport) -> Json:
    if isinstance(report, BinaryReport):
        return measurements_json(map(report.result.measure, METRICS), report.formatter)
    return measurements_json(report.result.overall.values(), report.formatter)


def binary_json(report: BinaryReport) -> Json:
    test = report.result.p_value
    return {
        "counts": cells_json(report.counts, report),
        **_report_json(report),
        "metrics": metrics_json(report),
        "p_value": test and test.value,
        "p_value_exact": test and test.exact,
        "no_p_value_reason": no_test(report.sampling, report.formatter.lang),
        "tuned": report.tuned,
        **report.formatter.names,
    }


def counts_json(report: BinaryReport, asked: ResultOptions) -> Json:
    """With the answers to "what if"."""
    found, prices = binary_json(report), costs(report.counts, asked.cost_fp, asked.cost_fn)
    if asked.population is not None:
        found["at_population"] = _numbers(values_at_prevalence(report, asked.population))
    found["cost_per_case"] = prices and _numbers(asdict(prices))
    if asked.width is not None:
        needed = cases_needed(report.counts, float(asked.width), report.level)
        found["cases_needed"] = needed and str(needed)
    if isinstance(asked, ReplyOptions) and asked.all_methods:
        each = report.result.by_each_method.items()
        found["intervals"] = {name: interval_json(x.interval) for name, x in each}
    return found


def rounding_json(rounded: RoundedCounts) -> Json:
    steps = {"actual_positive": rounded.positives, "tp": rounded.tp, "tn": rounded.tn}
    return {
        name: {"exact": float(step.exact), "rounded": step.whole} for name, step in steps.items()
    }


def multiclass_json(report: MulticlassReport) -> Json:
    classes = [
        {
            "label": row.label,
            "counts": cells_json(row.result.counts, report),
            **estimate_json(row.result.estimate, report.formatter.for_class(row.label)),
            "metrics": measurements_json(row.measurements, report.formatter.for_class(row.label)),
        }
        for row in report.classes
    ]
    return {**_report_json(report), "metrics": metrics_json(report), "classes": classes}


def report_json(report: BinaryReport | MulticlassReport) -> Json:
    return binary_json(report) if isinstance(report, BinaryReport) else multiclass_json(report)


def comparison_json(
    comparison: MccComparison, formatter: Formatter, names: tuple[str, str], tuned: bool = False
) -> Json:
    a, b = (estimate_json(result, formatter) for result in comparison.estimates)
    if comparison.counts:
        a, b = (
            {"counts": comparison.counts[0].cells, **a},
            {"counts": comparison.counts[1].cells, **b},
        )
    found: Json = {
        "a": a,
        "b": b,
        "difference": json_number(comparison.difference),
        "interval": interval_json(comparison.interval),
        "conclusion": conclusion(comparison, formatter, names, tuned),
    }
    if fair := comparison.at_one_prevalence:
        found["at_one_prevalence"] = _numbers(asdict(fair))
    if comparison.correlation is not None:
        test = comparison.mcnemar
        found["paired"] = comparison.paired and [*comparison.paired]
        found["correlation"] = comparison.correlation
        found["mcnemar_p"] = test and test.value
        found["mcnemar_exact"] = test and test.exact
    return found
