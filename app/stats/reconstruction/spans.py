"""Interval arithmetic on arrays, so that one formula also bounds itself over whole rectangles."""

from dataclasses import dataclass

import numpy as np

from ..ranking import Floats


@dataclass(frozen=True, slots=True)
class Span:
    low: Floats
    high: Floats

    def __add__(self, other: Span | float) -> Span:
        if isinstance(other, Span):
            return Span(self.low + other.low, self.high + other.high)
        return Span(self.low + other, self.high + other)

    __radd__ = __add__

    def __sub__(self, other: Span | float) -> Span:
        return self + other * -1

    def __rsub__(self, other: float) -> Span:
        return Span(other - self.high, other - self.low)

    def __mul__(self, other: Span | float) -> Span:
        if not isinstance(other, Span):
            ends = self.low * other, self.high * other
            return Span(*ends) if other >= 0 else Span(*ends[::-1])
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Span(np.minimum.reduce(corners), np.maximum.reduce(corners))

    __rmul__ = __mul__

    def __truediv__(self, other: Span | float) -> Span:
        """The divisor's true values must be above zero."""
        if not isinstance(other, Span):
            return self * (1 / other)
        return self * Span(1 / other.high, 1 / np.maximum(other.low, 1e-100))

    def __pow__(self, power: float) -> Span:
        """A root, of true values that are never negative."""
        return Span(np.maximum(self.low, 0) ** power, self.high**power)
