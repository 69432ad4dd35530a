"""Picks each model's threshold by its rule, within each run."""

from dataclasses import replace
from math import inf, nextafter

import numpy as np

from ..problem import Problem
from ..stats.ranking import Floats, Integers
from ..stats.thresholds import ThresholdRule, cross_fitted
from .cases import Cases, Codes, Model, members_by_code
from .rows import Rows, tally

_MOST_STEPS = 2048
"""For each class: the thresholds that cross-fitting chooses among."""
_MOST_PIECES = 1_000_000
"""Counted rows are dealt to the folds case by case, or in at most about so many pieces."""


def with_thresholds(cases: Cases, tuned_on: Cases | None = None) -> Cases:
    """Without other cases to be `tuned_on`, the models also get their cross-fitted predictions."""
    if not any(model.rule for model in cases.models):
        return cases
    source = tuned_on or cases
    rows, own = Rows.of(source), {model.name: model for model in source.models}
    if lacking := [model.name for model in cases.models if model.rule and model.name not in own]:
        raise Problem("too_few_to_tune", "tune", column=lacking[0])
    models = [
        _tuned(model, cases, rows, own[model.name], tuned_on is None) if model.rule else model
        for model in cases.models
    ]
    return replace(cases, models=models)


def _scored_by_run(model: Model, runs: Codes | None) -> dict[int, Codes]:
    assert model.scores is not None
    scored = np.flatnonzero(~np.isnan(model.scores))
    if runs is None:
        return {0: scored}
    return {run: scored[own] for run, own in members_by_code(runs[scored]).items()}


def _tuned(model: Model, cases: Cases, rows: Rows, source: Model, cross_fits: bool) -> Model:
    """`rows` and `source` are what it is tuned on."""
    assert model.rule and model.scores is not None and source.scores is not None
    assert model.predicted is not None
    sign, predicted, thresholds = -1 if model.lower else 1, model.predicted.copy(), []
    held_out = 1.0 * (predicted == 0) if cross_fits else None
    seen = _scored_by_run(source, rows.runs)
    for run, members in (seen if cross_fits else _scored_by_run(model, cases.runs)).items():
        own = seen.get(run, members[:0])
        scored = _ScoredRows(rows.only(own), sign * source.scores[own], model.name)
        threshold = scored.threshold(model.rule)
        predicted[members] = sign * model.scores[members] < threshold
        thresholds.append(sign * threshold + 0.0)
        if held_out is not None:
            held_out[members] = scored.called_positive_when_held_out(model.rule)
    return replace(
        model,
        predicted=predicted,
        threshold=thresholds[0] if len({*thresholds}) == 1 else None,
        thresholds=thresholds,
        tuned=cross_fits,
        held_out=held_out,
    )


class _ScoredRows:
    """One run's scores, which are high for positives. They are sorted once."""

    def __init__(self, rows: Rows, scores: Floats, name: str) -> None:
        self.rows = rows
        self.too_few = Problem("too_few_to_tune", "tune", column=name)
        if rows.truth.all() or not rows.truth.any():
            raise self.too_few
        self.distinct, self.places = np.unique(scores, return_inverse=True)
        self.tally = self._tally(self.places, self.distinct.size)[1]

    def _tally(self, places: Integers, size: int) -> tuple[Integers, Floats]:
        cells = self.rows.truth.astype(np.int64) * size + places
        return cells, tally(cells, 2 * size, self.rows.mass).reshape(2, size)

    def threshold(self, rule: ThresholdRule) -> float:
        place = int(rule.pick(self.tally))
        is_a_score = place < self.distinct.size
        return float(self.distinct[place]) if is_a_score else nextafter(self.distinct[-1], inf)

    def _steps(self) -> Integers:
        """For each distinct score, its step. Each class has its own share of the steps."""
        starts = np.zeros(self.distinct.size, bool)
        for own in map(np.flatnonzero, self.tally):
            starts[own[np.linspace(0, own.size - 1, min(own.size, _MOST_STEPS)).astype(int)]] = True
        steps: Integers = starts.cumsum() - 1
        return steps

    def called_positive_when_held_out(self, rule: ThresholdRule) -> Floats:
        """For each row, the share of the time. Rows of one class and score have the same."""
        steps = self._steps()
        size = int(steps[-1]) + 1
        cells, totals = self._tally(steps[self.places], size)
        deal = self._by_case if self.rows.clusters is None else self._by_cluster
        dealt, mass, units, strata = deal(cells, size)
        if min(strata[:2].sum(), strata[1:].sum()) < 2:
            raise self.too_few
        called = cross_fitted(rule, dealt, size, mass, units, strata)
        shares: Floats = np.round(called.ravel()[cells] / totals.ravel()[cells], 12)
        return shares

    # Units are put in an order of their own contents, so that the rows' order cannot matter. The
    # strata are those with only positives, with both classes, and with only negatives.

    def _by_case(self, cells: Integers, size: int) -> tuple[Integers, Floats, Integers, Integers]:
        rows = self.rows
        mass = np.broadcast_to(rows.each_mass, cells.shape).astype(float)
        if rows.counts is not None:
            pieces = np.ceil(rows.counts * min(1, _MOST_PIECES / rows.n)).astype(np.intp)
            cells, mass = cells.repeat(pieces), (mass / pieces).repeat(pieces)
        if mass.min() == mass.max():
            cells = np.sort(cells)
        else:
            order = np.lexsort((mass, cells))
            cells, mass = cells[order], mass[order]
        positives = np.count_nonzero(cells < size)
        return cells, mass, np.arange(cells.size), np.array([positives, 0, cells.size - positives])

    def _by_cluster(self, cells: Integers, _: int) -> tuple[Integers, Floats, Integers, Integers]:
        rows = self.rows
        assert rows.clusters is not None
        mass = np.broadcast_to(rows.each_mass, cells.shape).astype(float)
        negatives = rows.by_cluster(rows.truth * mass)
        stratum = np.sign(negatives).astype(int) + (negatives == rows.cluster_masses)
        contents = rows.cluster_masses, rows.by_cluster(cells**2), rows.by_cluster(cells)
        units = np.lexsort((*contents, stratum)).argsort()[rows.clusters]
        return cells, mass, units, np.bincount(stratum, minlength=3)
