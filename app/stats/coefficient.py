"""The Matthews correlation coefficient (Matthews 1975), from exact integers."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from math import prod
from typing import Any

from .counts import Counts

# Wide enough to hold the product under the root exactly at the largest counts.
EXACT = Context(prec=100, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class Coefficient:
    """numerator / √denominator_squared. `exact` and `value` are None when that is 0/0."""

    numerator: int
    denominator_squared: int

    @cached_property
    def denominator(self) -> Decimal:
        return EXACT.sqrt(self.denominator_squared)

    @cached_property
    def exact(self) -> Decimal | None:
        return EXACT.divide(self.numerator, self.denominator) if self.denominator_squared else None

    @cached_property
    def value(self) -> float | None:
        return None if self.exact is None else float(self.exact)


def mcc(counts: Counts) -> Coefficient:
    numerator = counts.tp * counts.tn - counts.fp * counts.fn
    return Coefficient(numerator, prod(counts.totals.values()))


def float_mcc(tp: Any, tn: Any, fp: Any, fn: Any) -> Any:
    """The MCC of fractional counts or of NumPy arrays, for searches and resampling."""
    return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
