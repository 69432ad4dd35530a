"""The rows on which something is scored, and sums over them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log2, sqrt

import numpy as np
from numpy.typing import NDArray

from ..stats.design import Clusters, Sampling
from ..stats.interval import clamp
from ..stats.ranking import Floats, Integers, Mask, changes
from ..stats.scores import Ranking
from .cases import Cases, Codes, Model, members_by_code, pick

_FEW_BINS = 8
_EXACT_TOTAL = 2.0**52


def tally(bins: Codes, size: int, amounts: Integers | Floats | None = None) -> Floats:
    """Sums below 2^53 are exact."""
    if amounts is None and size <= _FEW_BINS:
        # Many times faster than bincount, which first widens every number to 64 bits.
        zeros = bins.size - np.count_nonzero(bins)
        between = [np.count_nonzero(bins == number) for number in range(1, size - 1)]
        return np.array([zeros, *between, bins.size - zeros - sum(between)][:size], float)
    return np.bincount(bins, amounts, size).astype(float, copy=False)


def looked_up(table: Codes, codes: Codes) -> Codes:
    """table[codes]. For a few entries, comparing is many times faster than indexing."""
    if table.size > _FEW_BINS or table.itemsize > 1:
        return table.take(codes)
    found = None
    for code in np.flatnonzero(table).tolist():
        matches = (codes == code).view(np.int8)
        if table[code] != 1:
            matches *= table[code]
        found = matches if found is None else np.add(found, matches, out=found)
    return np.zeros(codes.size, np.int8) if found is None else found


def dense_ranks(values: NDArray[np.integer]) -> Codes:
    """From 0, with no gaps. np.unique's inverse takes twice the memory."""
    order = values.argsort()
    ranks = np.empty(values.size, np.int32)
    ranks[order] = changes(values[order]).cumsum(dtype=np.int32) - 1
    return ranks


def correlation_of(first: Floats, second: Floats) -> float:
    """Of two statistics, from each unit's influence on them. 0 where it is undefined."""
    scale = sqrt(float(first @ first)) * sqrt(float(second @ second))
    return clamp(float(first @ second) / scale) if scale else 0.0


def _effective_number(totals: Floats) -> float:
    squares = float(totals @ totals)
    return float(totals.sum()) ** 2 / squares if squares else 0.0


@dataclass(frozen=True)
class Rows:
    truth: Codes
    counts: Integers | None
    weights: Integers | None
    """Whole numbers, so that a weighted table is as exact as any other."""
    unit: float | None
    """What a weight of 1 became."""
    ids: Codes | None
    runs: Codes | None = None
    ids_span_runs: bool = True

    @classmethod
    def of(cls, cases: Cases) -> Rows:
        weights = cases.weights
        rows = cls(
            cases.truth, cases.counts, None, None, cases.clusters, cases.runs, cases.has_case_ids
        )
        if weights is None or weights.min() == weights.max():
            return rows
        largest = float(weights.max())
        if largest * cases.n < _EXACT_TOTAL and not (weights % 1).any():
            return replace(rows, weights=weights.astype(np.int64), unit=1)
        relative_total = float(np.sum(weights / largest * _or_one(cases.counts)))
        power = floor(log2(_EXACT_TOTAL / relative_total) - log2(largest))
        whole = np.maximum(1, np.rint(np.ldexp(weights, power))).astype(np.int64)
        return replace(rows, weights=whole, unit=2.0 ** min(power, 1023))

    def only(self, rows: Mask | Codes) -> Rows:
        columns = self.counts, self.weights, self.ids, self.runs
        counts, weights, ids, runs = (pick(column, rows) for column in columns)
        return Rows(self.truth[rows], counts, weights, self.unit, ids, runs, self.ids_span_runs)

    def answered_by(self, model: Model) -> tuple[Rows, Model]:
        assert model.predicted is not None
        if model.predicted.min() >= 0:
            return self, model
        answered = model.predicted >= 0
        return self.only(answered), model.only(answered)

    def scored_by(self, model: Model) -> tuple[Rows, Model]:
        assert model.scores is not None
        missing = np.isnan(model.scores)
        return (self.only(~missing), model.only(~missing)) if missing.any() else (self, model)

    @cached_property
    def run_numbers(self) -> Codes:
        """Of the runs that occur."""
        return np.zeros(1, int) if self.runs is None else np.flatnonzero(np.bincount(self.runs))

    @cached_property
    def run_count(self) -> int:
        return 1 if self.runs is None else self.run_numbers.size

    @cached_property
    def run_places(self) -> Codes:
        """Each row's run, numbered without gaps."""
        assert self.runs is not None
        has_gaps = self.run_numbers[-1] >= self.run_count
        return self.run_numbers.searchsorted(self.runs) if has_gaps else self.runs

    def rankings_by_run(self, model: Model) -> list[Ranking]:
        """Every row must have a score. Empty for a single run."""
        assert model.scores is not None
        members = members_by_code(self.run_places).values() if self.run_count > 1 else ()
        return [
            Ranking.of(self.truth[own] == 0, model.scores[own], model.lower, pick(self.mass, own))
            for own in members
        ]

    def sampling(self, clusters: Clusters | None = None) -> Sampling:
        """Without ids, the runs are taken to hold the same cases."""
        has_ids = self.ids is not None and self.ids_span_runs
        return Sampling(
            self.n, self.unit, clusters, self.run_count, 1 if has_ids else self.run_count
        )

    @cached_property
    def n(self) -> int:
        return self.truth.size if self.counts is None else int(self.counts.sum())

    @cached_property
    def mass(self) -> Integers | None:
        """What each row adds to its cell."""
        if self.weights is None or self.counts is None:
            return self.counts if self.weights is None else self.weights
        return self.weights * self.counts

    @cached_property
    def squares(self) -> Floats | Integers | None:
        """What each row adds to Σw²."""
        if self.weights is None:
            return self.counts
        squares: Floats = np.square(self.weights, dtype=float) * _or_one(self.counts)
        return squares

    @cached_property
    def clusters(self) -> Codes | None:
        """Numbered without gaps. None if no id repeats, for then the rows are independent."""
        if self.ids is None:
            return None
        sizes = np.bincount(self.ids, self.counts)
        if sizes.max(initial=0) <= 1:
            return None
        ids = self.ids.astype(np.intp, copy=False)
        return ids if sizes.all() else (np.cumsum(sizes > 0) - 1)[ids]

    @cached_property
    def cluster_sizes(self) -> Floats:
        return self.by_cluster(self.counts)

    @cached_property
    def cluster_masses(self) -> Floats:
        return self.cluster_sizes if self.weights is None else self.by_cluster(self.mass)

    @property
    def each_mass(self) -> Floats | Integers | int:
        return _or_one(self.mass)

    @cached_property
    def total_mass(self) -> int:
        return self.n if self.mass is None else int(self.mass.sum())

    @cached_property
    def total_squares(self) -> float:
        return self.n if self.squares is None else float(self.squares.sum())

    @property
    def are_plain(self) -> bool:
        return self.weights is None and not self.are_clustered and self.run_count < 2

    @property
    def are_clustered(self) -> bool:
        return self.clusters is not None

    def by_cluster(self, amounts: Floats | Integers | None) -> Floats:
        assert self.clusters is not None
        return tally(self.clusters, int(self.clusters.max()) + 1, amounts)

    def describe_clusters(self, *totals: Floats) -> Clusters:
        """`totals` are what each cluster has of things that must be seen in many clusters."""
        sizes = self.cluster_sizes
        typical_size = float(sizes @ sizes) / self.n
        return Clusters(sizes.size, typical_size, min(map(_effective_number, totals)))

    def influence(self, slopes: Floats) -> Floats:
        """Each independent unit's part in a statistic, whose variance is the sum of the squares."""
        if self.clusters is not None:
            return self.by_cluster(slopes * self.each_mass)
        return slopes if self.squares is None else slopes * np.sqrt(self.squares)

    def within(self, slopes: Floats) -> float:
        """That variance if the rows were independent."""
        return float((slopes * _or_one(self.squares)) @ slopes)


def _or_one(amounts: Floats | Integers | None) -> Floats | Integers | int:
    return 1 if amounts is None else amounts
