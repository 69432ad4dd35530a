"""Everything that follows from one confusion matrix. Each figure is computed when first asked for.

Typed counts and a file's rows both end here, so no route has statistics of its own.
"""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from heapq import nlargest
from math import log
from operator import itemgetter
from typing import Literal

from ..stats.coefficient import EXACT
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
from ..stats.metrics import Measurement, measure, value_of
from ..stats.significance import PValue, against_chance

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

    @property
    def sampling(self) -> Sampling | None:
        return self.design.sampling if self.design else None

    @property
    def matrix(self) -> Matrix:
        return Matrix.from_counts(self.counts)

    @cached_property
    def estimate(self) -> Estimate:
        return estimate(self.counts, self.options, self.design)

    def estimate_at(self, level: float) -> Estimate:
        """By the default method, as differences need it."""
        return estimate(self.counts, IntervalOptions(level), self.design)

    def measure(self, key: str) -> Measurement:
        return measure(key, self.counts, self.options.level, self.options.proportion, self.design)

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
        default = self.estimate if is_default else self.estimate_at(self.options.level)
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
class MulticlassResult:
    matrix: Matrix
    options: IntervalOptions = DEFAULTS
    design: MulticlassDesign | None = None
    tuned: bool = field(default=False, init=False)

    @property
    def sampling(self) -> Sampling | None:
        return self.design.sampling if self.design else None

    @cached_property
    def estimate(self) -> Estimate:
        return self.estimate_at(self.options.level)

    def estimate_at(self, level: float) -> Estimate:
        return multiclass_estimate(self.matrix, level, self.design)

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
                counts, options, design=self.design.classes[index] if self.design else None
            )
            for index, counts in enumerate(self.matrix.each_against_rest())
        ]

    @cached_property
    def overall(self) -> dict[str, Decimal | None]:
        """Accuracy, and means over the classes that occur, where undefined counts as 0."""
        table = self.matrix.margins
        used = [self.classes[index].counts for index in self.matrix.used_classes]
        found = {"accuracy": EXACT.divide(sum(table.correct), table.n) if used else None}
        for key in CLASS_METRICS:
            total = sum(value_of(key, counts) or 0 for counts in used)
            found[f"macro_{key}"] = EXACT.divide(total, len(used)) if used else None
        return found

    def largest_confusions(self, how_many: int = 5) -> list[Cell]:
        errors = (cell for cell in self.matrix.cells if cell[0] != cell[1])
        return nlargest(how_many, errors, key=itemgetter(2))


MatrixResult = BinaryResult | MulticlassResult
