"""Everything that follows from one confusion matrix. Each figure is computed when first asked for.

Typed counts and a file's rows both end here, so no route has statistics of its own.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from heapq import nlargest
from math import log
from operator import itemgetter
from typing import TYPE_CHECKING, ClassVar, Literal

from ..stats.counts import Counts
from ..stats.design import BinaryDesign, MulticlassDesign, Sampling
from ..stats.estimate import (
    DEFAULTS,
    METHODS,
    Estimate,
    IntervalOptions,
    estimate,
    multiclass_estimate,
)
from ..stats.interval import Interval
from ..stats.matrix import Cell, Matrix
from ..stats.metrics import METRICS, Measurement, measure
from ..stats.overall import OVERALL, WholeMatrix, range_of
from ..stats.significance import PValue, against_chance

if TYPE_CHECKING:
    from .runs import RunTables  # NumPy is slow to load

CLASS_METRICS = ("precision", "recall", "f1")
Verdict = Literal["better", "worse", "chance", "borderline"]


def _verdict_of(interval: Interval) -> Verdict:
    return "better" if interval.low > 0 else "worse" if interval.high < 0 else "chance"


def _is_small(test: PValue | None, level: float) -> bool:
    return bool(test and test.value <= (1 - level) / 2)


@dataclass(frozen=True)
class BinaryResult:
    counts: Counts
    """With weights, in the units that `sampling` gives."""
    options: IntervalOptions = DEFAULTS
    tuned: bool = False
    design: BinaryDesign | None = None
    runs: RunTables | None = None

    @property
    def sampling(self) -> Sampling | None:
        return self.design.sampling if self.design else None

    @property
    def matrix(self) -> Matrix:
        return Matrix.from_counts(self.counts)

    @cached_property
    def estimate(self) -> Estimate:
        return self.over_cases(self.options).over_runs(self.runs.mccs if self.runs else None)

    def over_cases(self, options: IntervalOptions) -> Estimate:
        """With an interval that leaves the runs out, as differences start from it."""
        return estimate(self.counts, options, self.design)

    def measure(self, key: str) -> Measurement:
        found = measure(key, self.counts, self.options.level, self.options.proportion, self.design)
        if not self.runs:
            return found
        return self.runs.widened(found, self.runs.metric(key), METRICS[key].range)

    @cached_property
    def p_value(self) -> PValue | None:
        """Fisher's test holds only for independent, unweighted cases and a threshold set ahead."""
        return None if self.tuned or self.design else against_chance(self.counts)

    @cached_property
    def observed_tail(self) -> PValue | None:
        """The one-sided p-value in the direction that the MCC points."""
        if self.p_value and self.estimate.mcc.numerator < 0:
            counts = self.counts
            return against_chance(Counts(tp=counts.fn, fn=counts.tp, fp=counts.tn, tn=counts.fp))
        return self.p_value

    @property
    def verdict(self) -> Verdict | None:
        """Against chance. It never contradicts an interval on show, or the p-value."""
        is_default = self.options.method == DEFAULTS.method
        default = (
            self.estimate if is_default else self.over_cases(IntervalOptions(self.options.level))
        )
        if self.tuned or not default.interval:
            return None
        said = {_verdict_of(x.interval) for x in (default, self.estimate) if x.interval}
        if not self.design:
            is_beyond = not self._is_near_chance() or _is_small(
                self.observed_tail, self.options.level
            )
            direction: Verdict = "worse" if default.mcc.numerator < 0 else "better"
            said.add(direction if is_beyond else "chance")
        return said.pop() if len(said) == 1 else "borderline"

    def _is_near_chance(self) -> bool:
        """By Hoeffding's bound on the hypergeometric tail, which mostly spares the exact sum."""
        excess = self.estimate.mcc.numerator / self.counts.n
        return 2 * excess * excess / min(self.counts.totals.values()) < -log(
            (1 - self.options.level) / 2
        )

    @cached_property
    def by_each_method(self) -> dict[str, Estimate]:
        return {
            method: self.estimate
            if method == self.options.method
            else estimate(self.counts, replace(self.options, method=method))
            for method in METHODS
        }


@dataclass(frozen=True)
class HeldOutResult(BinaryResult):
    """The average of the tables that cross-fitting a threshold gave."""

    observed: BinaryResult = field(kw_only=True)
    """At the threshold that was picked on all the cases."""

    def over_cases(self, options: IntervalOptions) -> Estimate:
        """The threshold in use may be a luckier pick than the folds', so the higher limit holds."""
        own, observed = super().over_cases(options), self.observed.over_cases(options).interval
        if not own.interval or not observed:
            return own
        high = max(own.interval.high, observed.high)
        return replace(own, interval=replace(own.interval, high=high))

    def measure(self, key: str) -> Measurement:
        """A luckier pick may move a companion either way, so its interval spans both."""
        own, observed = super().measure(key), self.observed.measure(key).interval
        if not own.interval or not observed:
            return own
        low, high = min(own.interval.low, observed.low), max(own.interval.high, observed.high)
        return replace(own, interval=replace(own.interval, low=low, high=high))


@dataclass(frozen=True)
class MulticlassResult:
    matrix: Matrix
    options: IntervalOptions = DEFAULTS
    design: MulticlassDesign | None = None
    runs: RunTables | None = None
    tuned: ClassVar[bool] = False

    @property
    def sampling(self) -> Sampling | None:
        return self.design.sampling if self.design else None

    @cached_property
    def estimate(self) -> Estimate:
        return self.over_cases(self.options).over_runs(self.runs.mccs if self.runs else None)

    def over_cases(self, options: IntervalOptions) -> Estimate:
        return multiclass_estimate(self.matrix, options.level, self.design)

    def measure(self, key: str) -> Measurement:
        found = WholeMatrix(self.matrix, self.options.level, self.design).measure(key)
        return (
            self.runs.widened(found, self.runs.overall(key), range_of(key)) if self.runs else found
        )

    @property
    def verdict(self) -> Verdict | None:
        if len(used := self.matrix.used_classes) == 2:
            return self.classes[used[0]].verdict
        return _verdict_of(self.estimate.interval) if self.estimate.interval else None

    @cached_property
    def classes(self) -> list[BinaryResult]:
        """Each class against the rest."""
        options = IntervalOptions(self.options.level, proportion=self.options.proportion)
        return [
            BinaryResult(
                counts,
                options,
                design=self.design.classes[index] if self.design else None,
                runs=self.runs and self.runs.of_class(index),
            )
            for index, counts in enumerate(self.matrix.each_against_rest())
        ]

    @cached_property
    def overall(self) -> dict[str, Measurement]:
        return {key: self.measure(key) for key in OVERALL}

    def largest_confusions(self, how_many: int = 5) -> list[Cell]:
        errors = (cell for cell in self.matrix.cells if cell[0] != cell[1])
        return nlargest(how_many, errors, key=itemgetter(2))


MatrixResult = BinaryResult | MulticlassResult
