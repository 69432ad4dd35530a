"""Coverage of what a threshold, tuned on the sample itself, would give on new cases."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.special import ndtr

from benchmarks.coverage_of_designs import Hits, holds, true_mcc
from mcc_calculator.analysis.cases import Cases, Model
from mcc_calculator.analysis.study import study
from mcc_calculator.problem import Problem
from mcc_calculator.stats.estimate import DEFAULTS
from mcc_calculator.stats.thresholds import ThresholdRule

SAMPLES = 600
RULES = "mcc", "youden", "sensitivity:0.9", "specificity:0.9"


@dataclass(frozen=True)
class Setting:
    rule: str
    units: int
    prevalence: float
    separation: float
    """Between the classes' scores, which are normal with an SD of 1."""
    size: int = 1
    """Rows in a cluster, which share their class and half of their scores' variance."""
    models: int = 1

    def separation_of(self, model: int) -> float:
        return self.separation * (1 - 0.2 * model)

    def table(self, model: int, threshold: float) -> np.ndarray:
        called = ndtr(np.array([[self.separation_of(model)], [0]]) - threshold)
        return np.array([[self.prevalence], [1 - self.prevalence]]) * np.hstack(
            [called, 1 - called]
        )


def draw(setting: Setting, rng: np.random.Generator) -> Cases:
    cluster = np.arange(setting.units).repeat(setting.size)
    is_positive = (rng.random(setting.units) < setting.prevalence)[cluster]
    common, rule = rng.normal(size=setting.units)[cluster], ThresholdRule.written_as(setting.rule)
    models = []
    for number in range(setting.models):
        scores = (common + rng.normal(size=cluster.size)) / np.sqrt(2)
        scores += setting.separation_of(number) * is_positive
        models.append(Model.from_scores(str(number), scores, None, False, rule=rule))
    return Cases(["1", "0"], (~is_positive).astype(np.int8), models, clusters=cluster)


def tuned(setting: Setting, rng: np.random.Generator) -> Hits:
    """Samples in which the threshold calls everything one class have no MCC, and are left out."""
    hits = defaultdict(list)
    for _ in range(SAMPLES):
        try:
            found = study(draw(setting, rng), DEFAULTS)
        except Problem:  # too few of a class to tune on
            continue
        if any(model.mcc is None for model in found.models):
            continue
        tables = [setting.table(at, model.threshold) for at, model in enumerate(found.models)]
        truths, model = [*map(true_mcc, tables)], found.models[0]
        if found.differences:
            interval = found.differences[0].comparison.interval
            hits["difference"].append(holds(interval, truths[0] - truths[1]))
            continue
        for name, result in (("ours", model.held_out), ("uncorrected", model.result)):
            hits[name].append(holds(result.estimate.interval, truths[0]))
            hits[f"bias_{name}"].append((result.estimate.mcc.value or 0) - truths[0])
        for at, key in enumerate(("recall", "specificity")):
            share = tables[0][at, at] / tables[0][at].sum()
            hits[key].append(holds(model.held_out.measure(key).interval, share))
    return hits


_PLAIN = [Setting(*x) for x in product(RULES, (60, 200, 1000), (0.5, 0.15), (0.5, 1.4, 2.6))]
GRIDS = {
    "tuned_by_mcc": (tuned, [x for x in _PLAIN if x.rule == "mcc"]),
    "tuned_otherwise": (tuned, [x for x in _PLAIN if x.rule != "mcc"]),
    "tuned_clusters": (tuned, [replace(x, size=4) for x in _PLAIN if x.units < 1000][::2]),
    "tuned_differences": (tuned, [replace(x, models=2) for x in _PLAIN][::2]),
}
