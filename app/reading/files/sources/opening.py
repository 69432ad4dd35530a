"""From bytes to a Table, whatever the format."""

from dataclasses import dataclass, field
from typing import IO

from ....options.files import FileOptions
from ....settings import Limits
from ..plan import Layout
from . import arff, json_records
from .layout import named_columns, propose_layout
from .matrix import matrix_table
from .parquet import ParquetTable
from .source import Source, open_source
from .table import Table
from .text import TextTable
from .vectors import with_vectors_spread


@dataclass(slots=True)
class Opened:
    """What is known of a file so far."""

    format: str = ""
    encoding: str | None = None
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    layout: Layout | None = None
    is_a_matrix: bool = False


def open_table(file: IO[bytes], options: FileOptions, limits: Limits, opened: Opened) -> Table:
    file.seek(0)
    return with_vectors_spread(_table_in(file, options, limits, opened), options, limits)


def _table_in(file: IO[bytes], options: FileOptions, limits: Limits, opened: Opened) -> Table:
    source = open_source(file, options.encoding, limits)
    opened.format, opened.encoding = source.format, source.encoding
    if source.format == "parquet":
        return ParquetTable(source.data, limits.max_columns)
    if source.format == "json":
        return _json_table(source, options, limits, opened)
    if source.format == "text" and arff.is_arff(source.data):
        opened.format = "arff"
        return TextTable(*arff.as_delimited(source.data, limits.max_columns), point_is_decimal=True)
    if source.format == "text":
        return _text_table(source.data, options, limits, opened)

    from .workbook import Sheets, read_sheet  # calamine is slow to load

    sheets = Sheets()
    try:
        text = read_sheet(source.data, options.sheet, named_columns(options), limits, sheets)
    finally:
        opened.sheets, opened.sheet = sheets.names, sheets.chosen
    as_written = options.model_copy(update={"separator": "comma", "quotes": "double"})
    return _text_table(text, as_written, limits, opened)


def _text_table(text: bytes, options: FileOptions, limits: Limits, opened: Opened) -> Table:
    names_other_columns = options.truth not in ("", "actual") or options.header != "auto"
    if not names_other_columns and (matrix := matrix_table(text, limits.max_classes)):
        opened.is_a_matrix = True
        return matrix
    opened.layout = propose_layout(text, options, limits)
    return TextTable(text, opened.layout, point_is_decimal=opened.format == "workbook")


def _json_table(source: Source, options: FileOptions, limits: Limits, opened: Opened) -> Table:
    if json_records.is_json_lines(source.data):
        return json_records.JsonLinesTable(source.data, limits)
    tables = json_records.tables_in(source.data, limits)
    opened.sheets = [*tables]
    opened.sheet = json_records.table_named(tables, options.sheet)
    return json_records.JsonTable(tables[opened.sheet], limits)
