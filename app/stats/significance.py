"""Exact tests that stay fast at any count."""

from collections.abc import Callable
from dataclasses import dataclass
from math import erfc, prod, sqrt

from .counts import Counts

# The exact sum visits a number of terms that grows with the standard deviation, not with n.
MAX_EXACT_VARIANCE = 100_000


@dataclass(frozen=True, slots=True)
class PValue:
    value: float
    exact: bool
    """False for the continuity-corrected normal approximation."""


def against_chance(counts: Counts) -> PValue | None:
    """Fisher's one-sided exact test: the chance of at least this TP, given the totals."""
    if counts.empty_totals:
        return None
    n, actual, predicted = counts.n, counts.tp + counts.fn, counts.tp + counts.fp
    variance = prod(counts.totals.values()) / (n * n * (n - 1))
    if variance > MAX_EXACT_VARIANCE:
        return _normal_tail((counts.tp * n - actual * predicted) / n, variance)
    spare = n - actual - predicted
    return _exact_tail(
        counts.tp,
        mode=(actual + 1) * (predicted + 1) // (n + 2),
        step=lambda k: ((actual - k) * (predicted - k), (k + 1) * (spare + k + 1)),
    )


def mcnemar(only_a: int, only_b: int) -> PValue:
    """McNemar's two-sided exact test on the cases that only one model gets right."""
    n, larger = only_a + only_b, max(only_a, only_b)
    if n / 4 > MAX_EXACT_VARIANCE:
        tail = _normal_tail(larger - n / 2, n / 4)
    else:
        tail = _exact_tail(larger, mode=n // 2, step=lambda k: (n - k, k + 1))
    return PValue(min(1.0, 2 * tail.value), tail.exact)


def _normal_tail(excess: float, variance: float) -> PValue:
    return PValue(erfc((excess - 0.5) / sqrt(2 * variance)) / 2, exact=False)


def _exact_tail(observed: int, mode: int, step: Callable[[int], tuple[int, int]]) -> PValue:
    """P(X ≥ observed), walking out from the mode; step(k) is P(k + 1) / P(k) as a fraction."""
    total = tail = 0.0
    k, term = mode, 1.0
    while term > 1e-305 and term >= tail * 1e-18:
        total += term
        tail += term if k >= observed else 0.0
        top, bottom = step(k)
        k, term = k + 1, term * top / bottom
    k, term = mode, 1.0
    while term > 1e-18:
        top, bottom = step(k - 1)
        k, term = k - 1, term * bottom / top
        total += term
        tail += term if k >= observed else 0.0
    return PValue(min(1.0, tail / total), exact=True)
