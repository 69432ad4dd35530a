"""A file and its options, to an Evaluation. The page, the API and the library all come here."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from io import BufferedIOBase
from typing import IO, cast

from ...analysis.cases import Model
from ...analysis.evaluation import Evaluation
from ...analysis.study import Study, study
from ...options.files import FORMAT_FIELDS, FileOptions
from ...problem import Problem, Problems, Proposal, listed
from ...settings import Limits
from ...text.labels import text_key
from .models import threshold_question
from .plan import Plan
from .planning import Draft, propose
from .read import ReadCases, read
from .read.account import Account
from .sources.opening import Opened
from .sources.table import Table

_MOST_QUESTIONS = 20


@dataclass(frozen=True, slots=True)
class FileEvaluation:
    evaluation: Study
    first: str
    """The model that was named first. The evaluation has them in the order of the file."""
    other_parts: dict[str, Study]
    opened: Opened
    table: Table
    plan: Plan
    account: Account
    question: Problem | None
    """Only with `curves`, which can be drawn for scores that still need a threshold."""
    ids_in_both: int
    """Cases that are evaluated, and also tuned on."""


def evaluate_file(
    file: IO[bytes],
    options: FileOptions,
    limits: Limits,
    *,
    truth_file: IO[bytes] | None = None,
    draft: Draft | None = None,
    curves: bool = False,
) -> FileEvaluation:
    """After a Problem, `draft` shows how far the plan got."""
    draft = draft or Draft()
    draft.checks_named_scores |= not options.predicted

    def read_with(accepted: FileOptions) -> tuple[Table, Plan, ReadCases]:
        table, columns, plan = propose(file, truth_file, accepted, limits, draft)
        reading = read(table, columns, plan, limits)
        lacking = threshold_question(reading.cases, accepted)
        if lacking and not (curves and accepted is options):
            raise lacking
        return table, plan, reading

    try:
        table, plan, reading = _read_if_certain(read_with, options)
    finally:
        draft.kept.clear()  # what the cases do not share can go before the scores are sorted
    cases = replace(reading.cases, models=_in_file_order(reading.cases.models, plan, table))
    intervals, reference = options.intervals(), _reference(plan, table, options)
    others, part = reading.other_parts, plan.tuning_part
    found = study(cases, intervals, reference, (part, others[part]) if part else None)
    if plan.roles.pooled and isinstance(found, Evaluation):
        found = replace(found, is_pooled=True)
    # The other parts are shown at the same thresholds.
    tuned_on, beside = (part, others[part]) if part else (plan.part or "", cases), {}
    for name, own in others.items():
        with suppress(Problem):  # such as a run that only this part has
            beside[name] = study(replace(own, groups=None), intervals, tuned_on=tuned_on)
    return FileEvaluation(
        found,
        plan.models[0].name,
        beside,
        draft.opened,
        table,
        plan,
        reading.account,
        threshold_question(reading.cases, options),
        reading.ids_in_both,
    )


def fingerprint(file: IO[bytes]) -> str:
    """The SHA-256 of the whole file."""
    file.seek(0)
    return hashlib.file_digest(cast(BufferedIOBase, file), "sha256").hexdigest()


def _read_if_certain[T](
    read_with: Callable[[FileOptions], T], options: FileOptions, questions: Sequence[Problem] = ()
) -> T:
    """Otherwise raises every question at once, with one proposal that is known to settle them.

    Each question's own proposal is accepted on trial, which brings the next question to light.
    """
    try:
        found = read_with(options)
    except Problem as problem:
        asked, dead_end = [*questions, problem], None
        for proposal in _answers_to_try(problem) if len(asked) < _MOST_QUESTIONS else ():
            if (accepted := options.accepting(proposal)) == options:
                break
            problem.proposal = proposal
            try:
                return _read_if_certain(read_with, accepted, asked)
            except Problem as outcome:
                if outcome.proposal:
                    raise
                dead_end = dead_end or outcome
        if dead_end or not questions:
            raise dead_end or problem from None
        # A fault that is no question would still stand after the proposal, so none is made.
        raise _together(asked, with_proposal=problem.code.startswith("which_")) from None
    if questions:
        raise _together(questions, with_proposal=True)
    return found


def _answers_to_try(problem: Problem) -> list[Proposal]:
    """If a header leads nowhere, the line was data; and so for any question of yes or no."""
    has_another = {*problem.answers} == {"yes", "no"} and problem.field in FORMAT_FIELDS
    others = [{problem.field: problem.answers[1]}] if has_another else []
    return [problem.proposal, *others] if problem.proposal else []


def _together(questions: Sequence[Problem], with_proposal: bool) -> Problems:
    proposal = {name: x for question in questions for name, x in question.proposal.items()}
    each = [one for question in questions for one in question.each]
    return Problems(each, proposal if with_proposal else None)


def _in_file_order(models: list[Model], plan: Plan, table: Table) -> list[Model]:
    places = {x.name: table.places.get(x.prediction.name, -1) for x in plan.models}
    if plan.roles.model or -1 in places.values():  # those were found in order
        return models
    return sorted(models, key=lambda model: places[model.name])


def _reference(plan: Plan, table: Table, options: FileOptions) -> str | None:
    names = [model.name for model in plan.models]
    if not options.second or len(names) < 2:
        return None
    same = (name for name in names if text_key(name) == text_key(options.second))
    name = next(same, None) or (None if plan.roles.model else table.find(options.second, "second"))
    if name not in names:
        raise Problem(
            "no_such_column", "second", name=listed([options.second]), choices=listed(names)
        )
    return name
