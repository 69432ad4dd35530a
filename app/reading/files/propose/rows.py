"""What a row is: one case, many, one of a case's several, or one model's or part's."""

from functools import cached_property
from math import log, prod

import numpy as np

from ....analysis.cases import MAX_MODELS
from ....stats.design import FEW_CLUSTERS
from ....text import headings
from .profile import Column
from .sample import Sample
from .view import View

_MOST_PARTS = 6
_MOST_LOOKED_AT = 8
"""Of the columns that need all their rows read, to be cleared."""


class RowView(View):
    """A view in which the truth and the predictions are settled. Its `others` are the rest."""

    def __init__(
        self, sample: Sample, truth: Column, models: list[Column], others: list[Column]
    ) -> None:
        super().__init__(sample, truth, others)
        self.models = models
        self.within: tuple[str, ...] = ()
        """Columns that name a model, part or data set. An id repeats only within those."""
        self.datasets: tuple[str, ...] = ()
        """Of those, the data sets: in each an id may be another case, or have another truth."""
        self._truth = (truth.name,) if truth.name in sample.columns else ()

    # Parts.

    def names_parts(self, column: Column) -> bool:
        """Such as train and test. A train among buses and cars is no training set."""
        if not 1 < column.distinct <= _MOST_PARTS or column.is_numeric:
            return False
        words = [{*headings.plain_words(key.removesuffix("set"))} for key in column.tally]
        held_out = [bool(x & headings.HELD_OUT) for x in words]
        has_training = any(x & headings.TRAINING for x in words)
        is_a_split = all(held_out) or (has_training and (any(held_out) or "split" in column.words))
        return is_a_split and len(words) > 1 and all(len(x) <= 3 for x in words)

    def has_two_or_three_names(self, column: Column) -> bool:
        return column.distinct in (2, 3) and not column.is_numeric

    def parts_the_rows(self, column: Column) -> bool:
        return 1 < column.distinct <= len(column.cells) / 4

    # Counts.

    def may_count(self, column: Column) -> bool:
        return column.is_whole and not column.counts_up and bool((column.numbers != 1).any())

    def outnumbers_the_rows(self, column: Column) -> bool:
        is_large = column.has_fractions or np.fmax.reduce(column.numbers) > len(column.cells)
        return self.may_count(column) and bool(is_large)

    def _besides(self, column: Column) -> list[Column]:
        """What would describe a row, if the column counted its cases."""
        plain = (x for x in self.others if x is not column and x.may_be_classes and x.varies)
        return [self.truth, *self.models, *plain]

    def rows_all_differ(self, column: Column) -> bool:
        rows = [*zip(*(x.cells for x in self._besides(column)), strict=False)]
        return len({*rows}) == len(rows)

    def is_tabulated(self, column: Column) -> bool:
        """Each combination once and most of them there, as in a table of counts."""
        described, rows = self._besides(column), len(column.cells)
        is_full = prod(x.distinct for x in described[:20]) <= 4 * rows
        has_only_classes = len(described) == len(self.models) + 1
        is_telling = rows >= 2 * self.truth.distinct - 1 > 2 or column.says(headings.FREQUENCY)
        if any(x.has_fractions for x in self.models) or not (is_full or has_only_classes):
            return False
        return is_telling and self.rows_all_differ(column)

    # Ids. Whether one repeats can only be seen in its whole column.

    @cached_property
    def ids(self) -> list[Column]:
        """Columns that may identify a case, by their heading or their look."""
        whole = [x for x in self.others if not x.has_fractions and not x.is_fold and x.varies]
        named = sorted(
            (x for x in whole if x.is_named_as_an_id), key=lambda x: not x.says(headings.CASES)
        )
        unnamed = [
            x
            for x in whole
            if x.distinct >= FEW_CLUSTERS and (x.is_numeric or x.is_coded) and x not in named
            if (x.looks_like_ids or self._may_fix_the_truth(x))
            and not (x.counts_up and x.is_unique)
        ]
        return [*named, *unnamed][:_MOST_LOOKED_AT]

    def _may_fix_the_truth(self, column: Column) -> bool:
        """Only a value with two actual classes clears it. A sample may show no repeat at all."""
        return len({*zip(column.cells, self.truth.cells, strict=False)}) == len({*column.cells})

    def repeats(self, ids: Column) -> float:
        """The share of rows whose id has been seen before."""
        if ids not in self.ids or self.sample.distinct(ids.name) < FEW_CLUSTERS:
            return 0
        return 1 - self.sample.distinct(ids.name, *self.within) / self.sample.filled(ids.name)

    def repeats_often(self, ids: Column) -> bool:
        return self.repeats(ids) > 0.2

    def has_one_truth_each(self, ids: Column) -> bool:
        """A few slips apart."""
        cases = self.sample.distinct(ids.name, *self.datasets)
        repeated = self.sample.filled(ids.name) - cases
        return self.sample.distinct(ids.name, *self.datasets, *self._truth) - cases <= 0.02 * min(
            cases, repeated
        )

    def fixes_the_truth(self, ids: Column) -> bool:
        """Whether equal ids have equal classes, far beyond chance."""
        tally = self.truth.tally
        alike = sum(n * n for n in tally.values()) / max(1, tally.total()) ** 2
        repeated = self.repeats(ids) * self.sample.filled(ids.name)
        return 0 < alike < 1 and repeated * log(alike) < -10 and self.has_one_truth_each(ids)

    @cached_property
    def case_id(self) -> Column | None:
        """The finest of the ids that recur."""
        distinct, likely = (
            self.sample.distinct,
            (x for x in self.ids if x.is_named_as_an_id or x.is_coded),
        )
        recurring = (x for x in likely if 3 <= distinct(x.name) <= 0.7 * self.sample.filled(x.name))
        return max(recurring, key=lambda x: distinct(x.name), default=None)

    def has_each_case_once(self, _: Column) -> bool:
        """By an id of a patient or the like. Any other may only number the rows."""
        named = [x for x in self.ids if x.is_named_as_an_id and x.says(headings.CASES)]
        return bool(named) and not any(map(self.repeats, named))

    def has_items_that_recur(self, _: Column) -> bool:
        """A patient has slices and visits, but an item recurs for each model it was put to."""
        return bool(self.case_id and not self.case_id.says(headings.CASES))

    # Settings: columns of a few values, each of which may be a model, a run or a data set.

    def names_models(self, column: Column) -> bool:
        """Whether its values are such as svm and Random Forest."""
        if column.is_numeric or not 1 < column.distinct <= MAX_MODELS:
            return False
        return 2 * sum(Column(key, []).says(headings.MODELS) for key in column.tally) > len(
            column.tally
        )

    @cached_property
    def _settings(self) -> list[Column]:
        few = [x for x in self.others if 1 < x.distinct <= min(MAX_MODELS, len(x.cells) / 2)]
        named = [x for x in few if x.says(headings.MODEL_WORDS) or self.names_models(x)]
        rest = [x for x in few if x not in named and (self.case_id or x.is_in_order)]
        return [x for x in (*named, *rest) if x is not self.case_id][: 2 * _MOST_LOOKED_AT]

    def is_a_setting(self, column: Column) -> bool:
        return column in self._settings

    def _has_every_id(self, column: Column, ids: Column) -> bool:
        """Whether each of its values has nearly all of the ids."""
        distinct = self.sample.distinct
        return distinct(ids.name, column.name) >= 0.75 * distinct(ids.name) * distinct(column.name)

    def has_other_truths(self, column: Column) -> bool:
        """Whether each of its values has the same ids, but gives them other classes."""
        ids = self.case_id
        if not ids or ids.counts_up or not self.is_a_setting(column):
            return False
        return self._has_every_id(column, ids) and not self.has_one_truth_each(ids)

    def has_the_same_cases(self, column: Column) -> bool:
        """By their ids or, failing that, by having as many of each class."""
        if not self.is_a_setting(column):
            return False
        if (ids := self.case_id) and self.has_one_truth_each(ids):
            return self._has_every_id(column, ids)
        sizes = self.sample.sizes(*self._truth, column.name)
        values = sizes.drop("len")[:, -1].n_unique()
        by_class = (
            sizes.group_by("0").agg("len")["len"].to_list()
            if self._truth
            else [sizes["len"].to_list()]
        )
        is_even = all(len(x) == values and min(x) == max(x) for x in by_class)
        return is_even and int(sizes["len"].sum()) >= 6 * values and self.truth.varies
