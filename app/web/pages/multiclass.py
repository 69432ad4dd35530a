"""More than two classes: an editable grid, or a pasted matrix of any size."""

import json
from collections.abc import Collection
from dataclasses import dataclass, replace
from math import isqrt
from typing import Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from ...charts import cases, intervals
from ...charts.canvas import Chart
from ...explain.language import Language, message
from ...explain.report import MulticlassReport
from ...exports import payloads, spreadsheet
from ...exports.addresses import MAX_GRID, Params, matrix_param
from ...exports.paper import of_counts
from ...exports.paper.contents import Paper, Source
from ...exports.python_code import Call, chosen_options
from ...options.fields import Name
from ...options.results import LevelOption
from ...problem import Problem
from ...stats.matrix import Matrix
from ...text.labels import clean_name
from ...text.numbers import read_count, still_in_doubt
from ..downloads import Files, paper_files, report_files, svg_file
from ..form import LONGEST_IN_A_URL, Entry, Typed
from ..page import Page, PageState
from ..panels import Panels
from ..visit import Visit
from .pasting import Orientation, group_mark, pasted_matrix, reading, refused_paste, reread

_EXAMPLE = [[52, 6, 2], [5, 37, 8], [1, 3, 26]]
_EXAMPLE_LABELS = ["cat", "dog", "fox"]
_UNDO_STEPS = 10
_EARLIER = TypeAdapter(list[dict[Literal["cell", "label", "removed"], list[str]]])


class MulticlassState(LevelOption, PageState):
    matrix: str = ""
    cell: list[str] = Field([])
    """The grid as typed. A URL has it in place of `matrix` only while a cell is refused."""
    label: list[Name] = Field([])
    pasted: Orientation = ""


def grid_link(visit: Visit, matrix: Matrix, labels: list[str], options: Params) -> str | None:
    """None for a matrix that no link can hold."""
    if matrix.size > MAX_GRID:
        return None
    kept = {name: options.get(name) for name in ("pasted", "level", "digits")}
    return visit.url(
        "/multiclass", {"matrix": matrix_param(matrix.rows()), "label": labels, **kept}
    )


@dataclass(frozen=True, slots=True)
class _Table:
    """A grid of cells as they were typed, or a pasted matrix that is too large for one."""

    entry: Entry
    grid: list[list[str]]
    large: list[list[int]] | None = None


def _typed_table(typed: Typed) -> _Table:
    if cells := typed.get("cell"):
        size = isqrt(len(cells))
        grid = [cells[start : start + size] for start in range(0, len(cells), size)]
    elif typed.get("matrix"):
        grid = [row.split("-") for row in typed["matrix"].split("_")]
    else:
        names = {} if "label" in typed else {"label": _EXAMPLE_LABELS, "builtin": "1"}
        return _Table(Entry(names | typed), [[*map(str, row)] for row in _EXAMPLE])
    size = max(2, len(grid), *map(len, grid))
    if size > MAX_GRID:
        problems = {"matrix": Problem("too_many_classes", limit=MAX_GRID)}
        return _Table(Entry(typed, problems=problems), [["", ""], ["", ""]])
    # What is missing from a cut-off link shows as empty cells.
    grid += [[] for _ in range(size - len(grid))]
    return _Table(Entry(typed), [row + [""] * (size - len(row)) for row in grid])


def _with_paste(table: _Table, visit: Visit) -> _Table:
    typed = table.entry.typed
    try:
        pasted = pasted_matrix(typed, visit)
    except Problem as problem:
        return _Table(refused_paste(typed, problem), table.grid)
    is_large = len(pasted.rows) > MAX_GRID
    turned = is_large and bool(typed.get("transposed"))  # there is no link that could do it
    how = reading(pasted.transposed != turned, bool(pasted.positive))
    typed = typed | {"label": pasted.labels, "pasted": how, "builtin": ""}
    if not is_large:
        grid = [[*map(str, row)] for row in pasted.rows]
        return _Table(Entry(typed, filled=("cell", "label")), grid)
    rows = [[*column] for column in zip(*pasted.rows, strict=True)] if turned else pasted.rows
    return _Table(Entry(typed, filled=("paste",), opens=("paste",)), [], rows)


def _earlier_tables(typed: Typed) -> list[Any]:
    try:
        return _EARLIER.validate_json(typed.get("earlier") or "[]")
    except ValidationError:
        return []


def _remembering(table: _Table, removed: bool = False) -> _Table:
    """Before something typed is overwritten, so that it can be brought back."""
    typed = table.entry.typed
    if typed.get("pasted") or not typed.get("cell"):  # nothing has been typed since the last paste
        return table
    step = {"cell": typed["cell"], "label": typed.get("label", [])}
    earlier: list[Typed] = [*_earlier_tables(typed), step | ({"removed": []} if removed else {})]
    return _Table(Entry(typed | {"earlier": json.dumps(earlier[-_UNDO_STEPS:])}), table.grid)


def _with_class_restored(now: _Table, before: Typed) -> Typed:
    """The class that was last in `before` returns to its place. What was typed since stays."""
    old = _typed_table(before).grid
    place = min(len(old) - 1, len(now.grid))
    column, row = [line[-1] for line in old[:place]], [*old[-1][:place], old[-1][-1]]
    added = ["0"] * (len(now.grid) - place)
    grid = [
        [*line[:place], cell, *line[place:]]
        for line, cell in zip(now.grid, column + added, strict=True)
    ]
    grid.insert(place, row + added)
    labels = [*now.entry.typed.get("label", []), *[""] * place][: max(place, len(now.grid))]
    labels.insert(place, "".join(before.get("label", [])[len(old) - 1 : len(old)]))
    return {"cell": [cell for line in grid for cell in line], "label": labels}


def _undone(now: _Table) -> _Table:
    typed = now.entry.typed
    *earlier, last = _earlier_tables(typed)
    if "removed" in last:
        if len(now.grid) == MAX_GRID:
            return now
        last = _with_class_restored(now, last)
    table = _typed_table(
        typed
        | last
        | {"earlier": json.dumps(earlier) if earlier else "", "pasted": "", "large": ""}
    )
    return _Table(replace(table.entry, filled=("cell", "label")), table.grid)


def _after_button(table: _Table, visit: Visit) -> _Table:
    typed, grid = table.entry.typed, table.grid
    action = typed.get("apply")
    if action == "undo" and _earlier_tables(typed):
        return _undone(table)
    if action == "transpose" and typed.get("large"):
        return _with_paste(
            _Table(Entry(typed | {"transposed": "" if typed.get("transposed") else "1"}), grid),
            visit,
        )
    if (action == "paste" or typed.get("large")) and typed.get("paste", "").strip():
        return _with_paste(_remembering(table), visit)
    if action == "transpose":
        turned = typed | {"pasted": reread(typed.get("pasted", ""), axes=True) or ""}
        return _Table(
            Entry(turned, filled=("cell",)), [[*column] for column in zip(*grid, strict=True)]
        )
    if action == "grow" and len(grid) < MAX_GRID:
        grid = [[*row, "0"] for row in [*grid, ["0"] * len(grid)]]
    elif action == "shrink" and len(grid) > 2:
        table = _remembering(_Table(Entry(typed | {"pasted": ""}), grid), removed=True)
        grid = [row[:-1] for row in grid[:-1]]
    changed = table.entry.typed | ({"pasted": ""} if visit.posted and "toggle" not in typed else {})
    return _Table(replace(table.entry, typed=changed), grid)


class _RefusedCell(Problem):
    def __init__(self, problem: Problem, row: int, column: int) -> None:
        super().__init__(problem.code, "cell", **problem.details)
        self.place = row, column


def _read_grid(grid: list[list[str]], lang: Language) -> list[list[int]]:
    def read(row: int, column: int) -> int:
        try:
            return read_count(grid[row][column], lang.numbers.group_mark)
        except Problem as problem:
            raise _RefusedCell(problem, row, column) from None

    return [[read(row, column) for column in range(len(grid))] for row in range(len(grid))]


def _for_a_link(cell: str, lang: Language) -> str:
    try:
        return str(read_count(cell, lang.numbers.group_mark))
    except Problem:
        return still_in_doubt(cell[:LONGEST_IN_A_URL])


class Multiclass(Page[MulticlassState]):
    path, template, model = "/multiclass", "multiclass", MulticlassState
    name = message("More than two classes")
    live = True
    panels = Panels(
        ("paste", "steps", "confusions", "classes", "export"), ("steps", "confusions", "classes")
    )
    repeated_fields = ("cell", "label")
    largest_grid = MAX_GRID

    def __init__(self, visit: Visit, typed: Typed) -> None:
        table = _after_button(_typed_table(typed), visit)
        self.grid, self.linkable, self._entry = table.grid, not table.large, table.entry
        self.transposed = table.entry.typed.get("transposed", "")
        self.group_mark = group_mark(typed, visit)
        self.earlier = table.entry.typed.get("earlier", "")
        self._refused: _RefusedCell | None = None
        try:
            self.rows = table.large or _read_grid(table.grid, visit.lang)
        except _RefusedCell as refused:
            self.rows, self._refused = [], refused
        super().__init__(visit, typed)

    def enter(self, typed: Typed) -> Entry:
        entry = self._entry
        labels = entry.typed.get("label", [])[: len(self.rows or self.grid)]
        cells = [_for_a_link(cell, self.lang) for row in self.grid for cell in row]
        carried = {
            "label": labels if any(labels) else [],
            "matrix": matrix_param(self.rows) if self.linkable else "",
            "cell": [] if self.rows else cells,
        }
        problems = {**entry.problems, **({"cell": self._refused} if self._refused else {})}
        names = [clean_name(label) for label in labels if label.strip()]
        self.shares_a_name = len({*names}) < len(names)
        if self.shares_a_name and self.visit.posted:  # a link that has two alike must still open
            problems["label"] = Problem("repeated_heading")
        return replace(entry, typed=entry.typed | carried, problems=problems)

    def build(self) -> None:
        self.report: MulticlassReport | None = None
        if self.rows:
            result = self.state.multiclass(Matrix.from_rows(self.rows))
            self.report = MulticlassReport(result, self.state.label, self.formatter)

    def controls(self) -> Collection[str]:
        return ("matrix", "cell", "label", "level", *({"paste"} & self.open))

    @property
    def refused_cell(self) -> tuple[int, int] | None:
        return self._refused.place if self._refused else None

    @property
    def description(self) -> str:
        return self.report.summary if self.report else super().description

    def chart(self, name: str) -> Chart | None:
        draw = intervals.scale if name == "scale" else cases.heat_map
        return draw(self.report) if self.report else None

    def paper(self) -> Paper:
        assert self.report
        labels = {"labels": self.report.labels} if self.state.label else {}
        rows = self.rows
        if len(rows) == 2:  # as two classes are taken: the positive one second
            rows, labels = (
                [rows[1][::-1], rows[0][::-1]],
                {name: x[::-1] for name, x in labels.items()},
            )
        call = Call("from_matrix", labels | chosen_options(self.state, LevelOption), [rows])
        return of_counts.of_a_matrix(self.report, Source(call.written(self.formatter)))

    def files(self) -> Files:
        report = self.report
        if not report:
            return {}
        figures = report_files(report, lambda: payloads.multiclass_json(report))
        return (
            paper_files(self.paper)
            | figures
            | {
                "matrix.csv": lambda: spreadsheet.matrix_csv(report),
                "scale.svg": svg_file(lambda: self.chart("scale"), self.visit),
                "heat-map.svg": svg_file(lambda: self.chart("heat-map"), self.visit),
            }
        )
