"""Several runs of each model: how often a winner is named, and how long it takes."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy import stats
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import matthews_corrcoef
from sklearn.neural_network import MLPClassifier
from sklearn.utils._testing import ignore_warnings

import mcc_calculator as mcc
from benchmarks.harness import median_seconds
from benchmarks.multi_bootstrap import multi_bootstrap

POOL, DRAWS, TRAINING, TEST = 80, 2000, 500, 40_000
FEATURES, TRUTH = make_classification(TRAINING + TEST, 20, n_informative=8, random_state=0)
PROCEDURES = {
    "network": lambda seed: MLPClassifier((8,), max_iter=120, random_state=seed),
    "wider network": lambda seed: MLPClassifier((16,), max_iter=120, random_state=seed),
    "forest": lambda seed: RandomForestClassifier(5, random_state=seed),
    "larger forest": lambda seed: RandomForestClassifier(9, random_state=seed),
}


@ignore_warnings
def pool_of(name: str) -> np.ndarray:
    models = (
        PROCEDURES[name](seed).fit(FEATURES[:TRAINING], TRUTH[:TRAINING]) for seed in range(POOL)
    )
    return np.array([model.predict(FEATURES[TRAINING:]) for model in models], np.int8)


def compared(truth: np.ndarray, models: dict[str, np.ndarray]) -> mcc.Result:
    """Each model's predictions have a row a run."""
    count = len(next(iter(models.values())))
    runs, ids = np.divmod(np.arange(count * truth.size), truth.size)
    columns = {name: model.ravel() for name, model in models.items()}
    return mcc.compare(np.tile(truth, count), columns, cluster=ids, run=runs)


def winners(job: tuple[np.ndarray, np.ndarray, int, int, int]) -> tuple[float, float]:
    """How often one is named, by the product and by Welch's test on the runs' MCCs."""
    first, second, runs, cases, draws = job
    rng, ours, welchs = np.random.default_rng([runs, cases]), 0, 0
    for _ in range(draws):
        rows, seeds = rng.choice(TEST, cases, replace=False), rng.permutation(POOL)
        models = {"a": first[seeds[:runs]][:, rows], "b": second[seeds[-runs:]][:, rows]}
        found = compared(TRUTH[TRAINING:][rows], models)
        interval = found.differences[0].interval
        ours += not interval.low <= 0 <= interval.high
        each = (model.runs.values for model in found.models.values())
        welchs += stats.ttest_ind(*each, equal_var=False).pvalue < 0.05
    return ours / draws, welchs / draws


def verdicts() -> None:
    with ProcessPoolExecutor() as workers:
        pools = dict(zip(PROCEDURES, workers.map(pool_of, PROCEDURES), strict=True))
        for name, pool in pools.items():
            values = [matthews_corrcoef(TRUTH[TRAINING:], run) for run in pool[:20]]
            print(f"{name}: MCC {np.mean(values):.3f} ± {np.std(values, ddof=1):.3f}")
        sizes = (2, 300), (5, 300), (3, 3000), (5, 3000), (10, 3000)
        jobs = [(x, x, *size, DRAWS) for x in ("network", "forest") for size in sizes]
        gaps = ("network", "wider network"), ("forest", "larger forest")
        jobs += [(*pair, runs, 20_000, DRAWS // 2) for pair in gaps for runs in (5, 10)]
        found = workers.map(winners, [(pools[a], pools[b], *rest) for a, b, *rest in jobs])
        for (a, b, runs, cases, _), (ours, welchs) in zip(jobs, found, strict=True):
            print(f"{a} against {b}, {runs} runs, {cases} cases: {ours:.1%}; Welch {welchs:.1%}")


def speed() -> None:
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, 20_000)
    models = {x: np.where(rng.random((10, truth.size)) < 0.85, truth, 1 - truth) for x in "abcde"}

    def ours() -> object:
        found = compared(truth, models)
        return [x.interval for x in (*found.models.values(), *found.differences)]

    def peer() -> object:
        draws = np.array(multi_bootstrap(truth, [*models.values()], 1000, rng))
        a, b = np.triu_indices(len(draws), 1)
        return np.quantile(np.vstack([draws, draws[a] - draws[b]]), [0.025, 0.975], axis=1)

    ours(), peer()
    own, theirs = median_seconds(ours, 9), median_seconds(peer, 9)
    print(
        f"5 models, 10 runs, 20,000 cases: {own:.3f} s against {theirs:.3f} s, {theirs / own:.1f}x"
    )


if __name__ == "__main__":
    speed()
    verdicts()
