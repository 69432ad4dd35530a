"""The downloads of the file page. They are made from what the page carries, when asked for."""

from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from ...explain.formatter import Formatter
from ..downloads import paper_files
from ..form import Entry, Form
from ..routing import answer_upload, file_reply, typed_text
from ..visit import Visit
from .predictions import PredictionsState

PATH = "/predictions/export"


def _answer(request: Request, typed: dict[str, Any]) -> Response:
    # NumPy is slow to load.
    from ...exports.paper.writing import figure_svg
    from .file_results import FileResults
    from .findings import Findings

    request.state.lang = typed.get("lang")
    visit, name = Visit(request, typed.get("lang")), typed.get("name", "")
    state = Form(PredictionsState, Entry(typed), visit.lang).state
    findings = Findings.unpacked(typed.get("findings", ""), visit.settings)
    results = FileResults(
        findings, state.focus, state.dataset_focus, Formatter(visit.lang, state.digits), visit
    )
    if name.endswith(".svg") and (chart := results.charts.get(name.removesuffix(".svg"))):
        return file_reply(f"mcc-{name}", figure_svg(chart, visit.lang), is_saved=True)
    if not results.is_complete or not (write := paper_files(results.paper).get(name)):
        raise HTTPException(404)
    return file_reply(f"mcc-{name}", write())


async def serve(request: Request) -> Response:
    return await answer_upload(request, lambda form: _answer(request, typed_text(form)))
