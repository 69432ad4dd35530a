"""Models over several data sets. Each has its own result, and its size gives it no more say."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..stats.estimate import Reported
from ..stats.interval import Interval
from ..stats.signed_ranks import datasets_needed, holm, mid_ranks, wilcoxon
from ..stats.spread import Spread
from .differences import pairs_of
from .evaluation import Evaluation, ModelEvaluation

_PLACES = 12
"""MCCs that agree so far are tied."""


@dataclass(frozen=True, slots=True)
class Mean:
    spread: Spread
    interval: Interval | None

    @classmethod
    def of(cls, values: Sequence[float | None], level: float, bound: float = 1) -> Mean:
        spread = Spread.of_mccs(values)
        return cls(spread, spread.interval(level, (-bound, bound)))


@dataclass(frozen=True, slots=True)
class ModelOverDatasets:
    name: str
    results: dict[str, ModelEvaluation]
    """On each data set that it has predictions for."""
    observed: Mean
    expected: Mean
    """The same, but cross-fitted where the threshold was tuned on the same cases."""
    mean_rank: float | None
    """Over the data sets that every model has."""


@dataclass(frozen=True, slots=True)
class DifferenceOverDatasets:
    """Model `a` minus model `b`, on the data sets that both have."""

    a: str
    b: str
    mean: Mean | None
    wins: int
    ties: int
    losses: int
    p_value: float
    p_adjusted: float
    winner: str | None


@dataclass(frozen=True, slots=True)
class OverDatasets:
    datasets: dict[str, Evaluation]
    models: list[ModelOverDatasets]
    differences: list[DifferenceOverDatasets]
    reference: str | None
    level: float

    def model(self, name: str) -> ModelOverDatasets:
        return next(model for model in self.models if model.name == name)

    @property
    def ranked(self) -> list[ModelOverDatasets]:
        return sorted(self.models, key=lambda model: -model.expected.spread.mean)

    def reported(self, name: str) -> Reported:
        model = self.model(name)
        n = sum(x.result.estimate.n for x in model.results.values() if x.result)
        return Reported(model.observed.spread.mean, model.observed.interval, n)

    def held_out(self, name: str) -> Reported | None:
        model = self.model(name)
        if not any(own.held_out for own in model.results.values()):
            return None
        return replace(
            self.reported(name), mcc=model.expected.spread.mean, interval=model.expected.interval
        )

    def only(self, name: str) -> OverDatasets:
        model = self.model(name)
        datasets = {dataset: self.datasets[dataset].only(name) for dataset in model.results}
        return OverDatasets(datasets, [model], [], None, self.level)

    def between(self, first: str, second: str) -> DifferenceOverDatasets | None:
        return next((x for x in self.differences if {x.a, x.b} == {first, second}), None)

    @property
    def datasets_needed(self) -> int | None:
        """If there are too few for any verdict."""
        needed = datasets_needed(len(self.differences), self.level) if self.differences else 0
        return needed if needed > len(self.datasets) else None


def over_datasets(
    datasets: dict[str, Evaluation], names: list[str], reference: str | None, level: float
) -> OverDatasets:
    results: dict[str, dict[str, ModelEvaluation]] = {name: {} for name in names}
    for dataset, evaluation in datasets.items():
        for model in evaluation.models:
            results[model.name][dataset] = model
    mccs = [{key: x.mcc or 0.0 for key, x in own.items()} for own in results.values()]
    models = [
        ModelOverDatasets(
            name,
            own,
            Mean.of([x.result.estimate.mcc.value for x in own.values() if x.result], level),
            Mean.of([x.mcc for x in own.values()], level),
            mean_rank,
        )
        for (name, own), mean_rank in zip(results.items(), _mean_ranks(mccs), strict=True)
    ]
    return OverDatasets(
        datasets, models, _differences(names, mccs, reference, level), reference, level
    )


def _mean_ranks(mccs: list[dict[str, float]]) -> list[float | None]:
    common = [key for key in mccs[0] if all(key in own for own in mccs)]
    if not common:
        return [None] * len(mccs)
    ranks = [mid_ranks(-np.round([own[key] for own in mccs], _PLACES)) for key in common]
    return [*np.mean(ranks, axis=0).tolist()]


def _differences(
    names: list[str], mccs: list[dict[str, float]], reference: str | None, level: float
) -> list[DifferenceOverDatasets]:
    pairs = pairs_of(names, reference)
    gaps = [
        np.array([x - mccs[b][key] for key, x in mccs[a].items() if key in mccs[b]])
        for a, b in pairs
    ]
    p_values = [wilcoxon(gap.round(_PLACES)) for gap in gaps]
    found = []
    for (a, b), gap, p, adjusted in zip(pairs, gaps, p_values, holm(p_values), strict=True):
        signs = np.sign(gap.round(_PLACES))
        wins, ties, losses = (int((signs == sign).sum()) for sign in (1, 0, -1))
        # The test's own direction, which one very large loss can set against the mean's.
        is_ahead = signs[signs != 0] @ mid_ranks(abs(gap.round(_PLACES)[signs != 0])) > 0
        winner = names[a if is_ahead else b] if adjusted <= 1 - level else None
        mean = Mean.of(gap.tolist(), level, bound=2) if gap.size else None
        found.append(
            DifferenceOverDatasets(
                names[a], names[b], mean, wins, ties, losses, p, adjusted, winner
            )
        )
    return found
