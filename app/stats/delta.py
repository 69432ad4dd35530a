"""Fisher z intervals with the multinomial delta-method standard error.

Itaya et al. (2025, doi:10.1002/sim.10303) give the two-class case; the padding is this
project's own. The gradient's terms cancel in floats at huge counts, so they stay integers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import copysign, log, sqrt, tanh

from .interval import Bounds, clamp
from .matrix import Margins, Matrix
from .vectors import Vector, dot, each, total


@dataclass(frozen=True, slots=True)
class Gradient:
    """A statistic numerator / √scale, with its slope at each cell times scale^1.5."""

    numerator: int
    scale: int
    by_row: Vector
    by_column: Vector
    on_diagonal: int

    def at(self, row: int, column: int) -> int:
        return self.by_row[row] + self.by_column[column] + self.on_diagonal * (row == column)

    def scaled(self, slope: int) -> float:
        """A slope as a float near 1, in a unit that is the same for every cell."""
        return slope / self.on_diagonal if self.on_diagonal else 0.0


Statistic = Callable[[Margins], Gradient]


def mcc_gradient(table: Margins) -> Gradient:
    n, trace, numerator = table.n, total(table.correct), table.covariance
    actual_spread, predicted_spread = table.actual_spread, table.predicted_spread
    scale, sums = actual_spread * predicted_spread, (table.actual, table.predicted)
    of_a_row, of_a_column = numerator * predicted_spread, numerator * actual_spread
    by_row = each(lambda t, p: (trace - p) * scale - (n - t) * of_a_row, *sums)
    by_column = each(lambda t, p: -t * scale - (n - p) * of_a_column, *sums)
    return Gradient(numerator, scale, by_row, by_column, n * scale)


def kappa_gradient(table: Margins) -> Gradient:
    n, trace, numerator = table.n, sum(table.correct), table.covariance
    room = n * n - table.chance
    by_row = [room * ((trace - p) * room - numerator * (2 * n - p)) for p in table.predicted]
    by_column = [room * t * (numerator - room) for t in table.actual]
    return Gradient(numerator, room * room, by_row, by_column, n * room * room)


def fisher_z(matrix: Matrix, z: float) -> Bounds:
    return _limit(matrix, mcc_gradient, -z), _limit(matrix, mcc_gradient, z)


def padded_fisher_z(
    matrix: Matrix, statistic: Statistic, estimate: float, z: float, case: float = 1
) -> Bounds:
    """The lower limit adds one case spread over the errors; the upper, over the diagonal.

    `case` is how much of the table makes one independent case.
    """
    size, (top, bottom) = matrix.size, case.as_integer_ratio()
    reach = z * sqrt(case)
    low = _limit(matrix, statistic, -reach, parts=size * (size - 1) * bottom, off=top)
    high = _limit(matrix, statistic, reach, parts=size * bottom, on=top)
    return min(low, estimate), max(high, estimate)


def _limit(
    matrix: Matrix, statistic: Statistic, z: float, *, parts: int = 1, on: int = 0, off: int = 0
) -> float:
    """One limit, after adding on/parts to each diagonal cell and off/parts to each other."""
    added = on + off * (matrix.size - 1)
    table = Margins(
        each(lambda count: parts * count + added, matrix.margins.actual),
        each(lambda count: parts * count + added, matrix.margins.predicted),
        each(lambda count: parts * count + on, matrix.margins.correct),
    )
    gradient = statistic(table)
    estimate = gradient.numerator / sqrt(gradient.scale)
    unexplained = gradient.scale - gradient.numerator**2
    if unexplained <= 0:
        return copysign(1.0, estimate)

    # Σ count × slope², expanded so that only the cross term visits the filled cells.
    rows, columns, extra = gradient.by_row, gradient.by_column, gradient.on_diagonal
    cross = parts * dot(rows, matrix.times(columns)) + off * total(rows) * total(columns)
    cross += (on - off) * dot(rows, columns)
    of_each_class = each(
        lambda t, p, c, a, b: t * a * a + p * b * b + c * extra * (2 * (a + b) + extra),
        *(table.actual, table.predicted, table.correct, rows, columns),
    )
    squares = max(0, 2 * cross + total(of_each_class))
    error = sqrt(parts * squares / (gradient.scale * unexplained**2))
    # atanh, written so that it survives an estimate that rounds to ±1.
    centre = copysign(log((1 + abs(estimate)) / sqrt(unexplained / gradient.scale)), estimate)
    return clamp(tanh(centre + z * error))
