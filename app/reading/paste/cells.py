"""Tables whose cells keep their places: spreadsheet cells, CSV, Markdown and SPSS."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, product

from ...problem import Problem
from ...text.labels import is_total, label_key
from .console import single_spaced
from .grid import Grid, Line, axes_agree, corner_titles, is_count, no_matrix

_MARKDOWN_RULE = re.compile(r"[\s|:+=-]*")
_SHARE_BESIDE = re.compile(r"(?<=\d) ?\([\d.,]+ ?%\)$")
_MOST_HEADING_ROWS, _MOST_LABEL_COLUMNS = 5, 4


def markdown(text: str) -> Iterator[Grid]:
    lines = (
        line
        for line in single_spaced(text.splitlines())
        if not (line.strip() and _MARKDOWN_RULE.fullmatch(line))
    )
    for is_table, run in groupby(lines, lambda line: "|" in line):
        rows = [line.strip().removeprefix("|").removesuffix("|").split("|") for line in run]
        if is_table and len(rows) > 1:
            yield from_cells([[""] * (len(rows[-1]) - len(row)) + row for row in rows])


def spss(text: str) -> Iterator[Grid]:
    """A classification table has a row and a column of percentages. Crosstabs may have rows too."""
    if not re.search("Percentage Correct|Crosstabulation", text) or "\t" not in text:
        return
    rows = [line.split("\t") for line in text.splitlines()]
    rows = [
        row
        for row in rows
        if not any(re.match("Overall Percentage|% (within|of)|Expected", x) for x in row)
    ]
    ends = [row.index("Percentage Correct") for row in rows if "Percentage Correct" in row]
    marks = [row.index("Count") for row in rows if "Count" in row and any(map(is_count, row))]
    kept = [[x for at, x in enumerate(row) if at not in marks[:1] + ends[:1]] for row in rows]
    yield replace(from_cells(kept), actual_in="rows" if ends else "")


def rapidminer(text: str) -> Iterator[Grid]:
    """Its columns are "true X" and its rows "pred. X", and each ends in a percentage."""
    rows = [[x.strip() for x in line.split("\t")] for line in text.splitlines() if "\t" in line]
    headings = [row for row in rows if row[-1] == "class precision"]
    if len(headings) == 1:
        names = [name.removeprefix("true ") for name in headings[0] if name.startswith("true ")]
        own = [row for row in rows if row[0].startswith("pred. ")]
        labels = [row[0].removeprefix("pred. ") for row in own]
        if own:
            yield Grid([row[1:-1] for row in own], labels, names, actual_in="columns")


def spreadsheet(text: str) -> Iterator[Grid]:
    lines = [line for line in text.splitlines() if line.strip()]
    counted = [line for line in lines if re.search(r"\d[\s\",;]*$", line)]
    for separator in "\t;,":
        # In "1,000 20" the comma groups digits; in "cat,5,1" and "5, 1" it parts cells.
        parts_cells = [
            separator in x and (separator == "\t" or not re.search(r"\d +\d", x)) for x in counted
        ]
        if parts_cells and (all(parts_cells[-2:]) or (separator == "\t" and sum(parts_cells) > 1)):
            with suppress(csv.Error):
                yield from_cells(list(csv.reader(lines, delimiter=separator)))
            return


def from_cells(rows: list[Line]) -> Grid:
    """Class names can be numbers too, so the headings are where both axes name the same classes.

    Failing that, they are only as many rows and columns as hold words.
    """
    table = _trimmed(rows)
    most = min(_MOST_HEADING_ROWS, len(table) - 1), min(_MOST_LABEL_COLUMNS, len(table[0]) - 1)
    last_word = [*map(_last_word_in, table)]
    splits = [
        (top, left)
        for top, left in sorted(product(range(most[0] + 1), range(most[1] + 1)), key=sum)
        if max(last_word[top:]) < left
    ]
    if not splits:
        raise no_matrix()
    for top, left in splits:
        if top and left and not is_count(table[top - 1][left - 1]):
            grid = _split(table, top, left)
            if all(grid.row_labels + grid.column_labels) and axes_agree(
                grid.row_labels, grid.column_labels
            ):
                return grid
    top, left = splits[0]
    grid = _split(table, top, left)
    if all(grid.row_labels + grid.column_labels):
        return grid
    if not all(grid.row_labels):
        raise Problem("label_count")
    return Grid(grid.cells, grid.row_labels, column_title=" ".join(table[top - 1]))


def _last_word_in(row: Line) -> int:
    words = (
        at for at, cell in enumerate(row) if cell and not cell.isdigit() and not is_count(cell)
    )
    return max(words, default=-1)


def _trimmed(rows: list[Line]) -> list[Line]:
    """Without empty rows, footnotes, and columns that have neither a heading nor a count."""
    table = [
        [_SHARE_BESIDE.sub("", x) if "(" in x else x for x in map(str.strip, row)] for row in rows
    ]
    table = [row for row in table if any(row)]
    headings = {cell for row in table for cell in row[1:]}
    while table and not any(map(is_count, table[-1])) and table[-1][0] not in headings:
        table.pop()
    if not table:
        raise no_matrix()
    width = max(map(len, table))
    first = table[0]
    if (
        len(first) == width - 1 > 1
        and len(table) > 2
        and all(first)
        and axes_agree([x[0] for x in table[1:]], first)
    ):
        first.insert(0, "")  # the empty corner was not copied
    # Selecting text can lose the blanks at its very end, but no others.
    for number, row in enumerate(table[:-1], 1):
        if len(row) < width and any(map(is_count, row)):
            raise Problem("uneven_rows", row=number, found=len(row), expected=width)
    table = [row + [""] * (width - len(row)) for row in table]
    used = [at for at in range(width) if any(row[at] for row in table)]
    if width == len(table) and all(is_count(cell) for row in table for cell in row if cell):
        return table  # bare counts, in which a blank column is one of zeros
    return [[row[at] for at in used] for row in table]


def _split(table: list[Line], top: int, left: int) -> Grid:
    body, above = table[top:], table[:top]
    corner = next((cell for cell in above[-1][:left][::-1] if cell), "") if top else ""
    # A total's heading stands further out than the classes' do.
    names = (
        [_innermost([row[at] for row in above]) for at in range(left, len(table[0]))] if top else []
    )
    over = " ".join(
        cell for row in above[-3:-1] for cell in row[left:] if not is_total(label_key(cell))
    )
    row_title, column_title = corner_titles(corner, over)
    if (
        top
        and left
        and body[0][left - 1]
        and not any(body[0][left:])
        and body[0][left - 1] not in names
    ):
        # pandas gives the rows' title a line of its own, and puts the columns' in the corner.
        row_title, column_title, body = body[0][left - 1], corner, body[1:]
    beside = " ".join(cell for row in body for cell in row[: max(0, left - 1)])
    labels = [_innermost(row[:left]) for row in body] if left else []
    cells = [[cell or "0" for cell in row[left:]] for row in body]
    if not cells:
        raise no_matrix()
    return Grid(cells, labels, names, f"{row_title} {beside}", column_title)


def _innermost(cells: Line) -> str:
    return cells[-1] or next((cell for cell in cells if is_total(label_key(cell))), "")
