"""Figures of a whole matrix of several classes, with their intervals.

Macro F1 has the delta-method error of Takahashi et al. (2022), on the logit scale. The padding is
this project's own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from math import exp, log, sqrt

from .coefficient import EXACT
from .counts import Counts
from .delta import kappa_gradient, padded_fisher_z
from .design import MulticlassDesign
from .interval import Bounds, Interval, clamp, critical_z
from .matrix import Matrix
from .metrics import METRICS, Measurement, value_of
from .proportions import wilson

OVERALL = ("accuracy", "macro_precision", "macro_recall", "macro_f1", "kappa")


def range_of(key: str) -> Bounds:
    return METRICS[key.removeprefix("macro_")].range


def f1_slopes(right: float, errors: float) -> tuple[float, float]:
    """How a class's F1 moves with one more case of it that is right, and with one more error."""
    size = 2 * right + errors
    return (2 * errors / size**2, -2 * right / size**2) if size else (0, 0)


@dataclass(frozen=True)
class WholeMatrix:
    matrix: Matrix
    level: float
    design: MulticlassDesign | None

    @cached_property
    def _classes(self) -> dict[int, Counts]:
        """Those that occur, each against the rest."""
        each = self.matrix.each_against_rest()
        return {number: each[number] for number in self.matrix.used_classes}

    def measure(self, key: str) -> Measurement:
        """In a macro average, an undefined value counts as 0."""
        table = self.matrix.margins
        top: int | Decimal = sum(table.correct)
        bottom = table.n
        if key == "kappa":
            top, bottom = table.covariance, table.n**2 - table.chance
        elif key != "accuracy":
            each = (value_of(key.removeprefix("macro_"), x) or 0 for x in self._classes.values())
            top, bottom = sum(each), len(self._classes)
        if not bottom:
            return Measurement(key, (0, 0), None, None, "one_class" if table.n else "no_cases")
        exact = EXACT.divide(top, bottom)
        return Measurement(key, exact.as_integer_ratio(), exact, self._interval(key, exact), None)

    def _interval(self, key: str, exact: Decimal) -> Interval | None:
        methods: dict[str, tuple[str, Callable[[float], Bounds]]] = {
            "accuracy": ("wilson", self._accuracy),
            "macro_f1": ("padded_logit", self._macro_f1),
            "kappa": ("padded_fisher_z", self._kappa),
        }
        if key not in methods or (self.design and not self.design.sampling.has_interval):
            return None
        (method, limits), value = methods[key], float(exact)
        low, high = (clamp(limit, *range_of(key)) for limit in limits(value))
        return Interval(min(low, value), max(high, value), self.level, method)

    def _case(self, key: str) -> float:
        """How much of the table makes one independent case."""
        return self.design.case(key, self.level) if self.design else 1

    def _accuracy(self, _: float) -> Bounds:
        table, case = self.matrix.margins, self._case("accuracy")
        return wilson((sum(table.correct) / case, table.n / case), self.level)

    def _kappa(self, value: float) -> Bounds:
        in_use, z = self.matrix.only([*self._classes]), critical_z(self.level)
        return padded_fisher_z(in_use, kappa_gradient, value, z, self._case("kappa"))

    def _macro_f1(self, _: float) -> Bounds:
        """The lower limit spreads a case over the errors; the upper adds half to each class."""
        size, case = len(self._classes), self._case("macro_f1")
        reach = critical_z(self.level) * sqrt(case)
        if size == 1:
            return wilson((self.matrix.margins.n / case,) * 2, self.level)
        low = self._macro_f1_limit(-reach, hits=0, errors=case / (size * (size - 1)))
        return low, self._macro_f1_limit(reach, hits=case / 2, errors=0)

    def _macro_f1_limit(self, reach: float, hits: float, errors: float) -> float:
        """After adding `hits` to each diagonal cell and `errors` to each other."""
        added = 2 * errors * (len(self._classes) - 1)
        padded = {k: (x.tp + hits, x.fp + x.fn + added) for k, x in self._classes.items()}
        total = sum(2 * right / (2 * right + wrong) for right, wrong in padded.values())
        shortfall = sum(wrong / (2 * right + wrong) for right, wrong in padded.values())
        if not (total and shortfall):
            return float(bool(total))
        variance, of_an_error = 0.0, {}
        for number, (right, wrong) in padded.items():
            of_a_hit, of_an_error[number] = f1_slopes(right, wrong)
            variance += right * of_a_hit**2 + wrong * of_an_error[number] ** 2
        # An error moves two classes at once.
        shared = sum(n * of_an_error[i] * of_an_error[j] for i, j, n in self.matrix.cells if i != j)
        shared += errors * (
            sum(of_an_error.values()) ** 2 - sum(x * x for x in of_an_error.values())
        )
        error = sqrt(variance + 2 * shared) * (1 / total + 1 / shortfall)
        return 1 / (1 + exp(min(700, log(shortfall / total) - reach * error)))
