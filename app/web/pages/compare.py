"""Two models, on separate test sets or paired on the same one."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from ...charts import intervals
from ...charts.canvas import Chart
from ...explain.interpretation import conclusion
from ...explain.language import message
from ...exports import payloads
from ...exports.addresses import PAIRED, SEPARATE, count_params
from ...exports.paper import of_counts
from ...exports.paper.contents import Paper, Source
from ...exports.python_code import Call
from ...options.fields import Count, Name
from ...options.results import LevelOption
from ...problem import Problem
from ...stats.comparison import MccComparison, compare_paired, compare_separate
from ...stats.counts import CELLS, Counts
from ..downloads import Files, json_file, paper_files, svg_file
from ..form import Entry, Typed
from ..page import Page, PageState
from ..panels import Panels
from ..visit import Visit
from .pasting import Orientation, pasted_matrix, reading, refused_paste, reread, signature, swapped

_EXAMPLES = {SEPARATE: (50, 5, 10, 40, 43, 12, 11, 39), PAIRED: (40, 10, 3, 2, 35, 5, 4, 6)}


class CompareState(LevelOption, PageState):
    design: Literal["separate", "paired"] = "separate"
    a: Name = ""
    b: Name = ""
    tuned: bool = False
    a_pasted: Orientation = ""
    b_pasted: Orientation = ""
    a_tp: Count | None = None
    a_fn: Count | None = None
    a_fp: Count | None = None
    a_tn: Count | None = None
    b_tp: Count | None = None
    b_fn: Count | None = None
    b_fp: Count | None = None
    b_tn: Count | None = None
    pos_both: Count | None = None
    pos_a: Count | None = None
    pos_b: Count | None = None
    pos_none: Count | None = None
    neg_both: Count | None = None
    neg_a: Count | None = None
    neg_b: Count | None = None
    neg_none: Count | None = None


def _cells_of(model: str) -> list[str]:
    return [f"{model}_{cell}" for cell in CELLS]


def _with_paste(typed: Typed, visit: Visit) -> Entry:
    """It fills the matrix that it was pasted into, or the one that the paste panel names."""
    model = "b" if (typed.get("into") or typed.get("paste_for", "")).startswith("b") else "a"
    typed = typed | {"paste_for": model}
    try:
        pasted = pasted_matrix(typed, visit)
        if len(pasted.rows) > 2:
            raise Problem("not_two_classes")
    except Problem as problem:
        refused = refused_paste(typed, problem)
        return replace(refused, filled=(*refused.filled, "paste_for"))
    filled = {f"{model}_{cell}": str(count) for cell, count in pasted.counts.cells.items()}
    how = {f"{model}_pasted": reading(pasted.transposed, bool(pasted.positive))}
    return Entry(typed | filled | how, filled=(*filled,))


def _reread(typed: Typed, model: str, classes: bool) -> Entry:
    """With one model's classes swapped, or else its actual and predicted ones."""
    pairs = {"fp": "fn", "tp": "tn"} if classes else {"fp": "fn"}
    changed = swapped(typed, {f"{model}_{a}": f"{model}_{b}" for a, b in pairs.items()})
    how = reread(typed.get(f"{model}_pasted", ""), axes=not classes, classes=classes)
    return Entry(typed | changed | {f"{model}_pasted": how or ""}, filled=(*changed,))


class Compare(Page[CompareState]):
    path, template, model = "/compare", "compare", CompareState
    name = message("Compare two models")
    live = True
    panels = Panels(("paste", "export"), ())

    def enter(self, typed: Typed) -> Entry:
        for model in "ab":
            now = signature(typed, _cells_of(model))
            if typed.get(f"{model}_were", now) != now:  # edited since it was pasted
                typed = typed | {f"{model}_pasted": ""}
        action = typed.get("apply", "")
        if action == "paste" and typed.get("paste", "").strip():
            return _with_paste(typed, self.visit)
        if swap := re.fullmatch("([ab])_swap-(errors|classes)", action):
            return _reread(typed, swap[1], swap[2] == "classes")
        fields = PAIRED if typed.get("design") == "paired" else SEPARATE
        # While they are being typed, blanks are no error.
        is_begun = any(typed.get(name, "").strip() for name in fields)
        is_finished = "entered" in typed or not self.visit.htmx
        return Entry(typed, fields if is_begun and is_finished else ())

    def controls(self) -> Collection[str]:
        return (*self.fields, "a", "b", "level", *({"paste"} & self.open))

    def counts_were(self, model: str) -> str:
        return signature(self.form.typed, _cells_of(model))

    def build(self) -> None:
        self.fields = PAIRED if self.state.design == "paired" else SEPARATE
        self.is_example = not any(self.form.typed.get(name, "").strip() for name in self.fields)
        """The example is in no field, so it can never mix with the user's own counts or names."""
        example = _EXAMPLES[self.fields] if self.is_example else ()
        self.placeholders = dict(zip(self.fields, example, strict=False))
        self.names = self.formatter.model_names(
            *(("", "") if example else (self.state.a, self.state.b))
        )
        cells, level = (
            [*example] or [getattr(self.state, name) for name in self.fields],
            self.state.level,
        )
        self.comparison: MccComparison | None = None
        if None in cells:
            return
        if self.fields is PAIRED:
            self.comparison = compare_paired(cells, level)
        else:
            a, b = (
                Counts(**dict(zip(CELLS, part, strict=True))) for part in (cells[:4], cells[4:])
            )
            self.comparison = compare_separate(a, b, level)

    @property
    def description(self) -> str:
        if not self.comparison:
            return super().description
        return conclusion(self.comparison, self.formatter, self.names, self.state.tuned)

    def model_link(self, counts: Counts) -> str:
        return self.visit.url("/", {**count_params(counts), "level": self.form.params.get("level")})

    def chart(self, name: str) -> Chart | None:
        if not self.comparison:
            return None
        if name == "difference":
            return intervals.difference(self.comparison, self.formatter)
        return intervals.forest(
            [*zip(self.names, self.comparison.estimates, strict=True)],
            self.formatter,
            self.state.level,
        )

    def paper(self) -> Paper:
        assert self.comparison
        about = self.names, self.state.level, self.state.tuned
        call = Call.of_a_comparison(self.comparison, *about).written(self.formatter)
        return of_counts.of_a_comparison(self.comparison, self.formatter, *about, Source(call))

    def files(self) -> Files:
        comparison, tuned = self.comparison, self.state.tuned
        if not comparison:
            return {}
        return paper_files(self.paper) | {
            "comparison.json": json_file(
                lambda: payloads.comparison_json(comparison, self.formatter, self.names, tuned)
            ),
            "models.svg": svg_file(lambda: self.chart("models"), self.visit),
            "difference.svg": svg_file(lambda: self.chart("difference"), self.visit),
        }
