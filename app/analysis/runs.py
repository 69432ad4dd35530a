"""Each run's own matrix, and how much a figure varies between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..stats.interval import Bounds
from ..stats.matrix import Margins, Matrix
from ..stats.metrics import Measurement, ratio
from ..stats.ranking import Floats
from ..stats.spread import Spread, widened
from .cases import Codes
from .rows import Rows, tally


@dataclass(frozen=True)
class RunTables:
    """The margins of every run at once: each has a row a class, and a column a run."""

    actual: list[list[float]]
    predicted: list[list[float]]
    correct: list[list[float]]

    @classmethod
    def of_cells(cls, *, tp: Floats, fn: Floats, fp: Floats, tn: Floats) -> RunTables:
        return cls(*np.array([[tp + fn, fp + tn], [tp + fp, fn + tn], [tp, tn]]).tolist())

    @classmethod
    def of(cls, rows: Rows, predicted: Codes, size: int) -> RunTables | None:
        if rows.run_count < 2:
            return None
        right = (rows.truth == predicted) * rows.each_mass
        amounts = (rows.truth, rows.mass), (predicted, rows.mass), (rows.truth, right)
        return cls(*(_by_run(rows, classes, size, mass).tolist() for classes, mass in amounts))

    @classmethod
    def of_shares(cls, rows: Rows, positive: Floats) -> RunTables | None:
        """Of two classes, where each row is called positive some share of the time."""
        if rows.run_count < 2:
            return None
        (tp, fp), (fn, tn) = (
            _by_run(rows, rows.truth, 2, share * rows.each_mass)
            for share in (positive, 1 - positive)
        )
        return cls.of_cells(tp=tp, fn=fn, fp=fp, tn=tn)

    @cached_property
    def _margins(self) -> Any:
        """Its arithmetic is the same for arrays as for numbers."""
        return Margins(*([*np.array(x)] for x in (self.actual, self.predicted, self.correct)))

    @cached_property
    def _classes(self) -> list[Any]:
        return Matrix([], self._margins).each_against_rest()

    @cached_property
    def mccs(self) -> Spread:
        table = self._margins
        values = _divided(table.covariance, np.sqrt(table.actual_spread * table.predicted_spread))
        return Spread.of_mccs([x if np.isfinite(x) else None for x in values.tolist()])

    def of_class(self, number: int) -> RunTables:
        return self.of_cells(**self._classes[number].cells)

    def metric(self, key: str, number: int = 0) -> Floats:
        """Of one class against the rest. NaN where it is undefined."""
        return _divided(*ratio(key, self._classes[number]))

    def overall(self, key: str) -> Floats:
        table = self._margins
        if key == "accuracy":
            return _divided(sum(table.correct), table.n)
        if key == "kappa":
            return _divided(table.covariance, table.n**2 - table.chance)
        each = [self.metric(key.removeprefix("macro_"), k) for k in range(len(self.actual))]
        return _divided(
            np.nansum(each, axis=0), (np.add(self.actual, self.predicted) > 0).sum(axis=0)
        )

    @staticmethod
    def widened(found: Measurement, values: Floats, bounds: Bounds) -> Measurement:
        """Runs in which it is undefined say nothing. If it is infinite in one, so is the limit."""
        if not found.interval or found.exact is None or found.exact.is_infinite():
            return found
        margin = Spread(values[np.isfinite(values)].tolist()).margin(found.interval.level)
        interval = widened(found.interval, float(found.exact), margin, bounds)
        is_open = bool(np.isinf(values).any())
        return replace(found, interval=replace(interval, high=np.inf) if is_open else interval)


def _by_run(rows: Rows, classes: Codes, size: int, mass: Any) -> Floats:
    count = rows.run_count
    return tally(classes * np.intp(count) + rows.run_places, size * count, mass).reshape(size, -1)


def _divided(top: Any, bottom: Any) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        values: Floats = np.divide(top, bottom)
    return values
