"""Looks at a file and makes a Plan: its format, its columns' roles, its labels, its models.

What is not certain is raised as a question, which names the option that answers it and proposes
an answer where there is a likeliest one.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import IO, Any

from ...options.files import FORMAT_FIELDS, FileOptions
from ...problem import Problem
from ...settings import Limits
from .columns import Columns, Texts, check_size, load
from .decimals import decimal_marks
from .labels.classes import name_classes, name_groups
from .labels.doubts import label_table, questions_about
from .models import Settled, direct_models, name_models
from .plan import Label, ModelPlan, Plan, Roles
from .propose.joins import join
from .propose.parts import part_to_evaluate, part_to_tune_on
from .propose.profile import ENOUGH_ROWS
from .propose.readings import Reading, is_at_chance
from .propose.roles import best_reading, roles_of
from .propose.row_roles import add_row_roles, possible_ids
from .propose.sample import Sample
from .sources.joined import JoinedTable
from .sources.opening import Opened, open_table
from .sources.table import CUT_SHORT, Table


@dataclass(slots=True)
class Draft:
    """The plan as far as it has got, so that a question can still show it and offer its parts."""

    opened: Opened = field(default_factory=Opened)
    truth_opened: Opened = field(default_factory=Opened)
    first_table: Table | None = None
    truth_table: Table | None = None
    table: Table | None = None
    """The first, or the two joined."""
    roles: Roles | None = None
    decimal_marks: dict[str, str] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    doubted: dict[tuple[str, str], Label] = field(default_factory=dict)
    """Each label that was asked about, by its column and text."""
    models: list[ModelPlan] = field(default_factory=list)
    plan: Plan | None = None
    checks_named_scores: bool = False
    """Whether scores that the options name are checked for their direction, as guessed ones are."""
    kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def has_a_workbook(self) -> bool:
        return "workbook" in (self.opened.format, self.truth_opened.format)

    def reuse[T](self, step: str, inputs: Hashable, work: Callable[[], T]) -> T:
        """A proposal is tried before it is made, and most of the work need not be done again."""
        if step not in self.kept or self.kept[step][0] != inputs:
            self.kept.pop(step, None)
            self.kept[step] = inputs, work()
        result: T = self.kept[step][1]
        return result


def propose(
    file: IO[bytes],
    truth_file: IO[bytes] | None,
    options: FileOptions,
    limits: Limits,
    draft: Draft,
) -> tuple[Table, Columns, Plan]:
    """Labels can only be judged in full, so the used columns are loaded on the way."""
    sample = _sample_of(file, truth_file, options, limits, draft)
    table = sample.table
    reading, doubt = best_reading(sample, options)
    if doubt:
        draft.roles = roles_of(reading, options.model_copy(update={"sets": "no"}))
        raise doubt
    earlier = draft.roles.reasons if draft.roles else {}
    draft.roles = roles = roles_of(reading, options)
    check_size(table.fewest_rows, roles.predictions_a_row, limits)
    if isinstance(table, JoinedTable) and table.is_a_guess and not options.id:
        is_perfect = all(x.agreement(reading.truth) == 1 for x in reading.models)
        if len(reading.truth.cells) >= ENOUGH_ROWS and (is_perfect or is_at_chance(reading)):
            raise Problem("doubtful_join", "id", proposal=table.fields)
    main = repr(replace(roles, reasons={})), id(sample), options.decimal
    loaded, read_with = draft.reuse(
        "main", main, lambda: _main_columns(reading, roles, options, limits)
    )
    roles = add_row_roles(reading, roles, options)
    draft.roles = roles = replace(roles, reasons={**earlier, **roles.reasons})
    if isinstance(table, JoinedTable) and options.unanswered == "wrong":
        table = table.with_unpredicted_cases(roles.model)
    draft.decimal_marks = marks = decimal_marks(sample, roles, options)
    is_same_table = table is sample.table
    loaded = loaded if is_same_table and read_with.items() <= marks.items() else None
    inputs = id(sample), is_same_table, repr((roles, marks))
    columns = draft.reuse("columns", inputs, lambda: load(table, roles, marks, limits, loaded))
    if roles.sets and draft.has_a_workbook and any(map(_has_cut_texts, columns.texts.values())):
        raise Problem("workbook_too_large", "file", limit=limits.max_workbook_mb)
    if columns.ragged.size and options.ragged == "ask":
        line = str(columns.line_of(columns.ragged[0]))
        raise Problem.choice(table.ragged_fault, "ragged", ["drop"], line=line)
    return table, columns, plan_for(columns, roles, options, limits, draft)


def _has_cut_texts(column: Texts) -> bool:
    """A text that was cut short is still one label, but no longer the same set of labels."""
    return any(map(CUT_SHORT.search, column.texts))


def _main_columns(
    reading: Reading, roles: Roles, options: FileOptions, limits: Limits
) -> tuple[Columns | None, dict[str, str]]:
    """The truth and the predictions, with their decimal marks.

    They are read in the same pass as the ids that the other roles turn on.
    """
    sample = reading.view.sample
    if sample.is_whole_file or not (ids := possible_ids(reading, roles, options)):
        return None, {}
    try:
        marks = decimal_marks(sample, roles, options)
        return load(sample.table, roles, marks, limits, to_hash=ids), marks
    except Problem:  # It is raised again in its turn.
        return None, {}


def _sample_of(
    file: IO[bytes],
    truth_file: IO[bytes] | None,
    options: FileOptions,
    limits: Limits,
    draft: Draft,
) -> Sample:
    def first() -> Sample:
        draft.first_table = table = open_table(file, options, limits, draft.opened)
        if table.fewest_rows > limits.max_rows:
            raise Problem("too_many_rows", "file", limit=limits.max_rows)
        return Sample(table)

    def second(file: IO[bytes]) -> Sample:
        own = FileOptions.model_validate(
            {"sheet": options.truth_sheet, "header": options.truth_header}
        )
        try:
            draft.truth_table = open_table(file, own, limits, draft.truth_opened)
        except Problem as problem:
            raise problem.at(
                f"truth_{problem.field}" if problem.field in ("sheet", "header") else "truth_file"
            ) from None
        if draft.truth_table.fewest_rows > limits.max_rows:
            raise Problem("too_many_rows", "truth_file", limit=limits.max_rows)
        return Sample(draft.truth_table)

    form = tuple(getattr(options, name) for name in FORMAT_FIELDS)
    sample = draft.reuse("file", form, first)
    if truth_file:
        truth_form = options.truth_sheet, options.truth_header
        truth = draft.reuse("truth", truth_form, lambda: second(truth_file))
        inputs, own = (form, truth_form, options.id, options.truth_id), sample
        sample = draft.reuse("join", inputs, lambda: Sample(join(own, truth, options)))
    draft.table = sample.table
    return sample


def plan_for(
    columns: Columns, roles: Roles, options: FileOptions, limits: Limits, draft: Draft
) -> Plan:
    """The rest of the plan, once the columns have their roles and are in memory."""
    draft.models = name_models(columns, roles, options)

    draft.labels = labels = label_table(columns, roles, options)
    draft.doubted |= {(x.column, x.text): x for x in labels if x.doubt}
    questions_about(labels, columns, roles, options)
    labels, classes = name_classes(labels, columns, roles, options, limits)
    draft.labels, groups = name_groups(labels, roles, limits)
    known = Settled(columns, roles, draft.labels, classes)
    draft.models = direct_models(draft.models, known, options, draft.checks_named_scores)
    part = part_to_evaluate(columns, roles, options)
    draft.plan = Plan(
        roles,
        draft.labels,
        classes,
        groups,
        draft.models,
        part,
        options.unanswered == "wrong",
        part_to_tune_on(columns, roles, options, part),
    )
    return draft.plan
