"""Checking a paper: the matrices, and so the MCC, behind whatever figures it reported."""

from collections.abc import Collection

from ...charts import intervals
from ...charts.canvas import Chart
from ...explain.language import message
from ...exports.addresses import count_params
from ...exports.paper import of_counts
from ...exports.paper.contents import Paper, Source
from ...exports.python_code import Call
from ...options.reconstruction import FIGURES, SIZES, ReportedFigures
from ...problem import Problem
from ...reading.paste.report import read_report
from ...stats.counts import Counts
from ..downloads import Files, paper_files
from ..form import Entry, Typed
from ..page import Page, PageState
from ..panels import Panels
from .pasting import refused_paste

_FIELDS = (*SIZES, *FIGURES)
_USUAL = ("accuracy", "precision", "recall", "specificity", "f1", "mcc")
_EXAMPLE = {"n": "110", "accuracy": "92.7%", "precision": "96.9%", "recall": "95.0%"}
_INCOMPLETE = ("size_needed", "figure_needed")


class ReconstructState(ReportedFigures, PageState):
    pass


class Reconstruct(Page[ReconstructState]):
    path, template, model = "/reconstruct", "reconstruct", ReconstructState
    name = message("Check a paper")
    live = searches = True
    panels = Panels(("more", "paste", "export"), ())
    usual, rarer = _USUAL, tuple(key for key in FIGURES if key not in _USUAL)

    def enter(self, typed: Typed) -> Entry:
        if typed.get("apply") == "paste" and typed.get("paste", "").strip():
            try:
                typed = (
                    typed
                    | dict.fromkeys(_FIELDS, "")
                    | self._localised(read_report(typed["paste"]))
                )
            except Problem as problem:
                return refused_paste(typed, problem)
            return Entry(typed, filled=_FIELDS, opens=("more",))
        if not self.visit.posted:  # a link has decimal points in every language
            typed = typed | self._localised({x: typed[x] for x in FIGURES if x in typed})
        # A figure that counts must be seen.
        return Entry(
            typed, opens=("more",) if any(typed.get(x, "").strip() for x in self.rarer) else ()
        )

    def _localised(self, figures: Typed) -> Typed:
        return {name: self.lang.numbers.for_a_field(text) for name, text in figures.items()}

    def build(self) -> None:
        from ...explain.reconstruction import ReconstructionReport  # NumPy is slow to load

        self.report: ReconstructionReport | None = None
        self.next_step = ""
        self.is_example = not any(self.form.typed.get(name, "").strip() for name in _FIELDS)
        self.placeholders = self._localised(_EXAMPLE) if self.is_example else {}
        if self.form.problems:
            return
        asked = ReportedFigures.model_validate(_EXAMPLE) if self.is_example else self.state
        try:
            self.report = ReconstructionReport(asked, self.formatter)
        except Problem as problem:
            if problem.code in _INCOMPLETE:
                self.next_step = self.form.explain(problem)
            else:
                self.form.problems[problem.field] = problem

    def controls(self) -> Collection[str]:
        return (
            *SIZES,
            *_USUAL,
            *(self.rarer if "more" in self.open else ()),
            *({"paste"} & self.open),
        )

    @property
    def description(self) -> str:
        return self.lang.say(
            "Recover the confusion matrix and the MCC from the figures that a paper reports."
        )

    def calculator_link(self, table: Counts) -> str:
        return self.visit.url("/", count_params(table))

    def chart(self) -> Chart | None:
        return intervals.of_a_reconstruction(self.report) if self.report else None

    def paper(self) -> Paper:
        assert self.report
        call = Call.of_figures(self.state).written(self.formatter)
        return of_counts.of_a_reconstruction(self.report, Source(call))

    def files(self) -> Files:
        return paper_files(self.paper) if self.report and not self.is_example else {}
