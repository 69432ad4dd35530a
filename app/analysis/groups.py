"""One model within each subgroup, fold or label."""

from dataclasses import dataclass
from functools import cached_property

from ..stats.estimate import Estimate, IntervalOptions
from ..stats.metrics import CLINICAL_METRICS, Measurement
from ..stats.scores import Area
from ..stats.spread import Spread
from .areas import area_of
from .cases import Cases, Model, members_by_code
from .results import BinaryResult, MatrixResult
from .rows import Rows
from .tabulation import tabulate


@dataclass(frozen=True)
class Groups:
    results: dict[str, MatrixResult]
    areas: dict[str, Area | None]
    """Empty for a model without scores."""
    are_labels: bool

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        return {name: result.estimate for name, result in self.results.items()}

    def measurements(self, name: str) -> list[Measurement]:
        """What a clinical paper reports beside the MCC; of more classes, the accuracy."""
        result = self.results[name]
        keys = CLINICAL_METRICS if isinstance(result, BinaryResult) else ("accuracy",)
        return [*map(result.measure, keys)]

    @cached_property
    def spread(self) -> Spread | None:
        """An undefined MCC is left out for a group, and counts as 0 for a label."""
        values = [estimate.mcc.value for estimate in self.estimates.values()]
        kept = [value for value in values if self.are_labels or value is not None]
        return Spread.of_mccs(kept) if kept else None

    @property
    def mean(self) -> float | None:
        return self.spread.mean if self.spread else None

    @property
    def sd(self) -> float | None:
        return self.spread.sd if self.spread else None


class Grouping:
    """Each group's rows, which all the models share."""

    def __init__(self, cases: Cases, rows: Rows, options: IntervalOptions) -> None:
        assert cases.groups is not None
        self.size, self.are_labels = len(cases.classes), cases.multilabel
        self.options = IntervalOptions(options.level, proportion=options.proportion)
        self.members = {
            cases.group_names[number]: (members, rows.only(members))
            for number, members in members_by_code(cases.groups).items()
        }

    def of(self, model: Model) -> Groups:
        results, areas = {}, {}
        for name, (members, rows) in self.members.items():
            own = model.only(members)
            answered, answering = rows.answered_by(own)
            if not answered.truth.size:
                continue
            assert answering.predicted is not None
            results[name] = tabulate(
                answered, answering.predicted, self.size, self.options, by_class=False
            )
            if own.scores is not None:
                areas[name] = area_of(*rows.scored_by(own), self.options.level)
        return Groups(results, areas, self.are_labels)
