"""Options for the result of a confusion matrix."""

import sys
from typing import Annotated

from pydantic import AfterValidator, Field

from ..analysis.results import BinaryResult, MulticlassResult
from ..problem import Problem
from ..stats.counts import Counts
from ..stats.estimate import DEFAULTS, IntervalOptions, Method, ProportionMethod
from ..stats.matrix import Matrix
from ..text.numbers import DEFAULT_DIGITS
from .base import Options
from .fields import Cost, Digits, Level, Name, Replicates, ShareField, WholeField, Width

RATES = ("sensitivity", "specificity", "prevalence", "n")


def _if_available(method: str) -> str:
    """In a browser there is no SciPy."""
    if method == "clopper_pearson" and sys.platform == "emscripten":
        raise Problem("needs_server")
    return method


class Wording(Options):
    lang: str = Field("", description="Language of the sentences, such as fr or zh-Hans.")
    digits: Digits = Field(DEFAULT_DIGITS, description="Decimal places.")


class LevelOption(Options):
    level: Level = Field(DEFAULTS.level, description="Confidence level.")

    def multiclass(self, matrix: Matrix) -> MulticlassResult:
        return MulticlassResult(matrix, IntervalOptions(self.level))


class IntervalChoices(LevelOption):
    method: Method = Field(DEFAULTS.method, description="Interval for the MCC.")
    replicates: Replicates = Field(DEFAULTS.replicates, description="For the bootstrap.")
    seed: WholeField = Field(DEFAULTS.seed, description="For the bootstrap.")
    proportion: Annotated[ProportionMethod, AfterValidator(_if_available)] = Field(
        "wilson", description="Interval for plain proportions."
    )

    def intervals(self) -> IntervalOptions:
        return IntervalOptions(self.level, self.method, self.replicates, self.seed, self.proportion)


class ResultOptions(IntervalChoices):
    tuned: bool = Field(False, description="The threshold was chosen on these same data.")
    positive: Name = Field("", description="Name of the positive class.")
    negative: Name = Field("", description="Name of the negative class.")
    population: ShareField | None = Field(None, description="Prevalence in your own population.")
    cost_fp: Cost = Field(1, validate_default=True, description="Cost of a false positive.")
    cost_fn: Cost = Field(1, validate_default=True, description="Cost of a false negative.")
    width: Width | None = Field(None, description="Wanted width of the interval.")

    def result(self, counts: Counts) -> BinaryResult:
        return BinaryResult(counts, self.intervals(), self.tuned)
