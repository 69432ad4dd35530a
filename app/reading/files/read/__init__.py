"""Follows a Plan from loaded columns to Cases. It has no heuristics."""

from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from ....analysis.cases import Cases
from ....problem import Problem
from ....settings import Limits
from ....stats.counts import MAX_COUNT
from ....stats.ranking import Mask
from ....text.labels import text_key
from ..columns import NO_ROWS, Columns
from ..plan import Plan, Roles
from ..sources.table import Table
from .account import Account, WhyLeftOut, reasons_in_labels, rows_with_fate, settle
from .assembly import assemble
from .long_format import arrange


@dataclass(frozen=True, slots=True)
class ReadCases:
    cases: Cases
    account: Account
    other_parts: dict[str, Cases]
    """The training rows and the like, to be shown beside the part that is evaluated."""
    ids_in_both: int
    """Cases that are evaluated, and also tuned on."""


def read(table: Table, columns: Columns, plan: Plan, limits: Limits) -> ReadCases:
    reasons = _reasons(table, columns, plan)
    is_a_case = ~reduce(or_, reasons.values())
    parts = _parts(columns, plan)
    own = is_a_case & parts.pop(plan.part) if plan.part else is_a_case
    reasons["other_part"] = is_a_case & ~own
    if not plan.unanswered_as_wrong:
        reasons["no_prediction"] = _without_any_prediction(columns, plan)
    account = settle(table, columns, reasons)
    if not account.used:
        raise Problem("no_rows", "file")
    other_parts = {}
    for name, rows in parts.items():
        with suppress(Problem):  # a model may have predicted the test rows alone
            other_parts[name] = _cases(columns, plan, is_a_case & rows, limits)
    in_both = 0
    if plan.tuning_part:
        if plan.tuning_part not in other_parts:
            raise Problem("too_few_to_tune", "tune_on", column=plan.tuning_part)
        in_both = _ids_in_both(columns, plan.roles, own, is_a_case & parts[plan.tuning_part])
    return ReadCases(_cases(columns, plan, own, limits), account, other_parts, in_both)


def _ids_in_both(columns: Columns, roles: Roles, first: Mask, second: Mask) -> int:
    """Within one run and data set: another run may well split the cases anew."""
    if not roles.case_id:
        return 0
    ids = keys = columns.ids[roles.case_id].astype(np.int64)
    for column in (columns.texts[name] for name in (roles.run, roles.dataset) if name):
        keys = keys * len(column.texts) + column.codes
    return np.unique(ids[first & np.isin(keys, keys[second])]).size


def _reasons(table: Table, columns: Columns, plan: Plan) -> dict[WhyLeftOut, Mask]:
    roles = plan.roles
    reasons = reasons_in_labels(columns, roles, plan.labels)
    truth = columns.texts[roles.class_columns()[0]]
    lacks_truth = truth.rows_of([not text.strip() for text in truth.texts])
    if lacks_truth.any():
        reasons["blank"] = table.blank_rows
    if (unmatched := table.unmatched_rows()) is not None:
        reasons["unmatched"] = unmatched
    if roles.model:
        models = columns.texts[roles.model]
        nameless = models.rows_of([not text.strip() for text in models.texts])
        reasons["stray"] = reasons["stray"] | nameless
    if not roles.count and not roles.weight:
        return reasons
    matters = ~reduce(or_, reasons.values())
    amounts = [(roles.count, "count"), (roles.weight, "weight")]
    zero = [_counts_for_nothing(columns, name, role, matters) for name, role in amounts if name]
    return reasons | {"no_amount": reduce(or_, zero)}


def _counts_for_nothing(columns: Columns, name: str, role: str, matters: Mask) -> Mask:
    column = columns.numbers[name]
    is_bad = column.values < 0
    if role == "count":
        is_bad |= (column.values % 1 > 0) | (column.values > MAX_COUNT)
    for rows in column.strays.values():
        is_bad[rows] = True
    if (is_bad := is_bad & matters).any():
        line = str(columns.line_of(int(is_bad.argmax())))
        raise Problem(f"bad_{role}", role, column=name, line=line)
    return ~(column.values > 0)


def _parts(columns: Columns, plan: Plan) -> dict[str, Mask]:
    if not plan.roles.split:
        return {}
    column = columns.texts[plan.roles.split]
    names = {text_key(text): text for text in column.texts if text.strip()}
    return {
        name: column.rows_of([text_key(text) == key for text in column.texts])
        for key, name in names.items()
    }


def _without_any_prediction(columns: Columns, plan: Plan) -> Mask:
    roles, lacking = plan.roles, ~NO_ROWS
    for model in plan.models:
        if model.uses_labels:
            for name in roles.columns_of(model.prediction.labels):
                lacking = lacking & rows_with_fate(columns, plan.labels, name, "missing")
        else:
            for name in roles.columns_of(model.prediction.scores):
                lacking = lacking & np.isnan(columns.numbers[name].values)
        if not lacking.any():
            break
    return lacking


def _cases(columns: Columns, plan: Plan, rows: Mask, limits: Limits) -> Cases:
    if not rows.any():
        raise Problem("no_rows", "file")
    cases = assemble(columns, plan, arrange(columns, plan, rows), limits)
    return cases.with_unanswered_as_wrong() if plan.unanswered_as_wrong else cases
