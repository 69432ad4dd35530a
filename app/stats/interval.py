"""What every confidence interval shares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

DEFAULT_LEVEL = 0.95
Bounds = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float
    level: float
    method: str
    undefined_replicates: int | None = None


@lru_cache(maxsize=32)
def critical_z(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


@lru_cache(maxsize=256)
def critical_t(level: float, freedom: float) -> float:
    from scipy.special import stdtrit  # slow to load

    return float(stdtrit(freedom, (1 + level) / 2))


def clamp(value: float, low: float = -1.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def first_where(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Bisect to where `holds` turns true. It is never asked about either end."""
    while low < (middle := (low + high) / 2) < high:
        if holds(middle):
            high = middle
        else:
            low = middle
    return high
