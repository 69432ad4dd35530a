"""Models over several data sets as JSON."""

from ..analysis.datasets import DifferenceOverDatasets, ModelOverDatasets
from ..explain.datasets import DatasetsReport, StudyReport
from ..stats.estimate import Reported
from .evaluation_json import evaluation_json, model_json
from .payloads import Json, interval_json


def study_json(report: StudyReport, first: str) -> Json:
    """At its top level, the result of the model called `first`."""
    if not isinstance(report, DatasetsReport):
        return evaluation_json(report, first)
    models = {model.name: _model_json(model, report) for model in report.evaluation.models}
    return {
        **models[first],
        "interpretation": [report.summary(first), *report.conditions()],
        "models": [{"name": name, **own} for name, own in models.items()],
        "differences": [*map(_difference_json, report.evaluation.differences)],
        "verdict": report.verdict() + report.cautions(),
    }


def _mean_json(mean: Reported) -> Json:
    return {"mcc": mean.mcc, "interval": interval_json(mean.interval)}


def _model_json(model: ModelOverDatasets, report: DatasetsReport) -> Json:
    each = ((name, model_json(own, report.datasets[name])) for name, own in model.results.items())
    mean = report.evaluation.reported(model.name)
    found = {
        **_mean_json(mean),
        "undefined_reason": None,
        "n": str(mean.n),
        "mean_rank": model.mean_rank,
        "datasets": [own | {"name": name, "n": int(own["n"])} for name, own in each],
    }
    if held_out := report.evaluation.held_out(model.name):
        found["held_out"] = _mean_json(held_out)
    return found


def _difference_json(found: DifferenceOverDatasets) -> Json:
    return {
        "a": found.a,
        "b": found.b,
        "difference": found.mean.spread.mean if found.mean else None,
        "interval": interval_json(found.mean.interval) if found.mean else None,
        "n": str(found.wins + found.ties + found.losses),
        **{
            name: getattr(found, name)
            for name in ("wins", "ties", "losses", "p_value", "p_adjusted")
        },
    }
