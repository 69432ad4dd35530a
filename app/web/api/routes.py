"""The routes that take counts or figures. Each only dispatches."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from starlette.responses import Response

from ...explain.formatter import Formatter
from ...explain.report import BinaryReport, MulticlassReport
from ...exports import payloads, replies
from ...exports.addresses import MAX_GRID
from ...exports.payloads import Json
from ...options.results import RATES
from ...stats.coefficient import mcc
from ...stats.counts import Counts
from ...stats.whatif import counts_from_rates
from ..routing import in_a_worker
from .replying import declared, formatter_of, json_reply
from .requests import (
    CompareRequest,
    MccQuery,
    MccRequest,
    MulticlassRequest,
    RatesQuery,
    RatesRequest,
    ReconstructRequest,
    ResultRequest,
)

router = APIRouter()
_OF_COUNTS = declared("The MCC of four counts", replies.CountsReply | replies.SimpleReply)
_OF_RATES: dict[str, Any] = _OF_COUNTS | {
    "summary": "The MCC from sensitivity, specificity, prevalence and n"
}


def _result(request: Request, counts: Counts, asked: ResultRequest) -> Json:
    if asked.detail == "simple":
        return {"mcc": mcc(counts).value}
    formatter = Formatter(
        formatter_of(request, asked.lang).lang, positive=asked.positive, negative=asked.negative
    )
    return payloads.counts_json(BinaryReport(asked.result(counts), formatter), asked)


@router.get("/api/v1/mcc", **_OF_COUNTS)
async def get_mcc(request: Request, asked: Annotated[MccQuery, Query()]) -> Response:
    return json_reply(_result(request, asked.counts(), asked))


@router.post("/api/v1/mcc", **_OF_COUNTS)
async def post_mcc(request: Request, asked: MccRequest) -> Response:
    return await get_mcc(request, asked)


@router.get("/api/v1/rates", **_OF_RATES)
async def get_rates(request: Request, asked: Annotated[RatesQuery, Query()]) -> Response:
    rounded = counts_from_rates(**{name: getattr(asked, name) for name in RATES})
    rounding = {"rounding": payloads.rounding_json(rounded)} if asked.detail == "full" else {}
    return json_reply(_result(request, rounded.counts, asked) | rounding)


@router.post("/api/v1/rates", **_OF_RATES)
async def post_rates(request: Request, asked: RatesRequest) -> Response:
    return await get_rates(request, asked)


@router.post(
    "/api/v1/compare", **declared("The difference between two models", replies.CompareReply)
)
async def compare(request: Request, asked: CompareRequest) -> Response:
    formatter = formatter_of(request, asked.lang)
    names = formatter.model_names(*asked.names)
    return json_reply(payloads.comparison_json(asked.comparison(), formatter, names, asked.tuned))


@router.post(
    "/api/v1/multiclass", **declared("The MCC of more than two classes", replies.MulticlassReply)
)
async def multiclass(request: Request, asked: MulticlassRequest) -> Response:
    formatter = formatter_of(request, asked.lang)

    def answer() -> Response:
        result = asked.multiclass(asked.square(request.app.state.settings.max_classes))
        return json_reply(
            payloads.multiclass_json(MulticlassReport(result, asked.labels or [], formatter))
        )

    return answer() if len(asked.matrix) <= MAX_GRID else await in_a_worker(request, answer)


@router.post(
    "/api/v1/reconstruct",
    **declared("The matrices that fit a paper's figures", replies.ReconstructReply),
)
async def reconstruct(request: Request, asked: ReconstructRequest) -> Response:
    formatter = formatter_of(request, asked.lang)

    def answer() -> Response:
        from ...explain.reconstruction import ReconstructionReport  # NumPy is slow to load
        from ...exports.reconstruction_json import reconstruction_json

        return json_reply(reconstruction_json(ReconstructionReport(asked, formatter)))

    return await in_a_worker(request, answer, searching=True)


@router.get("/healthz", summary="Whether the server is up", response_model=replies.Health)
async def health() -> Response:
    return json_reply({"status": "ok"})
