"""The calculator: four counts in, a worked and explained MCC out."""

from collections.abc import Collection
from decimal import Decimal
from functools import partial
from typing import Literal

from ...charts import cases, intervals, prevalence
from ...charts.canvas import Chart
from ...explain import whatif
from ...explain.formatter import Formatter
from ...explain.notation import Equation
from ...explain.report import BinaryReport
from ...exports import payloads
from ...exports.addresses import count_params
from ...exports.paper import of_counts
from ...exports.paper.contents import Paper, Source
from ...exports.python_code import Call, chosen_options
from ...options.fields import Count, DecimalField, ShareField, WholeField
from ...options.results import RATES, ResultOptions
from ...problem import Problem
from ...reading.paste.report import is_report, read_report
from ...stats.counts import CELLS, Counts
from ...stats.matrix import Matrix
from ...stats.whatif import RoundedCounts, counts_from_rates
from ...teaching.examples import EXAMPLES, OPENING, Example
from ...text.numbers import write_decimal
from ..downloads import Files, paper_files, report_files, svg_file
from ..form import Entry, Form, Typed
from ..page import Page, PageState
from ..panels import Panels
from ..visit import Visit
from .multiclass import grid_link
from .pasting import Orientation, pasted_matrix, reading, refused_paste, reread, signature, swapped

_RESULT_PANELS = ("steps", "metrics", "cases", "more", "intervals", "whatif")
_PANELS = ("names", "paste", "rates", *_RESULT_PANELS, "export", "embed")
_CONTROLS = {
    "names": ("positive", "negative"),
    "paste": ("paste",),
    "rates": RATES,
    "intervals": ("level", "method", "proportion", "replicates", "seed", "tuned"),
    "whatif": ("population", "cost_fp", "cost_fn", "width"),
    "export": ("digits",),
}
_NO_ORIGIN = dict.fromkeys(("pasted", "threshold", "direction"), "")
_KEPT_BY_EXAMPLES = ("level", "method", "digits", "show", "present")
_USUAL_WIDTH = Decimal("0.1")


class CountsState(PageState):
    tp: Count | None = None
    tn: Count | None = None
    fp: Count | None = None
    fn: Count | None = None

    def counts(self) -> Counts | None:
        cells = {cell: getattr(self, cell) for cell in CELLS}
        return None if None in cells.values() else Counts(**cells)


class CalculatorState(ResultOptions, CountsState):
    sensitivity: ShareField | None = None
    specificity: ShareField | None = None
    prevalence: ShareField | None = None
    n: WholeField | None = None
    pasted: Orientation = ""
    threshold: DecimalField | None = None
    direction: Literal["higher", "lower"] = "higher"

    def from_rates(self) -> RoundedCounts | None:
        rates = {name: getattr(self, name) for name in RATES}
        return None if None in rates.values() else counts_from_rates(**rates)


class _Elsewhere(Problem):
    """A paste that belongs on another page."""

    def __init__(self, code: str, link: str) -> None:
        super().__init__(code)
        self.link = link


def _with_paste(typed: Typed, visit: Visit) -> Entry:
    try:
        if is_report(text := typed["paste"]) and "[[" not in text:
            raise _Elsewhere("is_a_report", visit.url("/reconstruct", read_report(text)))
        pasted = pasted_matrix(typed, visit)
    except Problem as problem:
        return refused_paste(typed, problem, CELLS)
    typed = typed | {"pasted": reading(pasted.transposed, bool(pasted.positive))}
    if len(pasted.rows) > 2:
        link = grid_link(visit, Matrix.from_rows(pasted.rows), pasted.labels, typed)
        return refused_paste(
            typed,
            _Elsewhere("not_two_classes", link or visit.url("/multiclass", {"show": "paste"})),
            CELLS,
        )
    names = pasted.labels or ["", ""]
    filled = count_params(pasted.counts)
    filled |= {"positive": names[pasted.positive], "negative": names[1 - pasted.positive]}
    return Entry(typed | filled | {"threshold": "", "builtin": ""}, CELLS, (*filled,))


def _with_rates(typed: Typed, visit: Visit) -> Entry:
    rounded = Form(CalculatorState, Entry(typed), visit.lang).state.from_rates()
    filled = count_params(rounded.counts) if rounded else {}
    # While they are being typed, blanks are no error.
    required = CELLS if visit.htmx else (*CELLS, *RATES)
    return Entry(typed | filled | _NO_ORIGIN, required, (*filled,), opens=("rates",))


def _swapped(typed: Typed, pairs: dict[str, str], **changes: str | None) -> Entry:
    changed = swapped(typed, pairs) | {name: text or "" for name, text in changes.items()}
    return Entry(typed | _NO_ORIGIN | changed, CELLS, (*changed,))


def _with_classes_swapped(typed: Typed, visit: Visit) -> Entry:
    pairs = {"tp": "tn", "fp": "fn", "positive": "negative", "cost_fp": "cost_fn"}
    state = Form(CalculatorState, Entry(typed), visit.lang).state
    rest = (
        typed.get("population") if state.population is None else write_decimal(1 - state.population)
    )
    return _swapped(typed, pairs, pasted=reread(state.pasted, classes=True), population=rest)


def _with_errors_swapped(typed: Typed, visit: Visit) -> Entry:
    pasted = Form(CalculatorState, Entry(typed), visit.lang).state.pasted
    return _swapped(typed, {"fp": "fn"}, pasted=reread(pasted, axes=True))


def _with_example(typed: Typed, example: Example) -> Entry:
    kept = {name: typed[name] for name in _KEPT_BY_EXAMPLES if name in typed}
    names = dict(zip(("positive", "negative"), example.classes, strict=True))
    builtin = {"builtin": "1"} if any(example.classes) else {}
    return Entry(
        kept | count_params(example.counts) | names | builtin,
        CELLS,
        (*CalculatorState.model_fields, "paste"),
    )


_ACTIONS = {
    "paste": _with_paste,
    "rates": _with_rates,
    "swap-classes": _with_classes_swapped,
    "swap-errors": _with_errors_swapped,
}


def _action(typed: Typed, visit: Visit) -> str | None:
    """Without scripts, Enter presses the first button, whatever field it was meant for."""
    action: str | None = typed.get("apply")
    rates = signature(typed, RATES)
    if action == "paste":
        return action if typed.get("paste", "").strip() else None
    if action or visit.htmx:
        return action
    has_no_counts = not any(cell in typed for cell in CELLS)
    are_new = typed.get("rates_were", "" if has_no_counts else rates) != rates
    return "rates" if are_new and rates.strip("-") else None


class Calculator(Page[CalculatorState]):
    path, action, template, model = "/", "/calculate", "calculator", CalculatorState
    live, embed_height = True, 900
    panels = Panels(_PANELS, ("steps", "metrics", "cases"))
    panels_in_a_frame = Panels(_PANELS, ("steps",))
    embedded_panels = frozenset(_RESULT_PANELS)
    is_home_page = False
    """Whether it shows the opening example, because its address has no counts."""

    def enter(self, typed: Typed) -> Entry:
        edited = typed.get("counts_were", signature(typed)) != signature(typed)
        typed = typed | _NO_ORIGIN if edited else typed
        if action := _ACTIONS.get(_action(typed, self.visit) or ""):
            return action(typed, self.visit)
        if example := EXAMPLES.get(typed.get("example", "")):
            return _with_example(typed, example)
        self.is_home_page = not self.visit.posted and not any(cell in typed for cell in CELLS)
        if self.is_home_page:
            return Entry(typed | count_params(OPENING), CELLS)
        return Entry(typed, CELLS)

    def build(self) -> None:
        state, counts = self.state, self.state.counts()
        self.formatter = Formatter(self.lang, state.digits, state.positive, state.negative)
        threshold = (
            None if state.threshold is None else (state.threshold, state.direction == "lower")
        )
        self.report = counts and BinaryReport(
            state.result(counts), self.formatter, threshold=threshold
        )
        self.counts_were = signature(self.form.typed) if state.pasted or threshold else ""
        """Lets the next request tell whether the note on their origin still holds."""
        self.rates_were = signature(self.form.typed, RATES)
        problem = self.form.problems.get("paste")
        self.elsewhere = problem.link if isinstance(problem, _Elsewhere) else None
        self.goes_to = self.elsewhere if problem and problem.code == "is_a_report" else None

    def controls(self) -> Collection[str]:
        drawn = set() if self.presenting else self.open
        if not self.report:
            drawn = drawn - {*_RESULT_PANELS, "export"}
        shown = {*CELLS, *(name for panel in drawn for name in _CONTROLS.get(panel, ()))}
        return (
            shown if self.report and self.report.counts.has_both_classes else shown - {"population"}
        )

    @property
    def is_current(self) -> bool:
        """Half of the rates, just typed, do not yet give the counts."""
        typing_rates = self.form.typed.get("apply") == "rates" and self.rates_were.strip("-")
        return super().is_current and not (typing_rates and not self.state.from_rates())

    @property
    def title(self) -> str:
        if self.is_home_page:
            return f"{self.lang.say('Matthews correlation coefficient')} · {super().title}"
        if not self.report or self.presenting or not self.is_current:
            return super().title
        return f"{self.report.title} · {super().title}"

    @property
    def description(self) -> str:
        if not self.report or self.is_home_page:
            return super().description
        return f"{self.report.summary} · {self.report.headline}"

    def practice_link(self) -> str:
        return self.visit.url("/practice", {cell: self.form.params.get(cell) for cell in CELLS})

    def rounding(self) -> list[tuple[str, Equation]]:
        """How the rates became the counts, as long as they still are the counts."""
        rounded = self.state.from_rates()
        if not rounded or rounded.counts != self.state.counts():
            return []
        return whatif.rounding_lines(rounded, self.lang)

    def rates_missed(self) -> str:
        """Says so if the counts do not give the rates as they were typed."""
        if not (rounded := self.state.from_rates()):
            return ""
        if rounded.counts != self.state.counts():
            return self.lang.say(
                "The counts have changed since, so these rates no longer apply. Edit a rate to use "
                "them again."
            )
        return whatif.rates_missed(rounded, self.formatter)

    def reconstruct_link(self) -> str:
        keys = {
            "n": "n",
            "recall": "sensitivity",
            "specificity": "specificity",
            "prevalence": "prevalence",
        }
        values = {key: getattr(self.state, name) for key, name in keys.items()}
        return self.visit.url(
            "/reconstruct", {key: None if x is None else str(x) for key, x in values.items()}
        )

    @property
    def width(self) -> Decimal:
        return self.state.width or _USUAL_WIDTH

    def chart(self, name: str) -> Chart | None:
        report = self.report
        if not report:
            return None
        if name == "intervals":
            return intervals.by_method(report)
        if name == "prevalence":
            return prevalence.against_prevalence(report, self.state.population)
        return {"scale": intervals.scale, "card": intervals.card, "cases": cases.cases}[name](
            report
        )

    def paper(self) -> Paper:
        assert self.report
        options = self.report.counts.cells | chosen_options(self.state, ResultOptions)
        call = Call("from_counts", options).written(self.formatter)
        return of_counts.of_a_matrix(self.report, Source(call))

    def files(self) -> Files:
        report, state = self.report, self.state
        if not report:
            return {}

        charts = ["scale", "cases", "intervals", "card"]
        if report.counts.has_both_classes:
            charts.append("prevalence")
        figures = report_files(report, lambda: payloads.counts_json(report, state))
        return (
            paper_files(self.paper)
            | figures
            | {f"{x}.svg": svg_file(partial(self.chart, x), self.visit) for x in charts}
        )
