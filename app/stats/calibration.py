"""Whether predicted probabilities can be taken at their word (Van Calster et al. 2019)."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import log, sqrt

import numpy as np

from .interval import Interval, critical_z
from .proportions import wilson
from .ranking import Floats, SortedScores

BINS, BARS = 10, 40
_MOST_POINTS = 4000
_LEAST_EXTREME = log(0.995 / 0.005)
_MOST_STEPS = 100


@dataclass(frozen=True, slots=True)
class Bin:
    highest: float
    """Its scores are those above the bin before, up to this one, on the ranking's own scale."""
    mean_score: float
    share_positive: float
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class Fitted:
    value: float
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class LogisticFit:
    """Of the outcome on the logit of the score, or with that logit as an offset."""

    coefficients: Floats
    """The intercept, and the slope if it is free. The last is the one that is reported."""
    covariance: Floats
    """The inverse of the information, in which each unit of mass is a case."""
    extreme: float
    """The logit that stands for a score of exactly 1."""

    @property
    def value(self) -> float:
        return float(self.coefficients[-1])

    def wald(self, margin: float, level: float) -> Fitted:
        return Fitted(self.value, Interval(self.value - margin, self.value + margin, level, "wald"))

    def for_independent_cases(self, level: float) -> Fitted:
        return self.wald(critical_z(level) * sqrt(self.covariance[-1, -1]), level)

    def slopes(self, chances: Floats, outcomes: Floats) -> Floats:
        """How far one more unit of mass in each row would move the reported coefficient."""
        terms, fitted = _model(
            _logits(chances).clip(-self.extreme, self.extreme), self.coefficients
        )
        slopes: Floats = self.covariance[-1] @ terms * (outcomes - fitted)
        return slopes


@dataclass(frozen=True, slots=True)
class Calibration:
    brier: float
    slope: Fitted | None
    """None if the classes' scores do not overlap, for then no slope fits best."""
    intercept: Fitted | None
    has_certainties: bool
    """Whether any score is exactly 0 or 1."""
    bins: list[Bin]
    distribution: list[list[float]]
    """For the positives and the negatives, the share of the class in bars of equal width."""


def _logits(chances: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(chances) - np.log1p(-chances)


def _model(logits: Floats, coefficients: Floats) -> tuple[Floats, Floats]:
    """The terms of the regression, and the chances that it gives."""
    terms = np.array([np.ones(logits.size), logits][: coefficients.size])
    linear = coefficients @ terms + (logits if coefficients.size == 1 else 0)
    return terms, (1 + np.tanh(linear / 2)) / 2


@cache
def _fine_edges() -> Floats:
    """So close that taking each stretch at its mean moves a coefficient by under 1e-5."""
    edges: Floats = 1 / (1 + np.exp(-np.r_[-700:-20:0.25, -20:-6:0.02, -6:6:0.004, 6:36:0.02]))
    return edges


class Probabilities:
    """Each class's sorted scores, which `shift` turns into chances of the positive class."""

    def __init__(self, positives: SortedScores, negatives: SortedScores, shift: float) -> None:
        self.sides, self.shift = (positives, negatives), shift

    def calibration(self, level: float) -> Calibration:
        slope, intercept = (x.for_independent_cases(level) if x else None for x in self.fits())
        ends = {end for side in self.sides for end in (*side.scores[:1], *side.scores[-1:])}
        return Calibration(
            self._brier(),
            slope,
            intercept,
            not ends.isdisjoint({-self.shift, 1 - self.shift}),
            self._bins(level),
            [self._distribution(side) for side in self.sides],
        )

    def _brier(self) -> float:
        squared = 0.0
        for side, outcome in zip(self.sides, (1.0, 0.0), strict=True):
            errors = side.scores if self.shift == outcome else side.scores + (self.shift - outcome)
            squared += float(np.einsum("i,i", side.weighted(errors), errors))
        return squared / sum(side.total for side in self.sides)

    def _distribution(self, side: SortedScores) -> list[float]:
        below = side.below(np.arange(1, BARS) / BARS - self.shift)
        shares: list[float] = (
            np.diff(below, prepend=0, append=side.total) / max(1, side.total)
        ).tolist()
        return shares

    def _bin_edges(self) -> Floats:
        """The scores at which each tenth of the mass is reached. Equal scores stay together."""
        wanted = np.arange(1, BINS + 1) * float(sum(side.total for side in self.sides))
        edges = np.full(BINS, np.inf)
        for side in (side for side in self.sides if side.scores.size):
            low, high = np.zeros(BINS, int), np.full(BINS, side.scores.size)
            while (low < high).any():
                middle = np.minimum((low + high) // 2, side.scores.size - 1)
                reached = sum(x.up_to(side.scores[middle]) for x in self.sides) * float(BINS)
                low, high = np.where(reached >= wanted, (low, middle), (middle + 1, high))
            edges = np.minimum(
                edges, np.where(low < side.scores.size, side.scores.take(low, mode="clip"), np.inf)
            )
        return np.unique(edges)

    def _bins(self, level: float) -> list[Bin]:
        edges, sizes = self._bin_edges(), []
        sums = np.zeros(edges.size)
        for side in self.sides:
            ends, weighted = side.scores.searchsorted(edges, "right"), side.weighted(side.scores)
            sums += np.array([weighted[a:b].sum() for a, b in pairwise([0, *ends])])
            sizes.append(np.diff(side.before(ends), prepend=0).tolist())
        return [
            Bin(
                edge,
                total / (hits + others) + self.shift,
                hits / (hits + others),
                Interval(*wilson((hits, hits + others), level), level, "wilson"),
            )
            for edge, total, hits, others in zip(edges.tolist(), sums.tolist(), *sizes, strict=True)
        ]

    def _points(self, side: SortedScores) -> tuple[Floats, Floats]:
        """Logits and their masses. Very many scores are first gathered in narrow stretches."""
        size = side.scores.size
        if size <= _MOST_POINTS:
            return _logits(side.scores + self.shift), side.weighted(np.ones(size))
        certain = (
            side.scores.searchsorted(-self.shift, "right"),
            side.scores.searchsorted(1 - self.shift),
        )
        ends = np.unique(
            np.r_[0, certain, side.scores.searchsorted(_fine_edges() - self.shift), size]
        )
        masses = np.diff(side.before(ends)).astype(float)
        means = np.add.reduceat(side.weighted(side.scores), ends[:-1]) / masses
        return _logits(
            means.clip(side.scores[ends[:-1]], side.scores[ends[1:] - 1]) + self.shift
        ), masses

    def fits(self) -> tuple[LogisticFit | None, LogisticFit | None]:
        """Those of the slope and of the intercept.

        A score of 0 or 1 has no logit. It is taken as twice as sure as any other score, in odds,
        and as at least 0.995.
        """
        if not all(side.total for side in self.sides):
            return None, None
        (high, of_high), (low, of_low) = map(self._points, self.sides)
        logits, mass = np.append(high, low), np.append(of_high, of_low)
        extreme = max(_LEAST_EXTREME, log(2) + abs(logits[np.isfinite(logits)]).max(initial=0))
        data: tuple[Floats, Floats, Floats, float] = (
            logits.clip(-extreme, extreme),
            (np.arange(logits.size) < high.size).astype(float),
            mass,
            extreme,
        )
        overlaps = high[0] < low[-1] and low[0] < high[-1]
        return _fit(2, *data) if overlaps else None, _fit(1, *data)


def _fit(
    size: int, logits: Floats, outcomes: Floats, mass: Floats, extreme: float
) -> LogisticFit | None:
    """By Newton's method. A step is kept short, since far from the top it may overshoot."""
    coefficients: Floats = np.zeros(size)
    reach = np.array([1, abs(logits).max()][:size])
    longest, last = 4.0, coefficients
    for _ in range(_MOST_STEPS):
        terms, fitted = _model(logits, coefficients)
        information = terms * (mass * fitted * (1 - fitted)) @ terms.T
        if not np.linalg.det(information) > 0:
            return None
        covariance = np.linalg.inv(information)
        step: Floats = covariance @ (terms @ (mass * (outcomes - fitted)))
        length = float(abs(step) @ reach)
        if length < 1e-9:
            return LogisticFit(coefficients, covariance.astype(float), extreme)
        longest *= 0.5 if step @ information @ last < 0 else 2
        last = step * min(1, longest / length)
        coefficients = coefficients + last
    return None
