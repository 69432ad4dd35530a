"""A confusion matrix that was saved as a file, as a table with a row for each of its cells."""

import re

import polars as pl

from ....problem import Problem
from ...paste import PastedMatrix, read_matrix
from ..plan import Layout
from .table import count_lines
from .text import TextTable

_HEADINGS = ["actual", "predicted", "count"]
_HEADER = re.compile(r"(?m)^[^\n,;\t]*+[,;\t](?=.*[^\W\d_]).*+\n.*\d")
_LARGEST = 2**23
_SPARE_LINES = 6
"""For titles, headings and totals."""
_SPARE_LINES_OF_A_REPORT = 80


def matrix_table(text: bytes, most_classes: int) -> TextTable | None:
    """None unless the text is a matrix and little else."""
    if len(text) > _LARGEST:
        return None
    is_a_report = re.search(rb"(?im)^[^\w\n]*confusion matrix", text[:10_000])
    rows = count_lines(text.strip()) - (_SPARE_LINES_OF_A_REPORT if is_a_report else _SPARE_LINES)
    if rows > most_classes or len(re.findall(rb"\d+", text)) < max(0, rows) ** 2:
        return None
    try:
        plain = text.decode(errors="replace")
        group_mark = "." if ";" in plain else ","  # semicolons go with decimal commas
        matrix = read_matrix(plain, group_mark=group_mark, totals="ask", max_classes=most_classes)
    except Problem:
        return None
    if len(matrix.rows) < rows or not _is_no_table_of_cases(matrix, plain):
        return None
    layout = Layout(",", "double", _HEADINGS, 0, 0, trusts_quotes=True)
    table = TextTable(_cells_as_csv(matrix), layout, point_is_decimal=True)
    table.counts_lines = False
    return table


def _is_no_table_of_cases(matrix: PastedMatrix, text: str) -> bool:
    """A few rows of class numbers are square too, but small, and not named on both axes."""
    if not matrix.labels:
        size, has_header = len(matrix.rows), _HEADER.search(text)
        are_large = sum(map(sum, matrix.rows)) > size**2 and max(map(max, matrix.rows)) > size
        return are_large and not has_header
    lines, names = text.casefold().splitlines(), [name.casefold() for name in matrix.labels]
    headings = (x for x, line in enumerate(lines) if all(name in line for name in names))
    below = lines[next(headings, len(lines)) + 1 :]
    return all(any(name in line for line in below) for name in names)


def _cells_as_csv(matrix: PastedMatrix) -> bytes:
    labels = matrix.labels or [*map(str, range(len(matrix.rows)))]
    if not matrix.labels and len(labels) == 2 and matrix.positive == 0:
        labels.reverse()
    cells = [
        (actual, predicted, count)
        for actual, row in zip(labels, matrix.rows, strict=True)
        for predicted, count in zip(labels, row, strict=True)
        if count
    ]
    return pl.DataFrame(cells, _HEADINGS, orient="row").write_csv(include_header=False).encode()
