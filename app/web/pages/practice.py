"""Practice: a calculation to check step by step, a question on meaning, and worksheets."""

from collections.abc import Collection
from decimal import Decimal
from typing import Annotated, Literal

from ...analysis.results import BinaryResult
from ...explain.language import message
from ...explain.report import BinaryReport
from ...exports.addresses import Params
from ...exports.question_bank import question_bank
from ...options.fields import Count, Name, WholeField, between
from ...problem import Problem
from ...stats.counts import CELLS, Counts
from ...teaching import marking, meaning
from ...teaching.exercises import BANK_VARIANTS, MOST_SEED, exercise
from ...text.numbers import read_decimal, read_whole
from ..downloads import Files
from ..form import Entry, Typed
from ..page import Page, PageState
from ..panels import Panels
from .calculator import CountsState

_ANSWER_CELLS = tuple(f"answer_{cell}" for cell in CELLS)
_STEPS = ("numerator", "denominator", "result")
Seed = Annotated[WholeField, between(0, MOST_SEED)]
_MOST_VARIANTS = 200


class PracticeState(CountsState):
    seed: Seed = 1
    own: bool = False
    answer_tp: Count | None = None
    answer_fn: Count | None = None
    answer_fp: Count | None = None
    answer_tn: Count | None = None
    # Kept as text: how many decimals were typed decides the tolerance.
    answer_numerator: Name = ""
    answer_denominator: Name = ""
    answer_result: Name = ""


def _readings(step: str, text: str, group_mark: str) -> list[Decimal]:
    """A denominator of 2,725 is not asked about: either reading counts if it is right."""
    if step == "numerator":
        return [read_whole(text, group_mark)]
    try:
        return [read_decimal(text, group_mark)]
    except Problem as problem:
        if problem.code != "ambiguous" or step != "denominator":
            raise
        return [read_decimal(text), read_whole(text, group_mark)]


class Practice(Page[PracticeState]):
    path, template, model, name = "/practice", "practice", PracticeState, message("Practice")
    live, embed_height = True, 700
    panels = Panels(("solution", "embed"), ())

    def enter(self, typed: Typed) -> Entry:
        if any(cell in typed for cell in CELLS):
            return Entry(typed, CELLS)
        begun = any(typed.get(name, "").strip() for name in _ANSWER_CELLS)
        return Entry(typed, _ANSWER_CELLS if begun and not typed.get("own") else ())

    def controls(self) -> Collection[str]:
        steps = _STEPS[: 2 if self.report and self.report.undefined_reason else 3]
        return (*(CELLS if self.own_counts else _ANSWER_CELLS), *(f"answer_{x}" for x in steps))

    @property
    def presenting(self) -> bool:
        return False

    def build(self) -> None:
        state = self.state
        self.own_counts = state.own or any(cell in self.form.typed for cell in CELLS)
        self.exercise = exercise(state.seed, self.lang)
        self.marks: dict[str, marking.Mark] = {}
        truth = state.counts() if self.own_counts else self.exercise.counts
        self.report = truth and BinaryReport(BinaryResult(truth), self.formatter)
        self.solved = False
        self.blank: list[str] = []
        if not truth or not self.report:
            return
        cells = {cell: getattr(state, f"answer_{cell}") for cell in CELLS}
        matrix = None if None in cells.values() or self.own_counts else Counts(**cells)
        if matrix:
            self.marks["matrix"] = marking.mark_matrix(matrix, truth)
        steps = _STEPS[: 2 if truth.empty_totals else 3]
        self._mark_steps(steps, truth, matrix)
        asked = steps if self.own_counts else ("matrix", *steps)
        self.solved = all(step in self.marks and self.marks[step].right for step in asked)
        if self.marks or self.visit.posted:
            refused = {name.removeprefix("answer_") for name in self.form.problems}
            self.blank = [step for step in asked if step not in {*self.marks, *refused}]

    def _mark_steps(self, steps: Collection[str], truth: Counts, matrix: Counts | None) -> None:
        answers: dict[str, list[Decimal]] = {step: [] for step in _STEPS}
        for step in steps:
            if text := getattr(self.state, f"answer_{step}"):
                try:
                    answers[step] = _readings(step, text, self.lang.numbers.group_mark)
                except Problem as problem:
                    self.form.problems[f"answer_{step}"] = problem
        tops, bottoms, results = answers.values()
        if tops:
            self.marks["numerator"] = marking.mark_numerator(tops, truth, matrix)
        if bottoms:
            self.marks["denominator"] = marking.mark_denominator(bottoms, truth, matrix)
        if results:
            self.marks["result"] = marking.mark_result(results, truth, matrix, tops, bottoms)

    def shared_params(self) -> Params:
        """The exercise, without the learner's answers."""
        return {name: self.form.params.get(name) for name in ("seed", "own", *CELLS)}


class MeaningState(PageState):
    seed: Seed = 1
    choice: Annotated[WholeField, between(1, 3)] | None = None


class Meaning(Page[MeaningState]):
    path, template, model = "/practice/meaning", "meaning", MeaningState
    name = message("What does it mean?")
    live, embed_height = True, 400
    panels, unembedded = Panels(("embed",), ()), ("choice",)

    def enter(self, typed: Typed) -> Entry:
        """The first choice stands."""
        return Entry(typed | {"choice": typed.get("choice") or typed.get("commit", "")})

    @property
    def presenting(self) -> bool:
        return False

    def build(self) -> None:
        self.question = meaning.question(self.state.seed, self.formatter)


class WorksheetState(PageState):
    kind: Literal["calculation", "meaning"] = "calculation"
    seed: Seed = 1
    count: Annotated[WholeField, between(1, 50)] = 6
    key: bool = False


class Worksheet(Page[WorksheetState]):
    path, template, model = "/practice/worksheet", "worksheet", WorksheetState
    name = message("Worksheet")

    def build(self) -> None:
        seeds = range(self.state.seed, self.state.seed + self.state.count)
        self.exercises, self.questions = [], {}
        if self.state.kind == "meaning":
            self.questions = {seed: meaning.question(seed, self.formatter) for seed in seeds}
        else:
            self.exercises = [exercise(seed, self.lang) for seed in seeds]

    def controls(self) -> Collection[str]:
        return ("kind", "seed", "count")

    def solution(self, counts: Counts) -> BinaryReport:
        return BinaryReport(BinaryResult(counts), self.formatter)


class HomeworkState(PageState):
    seed: Seed = 1
    count: Annotated[WholeField, between(1, _MOST_VARIANTS)] = BANK_VARIANTS
    download: bool = False


class Homework(Page[HomeworkState]):
    path, template, model = "/practice/homework", "homework", HomeworkState
    name = message("Marked homework for Moodle")

    def build(self) -> None:
        if self.state.download and self.is_current:
            self.goes_to = self.links.file("questions.xml")

    def controls(self) -> Collection[str]:
        return ("seed", "count")

    def saved_as(self, name: str) -> str:
        return f"mcc-questions-{self.lang.code}.xml"

    def files(self) -> Files:
        state = self.state
        return {"questions.xml": lambda: question_bank(self.lang, state.count, state.seed)}
