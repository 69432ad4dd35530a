"""How a figure varies over runs or data sets, and what that adds to its interval.

Adding the runs' margin to the cases' interval, in squares, is this project's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import fsum, hypot, sqrt

from .interval import Bounds, Interval, clamp, critical_t


@dataclass(frozen=True, slots=True)
class Spread:
    values: Sequence[float]
    undefined: int = 0
    """How many of them stand for an undefined MCC."""

    @classmethod
    def of_mccs(cls, values: Sequence[float | None]) -> Spread:
        """An undefined one counts as 0: leaving it out would reward predicting a single class."""
        return cls([value or 0.0 for value in values], sum(value is None for value in values))

    @property
    def count(self) -> int:
        return len(self.values)

    @property
    def mean(self) -> float:
        return fsum(self.values) / self.count

    @property
    def sd(self) -> float | None:
        if self.count < 2:
            return None
        first = self.values[0]  # so that equal values give exactly 0
        shift = fsum(x - first for x in self.values) / self.count
        return sqrt(fsum((x - first - shift) ** 2 for x in self.values) / (self.count - 1))

    @property
    def error(self) -> float:
        """The standard error of the mean; 0 for a single value."""
        return self.sd / sqrt(self.count) if self.sd else 0.0

    def margin(self, level: float) -> float:
        return critical_t(level, self.count - 1) * self.error if self.error else 0.0

    def interval(self, level: float, bounds: Bounds) -> Interval | None:
        """Student's, for the mean."""
        if self.count < 2:
            return None
        mean, margin = self.mean, self.margin(level)
        return Interval(clamp(mean - margin, *bounds), clamp(mean + margin, *bounds), level, "t")


def margin_of_difference(a: Spread | None, b: Spread | None, level: float) -> float:
    """Welch's (1947) for equally many runs. For two runs against ten, that is too narrow."""
    if not (a and b and a.count == b.count and (a.error or b.error)):
        return hypot(*(x.margin(level) for x in (a, b) if x))
    error = hypot(a.error, b.error)
    freedom = (a.count - 1) / ((a.error / error) ** 4 + (b.error / error) ** 4)
    return critical_t(level, freedom) * error


def widened(interval: Interval, estimate: float, margin: float, bounds: Bounds) -> Interval:
    if not margin:
        return interval
    low = estimate - hypot(estimate - interval.low, margin)
    high = estimate + hypot(interval.high - estimate, margin)
    return replace(interval, low=clamp(low, *bounds), high=clamp(high, *bounds))


def exceeds(margin: float, interval: Interval) -> bool:
    """Whether the runs' margin is the larger part, beside the cases' interval."""
    return 2 * margin > interval.high - interval.low
