"""A pandas table of counts, as the grid that pasting it would give."""

from typing import Any

from .grid import Grid, axes_agree


def headed_grid(frame: Any, counts: list[list[int]]) -> Grid | None:
    """None unless it is such a table, with headings other than the default numbers."""
    if not hasattr(frame, "axes") or not counts:
        return None
    rows, columns = ([*map(_label, axis)] for axis in frame.axes)
    titles = [" ".join(str(name) for name in axis.names if name) for axis in frame.axes]
    if rows == columns or sorted(rows) != sorted(columns):  # else only their order differs
        rows, columns = map(_unless_default, (rows, columns), titles, strict=True)
    if not rows and not columns:
        return None
    if rows and columns and not axes_agree(rows, columns):  # such as is_cat and said_cat
        columns = []
    cells = [[*map(str, row)] for row in counts]
    return Grid(cells, rows, columns, titles[0], titles[1], second_is_positive=True)


def _unless_default(labels: list[str], title: str) -> list[str]:
    """Untitled numbers from 0 are pandas' own, and no classes."""
    return [] if not title and labels == [*map(str, range(len(labels)))] else labels


def _label(heading: object) -> str:
    """Of several levels, the innermost."""
    return str(heading[-1] if isinstance(heading, tuple) else heading)
