"""Comparing models over several data sets (Demšar 2006; Benavoli et al. 2016)."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, log2

import numpy as np

from .ranking import Floats

_MOST_ENUMERATED = 13


def mid_ranks(values: Floats) -> Floats:
    """From 1 for the lowest. Equal values share the mean of their ranks."""
    ordered = np.sort(values)
    ranks: Floats = (ordered.searchsorted(values) + ordered.searchsorted(values, "right") + 1) / 2
    return ranks


def wilcoxon(differences: Floats) -> float:
    """The two-sided p-value of the signed-rank test, as `scipy.stats.wilcoxon` gives it."""
    if differences.size > _MOST_ENUMERATED and differences.any():
        from scipy import stats  # slow to load

        return float(stats.wilcoxon(differences).pvalue)
    # With ties SciPy tries every choice of signs too, but takes half a second for each pair.
    signed = differences[differences != 0]
    ranks, sums = mid_ranks(abs(signed)), np.zeros(1)
    for rank in ranks:
        sums = np.append(sums, sums + rank)
    observed = ranks[signed > 0].sum()
    return min(1.0, 2 * float(min(np.mean(sums <= observed), np.mean(sums >= observed))))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) adjusted p-values, in the order given."""
    order = sorted(range(len(p_values)), key=p_values.__getitem__)
    scaled = ((len(order) - step) * p_values[at] for step, at in enumerate(order))
    adjusted = dict(zip(order, accumulate(scaled, max), strict=True))
    return [min(1.0, adjusted[at]) for at in range(len(order))]


def datasets_needed(pairs: int, level: float) -> int:
    """The fewest on which winning every one is significant, among so many comparisons."""
    return ceil(1 + log2(pairs / (1 - level)) - 1e-9)
