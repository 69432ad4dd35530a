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
from .gradients import gradient_of
from .results import BinaryResult, MatrixResult, MulticlassResult
from .rows import Rows, correlation_of, tally
from .tabulation import held_out_result, tabulate
from .thinned import MOST_ROWS, Thinning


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

    def __init__(self, rows: Rows, model: Model, result: MatrixResult, level: float) -> None:
        """`result` is on the rows that the model has answered, and held out if it was tuned."""
        assert model.predicted is not None
        self.rows, self.predicted, self.held_out = rows, model.predicted, model.held_out
        self.result, self.level = result, level

    @cached_property
    def estimate(self) -> Estimate:
        return self.result.over_cases(IntervalOptions(self.level))

    @property
    def has_every_row(self) -> bool:
        return self.estimate.n == self.rows.n

    @cached_property
    def thinning(self) -> Thinning | None:
        rows = self.rows
        is_plain = rows.are_plain and rows.counts is None and rows.n < MOST_ROWS
        if is_plain and isinstance(self.result, MulticlassResult):
            return Thinning(self.result.matrix, rows.truth, self.predicted, self.level)
        return None

    @cached_property
    def bits(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Which positives and which negatives it gets wrong, 64 rows to a word."""
        truth = self.rows.truth
        return _packed(self.predicted > truth), _packed(self.predicted < truth)

    @cached_property
    def influence(self) -> Floats:
        truth, gradient = self.rows.truth, gradient_of("mcc", self.result.matrix)
        if self.held_out is None:
            slopes = gradient.at(truth, self.predicted.clip(0))
        else:
            if_positive, if_not = gradient.table()[truth].T
            slopes = self.held_out * if_positive + (1 - self.held_out) * if_not
        return self.rows.influence(slopes if self.has_every_row else slopes * (self.predicted >= 0))


def _packed(rows: Mask) -> NDArray[np.uint64]:
    packed = np.packbits(rows)
    return np.append(packed, np.zeros(-packed.size % 8, np.uint8)).view(np.uint64)


def pairs_of(names: list[str], reference: str | None) -> list[tuple[int, int]]:
    """The places of every two models, or of each with the reference."""
    if reference is None:
        return [*combinations(range(len(names)), 2)]
    return [(at, names.index(reference)) for at, name in enumerate(names) if name != reference]


def differences(
    cases: Cases, rows: Rows, results: list[MatrixResult], reference: str | None, level: float
) -> list[ModelDifference]:
    """At a level that holds for all of them at once."""
    models, size = cases.models, len(cases.classes)
    pairs = pairs_of([model.name for model in models], reference)
    level = level_of_each(level, len(pairs))
    whole = [Scored(rows, x, result, level) for x, result in zip(models, results, strict=True)]
    with_areas = reference is not None or sum(x.scores is not None for x in models) == 2

    def on_shared_cases(a: int, b: int) -> list[Scored]:
        if whole[a].has_every_row and whole[b].has_every_row:
            return [whole[a], whole[b]]
        answered = whole[a].predicted >= 0, whole[b].predicted >= 0
        shared = _shared(rows, *answered)
        if not all((shared & own).any() for own in answered):
            return []
        both, pair = rows.only(shared), []
        for at, own in zip((a, b), answered, strict=True):
            model, result = models[at].only(shared), results[at]
            if (own & ~shared).any():
                result = _tabulated(*both.answered_by(model), size, level)
            pair.append(Scored(both, model, result, level))
        return pair

    found = []
    for a, b in pairs:
        comparison = _compare_thinned(whole[a], whole[b])
        if not comparison and (pair := on_shared_cases(a, b)):
            comparison = _compare(*pair)
        sizes = [x.n for x in comparison.estimates] if comparison else [0, 0]
        found.append(
            ModelDifference(
                models[a].name,
                models[b].name,
                min(sizes),
                comparison,
                sizes != [results[a].estimate.n, results[b].estimate.n],
                _areas(rows, models[a], models[b], level) if with_areas else None,
            )
        )
    return found


def _shared(rows: Rows, a: Mask, b: Mask) -> Mask:
    """The rows that both answer. A run that only one has is shared as far as its cases are."""
    if rows.runs is None:
        return a & b

    def in_both(codes: Codes) -> Mask:
        size = int(codes.max()) + 1
        of_a, of_b = (np.bincount(codes[own], minlength=size) > 0 for own in (a, b))
        found: Mask = (of_a & of_b)[codes]
        return found

    of_one_model = (a | b) & ~in_both(rows.runs)
    if rows.ids is not None and rows.ids_span_runs:
        of_one_model &= in_both(rows.ids)
    return (a & b) | of_one_model


def _tabulated(rows: Rows, model: Model, size: int, level: float) -> MatrixResult:
    assert model.predicted is not None
    result = tabulate(rows, model.predicted, size, IntervalOptions(level), by_class=False)
    return result if model.held_out is None else held_out_result(rows, model.held_out, result)


def _compare(a: Scored, b: Scored) -> MccComparison:
    estimates = a.estimate, b.estimate
    are_counts = all(type(x.result) is BinaryResult and x.has_every_row for x in (a, b))
    if a.rows.are_plain and are_counts:
        return compare_paired(_paired_cells(a, b), a.level, estimates)
    correlation = correlation_of(a.influence, b.influence)
    found = MccComparison(estimates, *zou(*estimates, correlation), correlation)
    return found.over_runs(*(x.result.estimate.runs for x in (a, b)))


def _compare_thinned(a: Scored, b: Scored) -> MccComparison | None:
    """The quick way, for many classes with some blanks. None where it does not apply."""
    if not (a.thinning and b.thinning) or (a.has_every_row and b.has_every_row):
        return None
    first, second = (
        a.thinning.without(b.thinning.unanswered),
        b.thinning.without(a.thinning.unanswered),
    )
    if not (first and second):
        return None
    estimates = first.estimate, second.estimate
    correlation = correlation_of(first.influence, second.influence)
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
