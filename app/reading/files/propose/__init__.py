"""Looks at a file and makes a Plan. Every heuristic is in this package, and none of them acts.

What cannot be settled is raised as a question that names the option which answers it.
"""

from dataclasses import dataclass, field
from typing import IO

from ....options.files import FileOptions
from ....settings import Limits
from ...problem import Problem
from ..columns import Columns, check_size, load
from ..plan import Label, ModelPlan, Plan, Roles
from ..sources.table import Table
from .classes import name_classes, name_groups
from .decimals import decimal_marks
from .doubts import label_table, questions_about
from .further import add_further_roles, confirm_further_roles, part_to_evaluate
from .models import Known, direct_models, name_models
from .opening import Opened, join_truth, open_table
from .truth import choose_columns


@dataclass(slots=True)
class Draft:
    """The plan as far as it has got, so that a refusal can still show it and offer its parts."""

    opened: Opened = field(default_factory=Opened)
    table: Table | None = None
    roles: Roles | None = None
    decimal_marks: dict[str, str] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    models: list[ModelPlan] = field(default_factory=list)
    plan: Plan | None = None


def propose(
    file: IO[bytes],
    truth_file: IO[bytes] | None,
    options: FileOptions,
    limits: Limits,
    draft: Draft,
) -> tuple[Table, Columns, Plan]:
    """Labels and ids can only be judged in full, so the used columns are loaded on the way."""
    draft.table = table = open_table(file, options, limits, draft.opened)
    if truth_file:
        draft.table = table = join_truth(table, truth_file, options, limits)
    draft.roles = roles = choose_columns(table, options)
    draft.roles = roles = add_further_roles(table, roles, options)
    check_size(table.fewest_rows, roles.predictions_a_row, limits)
    draft.decimal_marks = decimal_marks(table, roles, options)
    columns = load(table, roles, draft.decimal_marks, limits)
    if columns.ragged.size and options.ragged == "ask":
        line = str(columns.line_of(columns.ragged[0]))
        raise Problem(table.ragged_fault, "ragged", answers=["drop"], line=line)
    draft.roles = roles = confirm_further_roles(table, columns, roles, options)
    return table, columns, plan_for(columns, roles, options, limits, draft)


def plan_for(
    columns: Columns, roles: Roles, options: FileOptions, limits: Limits, draft: Draft
) -> Plan:
    """The rest of the plan, once the columns have their roles and are in memory."""
    draft.models = name_models(columns, roles, options)

    draft.labels = labels = label_table(columns, roles, options)
    questions_about(labels, columns)
    labels, classes = name_classes(labels, columns, roles, options, limits)
    draft.labels, groups = name_groups(labels, roles, limits)
    draft.plan = Plan(
        roles,
        draft.labels,
        classes,
        groups,
        direct_models(draft.models, Known(columns, roles, draft.labels, classes), options),
        part_to_evaluate(columns, roles, options),
        options.unanswered == "wrong",
    )
    return draft.plan
