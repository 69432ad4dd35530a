"""Coverage with clusters, weights and many models. Every sample goes through `evaluate`."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.special import ndtr, ndtri

from mcc_calculator.analysis.cases import Cases, Model
from mcc_calculator.analysis.evaluation import evaluate
from mcc_calculator.stats.coefficient import float_mcc
from mcc_calculator.stats.interval import Interval

SAMPLES, SAMPLES_OF_EXTRAS, REPLICATES = 1000, 500, 500
COMPANIONS = ("recall", "specificity", "precision", "npv", "accuracy", "f1")
Hits = dict[str, list[bool]]


@dataclass(frozen=True)
class Setting:
    units: int
    size: int
    """Rows in a cluster. Above 1, sizes are geometric with this mean when `uneven`."""
    prevalence: float
    error: float
    likeness: float = 0.0
    """Correlation, within a cluster, of the normal variable that decides an error."""
    shared_truth: bool = False
    uneven: bool = False
    weights: str = ""
    classes: int = 2
    models: int = 1

    def error_of(self, model: int) -> float:
        """Pairs of equal models, each pair a little worse."""
        return self.error * (1 + 0.25 * (model // 2))

    @property
    def has_a_design(self) -> bool:
        """Weighting even classes back to an even population changes nothing."""
        return self.size > 1 or (self.weights, self.prevalence) != ("class", 0.5)

    def area_of(self, model: int) -> float:
        return ndtr(-np.sqrt(2) * ndtri(self.error_of(model)))

    def shares(self) -> np.ndarray:
        rest = (1 - self.prevalence) / (self.classes - 1)
        return np.array([self.prevalence, *[rest] * (self.classes - 1)])

    def table(self, model: int = 0) -> np.ndarray:
        error = self.error_of(model)
        rates = np.full((self.classes,) * 2, error / (self.classes - 1))
        np.fill_diagonal(rates, 1 - error)
        return self.shares()[:, None] * rates


def true_mcc(table: np.ndarray) -> float:
    actual, predicted = table.sum(1), table.sum(0)
    spreads = (1 - actual @ actual) * (1 - predicted @ predicted)
    return float((table.trace() - actual @ predicted) / np.sqrt(spreads))


def draw(setting: Setting, rng: np.random.Generator, scored: bool) -> Cases:
    sizes = np.full(setting.units, setting.size)
    if setting.uneven:
        sizes = rng.geometric(1 / setting.size, setting.units)
    cluster = np.arange(setting.units).repeat(sizes)
    rows = cluster.size
    # "class": the classes are sampled evenly, and weighted back to the population.
    sampled = (
        np.full(setting.classes, 1 / setting.classes)
        if setting.weights == "class"
        else setting.shares()
    )
    truth = rng.choice(setting.classes, setting.units if setting.shared_truth else rows, p=sampled)
    truth = truth[cluster] if setting.shared_truth else truth
    weights = {
        "class": (setting.shares() / sampled)[truth],
        "spread": rng.lognormal(0, 0.5, rows),
        "wide": rng.lognormal(0, 1, setting.units)[cluster],
    }.get(setting.weights)

    def normal() -> np.ndarray:
        own, common = rng.normal(size=rows), rng.normal(size=setting.units)[cluster]
        return np.sqrt(1 - setting.likeness) * own + np.sqrt(setting.likeness) * common

    difficulty, models = normal(), []
    for number in range(setting.models):
        ease = (
            difficulty
            if setting.models == 1
            else np.sqrt(0.6) * difficulty + np.sqrt(0.4) * normal()
        )
        margin = ease - ndtri(setting.error_of(number))
        other = (truth + rng.integers(1, setting.classes, rows)) % setting.classes
        scores = np.where(truth == 0, margin, -margin) if scored else None
        models.append(Model(str(number), np.where(margin < 0, other, truth), scores))
    names = [*map(str, range(setting.classes))]
    return Cases(
        names, truth, models, weights=weights, clusters=cluster if setting.size > 1 else None
    )


def holds(interval: Interval | None, value: float) -> bool:
    return bool(interval and interval.low <= value <= interval.high)


def percentile_bootstrap(cases: Cases, rng: np.random.Generator) -> Interval | None:
    """Of whole clusters, or of rows where there are none."""
    units = np.arange(cases.truth.size) if cases.clusters is None else cases.clusters
    count, cells = units.max() + 1, 2 * cases.truth + cases.models[0].predicted
    totals = np.bincount(4 * units + cells, cases.weights, 4 * count).reshape(count, 4)
    picks = rng.integers(0, count, (REPLICATES, count))
    tp, fn, fp, tn = (column[picks].sum(1) for column in totals.T)
    with np.errstate(invalid="ignore"):
        values = float_mcc(tp, tn, fp, fn)
    values = values[np.isfinite(values)]
    return Interval(*np.quantile(values, [0.025, 0.975]), 0.95, "") if values.size else None


def one_model(setting: Setting, rng: np.random.Generator) -> Hits:
    hits, truth = defaultdict(list), true_mcc(setting.table())
    for sample in range(SAMPLES):
        cases = draw(setting, rng, scored=False)
        estimate = evaluate(cases).models[0].result.estimate
        if estimate.mcc.value is not None:
            hits["mcc"].append(holds(estimate.interval, truth))
            if setting.classes == 2 and sample < SAMPLES // 5:
                hits["bootstrap"].append(holds(percentile_bootstrap(cases, rng), truth))
    return hits


def extras(setting: Setting, rng: np.random.Generator) -> Hits:
    """The companion metrics and the ROC area."""
    (tp, fn), (fp, tn) = setting.table()
    values = (tp / (tp + fn), tn / (tn + fp), tp / (tp + fp), tn / (tn + fn), tp + tn)
    truths = dict(zip(COMPANIONS, (*values, 2 * tp / (2 * tp + fp + fn)), strict=True))
    hits = defaultdict(list)
    for _ in range(SAMPLES_OF_EXTRAS):
        model = evaluate(draw(setting, rng, scored=True)).models[0]
        if model.mcc is None:
            continue
        for key, truth in truths.items():
            hits[key].append(holds(model.result.measure(key).interval, truth))
        if setting.has_a_design:
            hits["area"].append(holds(model.scores.auc_interval, setting.area_of(0)))
    return hits


def whole_matrix(setting: Setting, rng: np.random.Generator) -> Hits:
    table, hits = setting.table(), defaultdict(list)
    actual, predicted = table.sum(1), table.sum(0)
    truths = {
        "accuracy": table.trace(),
        "macro_f1": np.mean(2 * table.diagonal() / (actual + predicted)),
        "kappa": (table.trace() - actual @ predicted) / (1 - actual @ predicted),
    }
    for _ in range(SAMPLES_OF_EXTRAS):
        result = evaluate(draw(setting, rng, scored=False)).models[0].result
        for key, truth in truths.items():
            hits[key].append(holds(result.measure(key).interval, truth))
    return hits


def area_differences(setting: Setting, rng: np.random.Generator) -> Hits:
    """Between the first model and the last, which is a little worse."""
    truth, hits = setting.area_of(0) - setting.area_of(setting.models - 1), defaultdict(list)
    for _ in range(SAMPLES_OF_EXTRAS):
        cases = draw(setting, rng, scored=True)
        pair = replace(cases, models=[cases.models[0], cases.models[-1]])
        if areas := evaluate(pair).differences[0].areas:
            hits["area"].append(holds(areas.interval, truth))
    return hits


def all_differences(setting: Setting, rng: np.random.Generator) -> Hits:
    truths, hits = [true_mcc(setting.table(x)) for x in range(setting.models)], defaultdict(list)
    for _ in range(SAMPLES_OF_EXTRAS):
        found = evaluate(draw(setting, rng, scored=False))
        if all(model.mcc is not None for model in found.models):
            each = (
                holds(x.comparison.interval, truths[int(x.a)] - truths[int(x.b)])
                for x in found.differences
            )
            hits["all"].append(all(each))
    return hits


def clustered(units=(10, 30, 120), weights=("",), **more) -> Iterator[Setting]:
    shapes = ((3, False), (12, False), (6, True))
    for n, (size, uneven), prevalence, error, likeness, shared, weight in product(
        units, shapes, (0.5, 0.15), (0.05, 0.25), (0.2, 0.7, 1.0), (False, True), weights
    ):
        yield Setting(n, size, prevalence, error, likeness, shared, uneven, weight, **more)


def weighted(units=(30, 100, 600), **more) -> Iterator[Setting]:
    for n, prevalence, error, weight in product(
        units, (0.5, 0.15, 0.03), (0.03, 0.12, 0.35), ("class", "spread", "wide")
    ):
        yield Setting(n, 1, prevalence, error, weights=weight, **more)


def plain(**more) -> Iterator[Setting]:
    for n, prevalence, error in product((30, 100, 400, 2000), (0.5, 0.15), (0.04, 0.12, 0.3)):
        yield Setting(n, 1, prevalence, error, **more)


_BOTH = ("class", "wide")
_MIXED = [*clustered((10, 50), ("", *_BOTH))][::13] + [*weighted()][::4]
GRIDS = {
    "clusters": (one_model, [*clustered()]),
    "weights": (one_model, [*weighted()]),
    "both": (one_model, [*clustered((10, 50), _BOTH)][::3]),
    "multiclass_design": (
        one_model,
        [*clustered((10, 50), ("", "class"), classes=4)][::11] + [*weighted(classes=4)][::4],
    ),
    "extras": (extras, _MIXED),
    "five_models": (all_differences, [*plain(models=5)]),
    "five_multiclass": (all_differences, [*plain(models=5, classes=4)][::2]),
    "five_design": (
        all_differences,
        [*clustered((10, 50), ("", "wide"), models=5)][::17] + [*weighted(models=5)][::7],
    ),
    "two_areas": (area_differences, [replace(x, models=3) for x in _MIXED if x.has_a_design]),
    "whole_matrix": (whole_matrix, [*plain(classes=3), *plain(classes=4), *plain(classes=10)]),
    "whole_matrix_design": (
        whole_matrix,
        [*clustered((10, 50), ("", "class"), classes=4)][::11] + [*weighted(classes=4)][::4],
    ),
}
