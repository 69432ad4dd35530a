"""What every JSON route does last, and in which language."""

from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from ...explain.formatter import Formatter
from ...exports.payloads import Json
from ...exports.replies import Refusal
from ..routing import VARY
from ..visit import Visit

_REFUSALS = {
    404: "The address is not one of this site's.",
    408: "The body stopped arriving.",
    413: "Too much data.",
    422: "Bad input, or a question. `field` names what corrects or answers it.",
    501: "The format is not offered.",
    503: "The server is busy. `Retry-After` says when to try again.",
}


def json_reply(payload: Json) -> Response:
    return Response(to_json(payload), media_type="application/json", headers=VARY)


def formatter_of(request: Request, lang: str) -> Formatter:
    # Kept on the request, so that a refusal is worded in the same language.
    request.state.lang = lang or request.query_params.get("lang")
    return Formatter(Visit(request, request.state.lang).lang)


def declared(
    summary: str, reply: object, refusals: tuple[int, ...] = (408, 413, 422, 503)
) -> dict[str, Any]:
    """A route's entry in OpenAPI."""
    responses = {
        status: {"model": Refusal, "description": _REFUSALS[status]} for status in refusals
    }
    return {
        "summary": summary,
        "responses": {200: {"model": reply, "description": "The result."}, **responses},
    }
