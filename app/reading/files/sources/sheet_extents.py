"""How many cells a workbook's sheets span, and which are merged, found without loading them.

calamine allocates a sheet's whole rectangle, which one stray far-off cell makes gigabytes. An xls
file needs no check, since its format keeps a sheet small.
"""

import re
from math import prod
from pathlib import PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

CellRange = tuple[tuple[int, int], tuple[int, int]]
_LETTERS = 26
_RANGE = rb"([A-Z]{1,3})(\d{1,9}):([A-Z]{1,3})(\d{1,9})"
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^>/]*>')
_REFERENCE = re.compile(rb' r="[A-Z]*(\d+)"')
_ODS_VALUE = b"office:value-type="
_ODS_ROWS = re.compile(rb'rows-repeated="(\d+)"')
_ODS_COLUMNS = re.compile(rb'columns-repeated="(\d+)"')


def xlsx_parts(archive: ZipFile) -> dict[str, str]:
    """The file that holds each sheet, by the sheet's name."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {x.get("Id"): PurePosixPath("/xl", x.get("Target", "")) for x in links}
    return {
        sheet.get("name", ""): str(targets[value]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id")
    }


def _place(letters: bytes, digits: bytes) -> tuple[int, int]:
    """The row and the column of a cell such as B7, from 0."""
    column = sum((x - 64) * _LETTERS**power for power, x in enumerate(reversed(letters)))
    return int(digits) - 1, column - 1


def declared_cells(archive: ZipFile, part: str) -> int | None:
    """What the sheet says of itself. That also counts cells which have only a format."""
    with archive.open(part) as sheet:
        found = re.search(rb'dimension ref="' + _RANGE, sheet.read(2**12))
    return prod(x + 1 for x in _place(found[3], found[4])) if found else None


def cells_in_xlsx(sheet: bytes) -> int:
    """At most. A cell that only has a format closes its own tag, and does not count."""
    last_filled = max(sheet.rfind(b"v>"), sheet.rfind(b"is>"), 0)
    reference = _REFERENCE.match(sheet, max(0, sheet.rfind(b' r="', 0, last_filled)))
    columns = (_place(letters, b"1")[1] + 1 for letters in {*_FAR_COLUMN.findall(sheet)})
    return int(reference[1] if reference else 1) * max(columns, default=_LETTERS)


def merged_in_xlsx(archive: ZipFile, part: str) -> list[CellRange]:
    """calamine would parse the whole sheet a second time for them."""
    sheet = archive.read(part)
    after_the_cells = sheet[sheet.rfind(b"sheetData") :]
    found = re.findall(rb"""mergeCell\s+ref=["']""" + _RANGE, after_the_cells)
    return [(_place(*x[:2]), _place(*x[2:])) for x in found]


def cells_in_ods(content: bytes) -> int:
    """Of all its sheets, which are loaded together. Blanks after the last value do not count."""
    total = 0
    for table in content.split(b"</table:table>"):
        rows = table[: table.rfind(_ODS_VALUE) + 1].split(b"</table:table-row>")
        rows[-1] += _ODS_VALUE
        filled = (row[: row.rfind(_ODS_VALUE) + 1] for row in rows)
        width = max(x.count(b"<table:") + sum(map(int, _ODS_COLUMNS.findall(x))) for x in filled)
        total += width * (len(rows) + sum(int(n) for x in rows for n in _ODS_ROWS.findall(x)))
    return total
