"""More than two classes: an editable grid, or a pasted matrix of any size."""

from collections.abc import Sequence
from math import isqrt

from pydantic import Field

from ..charts import cases, intervals
from ..charts.canvas import Chart
from ..explain.language import message
from ..explain.report import ClassRow, MulticlassReport
from ..exports import payloads, spreadsheet
from ..reading.numbers import read_count
from ..reading.problem import Problem
from ..stats.matrix import Matrix
from .fields import Name
from .form import LONGEST_IN_A_URL, Typed, count_params
from .options import LevelOption
from .page import Files, Page, PageState, report_files
from .pasting import Reading, pasted_matrix, reread
from .visit import Visit

MAX_GRID = 20
_EXAMPLE = [[52, 6, 2], [5, 37, 8], [1, 3, 26]]
_EXAMPLE_LABELS = message("cat"), message("dog"), message("fox")
Rows = Sequence[Sequence[int | str]]


class MulticlassState(LevelOption, PageState):
    matrix: str = ""
    cell: list[str] = Field([])
    """The grid as typed. A URL has it in place of `matrix` only while a cell is refused."""
    label: list[Name] = Field([])
    pasted: Reading = ""


def _matrix_param(rows: Rows) -> str:
    return "_".join("-".join(map(str, row)) for row in rows)


def matrix_link(visit: Visit, rows: Rows, labels: list[str], options: Typed) -> str:
    kept = {name: options.get(name) for name in ("pasted", "level", "digits")}
    return visit.url("/multiclass", {"matrix": _matrix_param(rows), "label": labels, **kept})


class Multiclass(Page[MulticlassState]):
    path, template, model = "/multiclass", "multiclass", MulticlassState
    name = message("More than two classes")
    live = True
    panels = ("paste", "steps", "confusions", "classes", "export")
    open_at_first = ("steps", "confusions", "classes")
    repeated_fields = ("cell", "label")
    largest_grid = MAX_GRID

    def prepare(self, typed: Typed) -> tuple[str, ...]:
        self.refused_cell: tuple[int, int] | None = None
        self.rows: list[list[int]] = []
        self.grid = self._typed_grid(typed)
        action = typed.get("apply")
        if action == "paste":
            self._fill_from_paste(typed)
        elif action == "grow" and len(self.grid) < MAX_GRID:
            self.grid = [[*row, "0"] for row in [*self.grid, ["0"] * len(self.grid)]]
        elif action == "shrink" and len(self.grid) > 2:
            self.grid = [row[:-1] for row in self.grid[:-1]]
        if self.posted and action != "paste":
            typed["pasted"] = ""
        if self.linkable:
            self._read_grid()
        labels = typed.get("label", [])[: len(self.rows or self.grid)]
        typed["label"] = labels if any(labels) else []
        typed["matrix"] = _matrix_param(self.rows) if self.linkable else ""
        typed["cell"] = (
            [] if self.rows else [cell[:LONGEST_IN_A_URL] for row in self.grid for cell in row]
        )
        return ()

    def _typed_grid(self, typed: Typed) -> list[list[str]]:
        if cells := typed.get("cell"):
            size = isqrt(len(cells))
            grid = [cells[start : start + size] for start in range(0, len(cells), size)]
        elif typed.get("matrix"):
            grid = [row.split("-") for row in typed["matrix"].split("_")]
        else:
            typed.setdefault("label", [self.lang.say(label) for label in _EXAMPLE_LABELS])
            return [[*map(str, row)] for row in _EXAMPLE]
        size = max(2, len(grid), *map(len, grid))
        if size > MAX_GRID:
            self.problems["matrix"] = Problem("too_many_classes", limit=MAX_GRID)
            size = 2
            grid = []
        # What is missing from a cut-off link shows as empty cells.
        grid += [[] for _ in range(size - len(grid))]
        return [row + [""] * (size - len(row)) for row in grid]

    def _fill_from_paste(self, typed: Typed) -> None:
        try:
            pasted = pasted_matrix(typed, self.visit)
        except Problem as problem:
            self.problems["paste"], typed["pasted"] = problem, ""
        else:
            typed["label"] = pasted.labels
            self.filled += ["cell", "label"]
            if len(pasted.rows) <= MAX_GRID:
                self.grid = [[*map(str, row)] for row in pasted.rows]
                return
            self.rows, self.grid, self.linkable = pasted.rows, [], False
            if typed.get("transposed"):  # there is no link that could do it
                self.rows = [[*column] for column in zip(*self.rows, strict=True)]
                typed["pasted"] = reread(typed["pasted"], axes=True)
        self.open.add("paste")
        self.filled.append("paste")

    def _read_grid(self) -> None:
        rows: list[list[int]] = []
        try:
            for texts in self.grid:
                rows.append([])
                for text in texts:
                    rows[-1].append(read_count(text, self.lang.numbers.group_mark))
        except Problem as problem:
            self.refused_cell = len(rows) - 1, len(rows[-1])
            self.problems["cell"] = problem
        else:
            self.rows = rows

    def build(self) -> None:
        self.report: MulticlassReport | None = None
        if self.rows:
            self.show_matrix(Matrix.from_rows(self.rows), self.state.label)

    def show_matrix(self, matrix: Matrix, labels: list[str]) -> None:
        self.report = MulticlassReport(matrix, labels, self.voice, self.state.level)

    @property
    def description(self) -> str:
        return self.report.summary if self.report else super().description

    def transposed_link(self) -> str:
        matrix = _matrix_param([*zip(*self.rows, strict=True)])
        return self.link(matrix=matrix, pasted=reread(self.state.pasted, axes=True))

    def class_link(self, row: ClassRow) -> str:
        counts = count_params(row.counts)
        names = {"positive": row.label, "negative": self.lang.say("other")}
        return self.visit.url("/", {**counts, **names, "level": self.form.params.get("level")})

    def chart(self, name: str) -> Chart | None:
        draw = intervals.scale if name == "scale" else cases.heat_map
        return draw(self.report) if self.report else None

    def files(self) -> Files:
        report = self.report
        if not report:
            return {}
        return report_files(report, lambda: payloads.multiclass_json(report)) | {
            "matrix.csv": lambda: spreadsheet.matrix_csv(report),
            "scale.svg": self.svg_file(lambda: self.chart("scale")),
            "heat-map.svg": self.svg_file(lambda: self.chart("heat-map")),
        }


def multiclass_result(
    visit: Visit, matrix: Matrix, labels: list[str], options: Typed
) -> Multiclass:
    """The page for a matrix that came from a file."""
    fits = matrix.size <= MAX_GRID
    page = Multiclass(
        visit, {**options, "label": labels, "matrix": _matrix_param(matrix.rows()) if fits else ""}
    )
    if not fits:
        page.linkable = False
        page.show_matrix(matrix, labels)
    return page
