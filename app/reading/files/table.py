"""Any supported file as named columns of text, read lazily."""

import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import IO

import chardet
import polars as pl

from ..choices import Choices, Limits
from ..labels import clean_name, label_key, words_of
from ..problem import Problem, listed
from .layout import HEAD_BYTES, SAMPLE_ROWS, find_layout, find_separator
from .workbook import read_sheet

# Unrestricted, chardet takes French for Hebrew.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp932", "gb18030", "cp1256"),
)
_BATCH_ROWS = 2**18


@dataclass(frozen=True, slots=True)
class Table:
    frame: pl.LazyFrame
    columns: dict[str, str]
    """The name that users see for each of the frame's columns."""
    sample: dict[str, list[str]]
    first_line: int
    header_line: int | None
    """0 for Parquet, whose column names are not on a line."""
    overflow: str | None = None
    """The frame's column that catches cells beyond the last named one."""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)

    def find(self, name: str, asked_by: str) -> str:
        """A column by its name, in any case or spacing, or else by its number."""
        if name in self.columns:
            return name
        matches = [known for known in self.columns if label_key(known) == label_key(name)]
        matches = matches or [known for known in self.columns if words_of(known) == words_of(name)]
        matches = matches or [known for known, inner in self.columns.items() if inner == name]
        if len(matches) != 1:
            choices = listed([*self.columns])
            raise Problem("no_such_column", asked_by, name=listed([name]), choices=choices)
        return matches[0]

    def batches(self, name: str, *, with_numbers: bool = False) -> Iterator[list[pl.Series]]:
        """A column in parts. Cast here, plain numbers are parsed on every core."""
        texts = pl.col(self.columns[name])
        numbers = [texts.cast(pl.Float64, strict=False).alias("number")] * with_numbers
        with _reading(self.fault):
            for batch in self.frame.select(texts, *numbers).collect_batches(chunk_size=_BATCH_ROWS):
                yield batch.get_columns()

    def check_rows(self, most: int) -> None:
        """One quick pass that refuses too many rows, or a row with too many cells."""
        if not self.overflow:
            return
        overflowing = replace(self, frame=self.frame.head(most + 1)).rows_with_text([self.overflow])
        if len(overflowing) > most:
            raise Problem("too_many_rows", "file", limit=most)
        if overflowing.any():
            line = self.first_line + overflowing.arg_true()[0]
            raise Problem("extra_cells", "file", line=str(line))

    def rows_with_text(self, inner_names: list[str]) -> pl.Series:
        has_text = pl.any_horizontal(pl.col(inner_names).str.strip_chars() != "").fill_null(False)
        with _reading(self.fault):
            return self.frame.select(has_text).collect(engine="streaming").to_series()

    def last_rows(self, total: int, how_many: int) -> dict[int, tuple[str | None, ...]]:
        """By row number; of a wide table, only the leftmost cells."""
        start = max(0, total - how_many)
        with _reading(self.fault):
            rows = self.frame.select([*self.columns.values()][:5]).slice(start).collect().rows()
        return dict(enumerate(rows, start))

    @property
    def fault(self) -> str:
        return "bad_quotes" if self.overflow else "unreadable"


@contextmanager
def _reading(fault: str) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise Problem(fault, "file") from error


def open_table(file: IO[bytes], choices: Choices, limits: Limits) -> Table:
    magic = file.read(4)
    file.seek(0)
    if magic == b"PAR1":
        return _parquet(file.read(), limits)
    if magic == b"PK\x03\x04":
        sheet = read_sheet(file.read(), choices, limits)
        table = _delimited(sheet.csv, choices, limits, ",")
        return replace(table, sheet=sheet.name, sheets=sheet.all_names)
    return _delimited(_decoded(file.read()).encode(), choices, limits)


def _decoded(data: bytes) -> str:
    if not data:
        raise Problem("empty_file", "file")
    encoding = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)["encoding"]
    if not encoding:
        raise Problem("unreadable", "file")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Problem("unreadable", "file") from error


def _head(data: bytes) -> str:
    """Whole lines from the start."""
    end = data.rfind(b"\n", 0, HEAD_BYTES) if len(data) > HEAD_BYTES else len(data)
    return data[: max(end, 0)].decode()


def _delimited(
    data: bytes, choices: Choices, limits: Limits, separator: str | None = None
) -> Table:
    if not data or data.isspace():
        raise Problem("empty_file", "file")
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    separator = separator or find_separator(_head(data))
    if not separator:  # columns lined up with spaces, as a console prints them
        single_spaced = io.BytesIO()
        single_spaced.writelines(b" ".join(line.split()) + b"\n" for line in io.BytesIO(data))
        data, separator = single_spaced.getvalue(), " "
    head = _head(data)
    if max(line.count(separator) for line in head.split("\n", 50)[:50]) > 10 * limits.max_columns:
        raise Problem("too_many_columns", "file", limit=limits.max_columns)
    layout = find_layout(head, separator, choices.header, (choices.truth, choices.predicted))
    _check_width(layout.width, limits)
    if not layout.sample:
        raise Problem("no_rows", "file")

    inner = [str(number) for number in range(1, layout.width + 2)]
    frame = pl.scan_csv(
        data,
        has_header=False,
        separator=separator,
        skip_lines=layout.skipped_lines,
        schema=dict.fromkeys(inner, pl.String),
        missing_columns="insert",
        extra_columns="ignore",
        truncate_ragged_lines=True,
    )
    if separator == " ":  # there is no telling which cell a short row lacks
        frame = frame.with_columns(pl.when(pl.nth(-2).is_not_null()).then(pl.col(inner[1:])))
    if separator in "\t|" and b'"' in data:
        _refuse_swallowed_rows(frame, separator, layout.width)
    headings = layout.header.cells if layout.header else [""] * layout.width
    cells = [[row[i] if i < len(row) else "" for row in layout.sample] for i in range(layout.width)]
    header_line = layout.header.last_line if layout.header else None
    return Table(frame, *_named(headings, cells), layout.skipped_lines + 1, header_line, inner[-1])


def _refuse_swallowed_rows(frame: pl.LazyFrame, separator: str, width: int) -> None:
    """Such files are seldom quoted, so a text that opens with a quote runs on over later rows."""
    holds_a_row = pl.all().str.contains("\n", literal=True) & (
        pl.all().str.count_matches(separator, literal=True) >= width - 1
    )
    with _reading("bad_quotes"):
        if frame.select(pl.any_horizontal(holds_a_row).any()).collect(engine="streaming").item():
            raise Problem("bad_quotes", "file")


def _parquet(data: bytes, limits: Limits) -> Table:
    with _reading("unreadable"):
        source = pl.scan_parquet(io.BytesIO(data))
        schema = source.collect_schema()
        _check_width(len(schema), limits)
        if source.select(pl.len()).collect().item() > limits.max_rows:
            raise Problem("too_many_rows", "file", limit=limits.max_rows)
        frame = source.select(
            (pl.nth(index) if _has_text(kind) else pl.repeat(None, pl.len()))
            .cast(pl.String)
            .alias(str(index + 1))
            for index, kind in enumerate(schema.dtypes())
        )
        cells = [column.fill_null("").to_list() for column in frame.head(SAMPLE_ROWS).collect()]
    return Table(frame, *_named(schema.names(), cells), 1, 0)


def _has_text(kind: pl.DataType) -> bool:
    return not kind.is_nested() and kind not in (pl.Binary, pl.Duration)


def _check_width(columns: int, limits: Limits) -> None:
    if columns > limits.max_columns:
        raise Problem("too_many_columns", "file", limit=limits.max_columns)


def _named(
    headings: list[str], cells: list[list[str]]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """A distinct name for each column that has a heading or values."""
    names = [clean_name(heading[:200]).removeprefix("# ") for heading in headings]
    uses = Counter(map(label_key, names))
    columns, sample = {}, {}
    for number, (name, values) in enumerate(zip(names, cells, strict=True), 1):
        if not name and not any(values):
            continue
        if not name and not uses[str(number)]:
            name = str(number)
        elif not name or uses[label_key(name)] > 1:
            name = f"{name} ({number})".strip()
        columns[name], sample[name] = str(number), values
    if len(columns) < 2:
        raise Problem("one_column", "file")
    return columns, sample
