"""An Evaluation as JSON, and what a file adds to that."""

from ..analysis.differences import ModelDifference
from ..analysis.evaluation import ModelEvaluation
from ..analysis.groups import Groups
from ..explain.evaluation import EvaluationReport
from ..explain.formatter import Formatter
from ..explain.report import BinaryReport, Report
from ..explain.terms import PAPER_METRICS
from ..stats.calibration import Fitted
from ..stats.coefficient import mcc
from ..stats.metrics import value_of
from ..stats.scores import Cut, ScoreSummary
from . import payloads
from .payloads import Json, cells_json, estimate_json, interval_json, json_number, measurements_json


def evaluation_json(report: EvaluationReport, first: str) -> Json:
    """At its top level, the whole result of the model called `first`."""
    evaluation, own = report.evaluation, report.reports[first]
    found = payloads.report_json(own) | _details_json(evaluation.model(first), report)
    found["models"] = [
        model_json(model, report, found["metrics"] if model.name == first else None)
        for model in evaluation.models
    ]
    found["differences"] = [_difference_json(x) for x in evaluation.differences]
    if len(evaluation.models) > 1:
        found["verdict"] = report.verdict() + report.cautions()
    if len(evaluation.models) == 2 and (pair := evaluation.differences[0]).comparison:
        tuned = report.has_optimistic_results
        found["comparison"] = payloads.comparison_json(
            pair.comparison, report.formatter, (pair.a, pair.b), tuned
        )
        if evaluation.is_pooled:
            found["comparison"]["conclusion"] = " ".join(report.verdict())
    return found


def model_json(
    model: ModelEvaluation, report: EvaluationReport, metrics: Json | None = None
) -> Json:
    own = report.reports[model.name]
    found = {
        "name": model.name,
        **estimate_json(own.estimate, report.formatter),
        "n": str(own.estimate.n),
    }
    if isinstance(own, BinaryReport):
        found["counts"] = cells_json(own.counts, own)
    found |= {"metrics": metrics or payloads.metrics_json(own), "tuned": own.tuned}
    if ranks := report.evaluation.ranks(model.name):
        found["best_rank"], found["worst_rank"] = ranks
    return found | _details_json(model, report)


def _details_json(model: ModelEvaluation, report: EvaluationReport) -> Json:
    own = report.reports[model.name]
    found: Json = {"kind": "labels" if model.threshold is None and not model.rule else "scores"}
    if model.scores:
        found |= {"threshold": model.threshold, "direction": "lower" if model.lower else "higher"}
        found["scores"] = _scores_json(model.scores, own) | {
            "notes": report.about_scores(model.scores)
        }
    if model.rule:
        found |= {"tune": str(model.rule), "tuned_on": report.evaluation.tuned_on}
    if held_out := model.held_out:
        found["held_out"] = estimate_json(held_out.estimate, report.formatter) | {
            "metrics": measurements_json(map(held_out.measure, PAPER_METRICS), report.formatter)
        }
    if runs := own.estimate.runs:
        found["runs"] = {
            "count": runs.count,
            "mean": runs.mean,
            "sd": runs.sd,
            "values": [*runs.values],
            "names": [*model.run_names],
            "would_help": "runs" if own.estimate.runs_matter_more else "cases",
            **({"thresholds": [*model.thresholds]} if model.rule else {}),
        }
    if own.sampling and own.sampling.clusters:
        count, effect = own.sampling.clusters.count, own.estimate.design_effect
        found["clusters"] = {"count": count, "design_effect": effect}
    if model.unanswered:
        found["unanswered"] = {
            "n": model.unanswered.n,
            "mcc_if_wrong": model.unanswered.mcc_if_wrong.value,
            "mcc_if_omitted": model.unanswered.mcc_if_omitted.value,
        }
    if groups := model.groups:
        each = [_group_json(name, groups, report.formatter) for name in groups.results]
        if report.evaluation.multilabel:
            return found | {"labels": each, "label_mean": groups.mean}
        found |= {"groups": each, "group_mean": groups.mean, "group_sd": groups.sd}
    return found


def _group_json(name: str, groups: Groups, formatter: Formatter) -> Json:
    estimate = groups.estimates[name]
    found = {"name": name, "n": estimate.n, **estimate_json(estimate, formatter)}
    found["metrics"] = measurements_json(groups.measurements(name), formatter)
    if groups.areas:
        area = groups.areas[name]
        found["roc_auc"] = area.value if area else None
        found["roc_auc_interval"] = interval_json(area.interval) if area else None
    return found


def _fitted_json(fitted: Fitted | None) -> Json | None:
    if not fitted:
        return None
    low, high = (fitted.interval.low, fitted.interval.high) if fitted.interval else (None, None)
    return {"value": fitted.value, "low": low, "high": high}


def _scores_json(scores: ScoreSummary, own: Report) -> Json:
    best, youden = (cut and _cut_json(cut, own) for cut in (scores.best, scores.youden))
    calibration = scores.calibration
    return {
        "roc_auc": scores.roc_auc,
        "roc_auc_se": scores.area.error if scores.area else None,
        "roc_auc_interval": interval_json(scores.auc_interval),
        "average_precision": scores.average_precision,
        "brier": calibration.brier if calibration else None,
        "calibration_slope": _fitted_json(calibration.slope) if calibration else None,
        "calibration_intercept": _fitted_json(calibration.intercept) if calibration else None,
        "best_mcc": best and best["mcc"],
        "best_threshold": best and best["threshold"],
        "best": best,
        "youden": youden,
    }


def _cut_json(cut: Cut, own: Report) -> Json:
    return {
        "threshold": cut.threshold,
        "counts": cells_json(cut.counts, own),
        "mcc": mcc(cut.counts).value,
        "sensitivity": json_number(value_of("recall", cut.counts)),
        "specificity": json_number(value_of("specificity", cut.counts)),
    }


def _difference_json(found: ModelDifference) -> Json:
    comparison, areas = found.comparison, found.areas
    written = {
        "a": found.a,
        "b": found.b,
        "difference": comparison and json_number(comparison.difference),
        "interval": comparison and interval_json(comparison.interval),
        "n": str(found.shared),
    }
    if areas:
        written["roc_auc"] = {
            "difference": areas.difference,
            "interval": interval_json(areas.interval),
        }
    return written
