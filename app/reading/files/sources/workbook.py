"""One sheet of a workbook (xlsx, xls or ods), as CSV with a line for each of its rows.

The conversion runs in a child process: calamine allocates the whole rectangle that a sheet's
cells span, which one far-off cell makes gigabytes, and only a process can be held to a limit.
"""

import io
import json
import subprocess
import sys
import zipfile
from dataclasses import dataclass

from ....problem import Problem, listed
from ....settings import Limits
from . import workbook_child as child

_MEMORY_PER_UNPACKED_BYTE = 4


@dataclass(frozen=True, slots=True)
class Sheet:
    all_names: list[str]
    name: str = ""
    csv: bytes = b""
    problem: Problem | None = None
    """Given and not raised, so that the other sheets can still be offered."""


def read_sheet(data: bytes, name: str, wanted: list[str], limits: Limits) -> Sheet:
    """Without a name, the first visible sheet that has the wanted columns."""
    too_large = Problem("workbook_too_large", "file", limit=limits.max_workbook_mb)
    if _unpacked_size(data) > limits.max_workbook_mb * 2**20:
        raise too_large
    request = child.Request(
        name,
        wanted,
        memory=_MEMORY_PER_UNPACKED_BYTE * max(limits.max_workbook_mb, 128) * 2**20,
        most_bytes=limits.max_workbook_mb * 2**20,
        most_columns=limits.max_columns,
    )
    command = [sys.executable, "-P", "-m", child.__name__, json.dumps(request)]
    run = subprocess.run(command, input=data, capture_output=True, check=False)
    output = io.BytesIO(run.stdout)
    names, chosen = (json.loads(output.readline() or "null") for _ in range(2))
    problems = {
        0: None,
        child.NO_SUCH_SHEET: Problem(
            "no_such_sheet", "sheet", name=name, choices=listed(names or [])
        ),
        child.EMPTY: Problem("empty_file", "file"),
        child.TOO_WIDE: Problem("too_many_columns", "file", limit=limits.max_columns),
        child.TOO_LARGE: too_large,
    }
    ran_out_of_memory = run.returncode < 0 or b"Cell limit" in run.stderr
    problem = problems.get(
        run.returncode, too_large if ran_out_of_memory else Problem("unreadable", "file")
    )
    return Sheet(names or [], chosen or "", b"" if problem else output.read(), problem)


def _unpacked_size(data: bytes) -> int:
    if not data.startswith(b"PK"):
        return len(data)
    try:
        return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Problem("unreadable", "file") from error
