"""Whether some figures would fix a matrix of a known size, if they had no rounding."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

import numpy as np

from ..coefficient import mcc
from ..counts import Counts
from ..metrics import value_of

_USUALLY_REPORTED = ("prevalence", "recall", "specificity", "precision")
_SCALE = 10**15
_ORDINARY = Counts(tp=53 * _SCALE, fn=17 * _SCALE, fp=29 * _SCALE, tn=101 * _SCALE)
"""No two figures are tied together here unless they are everywhere."""


def figures_that_would_help(given: Iterable[str]) -> list[str]:
    """Those that do not follow from the given ones. There are none once three are independent."""
    slopes = [*map(_slopes, given)]
    known = _rank(slopes)
    return [key for key in _USUALLY_REPORTED if _rank([*slopes, _slopes(key)]) > known]


def _rank(slopes: list[list[float]]) -> int:
    return int(np.linalg.matrix_rank(slopes, tol=1e-9))


@cache
def _slopes(key: str) -> list[float]:
    """How the figure changes as one case moves from TN to each other cell."""
    cells = _ORDINARY.cells
    moved = (
        replace(_ORDINARY, tn=cells["tn"] - 1, **{x: cells[x] + 1}) for x in ("tp", "fn", "fp")
    )
    start, *ends = (
        (mcc(x).exact if key == "mcc" else value_of(key, x)) or 0 for x in (_ORDINARY, *moved)
    )
    return [float((end - start) * _ORDINARY.n) for end in ends]
