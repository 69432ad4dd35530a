"""Coverage over several runs of each model, beside the Multi-Bootstrap and the cases alone."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.special import ndtr

from benchmarks.coverage_of_designs import Hits, holds, true_mcc
from benchmarks.multi_bootstrap import multi_bootstrap
from mcc_calculator.analysis.cases import ABSENT, Cases, Model
from mcc_calculator.analysis.evaluation import evaluate
from mcc_calculator.stats.interval import Interval

SAMPLES, SAMPLES_OF_OTHERS, DRAWS = 800, 200, 200
SKILLS = (1.1, 0.95)
# The parts of a prediction's variance: the case, the case with this model, and this run alone.
PARTS = np.sqrt([0.6, 0.15, 0.25])


@dataclass(frozen=True)
class Setting:
    runs: tuple[int, int]
    cases: int
    prevalence: float
    unsteadiness: tuple[float, float]
    """The SD of each model's skill between runs."""
    has_ids: bool

    def mcc_of(self, model: int) -> float:
        right = ndtr(SKILLS[model] / np.hypot(1, self.unsteadiness[model]))
        shares = np.array([[self.prevalence], [1 - self.prevalence]])
        return true_mcc(shares * np.array([[right, 1 - right], [1 - right, right]]))


def draw(setting: Setting, rng: np.random.Generator) -> tuple[np.ndarray, list[np.ndarray]]:
    """The truth, and each model's predictions with a row for each run."""
    truth = (rng.random(setting.cases) >= setting.prevalence).astype(np.int8)
    ease, models = rng.normal(size=truth.size), []
    for runs, skill, sd in zip(setting.runs, SKILLS, setting.unsteadiness, strict=True):
        margin = rng.normal(skill, sd, (runs, 1)) + PARTS[0] * ease
        margin += PARTS[1] * rng.normal(size=truth.size) + PARTS[2] * rng.normal(size=margin.shape)
        models.append(np.where(margin > 0, truth, 1 - truth))
    return truth, models


def as_cases(truth: np.ndarray, models: list[np.ndarray], has_ids: bool) -> Cases:
    """Side by side for equally many runs. Otherwise each model has seeds and rows of its own."""
    a, b = (model.ravel() for model in models)
    if a.size != b.size:
        a, b = np.append(a, np.full_like(b, ABSENT)), np.append(np.full_like(a, ABSENT), b)
    runs, ids = np.divmod(np.arange(a.size), truth.size)
    return Cases(
        ["1", "0"],
        truth[ids],
        [Model("a", a), Model("b", b)],
        clusters=ids if has_ids else None,
        runs=runs,
        run_names=[*map(str, range(runs[-1] + 1))],
    )


def several_runs(setting: Setting, rng: np.random.Generator) -> Hits:
    hits, one, difference = (
        defaultdict(list),
        setting.mcc_of(0),
        setting.mcc_of(0) - setting.mcc_of(1),
    )

    def judge(method: str, cases: Cases) -> None:
        found = evaluate(cases)
        hits[f"one_{method}"].append(holds(found.models[0].result.estimate.interval, one))
        if compared := found.differences[0].comparison:
            hits[f"difference_{method}"].append(holds(compared.interval, difference))

    for sample in range(SAMPLES):
        truth, models = draw(setting, rng)
        cases = as_cases(truth, models, setting.has_ids)
        judge("ours", cases)
        if sample < SAMPLES_OF_OTHERS:
            judge("uncorrected", replace(cases, runs=None))
        if sample < SAMPLES_OF_OTHERS and setting.has_ids:
            a, b = multi_bootstrap(truth, models, DRAWS, rng)
            for name, values, value in (("one", a, one), ("difference", a - b, difference)):
                interval = Interval(*np.nanquantile(values, [0.025, 0.975]), 0.95, "")
                hits[f"{name}_multi_bootstrap"].append(holds(interval, value))
    return hits


def settings(*runs: tuple[int, int]) -> list[Setting]:
    sizes = (100, 0.5), (300, 0.15), (2000, 0.3)
    unsteadiness = (0, 0), (0.06, 0.06), (0.25, 0.25), (0.25, 0.03)
    return [
        Setting(counts, *size, sd, has_ids)
        for counts, size, sd, has_ids in product(runs, sizes, unsteadiness, (True, False))
    ]


GRIDS = {
    "equal_runs": (several_runs, settings((2, 2), (3, 3), (5, 5), (10, 10))),
    "unequal_runs": (several_runs, settings((2, 10), (3, 5), (10, 2))),
}
