"""One model's predictions, reduced to a confusion matrix and its design."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..stats.counts import Counts
from ..stats.design import BinaryDesign, MulticlassDesign
from ..stats.estimate import IntervalOptions
from ..stats.matrix import Matrix
from ..stats.ranking import Floats
from ..stats.score_likelihood import UNWEIGHTED
from .cases import Codes, pick
from .gradients import CellSlopes, cell_numbers, gradient_of
from .results import BinaryResult, HeldOutResult, MatrixResult, MulticlassResult
from .rows import Rows, tally
from .runs import RunTables

_PARTS = 10**9
"""An averaged table is kept in whole numbers of so many parts of a case."""


def tabulate(
    rows: Rows,
    predicted: Codes,
    size: int,
    options: IntervalOptions,
    tuned: bool = False,
    by_class: bool = True,
) -> MatrixResult:
    """Every row must have a prediction. Unless `by_class`, no class's own interval is prepared."""
    matrix = matrix_of(rows, predicted, size)
    if rows.are_plain:
        if size == 2:
            return BinaryResult(matrix.each_against_rest()[0], options, tuned)
        return MulticlassResult(matrix, options)
    options, runs = replace(options, method="score_likelihood"), RunTables.of(rows, predicted, size)
    if size == 2:
        design = _binary_design(rows, 2 * rows.truth + predicted)
        return BinaryResult(matrix.each_against_rest()[0], options, tuned, design, runs)
    used = matrix.used_classes
    classes = range(size) if by_class else used if len(used) == 2 else ()
    return MulticlassResult(
        matrix, options, _multiclass_design(rows, predicted, matrix, classes), runs
    )


def held_out_result(rows: Rows, positive: Floats, observed: MatrixResult) -> HeldOutResult:
    """`positive` is how often each row is called so. The design is the observed matrix's."""
    assert isinstance(observed, BinaryResult)
    (tp, fp), (fn, tn) = (
        [round(x * _PARTS) for x in tally(rows.truth, 2, share * rows.each_mass).tolist()]
        for share in (positive, 1 - positive)
    )
    design = observed.design or BinaryDesign(rows.sampling(), UNWEIGHTED, [], [])
    return HeldOutResult(
        Counts(tp=tp, fp=fp, fn=fn, tn=tn),
        IntervalOptions(observed.options.level),
        design=replace(design, case_weights=[_PARTS * x for x in design.case_weights]),
        runs=RunTables.of_shares(rows, positive),
        observed=observed,
    )


def matrix_of(rows: Rows, predicted: Codes, size: int) -> Matrix:
    cells = cell_numbers(rows.truth, predicted, size)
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
        return BinaryDesign(rows.sampling(), weights, square_totals.tolist(), [])
    count = rows.cluster_sizes.size
    table = tally(cells * np.intp(count) + clusters, 4 * count, mass).reshape(4, count)
    if involved is not None:
        table[3] = rows.cluster_masses - table.sum(axis=0)
    tp, fn, fp, tn = table
    described = rows.describe_clusters(fn + fp, tp + tn, tp + fn, fp + tn)
    sampling = rows.sampling(replace(described, with_positives=int(np.count_nonzero(tp + fn))))
    return BinaryDesign(sampling, weights, square_totals.tolist(), (table @ table.T).tolist())


def _multiclass_design(
    rows: Rows, predicted: Codes, matrix: Matrix, wanted: Iterable[int]
) -> MulticlassDesign:
    truth, classes = rows.truth, {}
    for number in wanted:
        involved = np.flatnonzero((truth == number) | (predicted == number))
        cells = 2 * (truth[involved] != number) + (predicted[involved] != number)
        classes[number] = _binary_design(rows, cells, involved)
    keys = ("mcc", "accuracy", "kappa", "macro_f1") if classes else ("mcc", "accuracy")
    gradients = {key: gradient_of(key, matrix) for key in keys}
    weights = {} if rows.weights is None else _mean_case_weights(rows, predicted, matrix, gradients)
    if not rows.are_clustered:
        return MulticlassDesign(rows.sampling(), weights, {}, classes)

    totals = []
    for members in (truth == predicted, truth == np.argmax(matrix.margins.actual)):
        inside = rows.by_cluster(members * rows.each_mass)
        totals += [inside, rows.cluster_masses - inside]
    clusters, effects = rows.describe_clusters(*totals), {}
    for key, gradient in gradients.items():
        slopes = gradient.at(truth, predicted)
        influence = rows.influence(slopes)
        effects[key] = clusters.effect(float(influence @ influence), rows.within(slopes))
    return MulticlassDesign(rows.sampling(clusters), weights, effects, classes)


def _mean_case_weights(
    rows: Rows, predicted: Codes, matrix: Matrix, gradients: dict[str, CellSlopes]
) -> dict[str, float]:
    """The cells' case weights, averaged by each cell's part in the variance of a figure.

    Each class gets one more error, spread over its row, so that errors not yet seen have a say.
    """
    size, cells = matrix.size, cell_numbers(rows.truth, predicted, matrix.size)
    totals, squares = (
        tally(cells, size**2, x).reshape(size, -1) for x in (rows.mass, rows.squares)
    )
    weights = _case_weights(totals, squares)
    padded = totals + totals.any(axis=1, keepdims=True) * weights / (size - 1)

    def mean(parts: Floats) -> float:
        return float((parts * weights).sum() / parts.sum()) if parts.any() else float(weights.max())

    return {key: mean(padded * gradient.table() ** 2) for key, gradient in gradients.items()}
