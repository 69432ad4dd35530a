"""The Matthews correlation coefficient (Matthews 1975), from exact integers."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from math import prod
from typing import Any

from .counts import Counts

# Wide enough to hold the product under the root exactly at the largest counts.
EXACT = Context(prec=100, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Coefficient:
    """numerator / √denominator_squared. `exact` and `value` are None when that is 0/0."""

    numerator: int
    denominator_squared: int
    denominator: Decimal
    exact: Decimal | None
    value: float | None


def coefficient(numerator: int, denominator_squared: int) -> Coefficient:
    denominator = EXACT.sqrt(denominator_squared)
    exact = EXACT.divide(numerator, denominator) if denominator else None
    value = None if exact is None else float(exact)
    return Coefficient(numerator, denominator_squared, denominator, exact, value)


def mcc(counts: Counts) -> Coefficient:
    numerator = counts.tp * counts.tn - counts.fp * counts.fn
    return coefficient(numerator, prod(counts.totals.values()))


def float_mcc(tp: Any, tn: Any, fp: Any, fn: Any) -> Any:
    """The MCC of fractional counts or of NumPy arrays, for searches and resampling."""
    return (tp * tn - fp * fn) / ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
