"""Thresholds, curves and areas for a classifier that gives scores."""

from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, Decimal
from functools import cached_property
from math import inf, sqrt

import numpy as np

from .calibration import Calibration, Probabilities
from .coefficient import EXACT
from .counts import Counts
from .interval import Interval
from .ranking import Floats, Integers, Mask, SortedScores, changes, rank
from .roc_area import logit_interval
from .thresholds import BEST_MCC, YOUDEN

MAX_CUTS = 1001


@dataclass(frozen=True, slots=True)
class Cut:
    threshold: float
    counts: Counts


@dataclass(frozen=True)
class Curve:
    """The counts at some thresholds, in rising order of the ranking. It holds no row."""

    scores: list[float]
    previous: list[float]
    """Below each score, the next one that occurs."""
    missed: list[int]
    cleared: list[int]
    marked: list[Cut]
    totals: tuple[int, int]
    sign: float

    @cached_property
    def cuts(self) -> list[Cut]:
        """In rising order of threshold. Each is the shortest number that gives its counts."""
        positives, negatives = self.totals
        shortest = map(_shortest_decimal, self.previous, self.scores, strict=True)
        found = (
            Cut(self.sign * at + 0.0, Counts(tp=positives - fn, fn=fn, tn=tn, fp=negatives - tn))
            for at, fn, tn in zip(shortest, self.missed, self.cleared, strict=True)
        )
        by_threshold = {cut.threshold: cut for cut in (*found, *self.marked)}
        return [by_threshold[at] for at in sorted(by_threshold)]


@dataclass(frozen=True, slots=True)
class Area:
    """Under the ROC curve."""

    value: float
    error: float | None
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class ScoreSummary:
    curve: Curve
    """With the chosen, best and Youden thresholds among its cuts."""
    best: Cut | None
    youden: Cut | None
    area: Area | None
    average_precision: float | None
    calibration: Calibration | None
    """None unless the scores are probabilities."""

    @property
    def cuts(self) -> list[Cut]:
        return self.curve.cuts

    @property
    def roc_auc(self) -> float | None:
        return self.area.value if self.area else None

    @property
    def auc_interval(self) -> Interval | None:
        return self.area.interval if self.area else None


def are_probabilities(scores: Floats) -> bool:
    return bool(np.nanmin(scores) >= 0 and np.nanmax(scores) <= 1)


def predict(scores: Floats, threshold: float, lower: bool) -> Mask:
    """A score equal to the threshold is positive, whichever way the scores run."""
    return scores <= threshold if lower else scores >= threshold


def summarise(
    ranking: Ranking, chosen: float | None, level: float, most_cuts: int = MAX_CUTS
) -> ScoreSummary:
    """The error of the ROC area takes the ranking's mass for counts of independent cases."""
    best = youden = area = average_precision = None
    if ranking.has_both_classes:
        best, youden, area, average_precision = ranking.rank_figures(level)
    marked = [cut for cut in (best, youden) if cut]
    if chosen is not None:
        marked += ranking.curve_at(np.array([ranking.sign * chosen])).cuts
    probabilities = ranking.probabilities()
    calibration = probabilities.calibration(level) if probabilities else None
    curve = ranking.curve(marked, most_cuts)
    return ScoreSummary(curve, best, youden, area, average_precision, calibration)


def _shortest_decimal(above: float, at_most: float) -> float:
    """The number with fewest digits in (above, at_most], or `at_most` if that is empty."""
    if above == at_most:
        return at_most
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


class Ranking:
    """Of a threshold, `missed` is the positives below it and `cleared` the negatives."""

    def __init__(self, positives: SortedScores, negatives: SortedScores, sign: float) -> None:
        self.positives, self.negatives, self.sign = positives, negatives, sign
        self.by_class = [side for side in (positives, negatives) if side.scores.size]
        self.has_both_classes = len(self.by_class) == 2

    @classmethod
    def of(cls, truth: Mask, scores: Floats, lower: bool, mass: Integers | None) -> Ranking:
        return cls(*rank(truth, scores, lower, mass), sign=-1.0 if lower else 1.0)

    def probabilities(self) -> Probabilities | None:
        """Reversed ones are the chance of the negative class."""
        ends = np.concatenate([side.scores[[0, -1]] for side in self.by_class])
        if not are_probabilities(self.sign * ends):
            return None
        return Probabilities(self.positives, self.negatives, shift=float(self.sign < 0))

    def curve_at(self, thresholds: Floats) -> Curve:
        """At just these, on the ranking's own scale."""
        missed, cleared = self.positives.below(thresholds), self.negatives.below(thresholds)
        totals = self.positives.total, self.negatives.total
        at = thresholds.tolist()
        return Curve(at, at, missed.tolist(), cleared.tolist(), [], totals, self.sign)

    def _curve_through(self, scores: Floats) -> Curve:
        previous = np.maximum(self.positives.previous(scores), self.negatives.previous(scores))
        return replace(self.curve_at(scores), previous=previous.tolist())

    def curve(self, marked: list[Cut], most: int) -> Curve:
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
        return replace(self._curve_through(np.unique(np.concatenate(distinct))), marked=marked)

    def rank_figures(self, level: float) -> tuple[Cut | None, Cut | None, Area, float]:
        """The cuts of the best MCC and of Youden, the ROC AUC, and the average precision."""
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
        area = Area(auc, error, logit_interval(auc, error, level))
        return *self._best_cuts(values, missed, cleared), area, average_precision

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
        cells = {"tp": positives - fn, "tn": tn, "fp": negatives - tn, "fn": fn}
        best, youden = (
            self._curve_through(values[[rule.merit(**cells).argmax()]]).cuts[0]
            for rule in (BEST_MCC, YOUDEN)
        )
        return best, youden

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
