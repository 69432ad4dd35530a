"""A sheet's cells as CSV: merged cells filled in, and long texts cut short."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import batched
from types import NoneType
from typing import Any
from xml.etree.ElementTree import iterparse

import polars as pl
from python_calamine import CalamineSheet

from .sheet_extents import CellRange

_SHARED_STRINGS = "xl/sharedStrings.xml"
_LONG = 400
_LONG_STRING = re.compile(rb"<si>(?:(?!</si>).){%d}.*?</si>" % _LONG, re.DOTALL)
_BATCH_CELLS = 2**15
_ROW_END = "\x1e"
_ON_ONE_LINE = bytes.maketrans(b"\r\n" + _ROW_END.encode(), b"  \n")


def _abridged(entry: re.Match[bytes]) -> bytes:
    """The text's start, and a digest that keeps different texts different."""
    text = re.sub(rb"<[^>]*>", b"", entry[0]).decode(errors="replace")
    if len(text) > 100:
        text = re.sub(r"&[^;]*$", "", text[:80]) + f"… {sha256(text.encode()).hexdigest()[:16]}"
    return f"<si><t>{text}</t></si>".encode()


def with_short_strings(archive: zipfile.ZipFile, most_bytes: int) -> bytes | None:
    """A shared string is stored once, but calamine copies it into every cell that has it.

    None if the copies are sure to fit, so that the strings can stay whole.
    """
    if _SHARED_STRINGS not in archive.namelist():
        return None
    strings = archive.read(_SHARED_STRINGS)
    entries, uses = strings.split(b"<si>")[1:], re.search(rb' count="(\d+)"', strings[:1000])
    longest = max(map(len, entries), default=0)
    if longest <= _LONG or (uses and longest * (int(uses[1]) - len(entries)) <= most_bytes):
        return None
    strings = _LONG_STRING.sub(_abridged, strings)
    changed = io.BytesIO()
    with zipfile.ZipFile(changed, "w") as copy:
        for name in archive.namelist():
            copy.writestr(name, strings if name == _SHARED_STRINGS else archive.read(name))
    return changed.getvalue()


def merged_in_ods(content: bytes, name: str) -> Iterator[CellRange]:
    """calamine reports merged cells for every format but this one."""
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
    return sheet.iter_rows(preserve_errors=True, empty_as_none=True)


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


def _column(cells: tuple[Any, ...]) -> pl.Series:
    """polars writes numbers many times faster than Python does."""
    kinds = {*map(type, cells)} - {NoneType}
    if kinds == {float}:
        return pl.Series(cells, dtype=pl.Float64)
    texts = cells if kinds == {str} else [None if x is None else str(x) for x in cells]
    return pl.Series(texts, dtype=pl.String)


def csv_blocks(sheet: CalamineSheet, merged: list[CellRange]) -> Iterator[bytes]:
    rows = _filled(sheet, merged) if merged else _rows(sheet)
    for batch in batched(rows, max(256, _BATCH_CELLS // sheet.width), strict=False):
        columns = {str(at): _column(x) for at, x in enumerate(zip(*batch, strict=True))}
        text = pl.DataFrame(columns).write_csv(include_header=False, line_terminator=_ROW_END)
        yield text.encode().translate(_ON_ONE_LINE)
