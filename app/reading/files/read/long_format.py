"""Which row holds which model's prediction for which case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....analysis.cases import Codes, members_by_code
from ....analysis.rows import dense_ranks
from ....problem import Problem
from ....stats.ranking import Mask, changes
from ..columns import Columns
from ..plan import ModelPlan, Plan
from .account import places_in

RowValues = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Arrangement:
    """Side by side, a case is a row. In long format it has a row for each model."""

    size: int
    case_rows: Codes | None
    """One row of each case. None if every row is a case."""
    long: dict[tuple[int, ...], tuple[Codes, Codes]]
    """For each model in long format, its rows and their cases."""

    def of_cases(self, column: RowValues) -> RowValues:
        return column if self.case_rows is None else column[self.case_rows]

    def of_model(self, model: ModelPlan, column: RowValues, absent: float) -> RowValues:
        if not model.rows_of:
            return self.of_cases(column)
        rows, cases = self.long[model.rows_of]
        found = np.full(self.size, absent, column.dtype)
        found[cases] = column[rows]
        return found


def arrange(columns: Columns, plan: Plan, wanted: Mask) -> Arrangement:
    if not plan.roles.model:
        rows = None if wanted.all() else np.flatnonzero(wanted)
        return Arrangement(columns.rows if rows is None else rows.size, rows, {})
    codes = columns.texts[plan.roles.model].codes
    names = dict.fromkeys(model.rows_of or () for model in plan.models)
    places = np.full(len(columns.texts[plan.roles.model].texts), len(names), np.int8)
    for place, spellings in enumerate(names):
        places[[*spellings]] = place
    members = members_by_code(np.where(wanted, places[codes], len(names)))
    each = [members.get(place, np.empty(0, np.intp)) for place in range(len(names))]
    truth_column = plan.roles.class_columns()[0]
    truth = columns.texts[truth_column].codes
    if not plan.roles.sets:
        truth = places_in(columns, plan.labels, truth_column)[truth]
    rows = np.concatenate(each)
    cases = (
        _paired_by_id(columns, plan, each)
        if plan.roles.pair_by
        else _paired_in_order(truth, columns, plan, each)
    )
    case_rows = np.empty(cases.max() + 1, np.intp)
    case_rows[cases[::-1]] = rows[::-1]
    if (differs := truth[rows] != truth[case_rows[cases]]).any() and not plan.roles.sets:
        line = str(columns.line_of(int(rows[differs.argmax()])))
        raise Problem.choice("truths_differ", "id", ["none"], line=line)
    own_cases = np.split(cases, np.cumsum([len(own) for own in each])[:-1])
    return Arrangement(
        case_rows.size, case_rows, dict(zip(names, zip(each, own_cases, strict=True), strict=True))
    )


def _paired_by_id(columns: Columns, plan: Plan, each: Sequence[Codes]) -> Codes:
    """By id and repeat. An id that one model has several times pairs in order of appearance."""
    rows = np.concatenate(each)
    keys, *others = (columns.ids[name][rows] for name in plan.roles.pair_by)
    for codes in others:
        keys = _pairs(keys, codes)
    turns = [*map(_turns, np.split(keys, np.cumsum([len(own) for own in each])[:-1]))]
    return _pairs(keys, np.concatenate(turns))


def _pairs(first: Codes, second: Codes) -> Codes:
    """A number for each pair that occurs, with no gaps."""
    pairs = first * (np.int64(second.max()) + 1) + second
    if pairs.max() > 4 * pairs.size:
        return dense_ranks(pairs)
    ranks: Codes = (np.bincount(pairs) > 0).cumsum(dtype=np.int32)[pairs] - 1
    return ranks


def _turns(keys: Codes) -> Codes:
    """How often each key has come before."""
    turns = np.zeros(keys.size, np.int32)
    if not changes(np.sort(keys)).all():
        order, places = keys.argsort(stable=True), np.arange(keys.size)
        turns[order] = places - np.maximum.accumulate(places * changes(keys[order]))
    return turns


def _paired_in_order(truth: Codes, columns: Columns, plan: Plan, each: Sequence[Codes]) -> Codes:
    """Without ids, only if every model has the same truth, runs and data sets in the same order."""
    others = (columns.texts[name].codes for name in (plan.roles.run, plan.roles.dataset) if name)
    first = each[0]
    is_alike = all(np.array_equal(x[rows], x[first]) for x in (truth, *others) for rows in each)
    if is_alike and not plan.roles.count:
        return np.tile(np.arange(first.size), len(each))
    return np.arange(sum(map(len, each)))
