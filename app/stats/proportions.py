"""Intervals for proportions, and for differences and ratios of two."""

from math import exp, hypot, inf, log, sqrt

from .interval import Bounds, clamp, critical_z, first_where

Trials = tuple[float, float]
"""Hits and trials. Effective counts may be fractional."""


def wilson(observed: Trials, level: float) -> Bounds:
    """Wilson (1927)."""
    hits, trials = observed
    z = critical_z(level)
    upper = hits + z * z / 2 + z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    # The lower limit comes from the product of the two roots, which does not cancel.
    return hits * hits / trials / upper, 1.0 if hits == trials else upper / (trials + z * z)


def clopper_pearson(observed: Trials, level: float) -> Bounds:
    """Clopper and Pearson (1934)."""
    hits, trials = observed
    misses = trials - hits
    if hits > misses:
        low, high = clopper_pearson((misses, trials), level)
        return 1 - high, 1 - low
    if hits > 10**8:
        # The beta quantile is slow and unsteady here, and within 1e-4 of a width of this.
        return wilson(observed, level)
    from scipy.special import betainc, betaincc  # slow to load

    tail, rate = (1 - level) / 2, hits / trials
    beyond = min(1.0, (hits + 10 * sqrt(hits) + 20) / trials)
    low = first_where(lambda p: bool(betainc(hits, misses + 1, p) >= tail), 0.0, rate)
    return low, first_where(lambda p: bool(betaincc(hits + 1, misses, p) <= tail), rate, beyond)


def newcombe(first: Trials, second: Trials, level: float) -> Bounds:
    """The difference first − second, from two Wilson intervals (Newcombe 1998, method 10)."""
    p1, p2 = first[0] / first[1], second[0] / second[1]
    (low1, high1), (low2, high2) = wilson(first, level), wilson(second, level)
    return (
        clamp(p1 - p2 - hypot(p1 - low1, high2 - p2)),
        clamp(p1 - p2 + hypot(high1 - p1, p2 - low2)),
    )


def miettinen_nurminen(first: Trials, second: Trials, level: float) -> Bounds:
    """The ratio first / second, by the score method (Miettinen and Nurminen 1985)."""
    trials = first[1] + second[1]
    critical = critical_z(level) ** 2 * trials / max(trials - 1, trials / 2)
    inverse = _lowest_ratio(second, first, critical)
    return _lowest_ratio(first, second, critical), 1 / inverse if inverse else inf


def _lowest_ratio(first: Trials, second: Trials, critical: float) -> float:
    """Search on the Lagrange multiplier: the restricted rates follow without cancellation."""
    (x1, n1), (x2, n2) = first, second
    if not x1:
        return 0.0

    def second_cost(shift: float) -> float:
        return shift * shift * (n2 - x2) / (n2 * (x2 + shift))

    if x1 == n1 and second_cost(n1) < critical:
        # The first rate leaves 1 only once the multiplier has reached n1.
        return n1 / (n1 + critical - second_cost(n1)) * (n2 + n1) / (x2 + n1)
    shift = first_where(
        lambda s: s * s * (n1 - x1) / (n1 * (x1 - s)) + second_cost(s) >= critical, 0.0, x1
    )
    first_rate = 1.0 if x1 == n1 else (x1 - shift) / (n1 - shift)
    return first_rate * (n2 + shift) / (x2 + shift)


def adjusted_logit(first: Trials, second: Trials, level: float) -> Bounds:
    """The odds ratio with 0.5 added to each cell (Gart 1966); open-ended at a zero cell."""
    cells = first[0], first[1] - first[0], second[0], second[1] - second[0]
    a, b, c, d = (count + 0.5 for count in cells)
    centre = log(a * d / (b * c))
    margin = critical_z(level) * sqrt(1 / a + 1 / b + 1 / c + 1 / d)
    return (
        exp(centre - margin) if cells[0] and cells[3] else 0.0,
        exp(min(centre + margin, 700)) if cells[1] and cells[2] else inf,
    )
