"""Tells a file's format from its first bytes, unpacks it, and turns text into UTF-8."""

import codecs
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import IO, Literal

import charset_normalizer

from ....problem import Problem, listed
from ....settings import Limits

Format = Literal["text", "json", "workbook", "parquet"]
_BLOCK = 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "gb18030", "cp1256"]
_ZIP, _GZIP, _PARQUET, _OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"PAR1", b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = ("xl/", "content.xml")
# Also under comments or a code fence, which are then refused by their line, and not read as cells.
_JSON = re.compile(rb'\s*+(?:(?://|/\*|#|```).*+\s*+){0,20}(\[\s*)?\{\s*["}]')
_OTHER_FORMATS = {
    "PDF": rb"%PDF",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "NumPy (.npy)": rb"\x93NUMPY",
    "pickle": rb"\x80[\x02-\x05]",
    "HDF5": rb"\x89HDF",
    "Arrow (Feather)": rb"ARROW1",
    "SQLite": rb"SQLite format",
    "SPSS (.sav)": rb"\$FL[23]",
    "Stata (.dta)": rb"<stata_dta>",
    "MATLAB (.mat)": rb"MATLAB \d",
    "R (.rds, .RData)": rb"RD[XA]\d\n|X\n\0\0",
    "bzip2": rb"BZh\d1AY",
    "xz": rb"\xfd7zXZ",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!",
    "tar": rb"(?s).{257}ustar",
    "RTF": rb"\{\\rtf",
    "HTML, XML": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|\?xml|table)",
}


@dataclass(frozen=True, slots=True)
class Source:
    format: Format
    data: bytes
    """Text is in UTF-8, and its lines end in a line feed."""
    encoding: str | None = None


def open_source(file: IO[bytes], encoding: str | None, limits: Limits) -> Source:
    data = _unpacked(file.read(), limits)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return Source("workbook", data)
    if data.startswith(_PARQUET):
        return Source("parquet", data)
    for name, opening in _OTHER_FORMATS.items():
        if re.match(opening, data[:512]):
            raise Problem("other_format", "file", name=name)
    encoding = encoding or _encoding_of(data)
    if encoding != "utf-8":
        blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
        data = b"".join(text.encode() for text in _decoded(blocks, encoding))
    data = data.removeprefix(codecs.BOM_UTF8)
    for found, plain in ((b"\0", b""), (b"\r\r\n", b"\n"), (b"\r\n", b"\n"), (b"\r", b"\n")):
        if found[:1] in data:
            data = data.replace(found, plain)
    if not data or data.isspace():
        raise Problem("empty_file", "file")
    return Source("json" if _JSON.match(data) else "text", data, encoding)


def _decoded(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(blocks, encoding, "replace")
    except UnicodeError as error:  # UTF-16 without its byte order mark
        raise Problem("unreadable", "encoding") from error


def _encoding_of(data: bytes) -> str:
    # The detector decodes all that it is given, at four bytes a character once there is an emoji.
    blocks = () if data.isascii() else (x for x in _whole_lines(data) if not x.isascii())
    telling = b"".join(islice(blocks, 8))
    matches = charset_normalizer.from_bytes(telling, 16, threshold=inf, cp_isolation=_ENCODINGS)
    best = min(matches, key=lambda match: (match.encoding != "utf_8", match), default=None)
    if best is None:
        raise Problem("unreadable", "file")
    return best.encoding.replace("_", "-")


def _whole_lines(data: bytes) -> Iterator[bytes]:
    """Blocks that end at an even place beside a line feed, which cuts no character in two."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + 1024)
        end = len(data) if end < 0 else end + end % 2
        yield data[start:end]
        start = end


def _unpacked(data: bytes, limits: Limits) -> bytes:
    """A packed file is limited by what it becomes."""
    try:
        if data.startswith(_GZIP):
            return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)), limits)
        if not data.startswith(_ZIP):
            return data
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = [x for x in archive.namelist() if not re.search(r"/$|(^|/)(\.|__MACOSX)", x)]
        if any(name.startswith(_WORKBOOK_PARTS) for name in names):
            return data
        if len(names) != 1:
            raise Problem("not_one_file", "file", names=listed(names, 5))
        with archive.open(names[0]) as member:
            return _within_limit(member, limits)
    except (OSError, EOFError, RuntimeError, UnicodeError, zlib.error, zipfile.BadZipFile) as error:
        raise Problem("unreadable", "file") from error


def _within_limit(file: io.BufferedIOBase | IO[bytes], limits: Limits) -> bytes:
    whole = io.BytesIO()
    while block := file.read(_BLOCK):
        whole.write(block)
        if whole.tell() > limits.max_upload_mb * 2**20:
            raise Problem("unpacks_too_large", "file", limit=limits.max_upload_mb)
    return whole.getvalue()
