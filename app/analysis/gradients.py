"""How far one more case in each cell would move a figure of the whole matrix."""

from dataclasses import dataclass

import numpy as np

from ..stats.delta import kappa_gradient, mcc_gradient
from ..stats.matrix import Matrix
from ..stats.overall import f1_slopes
from ..stats.ranking import Floats
from .cases import Codes


def cell_numbers(truth: Codes, predicted: Codes, size: int) -> Codes:
    narrowest = np.min_scalar_type(-(size**2))
    cells: Codes = truth.astype(narrowest) * narrowest.type(size)
    cells += predicted.astype(narrowest, copy=False)
    return cells


@dataclass(frozen=True, slots=True)
class CellSlopes:
    """Up to a common factor. Off the diagonal, a cell's is that of its row plus its column's."""

    by_row: Floats
    by_column: Floats
    diagonal: Floats

    def table(self) -> Floats:
        table: Floats = self.by_row[:, None] + self.by_column
        np.fill_diagonal(table, self.diagonal)
        return table

    def at(self, truth: Codes, predicted: Codes) -> Floats:
        if (size := self.diagonal.size) ** 2 <= truth.size:
            return self.table().take(cell_numbers(truth, predicted, size))
        errors = self.by_row[truth] + self.by_column[predicted]
        return np.where(truth == predicted, self.diagonal[truth], errors)


def gradient_of(key: str, matrix: Matrix) -> CellSlopes:
    """Of "mcc", "kappa", "accuracy" or "macro_f1"."""
    table, size = matrix.margins, matrix.size
    if key == "accuracy":
        right = np.full(size, sum(table.correct) / table.n)
        return CellSlopes(-right, np.zeros(size), 1 - right)
    if key == "macro_f1":
        each = [f1_slopes(x.tp, x.fp + x.fn) for x in matrix.each_against_rest()]
        of_a_hit, of_an_error = np.array(each).T
        return CellSlopes(of_an_error, of_an_error, of_a_hit)
    gradient = (kappa_gradient if key == "kappa" else mcc_gradient)(table)
    # The diagonal is added up in integers: for a perfect classifier its terms cancel exactly.
    parts = gradient.by_row, gradient.by_column, [gradient.at(k, k) for k in range(size)]
    return CellSlopes(*(np.array([*map(gradient.scaled, part)]) for part in parts))
