"""One model's predictions, reduced to a confusion matrix and its design."""

from dataclasses import replace

import numpy as np

from ..stats.delta import mcc_gradient
from ..stats.design import BinaryDesign, MulticlassDesign, Sampling
from ..stats.estimate import IntervalOptions
from ..stats.matrix import Matrix
from ..stats.ranking import Floats
from .cases import Codes, pick
from .results import BinaryResult, MatrixResult, MulticlassResult
from .rows import Rows, tally


def tabulate(
    rows: Rows, predicted: Codes, size: int, options: IntervalOptions, tuned: bool = False
) -> MatrixResult:
    """Every row must have a prediction."""
    matrix = matrix_of(rows, predicted, size)
    if not rows.are_plain:
        options = replace(options, method="score_likelihood")
    if size == 2:
        design = None if rows.are_plain else _binary_design(rows, 2 * rows.truth + predicted)
        return BinaryResult(matrix.each_against_rest()[0], options, tuned, design)
    if rows.are_plain:
        return MulticlassResult(matrix, options)
    return MulticlassResult(matrix, options, _multiclass_design(rows, predicted, matrix))


def _cells(rows: Rows, predicted: Codes, size: int) -> Codes:
    narrowest = np.min_scalar_type(-(size**2))
    cells: Codes = rows.truth.astype(narrowest) * narrowest.type(size)
    cells += predicted.astype(narrowest, copy=False)
    return cells


def matrix_of(rows: Rows, predicted: Codes, size: int) -> Matrix:
    cells = _cells(rows, predicted, size)
    if size**2 > 16 * cells.size:  # few rows in a large matrix, as in one of many groups
        filled, places = np.unique(cells, return_inverse=True)
        totals = tally(places, filled.size, rows.mass)
    else:
        totals = tally(cells, size**2, rows.mass)
        filled = np.flatnonzero(totals)
        totals = totals[filled]
    actual, guessed = np.divmod(filled, size)
    found = zip(actual.tolist(), guessed.tolist(), totals.astype(np.int64).tolist(), strict=True)
    return Matrix.from_cells(size, found)


def slopes_of(rows: Rows, predicted: Codes, matrix: Matrix) -> Floats:
    """The MCC's gradient at each row's cell, up to a common factor."""
    return _slope_table(matrix).ravel()[_cells(rows, predicted, matrix.size)]


def _slope_table(matrix: Matrix) -> Floats:
    gradient = mcc_gradient(matrix.margins)
    by_row, by_column = (
        np.array([*map(gradient.scaled, x)]) for x in (gradient.by_row, gradient.by_column)
    )
    slopes: Floats = by_row[:, None] + by_column
    # Added as integers: for a perfect classifier they cancel exactly.
    np.fill_diagonal(slopes, [gradient.scaled(gradient.at(k, k)) for k in range(matrix.size)])
    return slopes


def _case_weights(totals: Floats, squares: Floats) -> Floats:
    """Σw²/Σw over a cell or over its actual class, whichever is larger."""
    by_cell = squares / np.maximum(totals, 1)
    by_class = squares.sum(axis=1) / np.maximum(totals.sum(axis=1), 1)
    by_class[by_class == 0] = squares.sum() / totals.sum()
    weights: Floats = np.maximum(by_cell, by_class[:, None])
    return weights


def _binary_design(rows: Rows, cells: Codes, involved: Codes | None = None) -> BinaryDesign:
    """`cells` run TP, FN, FP, TN. If only the `involved` rows are given, the rest are TN."""
    mass, squares, clusters = rows.mass, rows.squares, rows.clusters
    if involved is not None:
        mass, squares, clusters = (pick(x, involved) for x in (mass, squares, clusters))
    totals, square_totals = tally(cells, 4, mass), tally(cells, 4, squares)
    if involved is not None:
        totals[3] = rows.total_mass - totals.sum()
        square_totals[3] = max(0.0, rows.total_squares - square_totals.sum())
    weights = _case_weights(totals.reshape(2, 2), square_totals.reshape(2, 2)).ravel().tolist()
    if clusters is None:
        return BinaryDesign(Sampling(rows.n, rows.unit, None), weights, square_totals.tolist(), [])
    count = rows.cluster_sizes.size
    table = tally(cells * np.intp(count) + clusters, 4 * count, mass).reshape(4, count)
    if involved is not None:
        table[3] = rows.cluster_masses - table.sum(axis=0)
    tp, fn, fp, tn = table
    described = rows.describe_clusters(fn + fp, tp + tn, tp + fn, fp + tn)
    sampling = Sampling(rows.n, rows.unit, described)
    return BinaryDesign(sampling, weights, square_totals.tolist(), (table @ table.T).tolist())


def _multiclass_design(rows: Rows, predicted: Codes, matrix: Matrix) -> MulticlassDesign:
    size, truth = matrix.size, rows.truth
    classes = []
    for number in range(size):
        involved = np.flatnonzero((truth == number) | (predicted == number))
        cells = 2 * (truth[involved] != number) + (predicted[involved] != number)
        classes.append(_binary_design(rows, cells, involved))
    weight = 1.0 if rows.weights is None else _mean_case_weight(rows, predicted, matrix)
    if rows.clusters is None:
        return MulticlassDesign(Sampling(rows.n, rows.unit, None), weight, 1.0, classes)

    totals = []
    for members in (truth == predicted, truth == np.argmax(matrix.margins.actual)):
        inside = rows.by_cluster(members * rows.each_mass)
        totals += [inside, rows.cluster_masses - inside]
    clusters = rows.describe_clusters(*totals)
    slopes = slopes_of(rows, predicted, matrix)
    influence = rows.influence(slopes)
    effect = clusters.effect(float(influence @ influence), rows.within(slopes))
    return MulticlassDesign(Sampling(rows.n, rows.unit, clusters), weight, effect, classes)


def _mean_case_weight(rows: Rows, predicted: Codes, matrix: Matrix) -> float:
    """The cells' case weights, averaged by each cell's part in the variance of the MCC.

    Each class gets one more error, spread over its row, so that errors not yet seen have a say.
    """
    size, cells = matrix.size, _cells(rows, predicted, matrix.size)
    totals, squares = (
        tally(cells, size**2, x).reshape(size, -1) for x in (rows.mass, rows.squares)
    )
    weights = _case_weights(totals, squares)
    occurs = totals.any(axis=1, keepdims=True)
    parts = (totals + occurs * weights / (size - 1)) * _slope_table(matrix) ** 2
    return float((parts * weights).sum() / parts.sum()) if parts.any() else float(weights.max())
