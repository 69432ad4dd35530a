"""One sheet of a workbook (xlsx, xls or ods), as CSV with a line for each of its rows."""

import io
import re
import zipfile
import zlib
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import islice
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ....problem import Problem, listed
from ....settings import Limits
from ....text.headings import hint_of
from ....text.labels import text_key
from .sheet_cells import csv_blocks, merged_in_ods, with_short_strings
from .sheet_extents import (
    CellRange,
    cells_in_ods,
    cells_in_xlsx,
    declared_cells,
    merged_in_xlsx,
    xlsx_parts,
)

_CELLS_PER_MB = 2**17
"""Of the unpacked limit. A cell takes 32 bytes, so they take four times that limit."""
_DAMAGE = (
    *(CalamineError, ParseError, zipfile.BadZipFile, zlib.error),
    *(EOFError, KeyError, OSError, RuntimeError, ValueError),
)


@dataclass(slots=True)
class Sheets:
    """Filled in as it is learnt, so that the other sheets can be offered after a Problem."""

    names: list[str] = field(default_factory=list)
    chosen: str = ""


def read_sheet(data: bytes, name: str, wanted: list[str], limits: Limits, sheets: Sheets) -> bytes:
    """Without a name, the first visible sheet that has the wanted columns."""
    try:
        return _Workbook(data, limits).csv(name, wanted, sheets)
    except Problem:
        raise
    except BaseException as error:
        # A panic in Rust comes as an exception that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Problem("unreadable", "file") from error
        raise


class _Workbook:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self.limits, self.most_bytes = limits, limits.max_workbook_mb * 2**20
        self.most_cells = _CELLS_PER_MB * max(limits.max_workbook_mb, 256)
        self.too_large = Problem("workbook_too_large", "file", limit=limits.max_workbook_mb)
        self.archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        self.ods, self.parts = b"", {}
        size = sum(x.file_size for x in self.archive.infolist()) if self.archive else len(data)
        if size > self.most_bytes:
            raise self.too_large
        if self.archive and "content.xml" in self.archive.namelist():
            self.ods = self.archive.read("content.xml")
            if cells_in_ods(self.ods) > self.most_cells:
                raise self.too_large
        elif self.archive:
            self.parts, data = (
                xlsx_parts(self.archive),
                with_short_strings(self.archive, self.most_bytes) or data,
            )
        self.book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    def _load(self, name: str) -> tuple[CalamineSheet, list[CellRange]]:
        """With its merged cells."""
        if not self.archive or name not in self.parts:
            sheet = self.book.get_sheet_by_name(name, load_merged_cells=not self.ods)
            return sheet, [*merged_in_ods(self.ods, name)] if self.ods else sheet.merged_cell_ranges
        part = self.parts[name]
        declared = declared_cells(self.archive, part)
        is_small = declared and declared <= self.most_cells
        if not is_small and cells_in_xlsx(self.archive.read(part)) > self.most_cells:
            raise self.too_large
        with ThreadPoolExecutor(1) as beside:
            merged = beside.submit(merged_in_xlsx, self.archive, part)
            return self.book.get_sheet_by_name(name, load_merged_cells=False), merged.result()

    def csv(self, name: str, wanted: list[str], sheets: Sheets) -> bytes:
        sheets.names = self.book.sheet_names
        names = [x.name for x in self.book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
        if name:
            names = [own for own in sheets.names if text_key(own) == text_key(name)]
        if not names:
            raise Problem("no_such_sheet", "sheet", name=name, choices=listed(sheets.names))
        filled = (loaded for loaded in map(self._load, names) if loaded[0].height)
        sheet, merged = max(filled, key=lambda x: _fit(x[0], wanted), default=(None, []))
        if not sheet:
            raise Problem("empty_file", "file")
        sheets.chosen = sheet.name
        if sheet.width > self.limits.max_columns:
            raise Problem("too_many_columns", "file", limit=self.limits.max_columns)
        text = io.BytesIO()
        for block in csv_blocks(sheet, merged):
            text.write(block)
            if text.tell() > self.most_bytes:
                raise self.too_large
        return text.getvalue()


def _fit(sheet: CalamineSheet, wanted: list[str]) -> tuple[bool, ...]:
    """A sheet with the wanted columns wins, then one with likely ones; a cover sheet loses."""
    top = [row[:200] for row in islice(sheet.iter_rows(), 30)]
    cells = {cell for row in top for cell in row if isinstance(cell, str) and len(cell) < 200}
    has_wanted = bool(wanted) and {*map(text_key, wanted)} <= {*map(text_key, cells)}
    hints = [
        {hint_of(x) for x in row if isinstance(x, str) and x in cells and len(x.split()) < 4}
        for row in top
    ]
    is_table = sheet.width > 1 and sheet.height > 5
    is_the_test = not wanted and bool(re.search("(?<![a-z])test", text_key(sheet.name)))

    def is_likely(found: Set[str]) -> bool:
        return bool(found & {"truth", "label"} and found & {"predicted", "score"})

    return (
        has_wanted,
        any(map(is_likely, hints)),
        is_table,
        is_likely(set().union(*hints)),
        is_the_test,
    )
