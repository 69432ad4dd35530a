"""A classifier's scores in order, from which every threshold's counts follow by binary search."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
_BLOCK = 2**16


@cache
def _sorters() -> ThreadPoolExecutor:
    """NumPy sorts without the GIL. The threads are kept: a new one would strand a malloc arena."""
    from concurrent.futures import ThreadPoolExecutor  # slow to load

    return ThreadPoolExecutor(2)


if hasattr(os, "register_at_fork"):  # a forked process has the pool, but not its threads
    os.register_at_fork(after_in_child=_sorters.cache_clear)


def changes(ordered: NDArray[np.number]) -> Mask:
    """Where a run of equal values starts."""
    return np.append(True, ordered[1:] != ordered[:-1])


@dataclass(frozen=True, slots=True)
class SortedScores:
    """One actual class's scores in rising order."""

    scores: Floats
    running: Integers | None
    """The mass before each score, and at the end all of it. None when each row counts once."""

    @classmethod
    def of(cls, scores: Floats, mass: Integers | None) -> SortedScores:
        """Takes over `scores`."""
        if mass is None:
            scores.sort()
            return cls(scores, None)
        order = scores.argsort()
        return cls(scores[order], np.append(0, mass[order].cumsum()))

    @property
    def total(self) -> int:
        return self.scores.size if self.running is None else int(self.running[-1])

    def before(self, places: Integers) -> Integers:
        return places if self.running is None else self.running[places]

    def below(self, thresholds: Sequence[float] | Floats) -> Integers:
        return self.before(np.searchsorted(self.scores, thresholds))

    def up_to(self, thresholds: Floats) -> Integers:
        return self.before(np.searchsorted(self.scores, thresholds, side="right"))

    def weighted(self, values: Floats) -> Floats:
        return values if self.running is None else values * np.diff(self.running)

    def previous(self, scores: Floats) -> Floats:
        """For each score, the next lower one on this side."""
        if not self.scores.size:
            return np.full(scores.size, -inf)
        places = np.searchsorted(self.scores, scores)
        return np.where(places > 0, self.scores[places - 1], -inf)


def _picked(members: Mask, values: Any) -> Any:
    """values[members], but faster. In blocks, since compress first lists the rows' numbers."""
    picked, filled = np.empty(np.count_nonzero(members), values.dtype), 0
    for start in range(0, values.size, _BLOCK):
        part = values[start : start + _BLOCK].compress(members[start : start + _BLOCK])
        picked[filled : filled + part.size] = part
        filled += part.size
    return picked


def rank(
    truth: Mask, scores: Floats, lower: bool, mass: Integers | None
) -> tuple[SortedScores, SortedScores]:
    """The positives and the negatives, negated if need be so that high means positive."""

    def side(members: Mask) -> SortedScores:
        own = _picked(members, scores)
        if lower:
            np.negative(own, out=own)
        return SortedScores.of(own, None if mass is None else _picked(members, mass))

    each = _sorters().map if scores.size > _BLOCK else map
    positives, negatives = each(side, (truth, ~truth))
    return positives, negatives


def placements(truth: Mask, scores: Floats, lower: bool, mass: Integers | None) -> Floats:
    """For each row, the share of the other class that it is rightly ranked against (DeLong)."""
    order = scores.argsort()[:: -1 if lower else 1]
    is_positive, starts = truth[order], changes(scores[order])
    run = starts.cumsum() - 1
    weight = 1 if mass is None else mass[order]

    def share_below(members: Mask) -> Floats:
        """By run of equal scores, where a tie counts half."""
        in_run = np.bincount(run, members * weight)
        running = in_run.cumsum()
        shares: Floats = (running - in_run / 2) / running[-1]
        return shares

    found = np.empty(scores.size)
    found[order] = np.where(
        is_positive, share_below(~is_positive)[run], 1 - share_below(is_positive)[run]
    )
    return found
