"""The difference between two models' MCCs, by Zou's method (2007)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal
from fractions import Fraction
from math import sqrt

from .coefficient import EXACT, mcc
from .counts import Counts
from .delta import mcc_gradient
from .estimate import Estimate, IntervalOptions, estimate
from .interval import Bounds, Interval, clamp
from .matrix import Matrix
from .significance import PValue, mcnemar
from .spread import Spread, exceeds, margin_of_difference, widened
from .vectors import dot
from .whatif import at_prevalence

# Actual class, then what A and B predict, with 0 for positive: both right, only A right,
# only B right, both wrong.
PAIRED_CELLS = [(t, t ^ a, t ^ b) for t in (0, 1) for a in (0, 1) for b in (0, 1)]


_UNLIKE_ODDS = Fraction(5, 4)


@dataclass(frozen=True, slots=True)
class AtOnePrevalence:
    """Each model's MCC at the two test sets' pooled prevalence, at its own rates of error."""

    prevalence: Decimal
    a: Decimal | None
    b: Decimal | None


@dataclass(frozen=True, slots=True)
class MccComparison:
    estimates: tuple[Estimate, Estimate]
    difference: Decimal | None
    interval: Interval | None
    correlation: float | None = None
    """None for separate test sets."""
    counts: tuple[Counts, Counts] | None = None
    """For two classes and independent, unweighted cases."""
    paired: tuple[int, ...] | None = None
    """Likewise, on one test set; in the order of PAIRED_CELLS."""
    runs_matter_more: bool = False

    def over_runs(self, a: Spread | None, b: Spread | None) -> MccComparison:
        """With intervals that cover each model's training as well as the cases."""
        first, second = self.estimates
        found = replace(self, estimates=(first.over_runs(a), second.over_runs(b)))
        if not self.interval or self.difference is None:
            return found
        margin = margin_of_difference(a, b, self.interval.level)
        return replace(
            found,
            interval=widened(self.interval, float(self.difference), margin, (-2, 2)),
            runs_matter_more=exceeds(margin, self.interval),
        )

    @property
    def at_one_prevalence(self) -> AtOnePrevalence | None:
        """For separate test sets whose odds of a positive differ by a quarter or more."""
        if not self.counts or self.paired or self.difference is None:
            return None
        a, b = self.counts
        odds = Fraction((a.tp + a.fn) * (b.tn + b.fp), (b.tp + b.fn) * (a.tn + a.fp))
        if max(odds, 1 / odds) < _UNLIKE_ODDS:
            return None
        pooled = Context(prec=2).divide(a.tp + a.fn + b.tp + b.fn, a.n + b.n)
        pooled = pooled if pooled < 1 else EXACT.divide(a.tp + a.fn + b.tp + b.fn, a.n + b.n)
        moved = (at_prevalence(counts, pooled) for counts in self.counts)
        return AtOnePrevalence(pooled, *(mcc(x).exact if x else None for x in moved))

    @property
    def mcnemar(self) -> PValue | None:
        cells = self.paired
        return mcnemar(cells[1] + cells[5], cells[2] + cells[6]) if cells else None


def compare_separate(a: Counts, b: Counts, level: float) -> MccComparison:
    first, second = estimate(a, IntervalOptions(level)), estimate(b, IntervalOptions(level))
    return MccComparison((first, second), *zou(first, second, 0.0), counts=(a, b))


def compare_paired(
    cells: Sequence[int], level: float, known: tuple[Estimate, Estimate] | None = None
) -> MccComparison:
    """Two models on one test set. `known` spares the work of their intervals at this level."""
    a, b = (matrix.each_against_rest()[0] for matrix in _matrices(cells))
    estimates = known or (estimate(a, IntervalOptions(level)), estimate(b, IntervalOptions(level)))
    correlation = _correlation(cells)
    return MccComparison(
        estimates, *zou(*estimates, correlation), correlation, (a, b), tuple(cells)
    )


def _matrices(cells: Sequence[int]) -> list[Matrix]:
    placed = list(zip(PAIRED_CELLS, cells, strict=True))
    return [Matrix.from_cells(2, ((at[0], at[model], n) for at, n in placed)) for model in (1, 2)]


def _correlation(cells: Sequence[int]) -> float:
    """The delta-method correlation of the two MCCs, with a quarter case added to each cell."""
    padded = [4 * count + 1 for count in cells]
    gradient_a, gradient_b = (mcc_gradient(matrix.margins) for matrix in _matrices(padded))
    slopes_a = [gradient_a.at(actual, a) for actual, a, _ in PAIRED_CELLS]
    slopes_b = [gradient_b.at(actual, b) for actual, _, b in PAIRED_CELLS]

    def moment(first: list[int], second: list[int]) -> int:
        return dot(padded, (x * y for x, y in zip(first, second, strict=True)))

    scale = EXACT.sqrt(moment(slopes_a, slopes_a) * moment(slopes_b, slopes_b))
    return float(EXACT.divide(moment(slopes_a, slopes_b), scale))


def zou(a: Estimate, b: Estimate, correlation: float) -> tuple[Decimal | None, Interval | None]:
    """A minus B, and its interval at the level of theirs."""
    if a.mcc.exact is None or b.mcc.exact is None:
        return None, None
    # Equal coefficients of different tables can differ in their last guard digits.
    difference = EXACT.quantize(EXACT.subtract(a.mcc.exact, b.mcc.exact), Decimal("1e-90"))
    if not a.interval or not b.interval:
        return difference, None
    below, above = zou_reach(
        float(a.mcc.exact), a.interval, float(b.mcc.exact), b.interval, correlation
    )
    low, high = float(difference) - below, float(difference) + above
    limits = clamp(low, -2.0, 2.0), clamp(high, -2.0, 2.0)
    return difference, Interval(*limits, a.interval.level, "zou")


def zou_reach(a: float, of_a: Interval, b: float, of_b: Interval, correlation: float) -> Bounds:
    """How far the interval of A minus B runs below and above it."""

    def combine(p: float, q: float) -> float:
        return sqrt(max(0.0, p * p + q * q - 2 * correlation * p * q))

    return combine(a - of_a.low, of_b.high - b), combine(of_a.high - a, b - of_b.low)


def level_of_each(level: float, comparisons: int) -> float:
    """Šidák (1967): intervals at this level hold all together at `level`."""
    return float(level ** (1 / max(1, comparisons)))
