"""The Python library in process, each job beside the fastest other way found to do it."""

import logging
import os
import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

import numpy as np
import rapidstats.metrics
from scipy import stats
from sklearn import metrics

import mcc_calculator as mcc
from benchmarks.harness import median_seconds

with warnings.catch_warnings(action="ignore"):
    from mlscorecheck.check.binary import check_1_testset_no_kfold

MILLION, REPLICATES, REPLICATES_RUN = 10**6, 1000, 5
Work = Callable[[], object]
rng = np.random.default_rng()


def seconds(work: Work) -> float:
    work()
    return median_seconds(work, max(3, min(101, int(0.5 / median_seconds(work, 1)))))


def side_by_side(own: Work, other: Work) -> tuple[float, float]:
    """In turns, so that a busy moment slows both."""
    rounds = [(seconds(own), seconds(other)) for _ in range(3)]
    ours, theirs = np.median(rounds, axis=0)
    return ours, theirs


def first_call() -> None:
    code = (
        "import time; start = time.perf_counter(); import mcc_calculator as mcc; "
        "mcc.evaluate([0, 1, 1], [0, 1, 0]).interval; print(time.perf_counter() - start)"
    )
    with TemporaryDirectory() as compiled:  # an installed package has its bytecode
        settings = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": compiled}
        run = partial(subprocess.check_output, [sys.executable, "-c", code], env=settings)
        times = [float(run()) for _ in range(10)][1:]
    print(f"The import and the first call: {np.median(times):.3f} s")


def report(job: str, ours: float, baseline: str, theirs: float) -> None:
    times = f"{ours * 1000:,.2f} ms | {baseline} | {theirs * 1000:,.2f} ms"
    print(f"| {job} | {times} | {theirs / ours:,.1f}x |", flush=True)


def guessed(truth: np.ndarray, error: float = 0.2) -> np.ndarray:
    return np.where(rng.random(truth.size) < error, 1 - truth, truth)


def evaluating(*arrays: object, **options: object) -> Work:
    return lambda: mcc.evaluate(*arrays, **options).interval


def one_model(truth: np.ndarray) -> None:
    guess, weights = guessed(truth), rng.lognormal(0, 0.5, MILLION)
    scores, words = 1 / (1 + np.exp(rng.normal(1 - 2 * truth))), np.array(["ham", "spam"])
    ours, theirs = side_by_side(
        evaluating(truth, guess), partial(rapidstats.metrics.confusion_matrix, truth, guess)
    )
    report("A million 0/1 integers", ours, "rapidstats", theirs)

    def scored() -> object:
        return (
            metrics.matthews_corrcoef(truth, scores >= 0.5),
            metrics.roc_auc_score(truth, scores),
            metrics.average_precision_score(truth, scores),
        )

    plain, named = partial(metrics.matthews_corrcoef, truth, guess), (words[truth], words[guess])
    small = truth[:100], guess[:100]
    jobs = {
        "The same": (evaluating(truth, guess), plain),
        "100 rows": (evaluating(*small), partial(metrics.matthews_corrcoef, *small)),
        "A million strings": (
            evaluating(*named, positive="spam"),
            partial(metrics.matthews_corrcoef, *named),
        ),
        "A million scores, with both areas": (evaluating(truth, scores), scored),
        "A million weights": (
            evaluating(truth, guess, sample_weight=weights),
            partial(plain, sample_weight=weights),
        ),
        "100,000 clusters, which the baseline ignores": (
            evaluating(truth, guess, cluster=rng.integers(0, 100_000, MILLION)),
            plain,
        ),
    }
    for job, (own, other) in jobs.items():
        ours, theirs = side_by_side(own, other)
        report(job, ours, "scikit-learn", theirs)


def bootstrap_seconds(units: int, statistic: Callable[[np.ndarray], object]) -> float:
    """Scaled from a short run: the whole would take many minutes."""
    options = {"vectorized": False, "n_resamples": REPLICATES_RUN, "method": "percentile"}
    run = partial(stats.bootstrap, (np.arange(units),), statistic, **options)
    return median_seconds(run, 1) * REPLICATES / REPLICATES_RUN


def many_models_and_clusters(truth: np.ndarray) -> None:
    models = {f"model {k}": guessed(truth, 0.1 + k / 50) for k in range(10)}
    guess, clusters = models["model 0"], np.arange(MILLION) // 10

    def of_each_model(rows: np.ndarray) -> np.ndarray:
        return np.array([metrics.matthews_corrcoef(truth[rows], x[rows]) for x in models.values()])

    def of_clusters(drawn: np.ndarray) -> float:
        return metrics.matthews_corrcoef(
            *(x.reshape(-1, 10)[drawn].ravel() for x in (truth, guess))
        )

    one = seconds(evaluating(truth, guess))
    for job, work, units, statistic in (
        (
            "Ten models, 45 differences",
            lambda: mcc.compare(truth, models).differences,
            MILLION,
            of_each_model,
        ),
        ("100,000 clusters", evaluating(truth, guess, cluster=clusters), 100_000, of_clusters),
    ):
        ours = seconds(work)
        print(f"{job} cost {ours / one:.1f} times one plain model")
        report(job, ours, "SciPy's bootstrap, scaled", bootstrap_seconds(units, statistic))


def reconstruction() -> None:
    for positives, negatives, places in (
        (530, 1710, 3),
        *((530_000, 5_870_000, x) for x in (2, 3, 4)),
    ):
        tp, tn = (int(size * rng.uniform(0.6, 0.95)) for size in (positives, negatives))
        values = (tp + tn) / (positives + negatives), tp / positives, tn / negatives
        printed = [f"{value:.{places}f}" for value in values]
        scores = dict(zip(("acc", "sens", "spec"), map(float, printed), strict=True))
        figures = dict(zip(("accuracy", "recall", "specificity"), printed, strict=True))
        ours = seconds(partial(mcc.reconstruct, None, positives, negatives, **figures))
        sizes = {"p": positives, "n": negatives}
        theirs = seconds(partial(check_1_testset_no_kfold, sizes, scores, eps=0.5 / 10**places))
        report(
            f"Reconstruction, n = {positives + negatives:,}, {places} decimals",
            ours,
            "mlscorecheck",
            theirs,
        )


def slowest_reconstruction() -> None:
    keys, times = ["accuracy", "precision", "recall", "specificity", "f1", "kappa", "npv"], []
    for _ in range(150):
        tp, tn, fp, fn = (
            rng.multinomial(int(10 ** rng.uniform(2, 9)), rng.dirichlet([4, 6, 1, 1])) + 1
        )
        result, places = mcc.from_counts(tp=tp, tn=tn, fp=fp, fn=fn), rng.integers(2, 7)
        values = {key: result.metrics[key].value for key in keys} | {"mcc": result.mcc}
        slip = rng.choice([1, 1, 0.99])
        chosen = rng.choice([*values], rng.integers(1, 6), replace=False)
        figures = {str(key): f"{values[key] * slip:.{places}f}" for key in chosen}
        times.append(median_seconds(partial(mcc.reconstruct, min(result.n, 10**9), **figures), 1))
    print(f"150 random reports: median {np.median(times):.3f} s, slowest {max(times):.3f} s")


def main() -> None:
    logging.disable(logging.INFO)  # mlscorecheck logs every step
    truth = (rng.random(MILLION) < 0.3).astype(np.int64)
    print("| Job | This library | Baseline | Its time | Ratio |")
    one_model(truth)
    many_models_and_clusters(truth)
    reconstruction()
    slowest_reconstruction()
    first_call()


if __name__ == "__main__":
    main()
