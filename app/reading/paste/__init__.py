"""A confusion matrix, pasted as some tool printed it.

Each recogniser knows one format, and returns nothing for any other. If two readings disagree, the
user is asked. Every number in a matrix is a cell, a total that adds up, or a figure that its
format is known to print.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...problem import Problem
from . import aligned, brackets, cells, named, suites
from .console import without_console_marks
from .grid import Grid, no_matrix, roles_in
from .matrix import PastedMatrix, Totals, as_matrix
from .printed import titles_in_a_call
from .report import is_report

__all__ = ["PastedMatrix", "Totals", "read_matrix"]

_MAX_TITLE_LINES = 200
_MAX_TABLES = 20
_ELLIPSIS = re.compile(r"(?m)(^|[\s,\[])(\.\.\.|…),?\s+[\d\[]|^[ \t]*(\.\.\.|…),?[ \t]*$")
# The formats that announce themselves come first. Plain tables are tried only if none of them fits.
_RECOGNISERS = (
    (
        brackets.nested_lists,
        brackets.matlab_literal,
        suites.weka,
        suites.pycm,
        suites.h2o,
        suites.stata,
        cells.rapidminer,
    ),
    (named.named_counts,),
    (brackets.ravelled,),
    (cells.markdown, cells.spss),
    (cells.spreadsheet,),
    (aligned.console_tables,),
)


def read_matrix(text: str, *, group_mark: str, totals: Totals, max_classes: int) -> PastedMatrix:
    if not text.strip():
        raise Problem("empty_paste")
    if is_report(text) and not re.search(r"\[\s*\[", text):
        raise Problem("is_a_report")
    plain = without_console_marks(text)
    if _ELLIPSIS.search(plain):
        raise Problem("elided")
    if (
        len(re.findall(r"(?m)^.*\d", plain)) > 2 * max_classes + _MAX_TITLE_LINES
        and "[" not in plain
    ):
        raise Problem("too_many_classes", limit=max_classes)
    found, refusals, called = [], [], titles_in_a_call(text)
    for grid in _distinct(_grids(plain)):
        if not (grid.actual_in or roles_in(f"{grid.row_title} {grid.column_title}")):
            grid = replace(
                grid,
                row_title=called[0] or grid.row_title,
                column_title=called[1] or grid.column_title,
            )
        try:
            found.append(as_matrix(grid, plain, group_mark, totals, max_classes))
        except Problem as problem:
            refusals.append(problem)
    # A matrix is often printed once more as shares. Any other misfit may be a part of it.
    serious = [problem for problem in refusals if problem.code != "rate" or not found]
    if serious:
        raise serious[0]
    if not found:
        raise no_matrix()
    if any(other.rows != found[0].rows for other in found):
        raise Problem("several_matrices")
    return found[0]


def _grids(text: str) -> Iterator[Grid]:
    for alternatives in _RECOGNISERS:
        if grids := [grid for recognise in alternatives for grid in recognise(text)]:
            yield from grids
            return


def _distinct(grids: Iterator[Grid]) -> list[Grid]:
    """Each is checked against the whole text, so their number is limited."""
    found: list[Grid] = []
    for grid in grids:
        if grid not in found:
            found.append(grid)
        if len(found) > _MAX_TABLES:
            raise Problem("several_matrices")
    return found
