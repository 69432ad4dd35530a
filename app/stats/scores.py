"""Thresholds, curves and areas for a classifier that gives scores.

Each class is sorted once; every figure then comes from binary searches on the two arrays.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from math import exp, inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

from .coefficient import EXACT, float_mcc
from .counts import Counts
from .interval import Interval, critical_z

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
MAX_CUTS = 1001
_CALIBRATION_BINS = 10
# NumPy sorts without the GIL. The threads are kept: each new one would strand a malloc arena.
_SORTERS = ThreadPoolExecutor(2)


@dataclass(frozen=True, slots=True)
class Cut:
    threshold: float
    counts: Counts


@dataclass(frozen=True, slots=True)
class Bin:
    mean_score: float
    share_positive: float
    n: int


@dataclass(frozen=True, slots=True)
class ScoreSummary:
    cuts: list[Cut]
    """In rising order of threshold, with the chosen, best and Youden thresholds among them."""
    best: Cut | None
    youden: Cut | None
    roc_auc: float | None
    auc_error: float | None
    auc_interval: Interval | None
    average_precision: float | None
    brier: float | None
    calibration: list[Bin]


def are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def predict(scores: Floats, threshold: float, lower: bool) -> NDArray[np.bool_]:
    """A score equal to the threshold is positive, whichever way the scores run."""
    return scores <= threshold if lower else scores >= threshold


def summarise(
    truth: NDArray[np.bool_], scores: Floats, *, lower: bool, chosen: float | None, level: float
) -> ScoreSummary:
    ranking = _Ranking(truth, scores, lower)
    best = youden = auc = error = interval = average_precision = brier = None
    if ranking.positives.size and ranking.negatives.size:
        best, youden, auc, error, average_precision = ranking.rank_figures()
        interval = _logit_interval(auc, error, level)
    calibration: list[Bin] = []
    if are_probabilities(scores):
        brier, calibration = ranking.probability_figures()
    marked = [cut.threshold for cut in (best, youden) if cut]
    cuts = ranking.cuts([*marked, *([] if chosen is None else [chosen])])
    return ScoreSummary(
        cuts, best, youden, auc, error, interval, average_precision, brier, calibration
    )


def _logit_interval(auc: float, error: float | None, level: float) -> Interval | None:
    if not error:
        return None
    centre, margin = log(auc / (1 - auc)), critical_z(level) * error / (auc * (1 - auc))
    return Interval(
        1 / (1 + exp(margin - centre)), 1 / (1 + exp(-margin - centre)), level, "delong"
    )


def _shortest_decimal(above: float, at_most: float) -> float:
    """The number with fewest digits in (above, at_most]."""
    exact = Decimal(repr(at_most))
    if above < 0 <= at_most and above != -inf:
        return 0.0
    for digits in range(17 if above != -inf else 0):
        unit = Decimal(1).scaleb(exact.adjusted() + 1 - digits)
        rounded = float(exact.quantize(unit, ROUND_FLOOR, EXACT))
        if rounded > above:
            return rounded
    return at_most


def _changes(ordered: Floats | Integers) -> NDArray[np.bool_]:
    return np.append(True, ordered[1:] != ordered[:-1])


def _lengths(starts: Integers, end: int) -> Integers:
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1] = end - starts[-1]
    return lengths


class _Ranking:
    """Both classes' scores in rising order, negated if need be so that high means positive."""

    def __init__(self, truth: NDArray[np.bool_], scores: Floats, lower: bool) -> None:
        self.sign = -1.0 if lower else 1.0

        def in_order(members: NDArray[np.bool_]) -> Floats:
            side = np.compress(members, scores)
            if lower:
                np.negative(side, out=side)
            side.sort()
            return side

        self.positives, self.negatives = _SORTERS.map(in_order, (truth, ~truth))
        self.sides = [side for side in (self.positives, self.negatives) if side.size]

    def _cuts_at(self, thresholds: Sequence[float]) -> list[Cut]:
        missed = np.searchsorted(self.positives, thresholds).tolist()
        cleared = np.searchsorted(self.negatives, thresholds).tolist()
        positives, negatives = self.positives.size, self.negatives.size
        return [
            Cut(self.sign * at + 0.0, Counts(tp=positives - fn, fn=fn, tn=tn, fp=negatives - tn))
            for at, fn, tn in zip(thresholds, missed, cleared, strict=True)
        ]

    def _shortened(self, scores: Floats) -> list[float]:
        """For each score, the shortest threshold that gives the same counts."""
        previous = np.full(scores.size, -inf)
        for side in self.sides:
            below = np.searchsorted(side, scores)
            previous = np.maximum(previous, np.where(below > 0, side[below - 1], -inf))
        return list(map(_shortest_decimal, previous.tolist(), scores.tolist()))

    def cuts(self, marked: list[float]) -> list[Cut]:
        room = MAX_CUTS - len(marked)
        distinct = [side[_changes(side)] for side in self.sides]
        if (
            max(side.size for side in distinct) > room
            or np.unique(np.concatenate(distinct)).size > room
        ):
            # Half the room to each class, so that a rare class is traced as finely.
            distinct = [
                side[np.linspace(0, side.size - 1, room // 2).astype(int)] for side in distinct
            ]
        thresholds = {*self._shortened(np.unique(np.concatenate(distinct)))}
        thresholds.update(self.sign * threshold for threshold in marked)
        return self._cuts_at(sorted(thresholds, reverse=self.sign < 0))

    def rank_figures(self) -> tuple[Cut | None, Cut | None, float, float | None, float]:
        """Best MCC, Youden's cut, ROC AUC with its standard error, and average precision."""
        positives, negatives = self.positives.size, self.negatives.size
        missed = np.flatnonzero(_changes(self.positives))
        values = self.positives if missed.size == positives else self.positives[missed]
        cleared = np.searchsorted(self.negatives, values)
        tp = positives - missed
        precisions = tp / (tp + (negatives - cleared))
        average_precision = (
            float(np.einsum("i,i", precisions, _lengths(missed, positives))) / positives
        )

        # Positives with no negative among them rank alike, so a run of them counts as one.
        tied = self.negatives.take(cleared, mode="clip") == values
        starts = _changes(cleared) | tied
        starts[:2] = True  # the very first threshold may have no MCC
        runs = np.flatnonzero(starts)
        values, missed, cleared, tied = values[runs], missed[runs], cleared[runs], tied[runs]
        reached = cleared.copy()
        reached[tied] = np.searchsorted(self.negatives, values[tied], side="right")
        auc, error = self._delong(_lengths(missed, positives), missed, cleared, reached)

        # Raising a threshold past negatives alone never hurts, and past positives alone never
        # helps. So the best one is at the start of a run, or at the very top.
        if self.negatives[-1] > self.positives[-1]:
            values, missed = np.append(values, self.negatives[-1]), np.append(missed, positives)
            cleared = np.append(cleared, np.searchsorted(self.negatives, values[-1]))
        if not missed[0] and not cleared[0]:  # everything is predicted positive: no MCC
            values, missed, cleared = values[1:], missed[1:], cleared[1:]
        if not values.size:
            return None, None, auc, error, average_precision
        fn, tn = missed.astype(float), cleared.astype(float)
        best = np.argmax(float_mcc(positives - fn, tn, negatives - tn, fn))
        youden = np.argmax(cleared * positives - missed * negatives)
        best_cut, youden_cut = self._cuts_at(self._shortened(values[[best, youden]]))
        return best_cut, youden_cut, auc, error, average_precision

    def _delong(
        self, ties: Integers, missed: Integers, cleared: Integers, reached: Integers
    ) -> tuple[float, float | None]:
        """DeLong et al. (1988), over runs of positives instead of over rows."""
        positives, negatives = self.positives.size, self.negatives.size
        auc = int((ties * (cleared + reached)).sum()) / (2 * positives * negatives)
        if positives < 2 or negatives < 2:
            return auc, None
        among_positives = (ties * ((cleared + reached) / (2 * negatives) - auc) ** 2).sum()
        higher = positives - missed
        just_below = cleared - np.append(0, reached[:-1])
        among_negatives = (
            (just_below * (higher / positives - auc) ** 2).sum()
            + ((reached - cleared) * ((2 * higher - ties) / (2 * positives) - auc) ** 2).sum()
            + (negatives - reached[-1]) * auc**2
        )
        return auc, sqrt(
            among_positives / (positives * (positives - 1))
            + among_negatives / (negatives * (negatives - 1))
        )

    def probability_figures(self) -> tuple[float, list[Bin]]:
        """Brier score and calibration. Reversed scores are the chance of the negative class."""
        shift = 1.0 if self.sign < 0 else 0.0
        errors = self.positives + (shift - 1), self.negatives + shift if shift else self.negatives
        squared = sum(np.einsum("i,i", error, error) for error in errors)
        edges = (np.arange(1, _CALIBRATION_BINS) - shift * _CALIBRATION_BINS) / _CALIBRATION_BINS
        positives, negatives = (
            np.split(side, np.searchsorted(side, edges, side="right"))
            for side in (self.positives, self.negatives)
        )
        bins = [
            Bin(float(hits.sum() + others.sum()) / n + shift, hits.size / n, n)
            for hits, others in zip(positives, negatives, strict=True)
            if (n := hits.size + others.size)
        ]
        return float(squared) / (self.positives.size + self.negatives.size), bins
