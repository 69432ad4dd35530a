"""Finds the cells, class names and axis titles in a pasted table."""

import csv
import re
from dataclasses import dataclass, field

from .labels import POSITIVE, is_conventional, label_key, role_of
from .problem import Problem

_COUNT_LIKE = re.compile(r"[-+−]?[.,]?\d[\d.,'’_٬٫\s]*(?:[eE][-+]?\d+)?%?")
_RULE = re.compile(r"[\s|:+=-]*")
TITLE = re.compile(r"matri|confus", re.IGNORECASE)
_MAX_TITLE_LINES = 40
_MAX_WORDS = 6

Line = list[str]


@dataclass(frozen=True, slots=True)
class Layout:
    cells: list[Line]
    row_labels: Line = field(default_factory=list)
    column_labels: Line = field(default_factory=list)
    row_title: str = ""
    column_title: str = ""
    from_python: bool = False


def find_layout(text: str, max_classes: int) -> Layout:
    if not text.strip():
        raise Problem("empty_paste")
    if re.search(r"(?<!\w)(\.\.\.|…)", text):
        raise Problem("elided")
    text = re.sub(r"\[,\d+\]|\[\d+,\]", " ", text)  # how R numbers a bare matrix
    from_python = bool(re.search(r"\[\s*\[", text))
    lines = re.findall(r"\[([^\[\]]*)\]", text) if from_python else text.splitlines()
    lines = [line for line in lines if not _RULE.fullmatch(line)]
    if len(lines) > max_classes + _MAX_TITLE_LINES:
        raise Problem("too_many_classes", limit=max_classes)
    if from_python:
        bare = (re.sub(r"(?:np\.)?\w+\(|\)", "", line) for line in lines)  # np.int64(5)
        layout = Layout([line.replace(",", " ").split() for line in bare], from_python=True)
    else:
        layout = _arrange(_split([line for line in lines if not re.search(r" : +\S", line)]))
    if not layout.cells or not layout.cells[0]:
        raise Problem("no_matrix")
    width = len(layout.column_labels or layout.cells[0])
    for number, row in enumerate(layout.cells, 1):
        if len(row) != width:
            raise Problem("uneven_rows", row=number, found=len(row), expected=width)
    return layout


def _split(lines: list[str]) -> list[Line]:
    """Each line's non-empty cells."""
    last = lines[-1] if lines else ""
    mark = next((mark for mark in "\t|;" if any(mark in line.strip() for line in lines[-2:])), "")
    # In "1,000 20" the comma groups digits; in "cat,5,1" and "5, 1" it parts cells.
    if not mark and "," in last and not re.search(r"\d +\d", last):
        mark = ","
    try:
        rows = list(csv.reader(lines, delimiter=mark)) if mark else _split_on_spaces(lines)
    except csv.Error as error:
        raise Problem("no_matrix") from error
    rows = [[cell.strip() for cell in row] for row in rows]
    return [cells for row in _with_zeros(rows) if (cells := [cell for cell in row if cell])]


def _split_on_spaces(lines: list[str]) -> list[Line]:
    """pandas parts its columns by two spaces, which keeps "Grade 1" whole."""
    by_two = [re.split(r"\s{2,}", line.strip()) for line in lines]
    is_crosstab = len(by_two) > 3 and len(by_two[1]) == 1 < len(by_two[0]) == len(by_two[-1])
    is_frame = (
        len(by_two) > 2
        and all(map(role_of, by_two[0]))
        and 1 < len(by_two[0]) == len(by_two[-1]) - 1
    )
    return by_two if is_crosstab or is_frame else [line.split() for line in lines]


def _with_zeros(rows: list[Line]) -> list[Line]:
    """A pivot table leaves its zeros blank, and the counts after one must keep their places."""
    counted = [row for row in rows if any(map(_is_count, row))]
    if all(map(all, counted)):
        return rows
    used = {at for row in counted for at, cell in enumerate(row) if _is_count(cell)}
    for row in counted:
        # Blanks before a first line of numbers are the corner of a heading.
        first = next(at for at, cell in enumerate(row) if cell) if row is counted[0] else 0
        for at in used:
            if first <= at < len(row) and not row[at]:
                row[at] = "0"
    return rows


def _is_count(cell: str) -> bool:
    return cell.isdigit() or bool(_COUNT_LIKE.fullmatch(cell))


def _trailing_counts(line: Line) -> int:
    for found, cell in enumerate(reversed(line)):
        if not _is_count(cell):
            return found
    return len(line)


def without_role(label: str) -> str:
    """The class that a heading such as "Predicted: yes" or "pred_yes" names."""
    parts = re.split(r"[\s:_=]+", label.strip(), maxsplit=1)
    return parts[1] if len(parts) == 2 and role_of(parts[0]) else label


def axis_keys(row_labels: Line, column_labels: Line) -> tuple[Line, Line]:
    """Keys that are equal where the two axes name the same class."""
    rows, columns = ([label_key(label) for label in axis] for axis in (row_labels, column_labels))
    if all(len(keys) <= 2 and is_conventional(keys) for keys in (rows, columns)):
        return [str(key in POSITIVE) for key in rows], [str(key in POSITIVE) for key in columns]
    return rows, columns


def shared_classes(row_labels: Line, column_labels: Line) -> int:
    rows, columns = axis_keys(row_labels, column_labels)
    return len({*rows} & {*columns})


def _arrange(lines: list[Line]) -> Layout:
    """Class names can be numbers too, so try each heading line and keep the one that fits best."""
    counts = [_trailing_counts(line) for line in lines]
    while counts and not counts[-1]:
        del counts[-1], lines[-1]
    first_row = next((i for i, found in enumerate(counts) if found > 1), len(lines) - 1)
    candidates = [
        layout
        for heading in range(max(0, first_row - 3), first_row + 1)
        for spare in (0, 1)
        if (layout := _under_heading(lines, counts, heading, spare))
    ]
    best = max(candidates, key=_agreement, default=None)
    if best and _agreement(best):
        return best
    if first_row < 0:
        raise Problem("no_matrix")

    body = list(zip(lines[first_row:], counts[first_row:], strict=True))
    cells = [line[len(line) - found :] for line, found in body]
    labels = [" ".join(line[: len(line) - found]) for line, found in body]
    if any(labels) and not all(labels):
        raise Problem("label_count")
    above = lines[first_row - 1] if first_row else []
    title, row_labels = " ".join(above), labels if all(labels) else []
    if len(above) - len(cells[0]) in (0, any(labels)) and not (
        TITLE.search(title) or title.endswith(":")
    ):
        return Layout(cells, row_labels, above[-len(cells[0]) :])
    return Layout(cells, row_labels, column_title=title)


def _agreement(layout: Layout) -> int:
    axes = layout.row_labels, layout.column_labels
    return shared_classes(*([without_role(label) for label in axis] for axis in axes))


def _under_heading(lines: list[Line], counts: list[int], at: int, spare: int) -> Layout | None:
    """The table as it reads if line `at` names the columns and each row starts with its class."""
    # pandas gives the row title a line of its own.
    own_line = at + 1 < len(lines) and len(lines[at + 1]) == 1
    start = at + 1 + own_line
    width = min(counts[start:], default=0) - spare
    if width < 1 or max(counts[start:]) > width + 1:
        return None
    row_labels = [" ".join(line[:-width]) for line in lines[start:]]
    names, corner = _column_labels(lines[at], width, row_labels)
    known = {label_key(name) for name in names}
    # "cat 5" is a class and a count, unless the heading has such a class.
    swallows_count = any(
        found > width and " " in without_role(label) and label_key(label) not in known
        for label, found in zip(row_labels, counts[start:], strict=True)
    )
    if len(names) < width or not all(row_labels) or swallows_count or _trailing_counts(corner):
        return None
    cells, title = [line[-width:] for line in lines[start:]], " ".join(corner)
    if own_line:
        return Layout(cells, row_labels, names, lines[at + 1][0], title)
    if width == 1 and not role_of(title):
        return None
    row_title, *in_corner = re.split(r"[\\/]| vs\.? ", title, maxsplit=1)
    over = lines[at - 1] if at else []
    return Layout(cells, row_labels, names, row_title, " ".join(in_corner or over))


def _column_labels(heading: Line, width: int, row_labels: Line) -> tuple[Line, Line]:
    """The last `width` class names on a heading line, and whatever stands before them."""
    known = {label_key(label) for label in row_labels}
    longest = min(max(len(label.split()) for label in row_labels), _MAX_WORDS)
    prefixed = len(heading) >= 2 * width > 2
    names: Line = []
    rest = list(heading)
    while rest and len(names) < width:
        # Split on spaces, "not spam" and "Predicted yes" arrive in pieces.
        sizes = range(min(longest, len(rest)), 1, -1)
        size = next((k for k in sizes if label_key(" ".join(rest[-k:])) in known), 1)
        if prefixed and len(rest) > size and role_of(rest[-size - 1]):
            size += 1
        names.append(" ".join(rest[-size:]))
        del rest[-size:]
    return names[::-1], rest
