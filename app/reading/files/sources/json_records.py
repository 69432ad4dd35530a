"""JSON Lines, and JSON that holds records or columns. Nested keys become a.b."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from typing import Any

import polars as pl
from pydantic_core import from_json

from ....problem import Problem, listed
from ....settings import Limits
from ....text.labels import text_key
from .table import RAGGED, REGULAR, SAMPLE_ROWS, Table, count_lines, line_end, spread_out

Path = tuple[str, ...]
JsonRecord = dict[str, Any]
_DEEPEST = 4
_BROKEN: JsonRecord = {}
"""Stands for a line that is no record, such as the last of a run that was cut off."""
_PLAIN = {str, int, float}
"""The usual values, for which a call of `_text_of` would be most of the cost."""
_BATCH_CELLS, _BATCH_BYTES = 2**17, 2**22


def _paths(record: JsonRecord, start: Path = ()) -> Iterator[Path]:
    for key, value in record.items():
        if isinstance(value, dict) and len(start) < _DEEPEST:
            yield from _paths(value, (*start, key))
        else:
            yield (*start, key)


def _text_of(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)


def _texts_at(records: Sequence[JsonRecord], path: Path) -> list[str]:
    values: Sequence[Any] = records
    for key in path:
        values = [value.get(key) if isinstance(value, dict) else None for value in values]
    return [str(x) if type(x) in _PLAIN else _text_of(x) for x in values]


class _Records(Table):
    def __init__(self, sample: list[JsonRecord], most_columns: int) -> None:
        self._paths = list(dict.fromkeys(path for record in sample for path in _paths(record)))
        if len(self._paths) > most_columns:
            raise Problem("too_many_columns", "file", limit=most_columns)
        columns = [_texts_at(sample, path) for path in self._paths]
        super().__init__([".".join(path) for path in self._paths], [*zip(*columns, strict=True)])

    def _frames_of(
        self, records: Iterable[JsonRecord], places: list[int]
    ) -> Iterator[pl.LazyFrame]:
        records, size = iter(records), _BATCH_CELLS // max(1, len(places)) + 1
        while batch := [*islice(records, size)]:
            texts = {str(at): _texts_at(batch, self._paths[at]) for at in places}
            broken = pl.Series(RAGGED, [record is _BROKEN for record in batch])
            frame = pl.LazyFrame(texts, dict.fromkeys(texts, pl.String))
            yield frame.with_columns(broken, REGULAR[1])


def _record(line: bytes) -> JsonRecord:
    if line.isspace():
        return {}
    with suppress(ValueError):
        if isinstance(found := from_json(line, cache_strings="keys"), dict):
            return found
    return _BROKEN


def _schema(paths: list[Path]) -> dict[str, Any]:
    """Text at the end of each path."""
    inner: dict[str, list[Path]] = {}
    for first, *rest in paths:
        inner.setdefault(first, []).append(tuple(rest))
    return {key: pl.Struct(_schema(x)) if all(x) else pl.String for key, x in inner.items()}


class JsonLinesTable(_Records):
    ragged_fault = "bad_json"

    def __init__(self, text: bytes, limits: Limits) -> None:
        self._text, self.lines = text, count_lines(text)
        self._longest = limits.max_json_mb
        runs = spread_out(text, 0)
        sample = [_record(line) for run, rows in runs for line in islice(io.BytesIO(run), rows)]
        super().__init__([record for record in sample if record], limits.max_columns)

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        start = 0
        while start < len(self._text):
            end = line_end(self._text, start + _BATCH_BYTES)
            if end - self._text.rfind(b"\n", 0, end - 1) > self._longest * 2**20:
                raise Problem("json_too_large", "file", limit=self._longest)
            block = self._text[start:end]
            lines, parsed = count_lines(block), self._parsed_by_polars(block, places)
            if parsed is not None and parsed.height == lines:
                yield parsed.lazy().with_columns(REGULAR)
            else:
                yield from self._frames_of(map(_record, io.BytesIO(block)), places)
            start = end

    def _parsed_by_polars(self, block: bytes, places: list[int]) -> pl.DataFrame | None:
        """Many times faster, but it skips blank lines, refuses Python's NaN and names no line."""
        paths = [self._paths[at] for at in places]
        try:
            frame = pl.read_ndjson(block, schema=_schema(paths))
            columns = (
                reduce(lambda x, key: x.struct.field(key), rest, frame.get_column(first))
                for first, *rest in paths
            )
            return pl.DataFrame(dict(zip(map(str, places), columns, strict=True)))
        except pl.exceptions.PolarsError, TypeError, IndexError:
            return None


class JsonTable(_Records):
    counts_lines = False

    def __init__(self, found: list[JsonRecord], limits: Limits) -> None:
        self._records, self.lines = found, len(found)
        runs = range(0, len(found), max(20, len(found) * 20 // SAMPLE_ROWS))
        super().__init__([x for at in runs for x in found[at : at + 20]], limits.max_columns)

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        return self._frames_of(self._records, places)


def is_json_lines(text: bytes) -> bool:
    """Whether the first line is a whole record, and another follows it."""
    first, second = (*islice((x for x in io.BytesIO(text) if not x.isspace()), 2), b"")[:2]
    return first.rstrip().endswith(b"}") and first.lstrip()[:1] == second.lstrip()[:1] == b"{"


def tables_in(text: bytes, limits: Limits) -> dict[str, list[JsonRecord]]:
    """The lists of records in a JSON document, by key. Its own, or its columns, have the key ""."""
    if len(text) > limits.max_json_mb * 2**20:
        raise Problem("json_too_large", "file", limit=limits.max_json_mb)
    try:
        document = json.loads(text.decode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise Problem("bad_json", "file", line=str(getattr(error, "lineno", 1))) from error
    found = {"": document} if isinstance(document, list) else document
    tables = {key: value for key, value in found.items() if _are_records(value)}
    if not tables and isinstance(document, dict):
        tables = {"": records} if (records := _from_columns(document)) else {}
    if not tables:
        raise Problem("no_records", "file")
    return tables


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(x, dict) for x in value)


def _from_columns(document: JsonRecord) -> list[JsonRecord]:
    """Lists of one length, or pandas' objects from row number to value."""
    names, rows = document.get("columns"), document.get("data")
    if (  # pandas' "split"
        isinstance(names, list)
        and isinstance(rows, list)
        and all(isinstance(row, list) and len(row) == len(names) for row in rows)
    ):
        return [dict(zip(map(str, names), row, strict=True)) for row in rows]
    by_row = dict(_columns_in(document, ""))
    longest = max(by_row.values(), key=len, default={})
    columns = {name: values for name, values in by_row.items() if values.keys() == longest.keys()}
    if len(columns) < 2:
        return []
    return [{name: values[row] for name, values in columns.items()} for row in longest]


def _columns_in(document: JsonRecord, prefix: str) -> Iterator[tuple[str, dict[Any, Any]]]:
    for key, value in document.items():
        if isinstance(value, list):
            yield prefix + key, dict(enumerate(value))
        elif isinstance(value, dict) and all(map(str.isdigit, value)):
            yield prefix + key, value
        elif isinstance(value, dict) and prefix.count(".") < _DEEPEST:
            yield from _columns_in(value, f"{prefix}{key}.")


def table_named(tables: dict[str, list[JsonRecord]], name: str) -> str:
    if not name and len(tables) == 1:
        return next(iter(tables))
    if not name:
        names = sorted(tables, key=lambda key: ("test" not in key.lower(), -len(tables[key])))
        raise Problem.choice("which_sheet", "sheet", names, choices=listed(names))
    for key in tables:
        if text_key(key) == text_key(name):
            return key
    raise Problem("no_such_sheet", "sheet", name=name, choices=listed([*tables]))
