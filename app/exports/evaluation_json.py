"""An Evaluation as JSON, and what a file adds to that."""

from ..analysis.differences import ModelDifference
from ..analysis.evaluation import ModelEvaluation
from ..explain.evaluation import EvaluationReport
from ..explain.report import BinaryReport, Report
from ..stats.coefficient import mcc
from ..stats.metrics import value_of
from ..stats.scores import Cut, ScoreSummary
from . import payloads
from .payloads import Json, cells_json, estimate_json, interval_json, json_number


def evaluation_json(report: EvaluationReport, first: str) -> Json:
    """At its top level, the whole result of the model called `first`."""
    evaluation, own = report.evaluation, report.reports[first]
    found = payloads.report_json(own) | _details_json(evaluation.model(first), report)
    found["models"] = [
        _model_json(model, report, found["metrics"] if model.name == first else None)
        for model in evaluation.models
    ]
    found["differences"] = [_difference_json(x) for x in evaluation.differences]
    if len(evaluation.models) > 1:
        found["verdict"] = report.verdict() + report.cautions()
    if len(evaluation.models) == 2 and (pair := evaluation.differences[0]).comparison:
        tuned = any(one.tuned for one in report.reports.values())
        found["comparison"] = payloads.comparison_json(
            pair.comparison, report.formatter, (pair.a, pair.b), tuned
        )
        if evaluation.is_pooled:
            found["comparison"]["conclusion"] = " ".join(report.verdict())
    return found


def _model_json(model: ModelEvaluation, report: EvaluationReport, metrics: Json | None) -> Json:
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
    found: Json = {"kind": "labels" if model.threshold is None else "scores"}
    if model.scores:
        found |= {"threshold": model.threshold, "direction": "lower" if model.lower else "higher"}
        found["scores"] = _scores_json(model.scores, own) | {
            "notes": report.about_scores(model.scores)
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
        each = [
            {"name": name, "n": result.n, **estimate_json(result, report.formatter)}
            for name, result in groups.estimates.items()
        ]
        if report.evaluation.multilabel:
            return found | {"labels": each, "label_mean": groups.mean}
        found |= {"groups": each, "group_mean": groups.mean, "group_sd": groups.sd}
    return found


def _scores_json(scores: ScoreSummary, own: Report) -> Json:
    best, youden = (cut and _cut_json(cut, own) for cut in (scores.best, scores.youden))
    return {
        "roc_auc": scores.roc_auc,
        "roc_auc_se": scores.auc_error,
        "roc_auc_interval": interval_json(scores.auc_interval),
        "average_precision": scores.average_precision,
        "brier": scores.brier,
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
