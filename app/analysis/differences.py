"""Differences between models, each on the rows that the two share, and the ranks they allow."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..stats.comparison import PAIRED_CELLS, MccComparison, compare_paired, level_of_each, zou
from ..stats.estimate import Estimate, IntervalOptions
from ..stats.ranking import Floats, Mask
from .areas import AreaDifference, area_difference
from .cases import Cases, Codes, Model
from .results import BinaryResult, MatrixResult
from .rows import Rows, correlation_of, tally
from .tabulation import slopes_of, tabulate


@dataclass(frozen=True, slots=True)
class ModelDifference:
    """Model `a` minus model `b`."""

    a: str
    b: str
    shared: int
    comparison: MccComparison | None
    """None if they share no row."""
    on_fewer_rows: bool
    """Whether either model has rows that the other lacks."""
    areas: AreaDifference | None = None

    @property
    def winner(self) -> str | None:
        interval = self.comparison and self.comparison.interval
        if not interval or interval.low <= 0 <= interval.high:
            return None
        return self.a if interval.low > 0 else self.b


class Scored:
    """A model on some rows, with what each of its comparisons would otherwise work out again."""

    def __init__(self, rows: Rows, predicted: Codes, result: MatrixResult, level: float) -> None:
        self.rows, self.predicted, self.result, self.level = rows, predicted, result, level

    @cached_property
    def estimate(self) -> Estimate:
        return self.result.estimate_at(self.level)

    @cached_property
    def bits(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Which positives and which negatives it gets wrong, 64 rows to a word."""
        truth = self.rows.truth
        return _packed(self.predicted > truth), _packed(self.predicted < truth)

    @cached_property
    def influence(self) -> Floats:
        return self.rows.influence(slopes_of(self.rows, self.predicted, self.result.matrix))


def _packed(rows: Mask) -> NDArray[np.uint64]:
    packed = np.packbits(rows)
    return np.append(packed, np.zeros(-packed.size % 8, np.uint8)).view(np.uint64)


def differences(
    cases: Cases, rows: Rows, results: list[MatrixResult], reference: int | None, level: float
) -> list[ModelDifference]:
    """Every pair, or each model against the reference, at a level that holds for all at once."""
    models, size = cases.models, len(cases.classes)
    pairs = list(combinations(range(len(models)), 2))
    if reference is not None:
        pairs = [(other, reference) for other in range(len(models)) if other != reference]
    level = level_of_each(level, len(pairs))
    predictions = [model.predicted for model in models if model.predicted is not None]
    complete = [
        Scored(rows, predicted, result, level) if result.estimate.n == rows.n else None
        for predicted, result in zip(predictions, results, strict=True)
    ]
    with_areas = reference is not None or sum(x.scores is not None for x in models) == 2

    def on_shared_rows(a: int, b: int) -> list[Scored]:
        shared = (predictions[a] >= 0) & (predictions[b] >= 0)
        if not shared.any():
            return []
        both, options = rows.only(shared), IntervalOptions(level)
        own = predictions[a][shared], predictions[b][shared]
        return [Scored(both, x, tabulate(both, x, size, options), level) for x in own]

    found = []
    for a, b in pairs:
        first, second = complete[a], complete[b]
        pair = [first, second] if first and second else on_shared_rows(a, b)
        shared = pair[0].rows.n if pair else 0
        found.append(
            ModelDifference(
                models[a].name,
                models[b].name,
                shared,
                _compare(*pair) if pair else None,
                shared < max(results[a].estimate.n, results[b].estimate.n),
                _areas(rows, models[a], models[b], level) if with_areas else None,
            )
        )
    return found


def _compare(a: Scored, b: Scored) -> MccComparison:
    estimates = a.estimate, b.estimate
    if a.rows.are_plain and isinstance(a.result, BinaryResult):
        return compare_paired(_paired_cells(a, b), a.level, estimates)
    correlation = correlation_of(a.influence, b.influence)
    return MccComparison(estimates, *zou(*estimates, correlation), correlation)


def _paired_cells(a: Scored, b: Scored) -> list[int]:
    rows = a.rows
    if rows.counts is not None:
        joint = tally(4 * rows.truth + 2 * a.predicted + b.predicted, 8, rows.counts)
        return [int(joint.reshape(2, 2, 2)[cell]) for cell in PAIRED_CELLS]
    assert isinstance(a.result, BinaryResult)
    assert isinstance(b.result, BinaryResult)
    first, second = a.result.counts, b.result.counts
    classes = (first.tp, first.fn, second.fn), (first.tn, first.fp, second.fp)
    cells = []
    for (right_a, wrong_a, wrong_b), bits_a, bits_b in zip(classes, a.bits, b.bits, strict=True):
        both_wrong = int(np.bitwise_count(bits_a & bits_b).sum())
        only_a_right = wrong_b - both_wrong
        cells += [right_a - only_a_right, only_a_right, wrong_a - both_wrong, both_wrong]
    return cells


def _areas(rows: Rows, a: Model, b: Model, level: float) -> AreaDifference | None:
    if a.scores is None or b.scores is None:
        return None
    shared = ~(np.isnan(a.scores) | np.isnan(b.scores))
    if shared.all():
        return area_difference(rows, a, b, level)
    return area_difference(rows.only(shared), a.only(shared), b.only(shared), level)


def possible_ranks(name: str, every_pair: list[ModelDifference], models: int) -> tuple[int, int]:
    """One more than the number clearly above it; the number of models less those clearly below."""
    winners = [x.winner for x in every_pair if name in (x.a, x.b) and x.winner is not None]
    wins = winners.count(name)
    return 1 + len(winners) - wins, models - wins
