"""A request that its model refuses, as the API's own list of problems."""

from fastapi.exceptions import RequestValidationError
from starlette.requests import Request
from starlette.responses import Response

from ...options.validation import problem_of
from ..errors import respond


async def refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    if isinstance(error.body, dict):
        request.state.lang = error.body.get("lang")
    # Of malformed JSON, the rest of `loc` is a position and no field.
    faults = [
        (x["loc"][: 1 if x["type"] == "json_invalid" else None], problem_of(x))
        for x in error.errors()[:20]
    ]
    return respond(request, 422, faults)
