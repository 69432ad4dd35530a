"""Tables lined up with spaces: pandas, R's table, caret, yardstick, mlr, randomForest, MATLAB."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...problem import Problem
from ...text.labels import is_total, label_key
from .grid import Grid, Line, axes_agree, corner_titles, is_count, roles_in

_R_INDEX = re.compile(r"\[,\d+\]|\[\d+,\]")
_RULE = re.compile(r"[\s|:+=-]*")
_STATISTIC = re.compile(r".*([:=]\s*\S+|\d\s*[×x]\s*\d+.*)\s*")
_MARGINS = ("class.error", "-err.-", "-n-")
"""Columns, and for mlr also rows, that hold no counts of cases."""
_MOST_WORDS = 6


@dataclass(frozen=True, slots=True)
class _Block:
    """Lines that end in counts, with the two lines above them."""

    above: list[str]
    lines: list[str]
    below: str


def console_tables(text: str) -> Iterator[Grid]:
    is_matlab = bool(re.search(r"(?m)^\s*\w+ =( \d+[×x]\d+.*)?\s*$", text))
    for block in _blocks(_without_margins(_R_INDEX.sub(" ", text)).splitlines()):
        grid = _with_both_axes(block) or _with_one_axis_or_none(block)
        if grid:
            yield replace(grid, second_is_positive=is_matlab)


def _without_margins(text: str) -> str:
    lines, spare = [], 0
    for line in text.splitlines():
        words = line.split()
        if words and words[0] in _MARGINS and is_count(words[-1].replace("NA", "0")):
            continue
        if words and words[-1] in _MARGINS:
            spare = sum(word in _MARGINS for word in words)
        elif not words or not is_count(words[-1]):
            spare = 0
        lines.append(line.rsplit(None, spare)[0] if spare else line)
    return "\n".join(lines)


def _trailing_counts(words: Line) -> int:
    return next(
        (found for found, word in enumerate(reversed(words)) if not is_count(word)), len(words)
    )


def _is_row(line: str) -> bool:
    return _trailing_counts(line.split()) > 0 and not _STATISTIC.fullmatch(line)


def _blocks(lines: list[str]) -> Iterator[_Block]:
    lines = [
        "",
        "",
        "",
        *(line for line in lines if not (line.strip() and _RULE.fullmatch(line))),
        "",
    ]
    start = None
    for at, line in enumerate(lines):
        if _is_row(line):
            start = start or at
        elif start:
            if at - start > 1 or _is_row(lines[start - 2]) or lines[start - 1].strip():
                yield _Block(lines[start - 3 : start], lines[start:at], line)
            start = None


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
    title = block.above[-1].strip()
    words, width = title.split(), len(cells[0])
    is_a_title = re.search(r"(?i)matri|confus|[:=]", title)
    if len(words) - width in (0, int(any(labels))) and not is_a_title:
        return Grid(cells, labels if all(labels) else [], words[-width:])
    return Grid(cells, labels if all(labels) else [], column_title=title)
