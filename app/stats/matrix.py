"""A confusion matrix with any number of classes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .counts import Counts
from .vectors import Vector, dot, total

Cell = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Margins:
    """Row sums, column sums and diagonal: all that the MCC and kappa depend on."""

    actual: Sequence[int]
    predicted: Sequence[int]
    correct: Sequence[int]

    @property
    def n(self) -> int:
        return total(self.actual)

    @property
    def chance(self) -> int:
        return dot(self.actual, self.predicted)

    @property
    def covariance(self) -> int:
        return total(self.correct) * self.n - self.chance

    @property
    def actual_spread(self) -> int:
        return self.n**2 - dot(self.actual, self.actual)

    @property
    def predicted_spread(self) -> int:
        return self.n**2 - dot(self.predicted, self.predicted)


@dataclass(frozen=True, slots=True)
class Matrix:
    """Holds only the filled cells, as (actual, predicted, count): big matrices are sparse."""

    cells: Sequence[Cell]
    margins: Margins

    @classmethod
    def from_cells(cls, size: int, cells: Iterable[Cell]) -> Matrix:
        filled = [cell for cell in cells if cell[2]]
        actual, predicted, correct = [0] * size, [0] * size, [0] * size
        for row, column, count in filled:
            actual[row] += count
            predicted[column] += count
            if row == column:
                correct[row] += count
        return cls(filled, Margins(actual, predicted, correct))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[int]]) -> Matrix:
        """Actual classes are in rows."""
        cells = ((i, j, count) for i, row in enumerate(rows) for j, count in enumerate(row))
        return cls.from_cells(len(rows), cells)

    @classmethod
    def from_counts(cls, counts: Counts) -> Matrix:
        return cls.from_rows([[counts.tp, counts.fn], [counts.fp, counts.tn]])

    @property
    def size(self) -> int:
        return len(self.margins.actual)

    @property
    def used_classes(self) -> list[int]:
        sums = zip(self.margins.actual, self.margins.predicted, strict=True)
        return [index for index, (actual, predicted) in enumerate(sums) if actual or predicted]

    def times(self, by_column: Vector) -> Vector:
        """The matrix times a vector."""
        by_row = [0] * self.size
        for row, column, count in self.cells:
            by_row[row] += count * by_column[column]
        return by_row

    def rows(self) -> list[list[int]]:
        rows = [[0] * self.size for _ in range(self.size)]
        for row, column, count in self.cells:
            rows[row][column] = count
        return rows

    def only(self, classes: Sequence[int]) -> Matrix:
        """The cases whose actual and predicted class are both among these."""
        place = {old: new for new, old in enumerate(classes)}
        cells = ((place[i], place[j], n) for i, j, n in self.cells if i in place and j in place)
        return Matrix.from_cells(len(classes), cells)

    def each_against_rest(self) -> list[Counts]:
        margins, n = self.margins, self.margins.n
        return [
            Counts(tp=tp, fn=actual - tp, fp=predicted - tp, tn=n - actual - predicted + tp)
            for tp, actual, predicted in zip(
                margins.correct, margins.actual, margins.predicted, strict=True
            )
        ]
