"""A model's matrix of many classes, without the rows that another model left unanswered.

Fifty models make 2,450 such matrices. Each is the model's own with a few cases taken off, kept in
arrays, and its figures come from the same formulas as any other's.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import numpy as np

from ..stats.delta import mcc_gradient
from ..stats.estimate import Estimate, multiclass_estimate
from ..stats.matrix import Margins, Matrix
from ..stats.ranking import Floats
from ..stats.vectors import Vector
from .cases import Codes

MOST_ROWS = 2**26
"""Up to here, n² is exact in a float, and so is the MCC."""


@dataclass(frozen=True, slots=True)
class _ArrayMatrix(Matrix):
    """Its `cells` are three arrays: the rows, the columns and the counts."""

    cells: Any

    @classmethod
    def of(cls, size: int, rows: Codes, columns: Codes, counts: Floats) -> _ArrayMatrix:
        parts = (rows, counts), (columns, counts), (rows, counts * (rows == columns))
        sums = (cast(Vector, np.bincount(places, own, size)) for places, own in parts)
        return cls((rows, columns, counts), Margins(*sums))

    @property
    def used_classes(self) -> list[int]:
        return np.flatnonzero(np.add(self.margins.actual, self.margins.predicted)).tolist()

    def times(self, by_column: Any) -> Any:
        rows, columns, counts = self.cells
        return np.bincount(rows, counts * by_column[columns], self.size)

    def only(self, classes: Any) -> Matrix:
        """The other classes must have no cases."""
        rows, columns, counts = self.cells
        places = np.zeros(self.size, np.intp)
        places[classes] = range(len(classes))
        return self.of(len(classes), places[rows], places[columns], counts)


@dataclass(frozen=True, slots=True)
class Thinned:
    estimate: Estimate
    influence: Floats
    """Of every row. It is 0 for those left out."""


class Thinning:
    """For independent rows that each count once."""

    def __init__(self, matrix: Matrix, truth: Codes, predicted: Codes, level: float) -> None:
        self.matrix, self.truth, self.predicted, self.level = matrix, truth, predicted, level

    @cached_property
    def unanswered(self) -> Codes:
        return np.flatnonzero(self.predicted < 0)

    @cached_property
    def _cells(self) -> Codes:
        return np.array(self.matrix.cells, np.intp).T.copy()

    @cached_property
    def _cell_of_each_row(self) -> Codes:
        size, (rows, columns, _) = self.matrix.size, self._cells
        own = self.truth.astype(np.intp) * size + self.predicted
        places: Codes = (rows * size + columns).searchsorted(own)
        return places.clip(max=rows.size - 1)

    def without(self, left_out: Codes) -> Thinned | None:
        """None if two classes or fewer remain, which have an interval of their own kind."""
        gone, (rows, columns, counts) = left_out[self.predicted[left_out] >= 0], self._cells
        left = counts - np.bincount(self._cell_of_each_row[gone], minlength=counts.size)
        matrix = _ArrayMatrix.of(self.matrix.size, rows, columns, left.astype(float))
        if len(matrix.used_classes) <= 2:
            return None
        gradient = mcc_gradient(matrix.margins)
        by_row, by_column = (np.asarray(x) for x in (gradient.by_row, gradient.by_column))
        slopes = by_row[rows] + by_column[columns] + float(gradient.on_diagonal) * (rows == columns)
        is_perfect = matrix.margins.n == np.sum(matrix.margins.correct)  # Its slopes cancel.
        influence = (slopes * (not is_perfect)).take(self._cell_of_each_row)
        influence[left_out] = influence[self.unanswered] = 0
        return Thinned(multiclass_estimate(matrix, self.level), influence)
