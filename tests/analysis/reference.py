"""docs/methods.md, worked row by row in floats, with numerical derivatives and general solvers.

It shares no code with the product.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, lambertw, logit
from scipy.stats import norm, t
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint


def gorodkin(table):
    n, actual, predicted = table.sum(), table.sum(axis=1), table.sum(axis=0)
    spreads = (n**2 - actual @ actual) * (n**2 - predicted @ predicted)
    return (n * np.trace(table) - actual @ predicted) / np.sqrt(spreads)


def kappa(table):
    chance = table.sum(axis=1) @ table.sum(axis=0) / table.sum() ** 2
    return (np.trace(table) / table.sum() - chance) / (1 - chance)


def gradient(statistic, table):
    """By complex steps, which lose no digits."""
    steps = np.eye(table.size).reshape(-1, *table.shape) * 1e-30j
    return np.reshape([statistic(table + step).imag * 1e30 for step in steps], table.shape)


# Each proportion as the cells of its hits and of its trials. The first row and column are positive.
TP, FN, FP, TN = np.eye(4).reshape(4, 2, 2)
PROPORTIONS = {
    "accuracy": (TP + TN, TP + FN + FP + TN),
    "prevalence": (TP + FN, TP + FN + FP + TN),
    "precision": (TP, TP + FP),
    "recall": (TP, TP + FN),
    "specificity": (TN, TN + FP),
    "npv": (TN, TN + FN),
    "fpr": (FP, FP + TN),
    "fnr": (FN, FN + TP),
    "omissions": (FN, FN + TN),
    "jaccard": (TP, TP + FN + FP),
}


def rate(key):
    hits, trials = PROPORTIONS[key]
    return lambda table: (hits * table).sum() / (trials * table).sum()


def lowest_mcc(table, case_weights, z):
    """Over the tables whose right cells shrink and wrong cells grow at a total cost of z²."""
    effective = (table / case_weights).ravel()

    def moved(direction):
        costs = z**2 * direction**2 / (direction @ direction)
        grown = effective + costs / 2 + np.sqrt(costs * effective + costs**2 / 4)
        ratio = -lambertw(-np.exp(-1 - costs / 2 / np.maximum(effective, 1e-300))).real
        cells = np.where([True, False, False, True], effective * np.nan_to_num(ratio, nan=1), grown)
        return gorodkin(cells.reshape(2, 2) * case_weights)

    return minimize(moved, np.ones(4), method="BFGS", options={"gtol": 1e-9}).fun


def padded_fisher_z(statistic, table, z, case):
    size, limits = len(table), []
    for sign, padding in ((-1, (1 - np.eye(size)) / (size * (size - 1))), (1, np.eye(size) / size)):
        padded = table / case + padding
        value, error = statistic(padded), np.sqrt((padded * gradient(statistic, padded) ** 2).sum())
        is_perfect = value > 1 - 1e-12
        limits.append(
            1 if is_perfect else np.tanh(np.arctanh(value) + sign * z * error / (1 - value**2))
        )
    return min(limits[0], statistic(table)), max(limits[1], statistic(table))


def zou(a, of_a, b, of_b, correlation):
    def reach(p, q):
        return np.sqrt(p**2 + q**2 - 2 * correlation * p * q)

    return a - b - reach(a - of_a[0], of_b[1] - b), a - b + reach(of_a[1] - a, b - of_b[0])


@dataclass(frozen=True)
class Design:
    """Rows with their weights, and the ids of their clusters if they have any."""

    truth: np.ndarray
    weights: np.ndarray
    ids: np.ndarray | None
    level: float

    @property
    def z(self):
        return norm.ppf((1 + self.level) / 2)

    def by_unit(self, values):
        if self.ids is None:
            return values
        return np.array([values[self.ids == one].sum() for one in np.unique(self.ids)])

    def effect(self, slopes, *memberships):
        """Of the clusters on a statistic with these slopes, row by row."""
        if self.ids is None:
            return 1
        sizes, u = self.by_unit(np.ones(self.truth.size)), self.by_unit(self.weights * slopes)
        seen = max(
            1, sizes.size / (sizes.size - 1) * (u @ u) / ((self.weights * slopes) ** 2).sum()
        )
        largest = max(seen, sizes @ sizes / sizes.sum())
        totals = [self.by_unit(self.weights * x) for part in memberships for x in (part, 1 - part)]
        doubt = 2 / (2 + min(x.sum() ** 2 / (x @ x) for x in totals))
        return seen ** (1 - doubt) * largest**doubt

    @property
    def widening(self):
        freedom = np.inf if self.ids is None else np.unique(self.ids).size - 1
        return (t.ppf((1 + self.level) / 2, freedom) / self.z) ** 2

    def correlation(self, first, second):
        u, v = (self.by_unit(self.weights * slopes) for slopes in (first, second))
        return u @ v / np.sqrt((u @ u) * (v @ v))


@dataclass(frozen=True)
class Labels:
    """One model's predicted classes. Of two, 0 is the positive one."""

    design: Design
    guess: np.ndarray

    def summed(self, values):
        table = np.zeros((max(self.design.truth.max(), self.guess.max()) + 1,) * 2)
        np.add.at(table, (self.design.truth, self.guess), values)
        return table

    @cached_property
    def table(self):
        return self.summed(self.design.weights)

    @cached_property
    def case_weights(self):
        squares = self.summed(self.design.weights**2)
        by_cell = np.divide(squares, self.table, out=0 * squares, where=self.table > 0)
        overall = np.full(len(squares), squares.sum() / self.table.sum())
        totals = self.table.sum(axis=1)
        by_class = np.divide(squares.sum(axis=1), totals, out=overall, where=totals > 0)
        return np.maximum(by_cell, by_class[:, None])

    def slopes(self, statistic):
        return gradient(statistic, self.table)[self.design.truth, self.guess]

    def effect(self, statistic):
        truth = self.design.truth
        largest = truth == self.table.sum(axis=1).argmax()
        return self.design.effect(self.slopes(statistic), 1 * (truth == self.guess), 1 * largest)

    def mcc_interval(self):
        factor, z = self.effect(gorodkin) * self.design.widening, self.design.z
        table, weights = self.table, self.case_weights
        if len(table) == 2:
            inverted = table[:, ::-1], factor * weights[:, ::-1]
            return lowest_mcc(table, factor * weights, z), -lowest_mcc(*inverted, z)
        unseen = table.any(axis=1)[:, None] * weights / (len(table) - 1)
        parts = (table + unseen) * gradient(gorodkin, table) ** 2
        return padded_fisher_z(gorodkin, table, z, factor * np.average(weights, weights=parts))

    def case_weight(self, statistic):
        padded = self.table + self.case_weights / 2
        return np.average(self.case_weights, weights=padded * gradient(statistic, padded) ** 2)

    def metric_intervals(self):
        """Of two classes."""
        alpha, found = 1 - self.design.level, {}

        def trials(key, metric, weighed_as=None):
            case = (
                self.effect(metric)
                * self.design.widening
                * self.case_weight(weighed_as or rate(key))
            )
            return [(cells * self.table).sum() / case for cells in PROPORTIONS[key]]

        def of_two(first, second, combine, **how):
            def metric(table):
                return combine(rate(first)(table), rate(second)(table))

            both = *trials(first, metric), *trials(second, metric)
            return np.array(confint_proportions_2indep(*both, alpha=alpha, **how))

        def f1(table):
            return 2 / (1 + 1 / rate("jaccard")(table))

        for key in PROPORTIONS.keys() - {"omissions", "jaccard"}:
            found[key] = proportion_confint(*trials(key, rate(key)), alpha, "wilson")
        found["f1"] = 2 / (
            1 + 1 / np.array(proportion_confint(*trials("jaccard", f1, f1), alpha, "wilson"))
        )
        found["informedness"] = of_two("recall", "fpr", np.subtract, method="newcomb")
        found["markedness"] = of_two("precision", "omissions", np.subtract, method="newcomb")
        found["balanced_accuracy"] = (1 + found["informedness"]) / 2
        for key, pair in {
            "lr_positive": ("recall", "fpr"),
            "lr_negative": ("fnr", "specificity"),
        }.items():
            found[key] = of_two(*pair, np.divide, method="score", compare="ratio")
        found["odds_ratio"] = of_two(
            "recall",
            "fpr",
            lambda p, q: p * (1 - q) / (q * (1 - p)),
            method="logit-adjusted",
            compare="odds-ratio",
        )
        case = self.effect(kappa) * self.design.widening * self.case_weight(kappa)
        return found | {"kappa": padded_fisher_z(kappa, self.table, self.design.z, case)}

    def against_the_rest(self, number):
        design = self.design
        own = Design(1 * (design.truth != number), design.weights, design.ids, design.level)
        return Labels(own, 1 * (self.guess != number))


@dataclass(frozen=True)
class Scores:
    """One model's scores, under weights or clusters."""

    design: Design
    scores: np.ndarray

    @cached_property
    def placements(self):
        positive, weights = self.design.truth == 0, self.design.weights
        wins = (np.sign(self.scores[positive, None] - self.scores[~positive]) + 1) / 2
        placed = np.empty(positive.size)
        placed[positive] = np.average(wins, axis=1, weights=weights[~positive])
        placed[~positive] = np.average(wins, axis=0, weights=weights[positive])
        return placed

    @property
    def area(self):
        return np.average(self.placements, weights=self.design.weights * (self.design.truth == 0))

    @property
    def slopes(self):
        truth, weights = self.design.truth, self.design.weights
        sizes, masses = np.bincount(truth)[truth], np.bincount(truth, weights)[truth]
        return (self.placements - self.area) * np.sqrt(sizes / (sizes - 1)) / masses

    @property
    def effect(self):
        return self.design.effect(self.slopes, self.placements, self.design.truth)

    @property
    def error(self):
        return np.sqrt(self.effect * ((self.design.weights * self.slopes) ** 2).sum())

    def interval(self):
        design, area = self.design, self.area
        margin = design.z * self.error * np.sqrt(design.widening) / (area * (1 - area))
        m, n = np.bincount(design.truth, design.weights) ** 2 / np.bincount(
            design.truth, design.weights**2
        )

        def excess(x):
            others = ((m + n) / 2 - 1) * ((1 - x) / (2 - x) + x / (1 + x))
            variance = x * (1 - x) * (1 + others) / (m * n) * self.effect * design.widening
            return (x - area) ** 2 - design.z**2 * variance

        low = min(expit(logit(area) - margin), brentq(excess, 0, area))
        return low, max(expit(logit(area) + margin), brentq(excess, area, 1))
