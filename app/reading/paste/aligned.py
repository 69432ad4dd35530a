"""Tables lined up with spaces: pandas, R's table, caret, yardstick, mlr, randomForest, MATLAB."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from ...problem import Problem
from ...text.labels import is_total, label_key
from .console import single_spaced
from .grid import Grid, Line, axes_agree, corner_titles, is_count, roles_in

_R_INDEX = re.compile(r"\[,\d+\]|\[\d+,\]")
_RULE = re.compile(r"[\s|:+=-]*")
_STATISTIC = re.compile(r"[:=]\s*+[^\s:=]++\s*+$|\d\s*+[×x]\s*+\d")
_MARGINS = ("class.error", "-err.-", "-n-", "-SUM-")
"""Columns, and for mlr also rows, that hold no counts of cases."""
_MOST_WORDS = 6


@dataclass(frozen=True, slots=True, eq=False)
class _Block:
    """Lines that end in counts, with the three lines of text above them."""

    above: list[str]
    lines: list[str]
    below: str
    title: str
    """The very next line above, which may be blank."""


def console_tables(text: str) -> Iterator[Grid]:
    is_matlab = bool(re.search(r"(?m)^[ \t]*\w+ =( \d+[×x]\d+.*)?[ \t]*$", text))
    is_caret = bool(re.search(r"(?m)^[ \t]*(Confusion Matrix and Statistics|\$table)[ \t]*$", text))
    lines = single_spaced(_without_margins(_R_INDEX.sub(" ", text)).splitlines())
    found = {x: _with_both_axes(x) or _with_one_axis_or_none(x) for x in _blocks(lines)}
    read = {block: grid for block, grid in found.items() if grid}
    if read:
        _refuse_unread_rows(lines, read)
    for grid in _unwrapped([*read.values()]):
        is_carets = is_caret and grid.row_labels and grid.column_labels
        yield replace(grid, second_is_positive=is_matlab, actual_in="columns" if is_carets else "")


def _refuse_unread_rows(lines: list[str], read: dict[_Block, Grid]) -> None:
    """A line of whole numbers that no table took may be a row that was cut off from its table."""
    taken = {line for block in read for line in block.lines}
    labels = {label for grid in read.values() for label in grid.row_labels}
    headings = {tuple(grid.column_labels) for grid in read.values() if grid.column_labels}
    for line in (x for x in lines if x not in taken and _is_row(x)):
        words = line.split()
        counts = len([*takewhile(str.isdigit, reversed(words))])
        is_a_heading = any(tuple(words[-len(names) :]) == names for names in headings)
        if counts and (counts > 1 or " ".join(words[:-1]) in labels) and not is_a_heading:
            raise Problem("class_lacks_counts")


def _unwrapped(grids: list[Grid]) -> list[Grid]:
    """A console prints a wide table in parts, each with all the rows and the next columns."""
    whole = grids[:1]
    for part in grids[1:]:
        start = whole[-1]
        has_its_rows = part.row_labels and part.row_labels == start.row_labels
        if (
            has_its_rows
            and part.column_labels
            and {*part.column_labels}.isdisjoint(start.column_labels)
        ):
            cells = [a + b for a, b in zip(start.cells, part.cells, strict=True)]
            whole[-1] = replace(
                start, cells=cells, column_labels=start.column_labels + part.column_labels
            )
        else:
            whole.append(part)
    return whole


def _without_margins(text: str) -> str:
    lines, spare = [], 0
    for line in text.splitlines():
        line = line.rstrip().removesuffix("\\")  # pandas' mark for a table that goes on below
        words = line.split()
        if words and words[0] in _MARGINS and is_count(words[-1].replace("NA", "0")):
            continue
        if words and words[-1] in _MARGINS:
            spare = sum(word in _MARGINS for word in words)
        elif words and not is_count(words[-1]):
            spare = 0
        lines.append(line.rsplit(None, spare)[0] if spare and words else line)
    return "\n".join(lines)


def _trailing_counts(words: Line) -> int:
    return next(
        (found for found, word in enumerate(reversed(words)) if not is_count(word)), len(words)
    )


def _is_row(line: str) -> bool:
    return _trailing_counts(line.split()) > 0 and not _STATISTIC.search(line)


def _blocks(lines: list[str]) -> Iterator[_Block]:
    lines = [
        "",
        "",
        "",
        *(line for line in lines if not (line.strip() and _RULE.fullmatch(line))),
        "",
    ]
    start, above = None, ["", "", ""]
    for at, line in enumerate(lines):
        if _is_row(line):
            start = start or at
            continue
        if start and (at - start > 1 or _is_row(lines[start - 2]) or lines[start - 1].strip()):
            yield _Block(above, lines[start:at], line, lines[start - 1])
        passed = [*above, *lines[start or at : at], *[line] * bool(line.strip())]
        start, above = None, passed[-3:]


def _with_both_axes(block: _Block) -> Grid | None:
    """The heading is the block's first line if the classes are numbers, and else above it."""
    third, second, first = block.above
    layouts = (
        (block.lines[0], block.lines[1:], first, None),
        (first, block.lines, second, None),
        (second, block.lines, third, first),  # pandas gives the rows' title a line of its own
    )
    for heading, lines, over, own_line in layouts:
        rows = [line.split() for line in lines]
        fewest = min(map(_trailing_counts, rows), default=0)
        for width in (fewest - 1, fewest):  # a class's name may end in a number
            grid = _under_heading(heading, rows, width) if width > 0 and own_line != "" else None
            if grid and (len(rows) > 1 or width > 1):
                _refuse_a_broken_row(grid, block.below)
                if own_line:
                    return replace(grid, row_title=own_line, column_title=grid.row_title)
                row_title, column_title = corner_titles(grid.row_title, over)
                return replace(grid, row_title=row_title, column_title=column_title)
    return None


def _under_heading(heading: str, rows: list[Line], width: int) -> Grid | None:
    """Its row title is whatever stands before the names on the heading line."""
    labels = [" ".join(row[:-width]) for row in rows]
    names, corner = _names(heading, width, labels)
    if (
        len(names) < width
        or not all(labels)
        or _trailing_counts(corner)
        or not axes_agree(labels, names)
    ):
        return None
    known = {label_key(name) for name in names}
    # In a row that is too long, "cat 5" would be taken for a class.
    if any(label_key(x) not in known and label_key(x.rpartition(" ")[0]) in known for x in labels):
        return None
    return Grid([row[-width:] for row in rows], labels, names, " ".join(corner))


def _names(heading: str, width: int, row_labels: Line) -> tuple[Line, Line]:
    """The last `width` class names on a heading line, and the words before them."""
    words, known = heading.split(), {label_key(label) for label in row_labels}
    by_two = re.split(r"\s{2,}", heading.strip())  # as pandas parts its columns
    names, corner = by_two[-width:], by_two[:-width]
    are_whole = {*map(label_key, names)} <= known or len(
        {len(x.split()) for x in names if not is_total(label_key(x))}
    ) == 1
    if len(names) == width > 1 and len(corner) < 2 and are_whole:
        return names, " ".join(corner).split()
    longest = min(max(len(label.split()) for label in row_labels), _MOST_WORDS)
    has_prefixes = len(words) >= 2 * width > 2
    names = []
    while words and len(names) < width:
        # R parts its columns by one space, so "not spam" and "Predicted yes" arrive in pieces.
        sizes = range(min(longest, len(words)), 1, -1)
        size = next((k for k in sizes if label_key(" ".join(words[-k:])) in known), 1)
        if has_prefixes and len(words) > size and roles_in(words[-size - 1]):
            size += 1
        names.append(" ".join(words[-size:]))
        del words[-size:]
    return names[::-1], words


def _refuse_a_broken_row(grid: Grid, below: str) -> None:
    """A class's row that does not end in counts must not just be left out."""
    absent = {*grid.column_labels} - {*grid.row_labels}
    if any(below.strip().startswith(f"{name} ") for name in absent):
        raise Problem("not_a_number")


def _with_one_axis_or_none(block: _Block) -> Grid | None:
    rows = [line.split() for line in block.lines]
    counts = list(map(_trailing_counts, rows))
    if len(rows) < 2 or max(counts) < 2:
        return None
    cells = [row[-found:] for row, found in zip(rows, counts, strict=True)]
    labels = [" ".join(row[:-found]) for row, found in zip(rows, counts, strict=True)]
    if any(labels) and not all(labels):
        raise Problem("label_count")
    title = block.title.strip()
    words, width = title.split(), len(cells[0])
    is_a_title = re.search(r"(?i)matri|confus|[:=]", title)
    if len(words) - width in (0, int(any(labels))) and not is_a_title:
        return Grid(cells, labels if all(labels) else [], words[-width:])
    is_a_caption = title.endswith(":") and not re.search(r"(?i)\b(row|col)", title)
    return Grid(cells, labels if all(labels) else [], column_title="" if is_a_caption else title)
