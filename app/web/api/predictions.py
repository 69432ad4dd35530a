"""The route for a file of predictions."""

from fastapi import APIRouter, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.datastructures import FormData
from starlette.responses import Response

from ...exports.file_replies import DatasetsFileReply, MulticlassFileReply, TwoClassFileReply
from ...exports.payloads import Json
from ...options.files import REPEATED_FIELDS, FileOptions
from ...problem import Problem
from ..routing import answer_upload, typed_text, uploaded_files
from .replying import declared, formatter_of, json_reply
from .requests import InLanguage

router = APIRouter()


class _PredictionsRequest(InLanguage, FileOptions):
    pass


def _upload_schema() -> Json:
    schema = _PredictionsRequest.model_json_schema()
    about = {
        "file": "CSV, TSV, a workbook, Parquet or JSON. Text may be gzipped or zipped.",
        "truth_file": "A second file that has the actual classes.",
    }
    files = {
        name: {"type": "string", "format": "binary", "description": x} for name, x in about.items()
    }
    schema |= {"properties": files | schema["properties"], "required": ["file"]}
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def _answer(request: Request, form: FormData) -> Response:
    # polars is slow to load.
    from ...explain.datasets import report_of
    from ...explain.file_reading import for_the_file
    from ...exports.file_json import file_json
    from ...reading.files.reader import evaluate_file

    typed, files = typed_text(form, REPEATED_FIELDS), uploaded_files(form)
    formatter = formatter_of(request, typed.get("lang", ""))
    try:
        options = _PredictionsRequest.model_validate({k: text for k, text in typed.items() if text})
    except ValidationError as refused:
        errors = [{**error, "loc": ("body", error["loc"][0])} for error in refused.errors()]
        raise RequestValidationError(errors) from None
    if "file" not in files:
        raise Problem("missing", "file")
    truth = files["truth_file"].file if "truth_file" in files else None
    found = evaluate_file(files["file"].file, options, request.app.state.settings, truth_file=truth)
    return json_reply(file_json(found, report_of(found.evaluation, for_the_file(formatter, found))))


# The form is read by hand, so that a busy server can refuse before the upload.
@router.post(
    "/api/v1/predictions",
    **declared(
        "The MCC of a file of predictions",
        TwoClassFileReply | MulticlassFileReply | DatasetsFileReply,
    ),
    openapi_extra=_upload_schema(),
)
async def predictions(request: Request) -> Response:
    return await answer_upload(request, lambda form: _answer(request, form))
