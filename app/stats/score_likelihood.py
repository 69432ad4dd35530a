"""The default interval for the MCC.

It is the range of the MCC over all tables within z² of the observed one, where a cell that
grows pays Pearson's score cost and a cell that shrinks pays the likelihood-ratio cost. So it
contains both the score and the profile-likelihood interval of Lang (2008,
doi:10.1002/sim.3391). The combination is this project's own.
"""

from math import exp, expm1, hypot, sqrt

from .coefficient import float_mcc
from .interval import Limits, clamp

_MAX_ROUNDS = 200
_SETTLED = 1e-5


def score_likelihood(*, tp: float, tn: float, fp: float, fn: float, z: float) -> Limits:
    """Counts may be fractional, but no total may be zero."""
    return _lowest(tp, tn, fp, fn, z), 0.0 - _lowest(fn, fp, tn, tp, z)


def _grow(count: float, share: float) -> tuple[float, float]:
    """The larger count that costs share², and how fast it moves with the share."""
    root = sqrt(share * share + 4 * count)
    moved = (share + root) ** 2 / 4
    return moved, 2 * moved / root if root else 0.0


def _shrink(count: float, share: float) -> tuple[float, float]:
    """The smaller count that costs share², and how fast it moves with the share."""
    if not count:
        return 0.0, 0.0
    relative = share / sqrt(count)
    if relative < 1e-8:
        return count * (1 - relative), sqrt(count)
    half_square = relative * relative / 2
    log_ratio = -relative - half_square / 3
    for _ in range(4):
        change = expm1(log_ratio)
        log_ratio -= (change - log_ratio - half_square) / change
    ratio = exp(log_ratio)
    return count * ratio, -share * ratio / expm1(log_ratio)


def _lowest(tp: float, tn: float, fp: float, fn: float, z: float) -> float:
    """Share the budget among the cells, turning the shares towards the steepest descent."""
    if not tp and not tn:
        return -1.0
    lowest: float = float_mcc(tp, tn, fp, fn)
    v1 = v2 = v3 = v4 = 0.5
    for _ in range(_MAX_ROUNDS):
        a, slope_a = _shrink(tp, z * v1)
        b, slope_b = _shrink(tn, z * v2)
        c, slope_c = _grow(fp, z * v3)
        d, slope_d = _grow(fn, z * v4)
        lowest = min(lowest, float_mcc(a, b, c, d))
        p, q = (b + d) / (a + c), (b + c) / (a + d)
        w1, w2 = (c * p + d * q) * slope_a, (c / q + d / p) * slope_b
        w3, w4 = (a * p + b / q) * slope_c, (a * q + b / p) * slope_d
        length = hypot(w1, w2, w3, w4)
        if not length:
            break
        w1, w2, w3, w4 = w1 / length, w2 / length, w3 / length, w4 / length
        if max(abs(w1 - v1), abs(w2 - v2), abs(w3 - v3), abs(w4 - v4)) < _SETTLED:
            break
        v1, v2, v3, v4 = v1 + w1, v2 + w2, v3 + w3, v4 + w4
        length = hypot(v1, v2, v3, v4)
        v1, v2, v3, v4 = v1 / length, v2 / length, v3 / length, v4 / length
    return clamp(lowest)
