"""Tables that have a number for each class of each case."""

import numpy as np

from ..analysis.cases import Codes
from ..stats.ranking import Floats

_NEARLY_ALL = 0.8


def highest_class(by_class: Floats) -> Codes:
    """From 1, for a table with a row a class. A case with a gap, or all zeros, gets 0 for none."""
    highest: Codes = (by_class.argmax(axis=0) + 1).astype(np.int16)
    highest[np.isnan(by_class).any(axis=0) | ~by_class.any(axis=0)] = 0
    return highest


def rows_add_up_to_one(table: Floats) -> bool:
    """Nearly all of them, as far as rounding allows."""
    totals = table.sum(axis=1)
    totals = totals[np.isfinite(totals)]
    rounding = min(0.5, max(0.02, 0.005 * table.shape[1]))
    return totals.size > 0 and bool(np.mean(abs(totals - 1) < rounding) > _NEARLY_ALL)
