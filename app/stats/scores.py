"""Thresholds, curves and areas for a classifier that gives scores."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal
from math import inf, sqrt

import numpy as np

from .coefficient import EXACT, float_mcc
from .counts import Counts
from .interval import Interval
from .ranking import Floats, Integers, Mask, SortedScores, changes, rank
from .roc_area import logit_interval

MAX_CUTS = 1001
_CALIBRATION_BINS = 10


@dataclass(frozen=True, slots=True)
class Cut:
    threshold: float
    counts: Counts


@dataclass(frozen=True, slots=True)
class Bin:
    mean_score: float
    share_positive: float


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
    return bool(np.nanmin(scores) >= 0 and np.nanmax(scores) <= 1)


def predict(scores: Floats, threshold: float, lower: bool) -> Mask:
    """A score equal to the threshold is positive, whichever way the scores run."""
    return scores <= threshold if lower else scores >= threshold


def summarise(
    truth: Mask,
    scores: Floats,
    *,
    lower: bool,
    chosen: float | None,
    level: float,
    mass: Integers | None = None,
    most_cuts: int = MAX_CUTS,
) -> ScoreSummary:
    """The error of the ROC area takes `mass` for counts of independent cases."""
    ranking = _Ranking(*rank(truth, scores, lower, mass), sign=-1.0 if lower else 1.0)
    best = youden = auc = error = interval = average_precision = brier = None
    if ranking.positives.total and ranking.negatives.total:
        best, youden, auc, error, average_precision = ranking.rank_figures()
        interval = logit_interval(auc, error, level)
    calibration: list[Bin] = []
    if ranking.has_probabilities():
        brier, calibration = ranking.probability_figures()
    marked = [cut.threshold for cut in (best, youden) if cut]
    if chosen is not None:
        marked.append(chosen)
    cuts = ranking.cuts(marked, most_cuts) if most_cuts else []
    return ScoreSummary(
        cuts, best, youden, auc, error, interval, average_precision, brier, calibration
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


def _lengths(starts: Integers, end: int) -> Integers:
    lengths = np.empty_like(starts)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1] = end - starts[-1]
    return lengths


class _Ranking:
    """Of a threshold, `missed` is the positives below it and `cleared` the negatives."""

    def __init__(self, positives: SortedScores, negatives: SortedScores, sign: float) -> None:
        self.positives, self.negatives, self.sign = positives, negatives, sign
        self.by_class = [side for side in (positives, negatives) if side.scores.size]

    def has_probabilities(self) -> bool:
        ends = np.concatenate([side.scores[[0, -1]] for side in self.by_class])
        return are_probabilities(self.sign * ends)

    def _cuts_at(self, thresholds: list[float]) -> list[Cut]:
        missed = self.positives.below(thresholds).tolist()
        cleared = self.negatives.below(thresholds).tolist()
        positives, negatives = self.positives.total, self.negatives.total
        return [
            Cut(self.sign * at + 0.0, Counts(tp=positives - fn, fn=fn, tn=tn, fp=negatives - tn))
            for at, fn, tn in zip(thresholds, missed, cleared, strict=True)
        ]

    def _shortened(self, scores: Floats) -> list[float]:
        """For each score, the shortest threshold that gives the same counts."""
        previous = np.maximum(self.positives.previous(scores), self.negatives.previous(scores))
        return list(map(_shortest_decimal, previous.tolist(), scores.tolist()))

    def cuts(self, marked: list[float], most: int) -> list[Cut]:
        room = most - len(marked)
        distinct = [side.scores[changes(side.scores)] for side in self.by_class]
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
        positives, negatives = self.positives.total, self.negatives.total
        values = self.positives.scores
        firsts = np.flatnonzero(changes(values))
        if firsts.size < values.size:
            values = values[firsts]
        passed = np.searchsorted(self.negatives.scores, values)
        missed, cleared = self.positives.before(firsts), self.negatives.before(passed)
        tp = positives - missed
        precisions = tp / (tp + (negatives - cleared))
        average_precision = (
            float(np.einsum("i,i", precisions, _lengths(missed, positives))) / positives
        )

        # Positives with no negative among them rank alike, so a run of them counts as one.
        tied = self.negatives.scores.take(passed, mode="clip") == values
        starts = changes(passed) | tied
        starts[:2] = True  # the very first threshold may have no MCC
        runs = np.flatnonzero(starts)
        values, missed, cleared, tied = values[runs], missed[runs], cleared[runs], tied[runs]
        reached = cleared.copy()
        reached[tied] = self.negatives.up_to(values[tied])
        auc, error = self._delong(_lengths(missed, positives), missed, cleared, reached)
        return *self._best_cuts(values, missed, cleared), auc, error, average_precision

    def _best_cuts(
        self, values: Floats, missed: Integers, cleared: Integers
    ) -> tuple[Cut | None, Cut | None]:
        """By the MCC and by Youden's J, given the start of each run of positives.

        Raising a threshold past negatives alone never hurts, and past positives alone never
        helps. So the best one is at the start of a run, or at the very top.
        """
        positives, negatives = self.positives.total, self.negatives.total
        top = self.negatives.scores[-1:]
        if top[0] > self.positives.scores[-1]:
            values, missed = np.append(values, top), np.append(missed, positives)
            cleared = np.append(cleared, self.negatives.below(top))
        if not missed[0] and not cleared[0]:  # everything is predicted positive: no MCC
            values, missed, cleared = values[1:], missed[1:], cleared[1:]
        if not values.size:
            return None, None
        fn, tn = missed.astype(float), cleared.astype(float)
        best = np.argmax(float_mcc(positives - fn, tn, negatives - tn, fn))
        youden = np.argmax(tn * positives - fn * negatives)
        best_cut, youden_cut = self._cuts_at(self._shortened(values[[best, youden]]))
        return best_cut, youden_cut

    def _delong(
        self, ties: Integers, missed: Integers, cleared: Integers, reached: Integers
    ) -> tuple[float, float | None]:
        """DeLong et al. (1988), over runs of positives instead of over rows."""
        positives, negatives = self.positives.total, self.negatives.total
        twice_beaten = (cleared + reached).astype(float)
        auc = min(1.0, float((ties * twice_beaten).sum()) / (2 * positives * negatives))
        if positives < 2 or negatives < 2:
            return auc, None
        among_positives = (ties * (twice_beaten / (2 * negatives) - auc) ** 2).sum()
        higher = positives - missed
        just_below = cleared - np.append(0, reached[:-1])
        among_negatives = (
            (just_below * (higher / positives - auc) ** 2).sum()
            + ((reached - cleared) * ((2 * higher - ties) / (2 * positives) - auc) ** 2).sum()
            + (negatives - reached[-1]) * auc**2
        )
        return auc, sqrt(
            among_positives / (positives * (positives - 1.0))
            + among_negatives / (negatives * (negatives - 1.0))
        )

    def probability_figures(self) -> tuple[float, list[Bin]]:
        """Brier score and calibration. Reversed scores are the chance of the negative class."""
        shift = 1.0 if self.sign < 0 else 0.0
        edges = (np.arange(1, _CALIBRATION_BINS) - shift * _CALIBRATION_BINS) / _CALIBRATION_BINS
        squared, sums, sizes = 0.0, np.zeros(_CALIBRATION_BINS), []
        for side, outcome in ((self.positives, 1.0), (self.negatives, 0.0)):
            errors = side.scores if shift == outcome else side.scores + (shift - outcome)
            squared += float(np.einsum("i,i", side.weighted(errors), errors))
            ends = np.searchsorted(side.scores, edges, side="right")
            sums += [part.sum() for part in np.split(side.weighted(side.scores), ends)]
            sizes.append(np.diff(side.before(ends), prepend=0, append=side.total).tolist())
        bins = [
            Bin(total / (hits + others) + shift, hits / (hits + others))
            for total, hits, others in zip(sums.tolist(), *sizes, strict=True)
            if hits + others
        ]
        return squared / (self.positives.total + self.negatives.total), bins
