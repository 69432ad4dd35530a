"""The files that a page offers. Each is written only when it is asked for."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..charts.canvas import Chart
from ..explain.report import BinaryReport, MulticlassReport
from ..exports import documents, spreadsheet
from ..exports.paper.contents import Paper
from ..exports.paper.writing import as_html, as_zip
from ..exports.paper_table import PaperTable
from ..exports.payloads import Json
from ..exports.tables import paper_tables
from ..exports.templating import standalone_svg
from .visit import Visit

_MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "json": "application/json",
    "csv": "text/csv",
    "tex": "text/x-tex",
    "md": "text/markdown",
    "html": "text/html",
    "xml": "application/xml",
    "zip": "application/zip",
}
Writer = Callable[[], str | bytes]
Files = dict[str, Writer]


@dataclass(frozen=True, slots=True)
class Copyable:
    """The few things that people paste into a paper or a program."""

    tables: Mapping[str, PaperTable]
    results: str
    methods: str
    references: list[str]
    python: str

    @classmethod
    def of(cls, paper: Paper) -> Copyable:
        tables = {name: x for name, x in paper.tables.items() if name in ("results", "matrix")}
        return cls(tables, paper.results, paper.methods, paper.references, paper.source.call)


def media_type(name: str) -> str:
    return _MEDIA_TYPES[name.rpartition(".")[2]]


def data_url(name: str, write: Writer) -> str:
    """For a result that no address can carry."""
    content = write()
    encoded = b64encode(content.encode() if isinstance(content, str) else content)
    return f"data:{media_type(name)};base64,{encoded.decode()}"


def paper_files(paper: Callable[[], Paper]) -> Files:
    return {"report.html": lambda: as_html(paper()), "report.zip": lambda: as_zip(paper())}


def svg_file(draw: Callable[[], Chart | None], visit: Visit) -> Writer:
    return lambda: standalone_svg(chart, visit.lang, visit.theme) if (chart := draw()) else ""


def json_file(payload: Callable[[], Json]) -> Writer:
    return lambda: json.dumps(payload(), ensure_ascii=False, indent=2) + "\n"


def report_files(report: BinaryReport | MulticlassReport, payload: Callable[[], Json]) -> Files:
    tables = paper_tables(report)
    return {
        **{file: write for name, x in tables.items() for file, write in x.files(name).items()},
        "metrics.json": json_file(payload),
        "metrics.csv": lambda: spreadsheet.metrics_csv(report),
        "steps.tex": lambda: documents.latex(report),
        "steps.md": lambda: documents.markdown(report),
    }
