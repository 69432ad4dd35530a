"""One sheet of a workbook, as CSV.

The conversion runs in a child process: calamine allocates the whole rectangle that a sheet's
cells span, which one far-off cell makes gigabytes, and only a process can be held to a limit.
"""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from itertools import islice

from ..choices import Choices, Limits
from ..labels import label_key
from ..problem import Problem, listed

_MEMORY_PER_UNPACKED_BYTE = 8


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    all_names: list[str]
    csv: bytes


def read_sheet(data: bytes, choices: Choices, limits: Limits) -> Sheet:
    name, wanted = choices.sheet, [choices.truth, choices.predicted]
    too_large = Problem("workbook_too_large", "file", limit=limits.max_workbook_mb)
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Problem("unreadable", "file") from error
    if unpacked > limits.max_workbook_mb * 2**20:
        raise too_large
    memory = _MEMORY_PER_UNPACKED_BYTE * max(limits.max_workbook_mb, 128) * 2**20
    request = json.dumps(
        {"name": name, "wanted": wanted, "memory": memory, "columns": limits.max_columns}
    )
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__, request],
        input=data,
        capture_output=True,
        check=False,
    )
    if child.returncode < 0 or re.search(rb"MemoryError|Cell limit", child.stderr):
        raise too_large
    if child.returncode:
        raise Problem("unreadable", "file")
    first_line, _, table = child.stdout.partition(b"\n")
    found = json.loads(first_line)
    if found["name"] is None and name and name not in found["names"]:
        raise Problem("no_such_sheet", "sheet", name=name, choices=listed(found["names"]))
    if found["name"] is None:
        raise Problem("empty_file", "file")
    if found["width"] > limits.max_columns:
        raise Problem("too_many_columns", "file", limit=limits.max_columns)
    return Sheet(found["name"], found["names"], table)


def _convert(name: str, wanted: list[str], memory: int, columns: int) -> None:
    """Reads a workbook from standard input; writes a line of JSON, then the sheet."""
    from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    candidates = [
        about.name
        for about in book.sheets_metadata
        if (
            label_key(about.name) == label_key(name)
            if name
            else about.visible == SheetVisibleEnum.Visible
        )
    ]
    sheets = (book.get_sheet_by_name(found, load_merged_cells=False) for found in candidates)

    def fit(sheet: CalamineSheet) -> tuple[bool, bool]:
        """The first sheet with the columns wins; a cover sheet of a few notes loses."""
        top = {label_key(str(cell)) for row in islice(sheet.iter_rows(), 30) for cell in row}
        return all(wanted) and top >= {
            *map(label_key, wanted)
        }, sheet.width > 1 and sheet.height > 5

    sheet = max((sheet for sheet in sheets if sheet.height), key=fit, default=None)
    found = {
        "name": sheet and sheet.name,
        "width": sheet and sheet.width,
        "names": book.sheet_names,
    }
    with open(sys.stdout.fileno(), "w", 2**20, "utf-8", newline="", closefd=False) as out:
        out.write(json.dumps(found) + "\n")
        if sheet and sheet.width <= columns:
            csv.writer(out, lineterminator="\n").writerows(sheet.iter_rows())


if __name__ == "__main__":
    _convert(**json.loads(sys.argv[1]))
