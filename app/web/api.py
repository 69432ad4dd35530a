"""The JSON API."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.datastructures import UploadFile
from starlette.responses import Response

from ..explain.report import MulticlassReport
from ..explain.voice import Voice
from ..exports import payloads
from ..exports.payloads import Json
from ..reading.problem import Problem
from ..stats.coefficient import mcc
from ..stats.comparison import PAIRED_CELLS, compare_paired, compare_separate
from ..stats.counts import Counts
from ..stats.matrix import Matrix
from ..stats.whatif import counts_from_rates
from .api_models import (
    CompareRequest,
    InLanguage,
    MccRequest,
    MulticlassRequest,
    RatesRequest,
    ResultRequest,
)
from .compare import model_names
from .file_options import FileOptions
from .multiclass import MAX_GRID
from .options import RATES
from .routing import VARY, form_of, typed_text, uploaded_file
from .visit import Visit
from .workers import Workers

router = APIRouter()


def _json(payload: Json) -> Response:
    return Response(to_json(payload), media_type="application/json", headers=VARY)


def _voice(request: Request, lang: str) -> Voice:
    # Kept on the request, so that a refusal is worded in the same language.
    request.state.lang = lang or request.query_params.get("lang")
    return Voice(Visit(request, request.state.lang).lang)


def _result(request: Request, counts: Counts, asked: ResultRequest) -> Json:
    if asked.detail == "simple":
        return {"mcc": mcc(counts).value}
    lang = _voice(request, asked.lang).lang
    report = asked.report(counts, Voice(lang, positive=asked.positive, negative=asked.negative))
    found = payloads.binary_json(report)
    found |= payloads.what_if_json(
        report, asked.population, (asked.cost_fp, asked.cost_fn), asked.width
    )
    if asked.all_methods:
        each = report.by_each_method().items()
        found["intervals"] = {name: payloads.interval_json(x.interval) for name, x in each}
    return found


@router.get("/api/v1/mcc", summary="The MCC of four counts")
async def get_mcc(request: Request, asked: Annotated[MccRequest, Query()]) -> Response:
    return _json(_result(request, asked.counts(), asked))


@router.post("/api/v1/mcc", summary="The MCC of four counts")
async def post_mcc(request: Request, asked: MccRequest) -> Response:
    return await get_mcc(request, asked)


@router.get("/api/v1/rates", summary="The MCC from sensitivity, specificity, prevalence and n")
async def get_rates(request: Request, asked: Annotated[RatesRequest, Query()]) -> Response:
    rounded = counts_from_rates(**{name: getattr(asked, name) for name in RATES})
    rounding = {"rounding": payloads.rounding_json(rounded)} if asked.detail == "full" else {}
    return _json(_result(request, rounded.counts, asked) | rounding)


@router.post("/api/v1/rates", summary="The MCC from sensitivity, specificity, prevalence and n")
async def post_rates(request: Request, asked: RatesRequest) -> Response:
    return await get_rates(request, asked)


@router.post("/api/v1/compare", summary="The difference between two models")
async def compare(request: Request, asked: CompareRequest) -> Response:
    voice, level = _voice(request, asked.lang), asked.level
    if asked.a and asked.b and asked.paired is None:
        comparison = compare_separate(asked.a.counts(), asked.b.counts(), level)
    elif asked.paired and len(asked.paired) == len(PAIRED_CELLS) and not (asked.a or asked.b):
        comparison = compare_paired(asked.paired, level)
    else:
        raise Problem(
            "one_design", "paired" if asked.paired is not None else "b" if asked.a else "a"
        )
    return _json(payloads.comparison_json(comparison, voice, model_names("", "", voice)))


@router.post("/api/v1/multiclass", summary="The MCC of more than two classes")
async def multiclass(request: Request, asked: MulticlassRequest) -> Response:
    voice, rows, most = (
        _voice(request, asked.lang),
        asked.matrix,
        request.app.state.settings.max_classes,
    )
    if len(rows) > most:
        raise Problem("too_many_classes", "matrix", limit=most)
    width = next((len(row) for row in rows if len(row) != len(rows)), len(rows))
    if len(rows) < 2 or width != len(rows):
        raise Problem("not_square", "matrix", rows=len(rows), columns=width)
    if asked.labels and len(asked.labels) != len(rows):
        raise Problem("label_count", "labels")

    def answer() -> Response:
        report = MulticlassReport(Matrix.from_rows(rows), asked.labels or [], voice, asked.level)
        return _json(payloads.multiclass_json(report))

    if len(rows) <= MAX_GRID:
        return answer()
    workers: Workers = request.app.state.workers
    with workers.place():
        return await workers.run(answer)


class _PredictionsRequest(InLanguage, FileOptions):
    pass


def _upload_schema() -> Json:
    schema = _PredictionsRequest.model_json_schema()
    file = {"type": "string", "format": "binary", "description": "CSV, TSV, xlsx or Parquet."}
    schema["properties"] = {"file": file, **schema["properties"]}
    schema["required"] = ["file", "truth", "predicted"]
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def _file_job(request: Request, upload: UploadFile | None, typed: Json) -> Callable[[], Response]:
    voice, limits = _voice(request, typed.get("lang", "")), request.app.state.settings
    try:
        asked = _PredictionsRequest.model_validate({k: text for k, text in typed.items() if text})
    except ValidationError as refused:
        raise RequestValidationError(
            [{**x, "loc": ("body", *x["loc"])} for x in refused.errors()]
        ) from None
    if not upload:
        raise Problem("missing", "file")
    for name in ("truth", "predicted"):
        if not getattr(asked, name):
            raise Problem("missing", name)

    def answer() -> Response:
        from ..reading.files.table import open_table  # polars is slow to load
        from .file_result import FileResult

        table = open_table(upload.file, asked.choices(), limits)
        return _json(FileResult(table, asked, limits, voice).json())

    return answer


# The form is read by hand so that a place among the workers is taken before the upload is.
@router.post(
    "/api/v1/predictions",
    summary="The MCC of a file of predictions",
    openapi_extra=_upload_schema(),
)
async def predictions(request: Request) -> Response:
    workers: Workers = request.app.state.workers
    with workers.place():
        async with form_of(request) as form:
            return await workers.run(_file_job(request, uploaded_file(form), typed_text(form)))


@router.get("/healthz", summary="Whether the server is up")
async def health() -> Response:
    return _json({"status": "ok"})
