"""A reported figure, as a limit on TP once the margins are fixed.

With P actual and Q predicted positives among n cases, a table has one free count, TP, and every
metric moves one way with it. (Kappa, which is not monotone in the four counts, is linear here.)
So a figure allows the TP between the two values at which the metric meets the figure's ends.
"""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any

from ..counts import Counts
from ..metrics import RATIO, REPORTABLE, MetricDefinition, ratio

_FINEST = Fraction(1, 10**13)
"""A float printed in full is not right to its last place."""


@dataclass(frozen=True)
class Figure:
    """The values that would be printed as a figure. An open end is itself not among them."""

    key: str
    low: Fraction
    high: Fraction
    open_below: bool = False
    open_above: bool = False

    @classmethod
    def printed(cls, key: str, value: Decimal, may_be_cut: bool) -> Figure:
        """Rounding allows half a unit either way, and cutting up to a unit away from zero."""
        exact = Fraction(value)
        unit = max(
            Fraction(10) ** int(value.as_tuple().exponent), _FINEST * max(Fraction(1), abs(exact))
        )
        below, above = may_be_cut and value <= 0, may_be_cut and value >= 0
        low, high = exact - (unit if below else unit / 2), exact + (unit if above else unit / 2)
        if REPORTABLE[key].range == RATIO and low < 0:
            low, below = Fraction(0), False
        return cls(key, low, high, below, above)

    @property
    def metric(self) -> MetricDefinition:
        return REPORTABLE[self.key]

    @property
    def needs(self) -> tuple[str, ...]:
        """Totals without which there is no such figure."""
        return self.metric.needs

    @cached_property
    def _ends(self) -> tuple[float, float]:
        ends = float(self.low), float(self.high)
        return ends[::-1] if self.metric.falls else ends

    def least_tp(self, p: Any, q: Any, n: int) -> Any:
        return self._tp_at(self._ends[0], p, q, n)

    def most_tp(self, p: Any, q: Any, n: int) -> Any:
        return self._tp_at(self._ends[1], p, q, n)

    def _tp_at(self, value: float, p: Any, q: Any, n: int) -> Any:
        assert self.metric.inverse
        return self.metric.inverse(value, p, q, n)

    def widest(self, n: int) -> float:
        """No margins allow a longer stretch of TP."""
        relative = max(float(self.low), 1e-30) if self.metric.range == RATIO else 1
        return n * float(self.high - self.low) / relative

    def holds(self, counts: Counts) -> Any:
        """Exactly, for one table or for arrays of integers that do not overflow.

        The MCC is compared by its signed square.
        """
        if self.key == "mcc":
            excess = counts.tp * counts.tn - counts.fp * counts.fn
            top, bottom = excess * abs(excess), prod(counts.totals.values())
            low, high = self._squared
        else:
            (top, bottom), low, high = ratio(self.key, counts), self.low, self.high
        above = top * low.denominator - low.numerator * bottom
        below = high.numerator * bottom - top * high.denominator
        return (bottom > 0) & (above >= self.open_below) & (below >= self.open_above)

    def fits_64_bits(self, n: int) -> bool:
        """Whether `holds` stays within NumPy's own integers, which are much faster."""
        largest = max(x for end in (self.low, self.high) for x in end.as_integer_ratio())
        everywhere = Counts(tp=n, tn=n, fp=n, fn=n)  # no table's terms are larger
        terms = ratio(self.key, everywhere) if self.metric.formula else (2**62,)
        return max(terms) * largest < 2**62

    @cached_property
    def _squared(self) -> tuple[Fraction, Fraction]:
        return self.low * abs(self.low), self.high * abs(self.high)
