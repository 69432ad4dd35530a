"""Proposes a text's separator, quoting and header, from its first lines."""

import re
from collections import Counter
from contextlib import suppress
from itertools import accumulate, islice, pairwise

from ....options.files import FileOptions, Quotes
from ....problem import Problem
from ....settings import Limits
from ....text.headings import hint_of
from ....text.labels import is_fractional, is_number, label_key, text_key
from ..plan import Layout
from .records import Record, Shape, lines_of, records

# A comma may be a decimal mark, and a space part of any cell, so they lose ties.
SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " "}
_QUOTES: tuple[Quotes, ...] = ("double", "backslash", "line")
_HEAD_BYTES, _HEAD_LINES, _ROWS_COMPARED = 2**20, 400, 80
_COMMENT = re.compile(r"\s*(#+|//|%)(\s|$)")
_STATED_SEPARATOR = re.compile(r'"?sep=([ -~\t])"?[,;]*\n', re.IGNORECASE)


def named_columns(options: FileOptions) -> list[str]:
    return [name for name in (options.truth, *options.predicted) if name and not name.isdigit()]


def propose_layout(text: bytes, options: FileOptions, limits: Limits) -> Layout:
    head = _head(text)
    separator = SEPARATORS[options.separator] if options.separator else _separator(head)
    quotes = options.quotes or _quotes(head, separator)
    rows = _rows(head, separator, quotes)
    width = _usual_width(rows)
    if width > limits.max_columns:
        raise Problem("too_many_columns", "file", limit=limits.max_columns)
    trusts_quotes = options.quotes is not None
    if not rows:
        raise Problem("no_rows", "file")

    header = _header(head, rows, separator, options)
    if not header:
        first = next(row for row in rows if _holds_values(row, rows, width))
        return Layout(separator, quotes, [""] * width, None, first.line - 1, None, trusts_quotes)
    header = _with_second_row(header, rows)
    headings = [cell.strip() for cell in header.cells]
    below = [row.cells for row in rows if row.line > header.line]
    if _has_row_names(headings, below, options):
        headings.insert(0, "")
    # Weka marks a wrong prediction with a + and leaves the cell empty otherwise.
    optional = headings.index("error") if headings[0] == "inst#" and "error" in headings else None
    last_line = header.line + len(header.lines) - 1
    optional = optional if separator == " " else None
    return Layout(separator, quotes, headings, last_line, last_line, optional, trusts_quotes)


def _head(text: bytes) -> list[str]:
    head, size = [], 0
    for line in islice(lines_of(text), _HEAD_LINES):
        head.append(line)
        size += len(line)
        if size > _HEAD_BYTES and len(head) > 2:
            break
    if any(re.search(r"[\x01-\x08\x0e-\x19]", line[:200]) for line in head[:2]):
        raise Problem("unreadable", "file")
    return head


def _rows(head: list[str], separator: str, quotes: Quotes) -> list[Record]:
    """Those that are neither blank nor comments."""
    rows: list[Record] = []
    with suppress(Problem):
        for record in records(iter(head), separator, quotes):
            is_remark = _COMMENT.match(record.lines[0]) and not _is_a_heading(record, separator)
            if any(map(str.strip, record.cells)) and not is_remark:
                rows.append(record)
                if len(rows) == _ROWS_COMPARED:
                    break
    return rows


def _is_a_heading(record: Record, separator: str) -> bool:
    """Whether a first cell that starts like a comment is a column called # or %."""
    return separator != " " and record.cells[0].strip() in ("#", "%") and len(record.cells) > 2


def _body(rows: list[Record]) -> list[Record]:
    """The part that is surely below any title."""
    return rows[max(1, len(rows) // 3) :] or rows


def _usual_width(rows: list[Record]) -> int:
    widths = Counter(len(row.cells) for row in _body(rows) if len(row.cells) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def _separator(head: list[str]) -> str:
    """Of those that part most rows evenly, the one that does so from the earliest line on."""
    if stated := _STATED_SEPARATOR.match(head[0]):
        return stated[1]
    quotings: tuple[Quotes, ...] = (
        ("double", "line") if any('"' in x for x in head) else ("double",)
    )
    starts = {}
    for separator in SEPARATORS.values():
        if any(separator in line for line in head):
            found = (_even_from(_rows(head, separator, quotes)) for quotes in quotings)
            if start := min(filter(None, found), default=None):
                starts[separator] = start
    # Words line up by chance, so spaces count only against a comma that could be decimal.
    marks = starts.keys() - {" "}
    if marks - {","} or (
        marks and any(re.search(r"\D,|,\D", line) for line in head[starts[","] - 1 :][:9])
    ):
        starts.pop(" ", None)
    if starts:
        return min(starts, key=starts.__getitem__)
    return max(SEPARATORS.values(), key=lambda mark: sum(mark in line for line in head))


def _even_from(rows: list[Record]) -> int | None:
    """The line from which the rows have their usual width, if most of them do."""
    width = _usual_width(rows)
    fits = [len(row.cells) == width > 1 for row in rows]
    below_titles = fits[len(fits) // 3 :]
    if not below_titles or 2 * sum(below_titles) < len(below_titles):
        return None
    return next((row.line for at, row in enumerate(rows) if all(fits[at : at + 2])), rows[-1].line)


def _quotes(head: list[str], separator: str) -> Quotes:
    """The usual meaning, unless another leaves fewer rows merged or overlong."""
    if not any('"' in line for line in head):
        return "double"

    # A stray mark joins a row or two by accident. Many cells that span lines evenly are meant.
    usual = _rows(head, separator, "double")[:-1]
    if (
        len({len(x.cells) for x in usual}) == 1
        and 2 * sum(len(x.lines) > 1 for x in usual) > len(usual) > 3
    ):
        return "double"

    def damaged_rows(quotes: Quotes) -> float:
        rows = _rows(head, separator, quotes)
        width = _usual_width(rows)
        damaged = [len(x.cells) > width or shape.swallows_rows(x, separator) for x in rows]
        # A cell that spans lines, read line by line, leaves short rows.
        short = [len(row.cells) < width for row in _body(rows)] if quotes != "double" else []
        return (sum(damaged) + sum(short) / 2) / max(1, len(rows))

    by_line = _rows(head, separator, "line")
    line_width = _usual_width(by_line)
    shape = Shape([row.cells for row in _body(by_line) if len(row.cells) == line_width], line_width)
    return min(_QUOTES, key=damaged_rows)


def _filled(row: Record) -> int:
    return len([*filter(str.strip, row.cells)])


def _usually_filled(rows: list[Record]) -> int:
    filled = sorted(map(_filled, _body(rows)))
    return filled[len(filled) // 2] if filled else 0


def _is_full(row: Record, usual: int) -> bool:
    """A title has a cell or two, however many blank ones pad it."""
    hinted = sum(bool(hint_of(x)) for x in row.cells[:40] if len(x.split()) == 1)
    return _filled(row) >= min(usual, max(2, usual // 2 + 1)) or hinted > 1


def _is_one_text(row: Record, rows: list[Record]) -> bool:
    """A title in merged cells, or a right answer for a rare class. Neither is a header."""
    texts = [cell for cell in row.cells if cell.strip()]
    is_alone = not any(other.cells == row.cells for other in rows if other is not row)
    return len({*texts}) == 1 < len(texts) and is_alone


def _holds_values(row: Record, rows: list[Record], width: int) -> bool:
    is_full = _is_full(row, _usually_filled(rows))
    return is_full or True in _shape_below(row, rows, width).likeness(row.cells)


def _shape_below(row: Record, rows: list[Record], width: int) -> Shape:
    return Shape([other.cells for other in rows if other.line > row.line][-40:], width)


def _header(
    head: list[str], rows: list[Record], separator: str, options: FileOptions
) -> Record | None:
    """Above the first row that is like those below it, the row most like a header."""
    if options.header == "no":
        return None
    wanted, width = named_columns(options), _usual_width(rows)
    usual = _usually_filled(rows)
    full = [row for row in rows[:40] if _is_full(row, usual)]
    unlike = []
    for row in (row for row in full if not _is_one_text(row, rows)):
        likeness = _shape_below(row, rows, width).likeness(row.cells)
        is_repeated = [other.cells for other in full].count(row.cells) > 1
        if _names_the_columns(row, wanted) and (likeness.count(True) < 2 or is_repeated):
            return row
        if not _is_unlike_data(row, likeness, rows, options):
            break
        unlike.append(row)
    commented = _commented_header(head, separator, full[0].line if full else 0, width, wanted)
    if commented or unlike:
        hinted = (
            row for row in unlike if any(len(x.split()) < 3 and hint_of(x) for x in row.cells)
        )
        return next(hinted, None) or (unlike[-1] if unlike else commented)
    if options.header == "yes":
        return (full or rows)[0]
    is_numbered = full and full[0].cells == [*map(str, range(width))]  # as pandas names columns
    if is_numbered and not options.truth:
        answers = ["yes", "no"] if width > 1 else ["no", "yes"]
        raise Problem.choice("which_header", "header", answers, line=str(full[0].line))
    return None


def _with_second_row(header: Record, rows: list[Record]) -> Record:
    """Headings that repeat may be told apart by a row above or below: "Model" over "Class 1"."""
    headings = [cell for cell in header.cells if cell.strip()]
    has_repeats, has_gaps = len({*headings}) < len(headings), len(headings) + 1 < len(header.cells)
    for upper, lower in pairwise(rows):
        is_wanted = (lower is header and has_repeats) or (
            upper is header and (has_repeats or has_gaps)
        )
        if not is_wanted or len(upper.cells) != len(lower.cells):
            continue
        spanning = accumulate(upper.cells, _filled_from_the_left)
        cells = [" ".join(pair) for pair in zip(spanning, lower.cells, strict=True)]
        likeness = {*_shape_below(lower, rows, len(cells)).likeness(lower.cells)} - {None}
        if len({*cells}) == len(cells) and (lower is header or likeness == {False}):
            return lower._replace(cells=cells)
    return header


def _filled_from_the_left(left: str, cell: str) -> str:
    return cell.strip() or left


def _names_the_columns(row: Record, wanted: list[str]) -> bool:
    if len(wanted) > 1 and {*map(text_key, wanted)} <= {*map(text_key, row.cells)}:
        return True
    hints = {hint_of(cell) for cell in row.cells if len(cell.split()) < 4}
    return bool(hints & {"truth", "label"} and hints & {"predicted", "score"})


def _is_unlike_data(
    row: Record, likeness: list[bool | None], rows: list[Record], options: FileOptions
) -> bool:
    below = [other.cells for other in rows if other.line > row.line]
    if not below:
        return not any(is_number(label_key(cell)) for cell in row.cells)
    if not row.cells[0].strip() and [cells[0].strip() for cells in below[:2]] == ["0", "1"]:
        return len({cells[0] for cells in below}) == len(below)  # pandas' index
    if any(is_fractional(label_key(cell)) for cell in row.cells[:40]):
        return False
    strange = [at for at, is_like in enumerate(likeness) if is_like is False]
    if any(hint_of(row.cells[at]) for at in strange) and likeness.count(True) <= len(strange):
        return True
    # Columns that are asked for by number suggest that strange words are just rare classes.
    numeric = Shape(below[-40:], len(row.cells)).numeric
    if options.truth.isdigit() and not any(numeric[at] for at in strange):
        return False
    return len(strange) > likeness.count(True) or (True not in likeness and not any(numeric))


def _commented_header(
    head: list[str], separator: str, first_row: int, width: int, wanted: list[str]
) -> Record | None:
    """NumPy's savetxt writes its header as the last comment above the rows."""
    above = [(number, line) for number, line in enumerate(head[: first_row - 1], 1) if line.strip()]
    if not above or not (mark := _COMMENT.match(above[-1][1])):
        return None
    number, line = above[-1]
    row = next(records(iter([line[mark.end() :]]), separator, "line", number))
    is_hinted = any(hint_of(cell) for cell in row.cells if len(cell.split()) < 3)
    return (
        row if len(row.cells) == width and (is_hinted or _names_the_columns(row, wanted)) else None
    )


def _has_row_names(headings: list[str], below: list[list[str]], options: FileOptions) -> bool:
    """R writes them without a heading. But so do rows look that end in a spare separator."""
    longer = [cells for cells in below if len(cells) == len(headings) + 1]
    if options.row_names != "auto":
        return options.row_names == "yes" and bool(longer)
    names = [label_key(cells[0]) for cells in longer]
    are_names = len(set(names)) == len(names) > 2 and not any(map(is_fractional, names))
    if not are_names or len(longer) < 0.9 * len(below):
        return False
    hint = hint_of(headings[0])
    if hint in ("truth", "label", "predicted", "score"):
        return True
    spare_is_filled = any(cells[-1].strip() for cells in longer)
    if hint == "bookkeeping" or (spare_is_filled and hint_of(headings[-1]) == "score"):
        is_plain = not spare_is_filled
    else:
        is_plain = spare_is_filled or not all(map(is_number, names))
    if not is_plain:
        raise Problem.choice(
            "which_row_names", "row_names", ["yes", "no"] if spare_is_filled else ["no", "yes"]
        )
    return spare_is_filled
