"""The process that converts a sheet. It imports little, so that it starts quickly.

It reads a workbook from standard input. It writes the sheets' names and then the chosen name,
each as a line of JSON, and then the sheet.
"""

import csv
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ....text.headings import hint_of
from ....text.labels import text_key

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

NO_SUCH_SHEET, EMPTY, TOO_WIDE, TOO_LARGE = range(10, 14)
CellRange = tuple[tuple[int, int], tuple[int, int]]
_SHARED_STRINGS = "xl/sharedStrings.xml"
_LONG_STRING = re.compile(rb"<si>(?:(?!</si>).){400}.*?</si>", re.DOTALL)
_ROW_END = "\x1e"
_ON_ONE_LINE = bytes.maketrans(b"\r\n" + _ROW_END.encode(), b"  \n")


class Request(NamedTuple):
    name: str
    wanted: list[str]
    memory: int
    most_bytes: int
    most_columns: int


def _abridged(entry: re.Match[bytes]) -> bytes:
    """The text's start, and a digest that keeps different texts different."""
    text = re.sub(rb"<[^>]*>", b"", entry[0]).decode(errors="replace")
    if len(text) > 100:
        text = re.sub(r"&[^;]*$", "", text[:80]) + f"… {sha256(text.encode()).hexdigest()[:16]}"
    return f"<si><t>{text}</t></si>".encode()


def _with_short_strings(data: bytes) -> bytes:
    """A shared string is stored once, but calamine copies it into every cell that has it."""
    if not data.startswith(b"PK"):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    if _SHARED_STRINGS not in archive.namelist():
        return data
    strings, changes = _LONG_STRING.subn(_abridged, archive.read(_SHARED_STRINGS))
    if not changes:
        return data
    changed = io.BytesIO()
    with zipfile.ZipFile(changed, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, strings if name == _SHARED_STRINGS else archive.read(name))
    return changed.getvalue()


def _may_have_merged_cells(data: bytes) -> bool:
    """Looking is much quicker than calamine's second pass over the sheet."""
    if not data.startswith(b"PK"):
        return True
    archive = zipfile.ZipFile(io.BytesIO(data))
    return any(b"mergeCell" in archive.read(name) for name in archive.namelist())


def _fit(sheet: CalamineSheet, wanted: list[str]) -> tuple[bool, ...]:
    """A sheet with the wanted columns wins, then one with likely ones; a cover sheet loses."""
    top = [row[:200] for row in islice(sheet.iter_rows(), 30)]
    cells = {cell for row in top for cell in row if isinstance(cell, str) and len(cell) < 200}
    has_wanted = bool(wanted) and {*map(text_key, wanted)} <= {*map(text_key, cells)}
    hints = {hint_of(cell) for cell in cells if len(cell.split()) < 4}
    is_table = sheet.width > 1 and sheet.height > 5
    is_likely = bool(hints & {"truth", "label"} and hints & {"predicted", "score"})
    return has_wanted, is_table, is_likely, not wanted and "test" in text_key(sheet.name)


def _merged_in_ods(data: bytes, name: str) -> Iterator[CellRange]:
    """calamine reports merged cells for every format but this one."""
    from xml.etree.ElementTree import iterparse

    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if not re.search(rb'-spanned="(?!1")', content):
        return
    table, sheet, row, column = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}", "", 0, 0
    for event, element in iterparse(io.BytesIO(content), ("start", "end")):
        kind = element.tag.removeprefix(table)
        across, down, wide, tall = (
            int(element.get(f"{table}number-{what}", 1))
            for what in ("columns-repeated", "rows-repeated", "columns-spanned", "rows-spanned")
        )
        if event == "start" and kind == "table":
            sheet, row = element.get(f"{table}name"), 0
        elif event == "end" and kind == "table-row":
            row, column = row + down, 0
            element.clear()
        elif event == "end" and kind.endswith("table-cell"):
            if sheet == name and wide * tall > 1:
                yield (row, column), (row + tall - 1, column + wide - 1)
            column += across


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """An error keeps its text, such as #VALUE!, and is not taken for a blank."""
    return sheet.iter_rows(preserve_errors=True)


def _filled(sheet: CalamineSheet, merged: list[CellRange]) -> Iterator[list[Any]]:
    """A merged cell's value fills its range."""
    left = sheet.start[1] if sheet.start else 0
    starting = defaultdict(list)
    for (top, first), (bottom, last) in merged:
        if 0 <= first - left < sheet.width:
            starting[top].append((bottom, first - left, min(last - left + 1, sheet.width)))
    running: list[tuple[int, int, int, object]] = []
    for number, row in enumerate(_rows(sheet)):
        running += [(*place, row[place[1]]) for place in starting.get(number, ())]
        for _, first, end, value in running:
            row[first:end] = [value] * (end - first)
        running = [merge for merge in running if merge[0] > number]
        yield row


def _convert(request: Request) -> int:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = _with_short_strings(sys.stdin.buffer.read())
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    print(json.dumps(book.sheet_names), flush=True)
    names = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
    if request.name:
        names = [name for name in book.sheet_names if text_key(name) == text_key(request.name)]
    is_ods = b"opendocument" in data[:200]
    may_merge = not is_ods and _may_have_merged_cells(data)
    sheets = (book.get_sheet_by_name(name, load_merged_cells=may_merge) for name in names)
    filled = (sheet for sheet in sheets if sheet.height)
    sheet = max(filled, key=lambda sheet: _fit(sheet, request.wanted), default=None)
    if not sheet:
        return EMPTY if names else NO_SUCH_SHEET
    print(json.dumps(sheet.name), flush=True)
    if sheet.width > request.most_columns:
        return TOO_WIDE
    merged = sheet.merged_cell_ranges if may_merge else []
    if is_ods:
        merged = [*_merged_in_ods(data, sheet.name)]
    rows, written = _filled(sheet, merged) if merged else _rows(sheet), 0
    while batch := list(islice(rows, 1024)):
        text = io.StringIO()
        csv.writer(text, lineterminator=_ROW_END).writerows(batch)
        written += sys.stdout.buffer.write(text.getvalue().encode().translate(_ON_ONE_LINE))
        if written > request.most_bytes:
            return TOO_LARGE
    return 0


def _main(request: Request) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (request.memory, request.memory))
    try:
        return _convert(request)
    except MemoryError:
        return TOO_LARGE


if __name__ == "__main__":
    sys.exit(_main(Request(*json.loads(sys.argv[1]))))
