"""The default interval for the MCC.

It is the range of the MCC over all tables within z² of the observed one, where a cell that
grows pays Pearson's score cost and a cell that shrinks pays the likelihood-ratio cost. So it
contains both the score and the profile-likelihood interval of Lang (2008,
doi:10.1002/sim.3391). The combination is this project's own.

Derivation of the lower limit
-----------------------------
1. The MCC falls when TP or TN shrinks and when FP or FN grows, so the lowest table spends the
   whole budget that way. Give cell k the cost (z·v_k)². Then v lies on the unit sphere, and each
   moved count m_k is a function of v_k alone: `_shrink` and `_grow`.
2. At a minimum on a sphere, v is parallel to the direction of steepest descent, whose parts are
   |∂MCC/∂m_k| · |dm_k/dv_k|.
3. For moved counts TP = a, TN = b, FP = c, FN = d, let p = (b+d)/(a+c) and q = (b+c)/(a+d): the
   odds of a negative prediction and of an actual negative. Differentiating the MCC, the four
   |∂MCC/∂m_k| are one common factor times cp + dq, c/q + d/p, ap + b/q and aq + b/p.
4. Each round moves v towards that direction, at first the whole way. That can overshoot for ever,
   so the stride is halved whenever a round undoes more than half of the one before. Every table
   visited is within the budget, so stopping early can only narrow the interval, and by the square
   of `_SETTLED`.

The upper limit is minus the lower limit of the table with its predictions inverted.

Where one case in cell k weighs d_k, the cell holds count/d_k effective cases. Those are what is
moved, and the moved count and its slope are multiplied by d_k again.
"""

from math import exp, expm1, hypot, sqrt
from operator import mul, sub

from .coefficient import float_mcc
from .interval import Bounds, clamp

Four = tuple[float, float, float, float]
"""A value for each of TP, TN, FP and FN."""
UNWEIGHTED = (1.0, 1.0, 1.0, 1.0)
_MAX_ROUNDS = 200
_SETTLED = 1e-5


def score_likelihood(
    *, tp: float, tn: float, fp: float, fn: float, z: float, weights: Four = UNWEIGHTED
) -> Bounds:
    """Counts may be fractional, but no total may be zero."""
    low = _lowest((tp, tn, fp, fn), weights, z)
    return low, 0.0 - _lowest((fn, fp, tn, tp), weights[::-1], z)


def _grow(count: float, weight: float, share: float) -> tuple[float, float]:
    """The larger count that costs share², and how fast it moves with the share."""
    root = sqrt(share * share + 4 * count / weight)
    moved = weight * (share + root) ** 2 / 4
    return moved, 2 * moved / root if root else 0.0


def _shrink(count: float, weight: float, share: float) -> tuple[float, float]:
    """The smaller count that costs share², and how fast it moves with the share."""
    if not count:
        return 0.0, 0.0
    relative = share / sqrt(count / weight)
    if relative < 1e-8:
        return count * (1 - relative), sqrt(count * weight)
    # Newton's method on e^r − 1 − r = relative²/2, where r is the log of moved/count.
    half_square = relative * relative / 2
    log_ratio = -relative - half_square / 3
    for _ in range(4):
        change = expm1(log_ratio)
        step = (change - log_ratio - half_square) / change
        log_ratio -= step
        if abs(step) < 1e-7 * relative:  # the error that is left is about its square
            break
    ratio = exp(log_ratio)
    return count * ratio, -weight * share * ratio / expm1(log_ratio)


def _unit_vector(a: float, b: float, c: float, d: float) -> Four:
    length = hypot(a, b, c, d)
    return a / length, b / length, c / length, d / length


def _lowest(counts: Four, weights: Four, z: float) -> float:
    tp, tn, fp, fn = counts
    if not tp and not tn:
        return -1.0
    lowest: float = float_mcc(tp, tn, fp, fn)
    shares, last_move, stride = (0.5, 0.5, 0.5, 0.5), [0.0] * 4, 1.0
    for _ in range(_MAX_ROUNDS):
        a, slope_a = _shrink(tp, weights[0], z * shares[0])
        b, slope_b = _shrink(tn, weights[1], z * shares[1])
        c, slope_c = _grow(fp, weights[2], z * shares[2])
        d, slope_d = _grow(fn, weights[3], z * shares[3])
        lowest = min(lowest, float_mcc(a, b, c, d))
        p, q = (b + d) / (a + c), (b + c) / (a + d)
        descent = (
            (c * p + d * q) * slope_a,
            (c / q + d / p) * slope_b,
            (a * p + b / q) * slope_c,
            (a * q + b / p) * slope_d,
        )
        if not any(descent):
            break
        move = [*map(sub, _unit_vector(*descent), shares, strict=True)]
        if hypot(*move) < _SETTLED:
            break
        if sum(map(mul, move, last_move, strict=True)) < -(hypot(*last_move) ** 2) / 2:
            stride /= 2
        shares = _unit_vector(*(x + stride * step for x, step in zip(shares, move, strict=True)))
        last_move = move
    return clamp(lowest)
