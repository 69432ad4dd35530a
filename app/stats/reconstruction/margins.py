"""Narrows down the margins (P, Q) that could fit, by ruling out whole rectangles of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor

import numpy as np

from ..ranking import Floats, Mask
from .figures import Figure
from .spans import Span

_LARGEST_TILE, _SMALLEST_TILE = 64, 4
_MOST_RECTANGLES, _BEAM = 100_000, 200
_BATCH, _FEW = 2**15, 32
_RECTANGLE_COST = 30


@dataclass(slots=True)
class Budget:
    """Work is counted and not timed, so the same question always gets the same answer.

    A unit is about one figure at one pair of margins.
    """

    left: float

    def spend(self, work: float) -> None:
        self.left -= work + 5000  # each call into NumPy has a cost of its own


def slack(n: int) -> float:
    """Far more than floats can be off in a count. Whatever is this close is checked exactly."""
    return 1e-9 + 1e-13 * n


@dataclass(frozen=True, slots=True)
class Domain:
    n: int
    p: tuple[int, int]
    q: tuple[int, int]

    @classmethod
    def of(cls, n: int, positives: int | None, figures: Sequence[Figure]) -> Domain:
        needs = {total for figure in figures for total in figure.needs}
        low, high = (0, n) if positives is None else (positives, positives)
        for figure in figures:
            if figure.key == "prevalence":
                top = floor(figure.high * n)
                top -= figure.open_above and top == figure.high * n
                low, high = max(low, ceil(figure.low * n)), min(high, top)
        low, high = (
            max(low, "actual_positive" in needs),
            min(high, n - ("actual_negative" in needs)),
        )
        q = int("predicted_positive" in needs), n - ("predicted_negative" in needs)
        return cls(n, (int(low), high), q)


class Region:
    """Rectangles of one size, outside which nothing fits."""

    def __init__(self, domain: Domain, figures: Sequence[Figure], budget: Budget) -> None:
        self.domain, self.budget = domain, budget
        self.figures = [figure for figure in figures if figure.metric.inverse]
        sides = [high - low + 1 for low, high in (domain.p, domain.q)]
        self.size = [4 ** ((max(side, 1) - 1).bit_length() + 1 >> 1) for side in sides]
        count = int(min(sides) > 0)
        self.corners = [np.full(count, float(low)) for low, _ in (domain.p, domain.q)]
        self.mcc_bounds: tuple[float, float] | None = None
        """Set once it is too large to search whole, when only a sample of it goes on."""
        self._narrow()

    def _narrow(self) -> None:
        while (count := self.corners[0].size) and max(self.size) > _SMALLEST_TILE:
            longest = max(self.size)
            # A step costs much the same for a few rectangles as for a thousand.
            is_thin = min(self.size) == 1 and count <= _FEW and longest >= 64 * _SMALLEST_TILE
            parts = [(64 if is_thin else 4) if side == longest else 1 for side in self.size]
            if count * parts[0] * parts[1] > (_BEAM * 16 if self.mcc_bounds else _MOST_RECTANGLES):
                if self.size[0] * self.size[1] <= _LARGEST_TILE**2:
                    return
                self.mcc_bounds = self.mcc_bounds or self.outer_mcc()
                self._keep(np.random.default_rng(0).permutation(count)[:_BEAM])
            self._split(parts)
            self._prune()

    def _keep(self, which: Mask | np.ndarray) -> None:
        self.corners = [corner[which] for corner in self.corners]

    def _split(self, parts: list[int]) -> None:
        self.size = [side // count for side, count in zip(self.size, parts, strict=True)]
        steps = np.indices(parts).reshape(2, -1) * np.array(self.size)[:, None]
        self.corners = [
            (x[:, None] + step).ravel() for x, step in zip(self.corners, steps, strict=True)
        ]
        self._keep((self.corners[0] <= self.domain.p[1]) & (self.corners[1] <= self.domain.q[1]))

    def _spans(self) -> list[Span]:
        ends = zip(self.corners, self.size, (self.domain.p[1], self.domain.q[1]), strict=True)
        return [Span(low, np.minimum(low + (side - 1), top)) for low, side, top in ends]

    def _tp_spans(self) -> Span:
        (p, q), n = self._spans(), self.domain.n
        low, high = np.maximum(0, p.low + q.low - n), np.minimum(p.high, q.high)
        for figure in self.figures:
            low = np.fmax(low, figure.least_tp(p, q, n).low - slack(n))
            high = np.fmin(high, figure.most_tp(p, q, n).high + slack(n))
            self.budget.spend(_RECTANGLE_COST * low.size + 5000)
        return Span(np.ceil(low), np.floor(high))

    def _prune(self) -> None:
        tp = self._tp_spans()
        self._keep(tp.low <= tp.high)

    def outer_mcc(self) -> tuple[float, float]:
        if self.mcc_bounds:
            return self.mcc_bounds
        (p, q), n = self._spans(), self.domain.n
        mcc = (self._tp_spans() * n - p * q) / ((p * (n - p)) ** 0.5 * (q * (n - q)) ** 0.5 + 1e-30)
        low, high = max(-1.0, mcc.low.min() - 1e-12), min(1.0, mcc.high.max() + 1e-12)
        for figure in self.figures:
            if figure.key == "mcc":
                low, high = max(low, float(figure.low)), min(high, float(figure.high))
        return float(low), float(high)

    def batches(self) -> Iterator[tuple[Floats, Floats]]:
        """Every pair of margins, as P and Q that broadcast. Some lie past the domain's ends."""
        if not self.corners[0].size:  # all ruled out, perhaps while the rectangles were still huge
            return
        order = np.random.default_rng(0).permutation(self.corners[0].size)
        rows, columns = (np.arange(side, dtype=float) for side in self.size)
        at_once = _BATCH // (self.size[0] * self.size[1])
        for start in range(0, order.size, at_once):
            p, q = (corner[order[start : start + at_once], None, None] for corner in self.corners)
            yield p + rows[:, None], q + columns
