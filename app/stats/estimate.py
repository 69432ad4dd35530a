"""The MCC with its interval, for two classes or more."""

from dataclasses import dataclass
from typing import Literal, get_args

from .coefficient import Coefficient, coefficient, mcc
from .counts import Counts
from .delta import fisher_z, mcc_gradient, padded_fisher_z
from .interval import DEFAULT_LEVEL, Interval, critical_z
from .matrix import Matrix
from .score_likelihood import score_likelihood

Method = Literal["score_likelihood", "fisher_z", "bootstrap"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True, slots=True)
class IntervalOptions:
    level: float = DEFAULT_LEVEL
    method: Method = "score_likelihood"
    replicates: int = 2000
    seed: int = 0


DEFAULTS = IntervalOptions()


@dataclass(frozen=True, slots=True)
class Estimate:
    """`interval` is None when the MCC is undefined, or when the method collapses to a point."""

    mcc: Coefficient
    interval: Interval | None
    n: int
    empty: tuple[str, ...]


def estimate(counts: Counts, options: IntervalOptions = DEFAULTS) -> Estimate:
    point = mcc(counts)
    interval = None if point.value is None else _interval(counts, point.value, options)
    return Estimate(point, interval, counts.n, counts.empty_totals)


def _interval(counts: Counts, value: float, options: IntervalOptions) -> Interval | None:
    level, method = options.level, options.method
    if method == "score_likelihood":
        low, high = score_likelihood(**counts.cells, z=critical_z(level))
        return Interval(min(low, value), max(high, value), level, method)
    if method == "fisher_z":
        low, high = fisher_z(Matrix.from_counts(counts), critical_z(level))
        found: Interval | None = Interval(low, high, level, method)
    else:
        from .bootstrap import bootstrap  # NumPy is slow to load

        found = bootstrap(counts, level, options.replicates, options.seed)
    return found if found and found.low < found.high else None


def multiclass_estimate(matrix: Matrix, options: IntervalOptions = DEFAULTS) -> Estimate:
    """Gorodkin's R (2004, doi:10.1016/j.compbiolchem.2004.09.006)."""
    table, used = matrix.margins, matrix.used_classes
    spreads = {"one_actual": table.actual_spread, "one_predicted": table.predicted_spread}
    point = coefficient(table.covariance, table.actual_spread * table.predicted_spread)
    interval = None
    if point.value is not None and len(used) == 2:
        interval = _interval(matrix.each_against_rest()[used[0]], point.value, options)
    elif point.value is not None:
        in_use = matrix if len(used) == matrix.size else matrix.only(used)
        low, high = padded_fisher_z(in_use, mcc_gradient, point.value, critical_z(options.level))
        interval = Interval(low, high, options.level, "padded_fisher_z")
    return Estimate(point, interval, table.n, tuple(k for k, v in spreads.items() if not v))
