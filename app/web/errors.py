"""Every failure as JSON, a partial or a page, in the user's language and without a traceback."""

from collections.abc import Mapping

from markupsafe import Markup
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from ..explain.language import message
from ..explain.problems import explain_problem
from ..problem import Problem
from .guard import RefusedRequest
from .page import PlainPage
from .rendering import render_page
from .visit import Visit

Located = tuple[tuple[str | int, ...], Problem]


class _ErrorPage(PlainPage):
    path, template, name = "/", "error", message("That did not work")
    sentence = ""


def respond(
    request: Request, status: int, problems: list[Located], headers: Mapping[str, str] | None = None
) -> Response:
    lang = getattr(request.state, "lang", None) or request.query_params.get("lang")
    visit = Visit(request, lang, request.query_params.get("theme"))
    sentences = [explain_problem(problem, visit.lang) for _, problem in problems]
    if request.scope["path"].removeprefix(visit.prefix).startswith(("/api/", "/oembed")):
        detail = [
            {
                "loc": loc,
                "field": ".".join(map(str, loc[1:])),
                "type": problem.code,
                "msg": sentence,
                **({"answers": [*problem.answers]} if problem.answers else {}),
                **({"proposal": problem.proposal} if problem.proposal else {}),
                **({"fates": [*problem.fates]} if problem.fates else {}),
            }
            for (loc, problem), sentence in zip(problems, sentences, strict=True)
        ]
        return JSONResponse({"detail": detail}, status, headers)
    field = problems[0][1].field
    sentence = f"{field}: {sentences[0]}" if status == 422 and field else sentences[0]
    if visit.htmx:
        return HTMLResponse(Markup('<p class="failure">{}</p>').format(sentence), status, headers)
    page = _ErrorPage(visit, {})
    page.sentence = sentence
    return HTMLResponse(render_page(page), status, headers)


async def _handle(request: Request, error: Exception) -> Response:
    status, headers, problem = 500, None, Problem("server_error")
    if isinstance(error, Problem):
        status, problem = 422, error
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, error.headers
        allowed = Problem("wrong_method", methods=(headers or {}).get("Allow", ""))
        usual = {404: Problem("not_found"), 405: allowed}.get(status, Problem("bad_request"))
        problem = error.problem if isinstance(error, RefusedRequest) else usual
    elif isinstance(error, ClientDisconnect):
        status, problem = 400, Problem("bad_request")
    source = "body" if request.method == "POST" else "query"
    located: list[Located] = [
        ((source, x.field) if x.field else (source,), x) for x in problem.each
    ]
    return respond(request, status, located, headers)


def install(app: Starlette) -> None:
    for kind in (Problem, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _handle)
