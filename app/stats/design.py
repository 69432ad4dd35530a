"""How much less a table says when its rows are weighted, or share a patient or a document.

The estimate stays as it is. The interval is that of fewer cases, by a design effect (Rao and
Scott 1992; Korn and Graubard 1998). The shrinkage, and the weight by cell, are this project's own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .interval import critical_t, critical_z

FEW_CLUSTERS = 10
"""Coverage was measured from this many up."""


@dataclass(frozen=True, slots=True)
class Clusters:
    count: int
    typical_size: float
    """Σs²/Σs: the effect if all rows of a cluster were copies of one."""
    informative: float
    """About how many clusters have errors, right answers and cases of each class."""
    with_positives: int | None = None
    """Of two classes: how many have a row that is actually positive."""

    def effect(self, between: float, within: float) -> float:
        """From a statistic's squared influence, summed over clusters and over single rows."""
        if not within or self.count < 2:
            return self.typical_size
        seen = max(1.0, self.count / (self.count - 1) * between / within)
        doubt = 2 / (2 + self.informative)
        return float(seen ** (1 - doubt) * max(seen, self.typical_size) ** doubt)


@dataclass(frozen=True, slots=True)
class Sampling:
    """How a table's rows were drawn, where they are not independent and equal."""

    rows: int
    unit: float | None
    """With weights, what a weight of 1 comes to in the table, whose cells stay whole numbers."""
    clusters: Clusters | None
    runs: int = 1
    copies: int = 1
    """How often each case is taken to occur, where runs have no ids that would show it."""

    @property
    def has_interval(self) -> bool:
        return not self.clusters or self.clusters.count > 1

    def widening(self, level: float) -> float:
        """The copies, and (t/z)²: in a score-type interval, fewer cases put t in the place of z."""
        if not self.clusters:
            return self.copies
        return self.copies * (critical_t(level, self.clusters.count - 1) / critical_z(level)) ** 2


@dataclass(frozen=True, slots=True)
class BinaryDesign:
    """Enough for any statistic of the four cells. Sequences run TP, FN, FP, TN."""

    sampling: Sampling
    case_weights: Sequence[float]
    """What one case weighs in each cell."""
    squares: Sequence[float]
    """Σw² in each cell."""
    products: Sequence[Sequence[float]]
    """For each two cells, the products of their totals within a cluster, summed."""

    def effect(self, slopes: Sequence[float]) -> float:
        """The clusters' effect on the statistic that has this gradient."""
        if not self.sampling.clusters:
            return 1.0
        between = sum(
            first * second * product
            for first, row in zip(slopes, self.products, strict=True)
            for second, product in zip(slopes, row, strict=True)
        )
        within = sum(square * g * g for square, g in zip(self.squares, slopes, strict=True))
        return self.sampling.clusters.effect(between, within)


@dataclass(frozen=True, slots=True)
class MulticlassDesign:
    sampling: Sampling
    case_weights: Mapping[str, float]
    """What one case weighs, for the MCC and the other figures of the whole table, by their keys."""
    effects: Mapping[str, float]
    """The clusters' effect on each of those."""
    classes: Mapping[int, BinaryDesign]
    """For each class against the rest."""

    def case(self, key: str, level: float) -> float:
        """How much of the table makes one independent case."""
        weight, effect = self.case_weights.get(key, 1.0), self.effects.get(key, 1.0)
        return weight * effect * self.sampling.widening(level)
