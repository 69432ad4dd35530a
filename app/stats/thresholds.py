"""The rules by which a threshold is picked, and how well the pick does on cases it has not seen.

Scores are taken to be high for positives. A tally has the mass of the positives and of the
negatives in its last axis but one, and rising scores in its last.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .coefficient import float_mcc
from .ranking import Floats, Integers

FOLDS, REPEATS = 5, 10
_NEARLY = 1 - 1e-12


@dataclass(frozen=True, slots=True)
class ThresholdRule:
    kind: str
    """One of "mcc", "youden", "sensitivity" or "specificity"."""
    target: float | None = None
    """The sensitivity or specificity that must be reached."""

    @classmethod
    def written_as(cls, text: str) -> ThresholdRule | None:
        kind, _, target = text.partition(":")
        return cls(kind, float(target) if target else None) if kind else None

    def __str__(self) -> str:
        return self.kind if self.target is None else f"{self.kind}:{self.target!r}"

    def merit(self, *, tp: Any, tn: Any, fp: Any, fn: Any) -> Floats:
        """Of each threshold: the one with the most is picked, and of equals the lowest."""
        merit: Floats
        if self.target is not None:
            right, wrong, sign = (tp, fn, -1) if self.kind == "sensitivity" else (tn, fp, 1)
            is_reached = right >= self.target * (right + wrong) * _NEARLY
            merit = np.where(is_reached, sign * (tp + fp), -np.inf)
        elif self.kind == "youden":
            merit = np.where((tp + fp) * (tn + fn) > 0, tp * tn - fp * fn, -np.inf)
        else:
            with np.errstate(invalid="ignore"):
                merit = np.nan_to_num(
                    np.asarray(float_mcc(tp, tn, fp, fn), np.float64), nan=-np.inf
                )
        return merit

    def pick(self, tally: Floats) -> Integers:
        """The place of the lowest score that is called positive; one past the end for none."""
        nothing = np.zeros((*tally.shape[:-1], 1))
        below = np.concatenate([nothing, tally.cumsum(-1)], -1)
        above = below[..., -1:] - below
        merit = self.merit(
            tp=above[..., 0, :], fp=above[..., 1, :], fn=below[..., 0, :], tn=below[..., 1, :]
        )
        # A threshold is a score that was seen, or else above them all.
        merit[..., :-1][~tally.any(-2)] = -np.inf
        places: Integers = merit.argmax(-1)
        return places


BEST_MCC, YOUDEN = ThresholdRule("mcc"), ThresholdRule("youden")


def cross_fitted(
    rule: ThresholdRule, cells: Integers, size: int, mass: Floats, units: Integers, strata: Integers
) -> Floats:
    """The tally of what is called positive at thresholds that were picked without it.

    `cells` are the rows' places in a flat tally of `size` scores. `units` number what must stay in
    one fold, in order of their strata, and `strata` says how many units each has.
    """
    rng, called = np.random.default_rng(0), np.zeros((2, size))
    by_stratum = np.split(np.arange(strata.sum()) % FOLDS, strata.cumsum()[:-1])
    for _ in range(REPEATS):
        folds = np.concatenate([rng.permutation(own) for own in by_stratum])[units]
        held = np.bincount(folds * 2 * size + cells, mass, FOLDS * 2 * size)
        tallies = held.reshape(FOLDS, 2, size)
        others = np.array([np.delete(tallies, fold, 0).sum(0) for fold in range(FOLDS)])
        is_called = np.arange(size) >= rule.pick(others)[:, None]
        called += (tallies * is_called[:, None, :]).sum(0)
    return called / REPEATS
