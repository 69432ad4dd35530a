"""How often each 95% interval holds the true value. Rewrites the tables on /methods.

scripts/bench coverage [PART ...] measures only "methods", or the grids that are named.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import brentq

from benchmarks import coverage_of_designs, coverage_of_runs, coverage_of_tuning
from mcc_calculator.stats.coefficient import float_mcc
from mcc_calculator.stats.comparison import compare_paired
from mcc_calculator.stats.counts import CELLS, Counts
from mcc_calculator.stats.estimate import METHODS, IntervalOptions, estimate, multiclass_estimate
from mcc_calculator.stats.interval import Interval
from mcc_calculator.stats.matrix import Matrix

TARGET = Path(__file__).parent.parent / "app" / "data" / "coverage.json"
SIZES = (12, 25, 50, 100, 300, 1000, 4000)
PREVALENCES = (0.5, 0.25, 0.08, 0.02)
STRENGTHS = (0.0, 0.2, 0.45, 0.7, 0.85, 0.95)
# The false positive rate as a multiple of the false negative rate.
ERROR_RATIOS = (0.05, 1.0, 4.0)
SAMPLES = {"score_likelihood": 10_000, "fisher_z": 4000, "bootstrap": 1000, "other": 2000}
GRIDS = coverage_of_designs.GRIDS | coverage_of_runs.GRIDS | coverage_of_tuning.GRIDS
_FEWEST_DEFINED = 250

Cells = tuple[int, ...]
Judge = Callable[[Cells], tuple[bool, Interval | None]]
"""Whether the statistic is defined for a sample, and its interval."""
Outcome = tuple[float, bool]
"""A setting's coverage, and whether it expects at least five cases in each class."""


def population(prevalence: float, strength: float, ratio: float) -> list[float]:
    """The shares of TP, FN, FP and TN that have this MCC."""

    def shares(miss: float) -> list[float]:
        alarm, negatives = miss * ratio, 1 - prevalence
        return [
            prevalence * (1 - miss),
            prevalence * miss,
            negatives * alarm,
            negatives * (1 - alarm),
        ]

    at_chance = 1 / (1 + ratio)
    if not strength:
        return shares(at_chance)
    return shares(brentq(lambda miss: true_mcc(shares(miss)) - strength, 1e-9, at_chance))


def true_mcc(shares: list[float]) -> float:
    return float(float_mcc(**dict(zip(CELLS, shares, strict=True))))


def covered(
    shares: list[float], n: int, truth: float, judge: Judge, samples: int, smallest: float
) -> Iterator[Outcome]:
    """Nothing, for a setting in which most samples leave the statistic undefined."""
    draws = np.random.default_rng([n, int(shares[0] * 1e9)]).multinomial(n, shares, samples)
    defined = hits = 0
    for cells, times in Counter(map(tuple, draws.tolist())).items():
        is_defined, interval = judge(cells)
        defined += times * is_defined
        hits += times * bool(interval and interval.low <= truth <= interval.high)
    if 2 * defined > samples:
        yield hits / defined, n * smallest >= 5


def binary(method: str) -> list[Outcome]:
    options = IntervalOptions(method=method)

    @cache
    def judge(cells: Cells) -> tuple[bool, Interval | None]:
        result = estimate(Counts(**dict(zip(CELLS, cells, strict=True))), options)
        return result.mcc.value is not None, result.interval

    return [
        outcome
        for n, prevalence, strength, ratio in product(SIZES, PREVALENCES, STRENGTHS, ERROR_RATIOS)
        for shares in [population(prevalence, strength, ratio)]
        for outcome in covered(shares, n, true_mcc(shares), judge, SAMPLES[method], prevalence)
    ]


def multiclass() -> list[Outcome]:
    def judge(cells: Cells) -> tuple[bool, Interval | None]:
        size = round(len(cells) ** 0.5)
        rows = [cells[start : start + size] for start in range(0, len(cells), size)]
        result = multiclass_estimate(Matrix.from_rows(rows))
        return result.mcc.value is not None, result.interval

    outcomes: list[Outcome] = []
    for n, size, decay, strength in product(SIZES[1:], (3, 6), (1.0, 0.4), STRENGTHS):
        classes = decay ** np.arange(size)
        classes /= classes.sum()
        # Right with this chance, else a guess in proportion: the MCC then equals the chance.
        table = strength * np.diag(classes) + (1 - strength) * np.outer(classes, classes)
        outcomes += covered(
            table.ravel().tolist(), n, strength, judge, SAMPLES["other"], classes[-1]
        )
    return outcomes


def paired() -> list[Outcome]:
    def judge(cells: Cells) -> tuple[bool, Interval | None]:
        interval = compare_paired(cells, 0.95).interval
        return interval is not None, interval

    outcomes: list[Outcome] = []
    pairs = ((0.45, 0.45), (0.7, 0.45), (0.95, 0.85), (0.7, 0.2))
    for n, prevalence, strengths, shared in product(SIZES[1:], PREVALENCES[:3], pairs, (0, 0.7)):
        a, b = (population(prevalence, strength, 1.0) for strength in strengths)
        shares = []
        for size, wrong_a, wrong_b in ((prevalence, a[1], b[1]), (1 - prevalence, a[2], b[2])):
            both = shared * min(wrong_a, wrong_b) + (1 - shared) * wrong_a * wrong_b / size
            shares += [size - wrong_a - wrong_b + both, wrong_b - both, wrong_a - both, both]
        truth = true_mcc(a) - true_mcc(b)
        outcomes += covered(shares, n, truth, judge, SAMPLES["other"], prevalence)
    return outcomes


def summary(coverages: list[float]) -> dict[str, float]:
    mean, worst = round(fmean(coverages), 4), round(min(coverages), 4)
    return {"settings": len(coverages), "mean": mean, "worst": worst}


def of_a_setting(job: tuple[str, int]) -> dict[str, float]:
    """Nothing, for a setting in which most samples leave the statistic undefined."""
    name, number = job
    simulate, settings = GRIDS[name]
    hits = simulate(settings[number], np.random.default_rng([[*GRIDS].index(name), number]))
    is_defined = max(map(len, hits.values()), default=0) > _FEWEST_DEFINED
    return {key: float(np.mean(x)) for key, x in hits.items() if is_defined}


def grid(name: str, pool: ProcessPoolExecutor) -> dict[str, dict[str, float]]:
    """By what was judged on it."""
    settings, found = GRIDS[name][1], defaultdict(dict)
    jobs = [(name, number) for number in range(len(settings))]
    for setting, coverages in zip(settings, pool.map(of_a_setting, jobs), strict=True):
        for judged, coverage in coverages.items():
            found[judged][setting] = coverage
    summaries = {judged: summary([*each.values()]) for judged, each in found.items()}
    for judged, each in found.items():
        print(name, judged, summaries[judged], min(each, key=each.get), flush=True)
    return summaries


def methods(pool: ProcessPoolExecutor) -> dict[str, dict[str, float]]:
    runs = {method: pool.submit(binary, method) for method in METHODS}
    runs |= {"padded_fisher_z": pool.submit(multiclass), "zou": pool.submit(paired)}
    found = {}
    for name, run in runs.items():
        outcomes = run.result()
        found[name] = {
            **summary([coverage for coverage, _ in outcomes]),
            "worst_ample": round(min(coverage for coverage, ample in outcomes if ample), 4),
        }
        print(name, found[name], flush=True)
    return found


def main(*parts: str) -> None:
    results = json.loads(TARGET.read_text())
    results |= {"sizes": SIZES, "prevalences": PREVALENCES, "strengths": STRENGTHS}
    with ProcessPoolExecutor() as pool:
        for part in parts or ("methods", *GRIDS):
            if part == "methods":
                results["methods"] = methods(pool)
            else:
                results["designs"][part] = grid(part, pool)
    TARGET.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
