"""The files that a page offers. Each is written only when it is asked for."""

import json
from base64 import b64encode
from collections.abc import Callable, Mapping

from ..charts.canvas import Chart
from ..explain.report import Report
from ..exports import documents, spreadsheet
from ..exports.paper_table import PaperTable
from ..exports.payloads import Json
from ..exports.templating import standalone_svg
from .visit import Visit

_MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "json": "application/json",
    "csv": "text/csv",
    "tex": "text/x-tex",
    "md": "text/markdown",
    "html": "text/html",
}
Writer = Callable[[], str]
Files = dict[str, Writer]


def media_type(name: str) -> str:
    return _MEDIA_TYPES[name.rpartition(".")[2]]


def data_url(name: str, write: Writer) -> str:
    """For a result that no address can carry."""
    return f"data:{media_type(name)};base64,{b64encode(write().encode()).decode()}"


def svg_file(draw: Callable[[], Chart | None], visit: Visit) -> Writer:
    return lambda: standalone_svg(chart, visit.lang, visit.theme) if (chart := draw()) else ""


def json_file(payload: Callable[[], Json]) -> Writer:
    return lambda: json.dumps(payload(), ensure_ascii=False, indent=2) + "\n"


def report_files(
    report: Report, payload: Callable[[], Json], tables: Mapping[str, PaperTable]
) -> Files:
    return {
        **{file: write for name, x in tables.items() for file, write in x.files(name).items()},
        "metrics.json": json_file(payload),
        "metrics.csv": lambda: spreadsheet.metrics_csv(report),
        "steps.tex": lambda: documents.latex(report),
        "steps.md": lambda: documents.markdown(report),
    }
