"""Confusion matrices as the API and the library take them."""

from typing import Literal

from pydantic import Field

from ..problem import Problem
from ..stats.comparison import PAIRED_CELLS, MccComparison, compare_paired, compare_separate
from ..stats.counts import Counts
from ..stats.matrix import Matrix
from .base import Options
from .fields import Count, CountList, Name
from .results import LevelOption, ResultOptions


class FourCounts(Options):
    tp: Count = Field(description="True positives.")
    tn: Count = Field(description="True negatives.")
    fp: Count = Field(description="False positives.")
    fn: Count = Field(description="False negatives.")

    def counts(self) -> Counts:
        return Counts(tp=self.tp, tn=self.tn, fp=self.fp, fn=self.fn)


class ReplyOptions(ResultOptions):
    all_methods: bool = Field(False, description="Also give the interval by each method.")


class CountsOptions(ReplyOptions, FourCounts):
    pass


class CompareOptions(LevelOption):
    a: FourCounts | None = Field(None, description="tp, tn, fp and fn of model A.")
    b: FourCounts | None = Field(None, description="The same for B, on a separate test set.")
    paired: CountList | None = Field(
        None,
        description="Instead, eight counts from one test set. Actual positives: both right, only "
        "A right, only B right, both wrong. Then actual negatives, in the same order.",
    )
    names: tuple[Name, Name] = Field(("", ""), description="Of A and B, for the sentences.")
    tuned: bool = Field(False, description="A threshold was chosen on these same data.")

    def comparison(self) -> MccComparison:
        if self.a and self.b and self.paired is None:
            return compare_separate(self.a.counts(), self.b.counts(), self.level)
        if self.paired and len(self.paired) == len(PAIRED_CELLS) and not (self.a or self.b):
            return compare_paired(self.paired, self.level)
        raise Problem("one_design", "paired" if self.paired is not None else "b" if self.a else "a")


class MatrixOptions(Options):
    matrix: list[CountList] = Field(description="Actual classes in rows.")
    labels: list[Name] | None = Field(None, description="One name for each class.")

    def square(self, most_classes: int) -> Matrix:
        rows = self.matrix
        if len(rows) > most_classes:
            raise Problem("too_many_classes", "matrix", limit=most_classes)
        width = next((len(row) for row in rows if len(row) != len(rows)), len(rows))
        if len(rows) < 2 or width != len(rows):
            raise Problem("not_square", "matrix", rows=len(rows), columns=width)
        if self.labels and len(self.labels) != len(rows):
            raise Problem("label_count", "labels")
        return Matrix.from_rows(rows)


class PasteOptions(Options):
    text: str
    totals: Literal["ask", "drop", "keep"] = "ask"
