"""The MCC within subgroups or folds."""

from dataclasses import dataclass
from statistics import fmean, stdev

from .estimate import Estimate


@dataclass(frozen=True, slots=True)
class Groups:
    """The mean and sample SD leave out groups whose MCC is undefined."""

    estimates: dict[str, Estimate]

    @property
    def values(self) -> list[float]:
        return [e.mcc.value for e in self.estimates.values() if e.mcc.value is not None]

    @property
    def mean(self) -> float | None:
        return fmean(self.values) if self.values else None

    @property
    def sd(self) -> float | None:
        return stdev(self.values) if len(self.values) > 1 else None
