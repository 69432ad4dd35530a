"""Intervals for the area under the ROC curve."""

from math import exp, log

from .interval import Bounds, Interval, critical_z, first_where


def logit_interval(auc: float, error: float | None, level: float) -> Interval | None:
    """From DeLong's standard error."""
    if not error or not 0 < auc < 1:
        return None
    centre, margin = log(auc / (1 - auc)), min(critical_z(level) * error / (auc * (1 - auc)), 500)
    return Interval(
        1 / (1 + exp(margin - centre)), 1 / (1 + exp(-margin - centre)), level, "delong"
    )


def score_limits(auc: float, positives: float, negatives: float, z: float) -> Bounds:
    """Newcombe (2006, method 5): the variance follows from the area and the class sizes alone.

    So it holds where too few cases are misranked for DeLong's error to be estimated.
    """
    others = (positives + negatives) / 2 - 1

    def is_plausible(area: float) -> bool:
        overlap = (1 - area) / (2 - area) + area / (1 + area)
        variance = area * (1 - area) * (1 + others * overlap) / (positives * negatives)
        return (area - auc) ** 2 <= z * z * variance

    return first_where(is_plausible, 0.0, auc), first_where(lambda x: not is_plausible(x), auc, 1.0)
