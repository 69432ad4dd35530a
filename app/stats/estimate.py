"""The MCC with its interval, for two classes or more."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from .coefficient import Coefficient, mcc
from .counts import Counts
from .delta import fisher_z, mcc_gradient, padded_fisher_z
from .design import BinaryDesign, MulticlassDesign
from .interval import DEFAULT_LEVEL, Interval, critical_z
from .matrix import Margins, Matrix
from .score_likelihood import UNWEIGHTED, Four, score_likelihood
from .spread import Spread, exceeds, widened

Method = Literal["score_likelihood", "fisher_z", "bootstrap"]
ProportionMethod = Literal["wilson", "clopper_pearson"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True, slots=True)
class IntervalOptions:
    level: float = DEFAULT_LEVEL
    method: Method = "score_likelihood"
    replicates: int = 2000
    seed: int = 0
    proportion: ProportionMethod = "wilson"


DEFAULTS = IntervalOptions()


@dataclass(frozen=True, slots=True)
class Estimate:
    mcc: Coefficient
    interval: Interval | None
    """None when the MCC is undefined, the method collapses to a point, or there is one cluster."""
    n: int
    empty: tuple[str, ...]
    design_effect: float | None = None
    """With clusters: how many rows are worth one independent case."""
    runs: Spread | None = None
    """Each run's MCC, if there are several."""
    runs_matter_more: bool = False
    """Whether they widen the interval more than the cases do."""

    def over_runs(self, runs: Spread | None) -> Estimate:
        """With an interval that covers training as well as the cases."""
        if not (runs and self.interval and self.mcc.value is not None):
            return replace(self, runs=runs) if runs else self
        margin = runs.margin(self.interval.level)
        return replace(
            self,
            interval=widened(self.interval, self.mcc.value, margin, (-1, 1)),
            runs=runs,
            runs_matter_more=exceeds(margin, self.interval),
        )


@dataclass(frozen=True, slots=True)
class Reported:
    """An MCC, whether of one matrix or a mean over data sets."""

    mcc: float | None
    interval: Interval | None
    n: int
    empty: tuple[str, ...] = ()
    """The totals that leave it undefined."""

    @classmethod
    def of(cls, found: Estimate) -> Reported:
        return cls(found.mcc.value, found.interval, found.n, found.empty)


def estimate(
    counts: Counts, options: IntervalOptions = DEFAULTS, design: BinaryDesign | None = None
) -> Estimate:
    """Only the default method allows for a design, so with one that method is used."""
    point, n = mcc(counts), design.sampling.rows if design else counts.n
    if point.value is None or (design and not design.sampling.has_interval):
        return Estimate(point, None, n, counts.empty_totals)
    if not design:
        return Estimate(point, _interval(counts, point.value, options), n, ())
    effect = design.effect(mcc_slopes(counts))
    factor = effect * design.sampling.widening(options.level)
    tp, fn, fp, tn = (factor * weight for weight in design.case_weights)
    interval = _default_interval(counts, point.value, options.level, (tp, tn, fp, fn))
    return Estimate(point, interval, n, (), effect if design.sampling.clusters else None)


def mcc_slopes(counts: Counts) -> list[float]:
    """The MCC's gradient at TP, FN, FP and TN, up to a common factor."""
    gradient = mcc_gradient(Matrix.from_counts(counts).margins)
    return [gradient.scaled(gradient.at(row, column)) for row in (0, 1) for column in (0, 1)]


def _default_interval(counts: Counts, value: float, level: float, weights: Four) -> Interval:
    low, high = score_likelihood(**counts.cells, z=critical_z(level), weights=weights)
    return Interval(min(low, value), max(high, value), level, "score_likelihood")


def _interval(counts: Counts, value: float, options: IntervalOptions) -> Interval | None:
    level, method = options.level, options.method
    if method == "score_likelihood":
        return _default_interval(counts, value, level, UNWEIGHTED)
    if method == "fisher_z":
        low, high = fisher_z(Matrix.from_counts(counts), critical_z(level))
        found: Interval | None = Interval(low, high, level, method)
    else:
        from .bootstrap import bootstrap  # NumPy is slow to load

        found = bootstrap(counts, level, options.replicates, options.seed)
    return found if found and found.low < found.high else None


def multiclass_mcc(table: Margins) -> Coefficient:
    """Gorodkin's R (2004, doi:10.1016/j.compbiolchem.2004.09.006)."""
    return Coefficient(table.covariance, table.actual_spread * table.predicted_spread)


def multiclass_estimate(
    matrix: Matrix, level: float = DEFAULT_LEVEL, design: MulticlassDesign | None = None
) -> Estimate:
    table, used = matrix.margins, matrix.used_classes
    point = multiclass_mcc(table)
    n = design.sampling.rows if design else table.n
    if point.value is None or (design and not design.sampling.has_interval):
        spreads = {"one_actual": table.actual_spread, "one_predicted": table.predicted_spread}
        return Estimate(point, None, n, tuple(name for name, x in spreads.items() if not x))
    if len(used) == 2:
        two_classes = matrix.each_against_rest()[used[0]]
        return estimate(
            two_classes, IntervalOptions(level), design.classes[used[0]] if design else None
        )
    in_use = matrix if len(used) == matrix.size else matrix.only(used)
    case = design.case("mcc", level) if design else 1
    low, high = padded_fisher_z(in_use, mcc_gradient, point.value, critical_z(level), case)
    effect = design.effects.get("mcc") if design else None
    return Estimate(point, Interval(low, high, level, "padded_fisher_z"), n, (), effect)
