"""Weka's ARFF, as comma-separated text that has the same lines."""

import re

from ....problem import Problem
from ..plan import Layout

_OPENING = re.compile(rb"(?i)\s*+(?:%.*+\s*+)*+@relation\b")
_DATA = re.compile(rb"(?im)^[ \t]*@data\b.*\n?")
_ATTRIBUTE = re.compile(rb"""(?im)^[ \t]*@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""")
_COMMENT = re.compile(rb"(?m)^[ \t]*%.*")
_SPECIAL_CELL = re.compile(
    rb"""'((?:[^'\\\n]|\\.)*+)'|"((?:[^"\\\n]|\\.)*+)"|(?<![^\s,])\?(?![^\s,])"""
)


def is_arff(text: bytes) -> bool:
    return bool(_OPENING.match(text))


def as_delimited(text: bytes, most_columns: int) -> tuple[bytes, Layout]:
    if not (data := _DATA.search(text)):
        raise Problem("no_rows", "file")
    head, rows = text[: data.end()], _COMMENT.sub(b"", text[data.end() :])
    headings = [b"".join(name).decode(errors="replace") for name in _ATTRIBUTE.findall(head)]
    if len(headings) > most_columns:
        raise Problem("too_many_columns", "file", limit=most_columns)
    if rows.lstrip().startswith(b"{"):
        raise Problem("other_format", "file", name="Sparse ARFF")
    if any(mark in rows for mark in (b"'", b'"', b"?")):
        rows = _SPECIAL_CELL.sub(_as_csv_cell, rows)
    last_line = head.count(b"\n")
    layout = Layout(",", "double", headings, last_line, last_line, trusts_quotes=True)
    return head + rows, layout


def _as_csv_cell(cell: re.Match[bytes]) -> bytes:
    """A bare question mark is a missing value."""
    value = re.sub(rb"\\(.)", rb"\1", cell[1] or cell[2] or b"")
    return b'"' + value.replace(b'"', b'""') + b'"' if value else b""
