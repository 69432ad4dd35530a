"""A model's scores on some rows: its curves, areas and calibration, under the rows' design."""

from dataclasses import replace
from math import inf, sqrt

import numpy as np

from ..stats.calibration import Bin, Calibration, Fitted, LogisticFit, Probabilities
from ..stats.estimate import IntervalOptions
from ..stats.interval import critical_z
from ..stats.ranking import Floats
from ..stats.scores import Ranking, ScoreSummary, summarise
from ..stats.spread import Spread, widened
from .areas import area_of
from .cases import Model, members_by_code
from .results import BinaryResult
from .rows import Rows
from .tabulation import tabulate


def summary_of(rows: Rows, model: Model, level: float, most_cuts: int) -> ScoreSummary | None:
    if model.scores is None:
        return None
    rows, model = rows.scored_by(model)
    if not rows.truth.size:
        return None
    assert model.scores is not None
    ranking = Ranking.of(rows.truth == 0, model.scores, model.lower, rows.mass)
    summary = summarise(ranking, model.threshold, level, most_cuts)
    if rows.are_plain:
        return summary
    if summary.calibration and (chances := ranking.probabilities()):
        calibration = _under_design(summary.calibration, chances, rows, model, level)
        summary = replace(summary, calibration=calibration)
    return replace(summary, area=area_of(rows, model, level))


def _under_design(
    found: Calibration, chances: Probabilities, rows: Rows, model: Model, level: float
) -> Calibration:
    assert model.scores is not None
    ranked = -model.scores if model.lower else model.scores
    of_runs = [x.fits() for x in (run.probabilities() for run in rows.rankings_by_run(model)) if x]
    slope, intercept = (
        _robust(fit, [x[at] for x in of_runs], rows, ranked + model.lower, level) if fit else None
        for at, fit in enumerate(chances.fits())
    )
    members = members_by_code(np.searchsorted([x.highest for x in found.bins], ranked))
    bins = [_bin(one, rows.only(members[at]), level) for at, one in enumerate(found.bins)]
    return replace(found, slope=slope, intercept=intercept, bins=bins)


def _robust(
    fit: LogisticFit, of_runs: list[LogisticFit | None], rows: Rows, chances: Floats, level: float
) -> Fitted:
    """By the sandwich estimate of the variance, over clusters where there are any."""
    sampling = rows.sampling(
        rows.describe_clusters(rows.cluster_masses) if rows.are_clustered else None
    )
    if not sampling.has_interval:
        return Fitted(fit.value, None)
    influence = rows.influence(fit.slopes(chances, (rows.truth == 0).astype(float)))
    variance = float(influence @ influence) * sampling.widening(level)
    if sampling.clusters:
        variance *= influence.size / (influence.size - 1)
    interval = fit.wald(critical_z(level) * sqrt(variance), level).interval
    margin = Spread([x.value for x in of_runs if x]).margin(level)
    return Fitted(fit.value, interval and widened(interval, fit.value, margin, (-inf, inf)))


def _bin(found: Bin, rows: Rows, level: float) -> Bin:
    # The share of positives is the precision of calling them all positive.
    result = tabulate(rows, np.zeros_like(rows.truth), 2, IntervalOptions(level))
    assert isinstance(result, BinaryResult)
    return replace(found, interval=result.measure("precision").interval)
