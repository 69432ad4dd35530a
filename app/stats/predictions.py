"""Case-by-case predictions, reduced to confusion matrices."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .comparison import PAIRED_CELLS, Comparison, compare_paired
from .estimate import IntervalOptions, multiclass_estimate
from .groups import Groups
from .matrix import Matrix
from .scores import Floats, ScoreSummary, predict, summarise

Codes = NDArray[np.int16]
"""Class numbers. With two classes, 0 is the positive one."""


@dataclass(frozen=True, slots=True)
class Scored:
    values: Floats
    threshold: float | None
    lower: bool


@dataclass(frozen=True, slots=True)
class Cases:
    size: int
    truth: Codes
    models: list[Codes | Scored]
    groups: Codes | None
    group_names: list[str]


@dataclass(frozen=True, slots=True)
class Analysis:
    """Until scores have a threshold, there is nothing but their summary."""

    scores: ScoreSummary | None
    matrix: Matrix | None = None
    groups: Groups | None = None
    comparison: Comparison | None = None


def analyse(cases: Cases, level: float) -> Analysis:
    first, scores = cases.models[0], None
    if isinstance(first, Scored):
        scores = summarise(
            cases.truth == 0, first.values, lower=first.lower, chosen=first.threshold, level=level
        )
    predictions = [found for model in cases.models if (found := _predicted(model)) is not None]
    if len(predictions) < len(cases.models):
        return Analysis(scores)

    cells = cases.truth * np.int32(cases.size)
    cells += predictions[0]
    groups = comparison = None
    if cases.groups is not None:
        matrices = _matrices(cells + cases.groups * np.int32(cases.size**2), cases.size)
        estimates = (multiclass_estimate(matrix, IntervalOptions(level)) for matrix in matrices)
        groups = Groups(dict(zip(cases.group_names, estimates, strict=True)))
    if len(predictions) == 2:
        joint = np.bincount(2 * cells + predictions[1], minlength=8).reshape(2, 2, 2)
        comparison = compare_paired([int(joint[cell]) for cell in PAIRED_CELLS], level)
    return Analysis(scores, next(_matrices(cells, cases.size)), groups, comparison)


def _predicted(model: Codes | Scored) -> Codes | None:
    if not isinstance(model, Scored):
        return model
    if model.threshold is None:
        return None
    return (~predict(model.values, model.threshold, model.lower)).astype(np.int16)


def _matrices(cells: NDArray[np.signedinteger[Any]], size: int) -> Iterator[Matrix]:
    """One matrix for each block of size² cell numbers that occurs."""
    found, counts = np.unique(cells, return_counts=True)
    starts = np.flatnonzero(np.diff(found // size**2)) + 1
    for block, block_counts in zip(np.split(found, starts), np.split(counts, starts), strict=True):
        rows, columns = np.divmod(block % size**2, size)
        filled = zip(rows.tolist(), columns.tolist(), block_counts.tolist(), strict=True)
        yield Matrix.from_cells(size, filled)
