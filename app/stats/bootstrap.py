"""The percentile bootstrap (Efron 1979) of the MCC.

Drawing the four counts from a multinomial equals resampling rows, at the same cost for any n.
"""

import numpy as np

from .coefficient import float_mcc
from .counts import Counts
from .interval import Interval, clamp


def bootstrap(counts: Counts, level: float, replicates: int, seed: int) -> Interval | None:
    # Smallest first: NumPy biases a tiny last cell beside a huge one.
    cells = dict(sorted(counts.cells.items(), key=lambda cell: cell[1]))
    shares = [count / counts.n for count in cells.values()]
    draws = np.random.default_rng(seed).multinomial(counts.n, shares, size=replicates)
    with np.errstate(invalid="ignore"):
        values = float_mcc(**dict(zip(cells, draws.T.astype(float), strict=True)))
    defined = values[np.isfinite(values)]
    if not defined.size:
        return None
    low, high = np.quantile(defined, [(1 - level) / 2, (1 + level) / 2]).tolist()
    return Interval(clamp(low), clamp(high), level, "bootstrap", replicates - defined.size)
