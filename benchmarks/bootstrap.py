"""A 2,000-replicate bootstrap through HTTP, beside SciPy with scikit-learn in process."""

from functools import partial

import httpx
import numpy as np
from scipy import stats
from sklearn.metrics import matthews_corrcoef

from benchmarks.harness import median_seconds
from tests.server import serving

SMALL = {"tp": 50, "fn": 5, "fp": 10, "tn": 40}
HUGE = {"tp": 476_190_476, "fn": 47_619_048, "fp": 95_238_095, "tn": 380_952_381}


def main() -> None:
    rows = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], list(SMALL.values()), axis=1)
    options = {"paired": True, "vectorized": False, "n_resamples": 2000, "method": "percentile"}
    baseline = median_seconds(lambda: stats.bootstrap(rows, matthews_corrcoef, **options), 3)
    print(f"scipy.stats.bootstrap, n = 105: {baseline:.2f} s")
    with serving("--no-cdn") as server, httpx.Client(base_url=server.url) as http:

        def ask(counts: dict[str, int]) -> None:
            seed = int(np.random.default_rng().integers(10**9))
            http.post(
                "/api/v1/mcc", json=counts | {"method": "bootstrap", "seed": seed}
            ).raise_for_status()

        for counts in (SMALL, HUGE):
            ours = median_seconds(partial(ask, counts), 200)
            print(f"n = {sum(counts.values()):,}: {ours * 1000:.1f} ms, {baseline / ours:.0f}x")


if __name__ == "__main__":
    main()
