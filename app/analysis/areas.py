"""The ROC area's error where it must be summed row by row: under a design, or between models.

DeLong et al. (1988) for independent cases; Obuchowski (1997) sums the placements by cluster.
"""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt

import numpy as np

from ..stats.comparison import zou_reach
from ..stats.design import Sampling
from ..stats.interval import Bounds, Interval, clamp, critical_z
from ..stats.ranking import Floats, placements
from ..stats.roc_area import logit_interval, score_limits
from ..stats.scores import Area
from ..stats.spread import Spread, margin_of_difference, widened
from .cases import Model
from .rows import Rows, correlation_of, tally


@dataclass(frozen=True, slots=True)
class AreaDifference:
    difference: float
    interval: Interval | None


class _Area:
    """Every row must have a score, and both classes must occur."""

    def __init__(self, rows: Rows, model: Model) -> None:
        assert model.scores is not None
        self.rows, self.model = rows, model
        self.placed = placements(rows.truth == 0, model.scores, model.lower, rows.mass)
        self.sizes, self.masses = tally(rows.truth, 2, rows.counts), tally(rows.truth, 2, rows.mass)
        ranked_rightly = float(self.placed @ ((rows.truth == 0) * rows.each_mass))
        self.value = clamp(ranked_rightly / float(self.masses[0]), 0.0)
        by_class = np.sqrt(self.sizes / np.maximum(1, self.sizes - 1)) / self.masses
        self.slopes = (self.placed - self.value) * by_class[rows.truth]

    @cached_property
    def influence(self) -> Floats:
        return self.rows.influence(self.slopes)

    def of_each_run(self, level: float) -> Spread:
        rankings = (x for x in self.rows.rankings_by_run(self.model) if x.has_both_classes)
        return Spread([ranking.rank_figures(level)[2].value for ranking in rankings])

    def _sampling(self) -> Sampling:
        rows = self.rows
        if rows.clusters is None:
            return rows.sampling()
        wrong, negatives = (
            rows.by_cluster(x * rows.each_mass) for x in (1 - self.placed, rows.truth.astype(float))
        )
        every = rows.cluster_masses
        clusters = rows.describe_clusters(wrong, every - wrong, negatives, every - negatives)
        return rows.sampling(clusters)

    def under_design(self, level: float) -> tuple[float | None, Interval | None]:
        """The standard error, and an interval that holds both DeLong's and Newcombe's.

        With few clusters or uneven weights, DeLong's alone is often far too narrow.
        """
        sampling, variance = self._sampling(), self.rows.within(self.slopes)
        if not sampling.has_interval:
            return None, None
        between = float(self.influence @ self.influence)
        effect = sampling.clusters.effect(between, variance) if sampling.clusters else 1.0
        factor = effect * sampling.widening(level)
        positives, negatives = self.masses**2 / tally(self.rows.truth, 2, self.rows.squares)
        low, high = score_limits(self.value, positives, negatives, critical_z(level) * sqrt(factor))
        if delong := logit_interval(self.value, sqrt(variance * factor), level):
            low, high = min(low, delong.low), max(high, delong.high)
        error = sqrt(variance * effect * sampling.copies) if self.sizes.min() > 1 else None
        return error, Interval(low, high, level, "delong_newcombe")


def area_of(rows: Rows, model: Model, level: float) -> Area | None:
    """Every row must have a score."""
    if rows.truth.all() or not rows.truth.any():
        return None
    area = _Area(rows, model)
    if rows.are_plain:
        error = sqrt(rows.within(area.slopes)) if area.sizes.min() > 1 else None
        return Area(area.value, error, logit_interval(area.value, error, level))
    (error, interval), runs = area.under_design(level), area.of_each_run(level)
    interval = interval and widened(interval, area.value, runs.margin(level), (0, 1))
    return Area(area.value, error and hypot(error, runs.error), interval)


def area_difference(rows: Rows, a: Model, b: Model, level: float) -> AreaDifference | None:
    if rows.truth.all() or not rows.truth.any():
        return None
    first, second = _Area(rows, a), _Area(rows, b)
    difference = first.value - second.value
    reach = (_delong_reach if rows.are_plain else _reach_under_design)(first, second, level)
    if not reach:
        return AreaDifference(difference, None)
    limits = clamp(difference - reach[0]), clamp(difference + reach[1])
    method = "delong" if rows.are_plain else "zou"
    margin = margin_of_difference(first.of_each_run(level), second.of_each_run(level), level)
    return AreaDifference(
        difference, widened(Interval(*limits, level, method), difference, margin, (-1, 1))
    )


def _delong_reach(a: _Area, b: _Area, level: float) -> Bounds | None:
    """How far the interval of A minus B runs below and above it."""
    margin = critical_z(level) * sqrt(a.rows.within(a.slopes - b.slopes))
    return (margin, margin) if margin and a.sizes.min() > 1 else None


def _reach_under_design(a: _Area, b: _Area, level: float) -> Bounds | None:
    (_, of_a), (_, of_b) = a.under_design(level), b.under_design(level)
    if not of_a or not of_b:
        return None
    return zou_reach(a.value, of_a, b.value, of_b, correlation_of(a.influence, b.influence))
