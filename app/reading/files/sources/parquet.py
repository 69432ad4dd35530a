"""Parquet. Only the columns that are asked for are unpacked."""

import io
from collections.abc import Iterator
from typing import cast

import polars as pl

from ....problem import Problem
from .table import REGULAR, SAMPLE_CELL, SAMPLE_LIST, SAMPLE_ROWS, Table

_SAMPLE_RUNS = 4
_Leaf = tuple[str, pl.Expr, pl.DataType]


def _leaves(name: str, column: pl.Expr, kind: pl.DataType) -> Iterator[_Leaf]:
    """The fields of a struct are named a.b, as those of nested JSON are."""
    if not isinstance(kind, pl.Struct):
        yield name, column, kind
        return
    for at, field in enumerate(kind.fields):
        inner = cast(pl.DataType, field.dtype)
        yield from _leaves(f"{name}.{field.name}", column.struct[at], inner)


def _as_text(column: pl.Expr, kind: pl.DataType) -> pl.Expr:
    if isinstance(kind, pl.List | pl.Array):
        texts = column.cast(pl.List(pl.String))
        if kind.inner in (pl.String, pl.Categorical, pl.Enum):  # a label may hold a comma
            escaped = pl.element().str.replace_many(["\\", '"'], ["\\\\", '\\"'])
            return pl.format("[{}]", texts.list.eval('"' + escaped + '"').list.join(", "))
        if kind.inner.is_numeric() or kind.inner == pl.Boolean:
            return pl.format("[{}]", texts.list.join(", "))
    if kind == pl.Binary:
        return column.bin.encode("hex")
    readable = (pl.String, pl.Categorical, pl.Enum, pl.Boolean, pl.Date, pl.Datetime)
    if kind.is_numeric() or kind.base_type() in readable:
        return column.cast(pl.String)
    return pl.lit(None, pl.String)


class ParquetTable(Table):
    counts_lines = False

    def __init__(self, data: bytes, most_columns: int) -> None:
        try:
            source = pl.scan_parquet(io.BytesIO(data))
            leaves = [
                leaf
                for at, (name, kind) in enumerate(source.collect_schema().items())
                for leaf in _leaves(name, pl.nth(at), kind)
            ]
            if len(leaves) > most_columns:
                raise Problem("too_many_columns", "file", limit=most_columns)
            self.lines = source.select(pl.len()).collect().item()
            texts = {str(at): _as_text(x, kind) for at, (_, x, kind) in enumerate(leaves)}
            self._frame = source.with_columns(**texts).select(*texts, *REGULAR)
            sample = self._sample([kind for _, _, kind in leaves])
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise Problem("unreadable", "file") from error
        super().__init__([name for name, _, _ in leaves], sample)

    def _sample(self, kinds: list[pl.DataType]) -> list[tuple[str, ...]]:
        short = self._frame.select(
            pl.nth(at).str.head(SAMPLE_LIST if kind.is_nested() else SAMPLE_CELL).fill_null("")
            for at, kind in enumerate(kinds)
        )
        size = SAMPLE_ROWS // _SAMPLE_RUNS
        step = max(size, (self.lines - size) // (_SAMPLE_RUNS - 1))
        runs = (short.slice(start, size).collect() for start in range(0, self.lines, step))
        return [row for run in runs for row in run.rows()]

    def frames(self, places: list[int]) -> Iterator[pl.LazyFrame]:
        yield self._frame
