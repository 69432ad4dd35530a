"""The layouts of Weka, PyCM, H2O and Stata."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from ...problem import Problem
from ...text.labels import is_total, label_key
from ...text.numbers import read_count
from .cells import from_cells
from .grid import Grid

_WEKA_ROW = re.compile(r"\s*([\d.\s]+)\|\s*[a-z]+ = (.*)")
_H2O_ERRORS = re.compile(r"\s[\d.]++(?:e-?\d+)?\s++[=(]?\s*+[\d,.]++\s*+/\s*+([\d,.]++)\)?$")
_SPACES = re.compile(r"\s{2,}")
_STATA_RULE = re.compile(r"\s*-+\+-+(\+-+)?\s*")


def weka(text: str) -> Iterator[Grid]:
    """Actual classes are in rows, and are named on the right."""
    for part in text.split("<-- classified as")[1:]:
        lines = filter(str.strip, part.splitlines())
        rows = [row for row in takewhile(bool, map(_WEKA_ROW.fullmatch, lines)) if row]
        if rows:
            yield Grid([x[1].split() for x in rows], [x[2].strip() for x in rows], actual_in="rows")


def pycm(text: str) -> Iterator[Grid]:
    """Under "Predict" and "Actual", each row is followed by a blank line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for at, (heading, title) in enumerate(pairwise(lines)):
        if title == "Actual" and heading.startswith("Predict  "):
            names = _SPACES.split(heading)[1:]
            rows = [_SPACES.split(line) for line in lines[at + 2 : at + 2 + len(names)]]
            if rows:
                yield Grid([x[1:] for x in rows], [x[0] for x in rows], names, actual_in="rows")


def h2o(text: str) -> Iterator[Grid]:
    """Actual classes are in rows. Each ends in its errors and its size, and totals may follow."""
    lines = [x.rstrip() for x in text.replace("\t", "  ").splitlines() if x.strip(" -")]
    for at, heading in enumerate(lines):
        if heading.split()[-2:] != ["Error", "Rate"]:
            continue
        following = (lines[number] for number in range(at + 1, len(lines)))
        ends = [x for x in takewhile(bool, map(_H2O_ERRORS.search, following)) if x]
        names = _h2o_names(heading.rsplit(None, 2)[0], [x.string[: x.start()] for x in ends])
        rows = [x.string[: x.start()].split() for x in ends]
        if not names or not rows:
            continue
        cells, labels = [x[-len(names) :] for x in rows], [" ".join(x[: -len(names)]) for x in rows]
        for row, end in zip(cells, ends, strict=True):
            if sum(map(_number, row)) != _number(end[1]):
                raise Problem("totals_differ")
        if not any(labels):  # in Python, many classes get no row names
            labels = [*names, "Totals"][: len(rows)]
        yield Grid(cells, labels, names, second_is_positive=True, actual_in="rows")


def _h2o_names(heading: str, rows: list[str]) -> list[str]:
    """R parts them by one space, so a name of several words is known by its row."""
    by_two, words = _SPACES.split(heading.strip()), heading.split()
    if len(by_two) in (len(rows), len(rows) - 1) or len(words) <= len(rows):
        return by_two if len(words) > len(rows) else words
    labels = [re.sub(r"(\s+[\d,.]+)+\s*$", "", row).strip() for row in rows]
    return [label for label in labels if not is_total(label_key(label))]


def _number(text: str) -> int:
    return read_count(text.removesuffix(".0"), ",")


def stata(text: str) -> Iterator[Grid]:
    """`tabulate`, and `estat classification`, whose D and ~D are the actual classes."""
    lines = [line for line in text.splitlines() if line.strip()]
    for at, line in enumerate(lines):
        opens_a_table = (
            at and _STATA_RULE.fullmatch(line) and re.search(r"\|\s*Total\s*$", lines[at - 1])
        )
        if not opens_a_table:
            continue
        # Long titles wrap onto the lines above.
        above = [*takewhile(lambda x: "|" in x, lines[max(0, at - 5) : at - 1][::-1])][::-1]
        corner, names = lines[at - 1].split("|")[:2]
        headings = _SPACES.split(names.strip())
        labels = [{"D": "+", "~D": "-"}.get(name, name) for name in headings]
        following = (lines[number] for number in range(at + 1, len(lines)))
        body = [x.split("|") for x in takewhile(lambda line: "|" in line, following)]
        rows = [[label.strip(), *counts.split()] for label, counts, *_ in body]
        if not rows:
            continue
        grid = replace(
            from_cells([["", *labels], *rows]),
            row_title=" ".join([*(x.split("|")[0] for x in above), corner]),
            column_title=" ".join(x.split("|")[1] for x in above),
            actual_in="columns" if headings == ["D", "~D"] else "",
        )
        totals = lines[at + len(rows) + 2 : at + len(rows) + 3]
        if totals and totals[0].split("|")[0].strip() == "Total" and "|" in totals[0]:
            cells = [*grid.cells, totals[0].split("|")[1].split()]
            grid = replace(grid, cells=cells, row_labels=[*grid.row_labels, "Total"])
        yield grid
