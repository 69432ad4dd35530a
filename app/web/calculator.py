"""The calculator: four counts in, a worked and explained MCC out."""

from decimal import Decimal
from functools import partial
from typing import Literal

from ..charts import cases, intervals, prevalence
from ..charts.canvas import Chart
from ..explain import whatif
from ..explain.notation import Equation
from ..explain.report import BinaryReport
from ..explain.voice import Voice
from ..exports import payloads, snippets
from ..reading.numbers import write_decimal
from ..reading.problem import Problem
from ..stats.counts import CELLS, Counts
from ..stats.matrix import Matrix
from ..stats.whatif import RoundedCounts, counts_from_rates
from ..teaching.examples import EXAMPLES, OPENING
from .fields import Count, Number, Share
from .form import Form, Typed, count_params
from .multiclass import MAX_GRID, matrix_link
from .options import RATES, ResultOptions
from .page import Files, Page, PageState, report_files
from .pasting import Reading, pasted_matrix, reread
from .visit import Params, Visit

_RESULT_PANELS = ("steps", "metrics", "cases", "more", "intervals", "whatif")
_OPEN_ON_THE_SITE, _OPEN_IN_A_FRAME = ("steps", "metrics", "cases"), ("steps",)
_ORIGIN_OF_COUNTS = ("pasted", "threshold", "direction")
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
    sensitivity: Share | None = None
    specificity: Share | None = None
    prevalence: Share | None = None
    n: Count | None = None
    pasted: Reading = ""
    threshold: Number | None = None
    direction: Literal["higher", "lower"] = "higher"

    def from_rates(self) -> RoundedCounts | None:
        rates = {name: getattr(self, name) for name in RATES}
        return None if None in rates.values() else counts_from_rates(**rates)


class Calculator(Page[CalculatorState]):
    path, action, template, model = "/", "/calculate", "calculator", CalculatorState
    live, embed_height = True, 900
    panels = ("names", "paste", "rates", *_RESULT_PANELS, "export", "embed")

    def __init__(self, visit: Visit, typed: Typed, upload: None = None) -> None:
        self.open_at_first = _OPEN_IN_A_FRAME if visit.framed else _OPEN_ON_THE_SITE
        self.result_only = typed.get("view") == "result"
        """On the predictions page, the counts come from a file and cannot be typed."""
        self.multiclass_link = ""
        super().__init__(visit, typed)

    def prepare(self, typed: Typed) -> tuple[str, ...]:
        blank = not any(cell in typed for cell in CELLS)
        if typed.get("apply") == "paste":
            self._fill_from_paste(typed)
        elif typed.get("apply") == "rates" or (blank and any(rate in typed for rate in RATES)):
            self.open.add("rates")
            rounded = Form(CalculatorState, typed, self.lang, ()).state.from_rates()
            if rounded:
                self._fill(typed, count_params(rounded.counts))
            typed.update(dict.fromkeys(_ORIGIN_OF_COUNTS, ""))
            if not self.visit.htmx:  # while they are being typed, blanks are no error
                return (*CELLS, *RATES)
        elif blank and not self.posted:
            typed.update(count_params(OPENING))
        elif typed.get("counts_were", self._signature(typed)) != self._signature(typed):
            typed.update(dict.fromkeys(_ORIGIN_OF_COUNTS, ""))
        return CELLS

    @staticmethod
    def _signature(typed: Typed) -> str:
        return "-".join(typed.get(cell, "") for cell in CELLS)

    def _fill(self, typed: Typed, values: dict[str, str]) -> None:
        typed.update(values)
        self.filled += values

    def _fill_from_paste(self, typed: Typed) -> None:
        try:
            pasted = pasted_matrix(typed, self.visit)
            if len(pasted.rows) > 2:
                fits = len(pasted.rows) <= MAX_GRID
                self.multiclass_link = self.visit.url("/multiclass", {"show": "paste"})
                if fits:
                    self.multiclass_link = matrix_link(
                        self.visit, pasted.rows, pasted.labels, typed
                    )
                raise Problem("not_two_classes")
        except Problem as problem:
            self.problems["paste"], typed["pasted"] = problem, ""
            self.open.add("paste")
            self.filled.append("paste")
            return
        self._fill(
            typed, count_params(Matrix.from_rows(pasted.rows).each_against_rest()[pasted.positive])
        )
        names = pasted.labels or ["", ""]
        self._fill(
            typed, {"positive": names[pasted.positive], "negative": names[1 - pasted.positive]}
        )
        typed["threshold"] = ""

    def build(self) -> None:
        state = self.state
        self.voice = Voice(self.lang, state.digits, state.positive, state.negative)
        counts = state.counts()
        self.report: BinaryReport | None = state.report(counts, self.voice) if counts else None
        if self.report and state.threshold is not None:
            lower = state.direction == "lower"
            self.report.threshold_rule = self.voice.threshold_rule(state.threshold, lower)
        described = state.pasted or state.threshold is not None
        self.counts_were = self._signature(self.form.typed) if described else ""
        """Lets the next request tell whether the note on their origin still holds."""

    @property
    def title(self) -> str:
        if not self.report or self.presenting:
            return super().title
        return f"{self.report.title} · {super().title}"

    @property
    def description(self) -> str:
        if not self.report:
            return super().description
        return f"{self.report.summary} · {self.report.headline}"

    def examples(self) -> list[tuple[str, str]]:
        kept = {name: self.form.params.get(name) for name in _KEPT_BY_EXAMPLES}
        links = []
        for example in EXAMPLES.values():
            positive, negative = (self.lang.say(name) or None for name in example.classes)
            params = count_params(example.counts)
            url = self.link({**params, "positive": positive, "negative": negative, **kept})
            links.append((self.lang.say(example.title), url))
        return links

    def _swap_link(self, pairs: dict[str, str], **changes: str | None) -> str:
        params = self.form.params
        swapped = {a: params.get(b) for pair in pairs.items() for a, b in (pair, pair[::-1])}
        return self.link(**swapped, **changes, threshold=None, direction=None)

    def swap_classes_link(self) -> str:
        pairs = {"tp": "tn", "fp": "fn", "positive": "negative", "cost_fp": "cost_fn"}
        share = self.state.population
        rest = None if share is None else write_decimal(1 - share)
        return self._swap_link(
            pairs, pasted=reread(self.state.pasted, classes=True), population=rest
        )

    def swap_errors_link(self) -> str:
        return self._swap_link({"fp": "fn"}, pasted=reread(self.state.pasted, axes=True))

    def practice_link(self) -> str:
        return self.visit.url("/practice", {cell: self.form.params.get(cell) for cell in CELLS})

    def rounding(self) -> list[tuple[str, Equation]]:
        """How the rates became the counts, as long as they still are the counts."""
        rounded = self.state.from_rates()
        if not rounded or rounded.counts != self.state.counts():
            return []
        return whatif.rounding_lines(rounded, self.lang)

    @property
    def width(self) -> Decimal:
        return self.state.width or _USUAL_WIDTH

    @property
    def shows_dots(self) -> bool:
        return bool(self.report and self.report.counts.n <= cases.MOST_DOTS)

    def chart(self, name: str) -> Chart | None:
        report = self.report
        if not report:
            return None
        if name == "intervals":
            return intervals.by_method(report.by_each_method(), self.voice)
        if name == "prevalence":
            return prevalence.against_prevalence(report, self.state.population)
        return {"scale": intervals.scale, "card": intervals.card, "cases": cases.cases}[name](
            report
        )

    def files(self) -> Files:
        report, state = self.report, self.state
        if not report:
            return {}

        def payload() -> payloads.Json:
            costs = state.cost_fp, state.cost_fn
            what_if = payloads.what_if_json(report, state.population, costs, state.width)
            return payloads.binary_json(report) | what_if

        charts = ["scale", "cases", "intervals", "card"]
        if report.counts.has_both_classes:
            charts.append("prevalence")
        return report_files(report, payload) | {
            f"{x}.svg": self.svg_file(partial(self.chart, x)) for x in charts
        }

    def embed_params(self) -> Params:
        panels = self.show_param(self.open & {*_RESULT_PANELS}, _OPEN_IN_A_FRAME)
        return {**super().embed_params(), "show": panels}

    def embed_snippets(self) -> dict[str, str]:
        card = snippets.image_link(
            self.file_url("card.svg", absolute=True), self.description, self.public_url()
        )
        return {**super().embed_snippets(), "card": card}
