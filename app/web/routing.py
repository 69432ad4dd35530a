"""The routes of a page: its address, its form, its embedded twin and its downloads."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import FormData, ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from .downloads import media_type
from .form import Typed
from .links import embed_path, file_path
from .page import Page
from .rendering import render_page
from .visit import Visit
from .wording import as_values
from .workers import Workers

_QUICK_BODY_BYTES = 2**16
VARY = {"Vary": "Accept-Language"}
_FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


def typed_text(source: ImmutableMultiDict[str, Any], repeated: tuple[str, ...] = ()) -> Typed:
    typed: Typed = {name: value for name, value in source.items() if isinstance(value, str)}
    for name in typed.keys() & repeated:
        typed[name] = [value for value in source.getlist(name) if isinstance(value, str)]
    return typed


def uploaded_files(form: FormData) -> dict[str, UploadFile]:
    """A browser sends an empty, nameless part when no file was chosen."""
    files = ((name, x) for name, x in form.items() if isinstance(x, UploadFile))
    return {name: file for name, file in files if file.filename or file.size}


@asynccontextmanager
async def form_of(request: Request) -> AsyncIterator[FormData]:
    """Closing the form deletes any upload that was spooled to disk."""
    if "form" in request.scope:  # In a worker, which was handed it ready read.
        yield request.scope["form"]
        return
    settings = request.app.state.settings
    # The file page has a menu for each column of both files.
    most_fields, longest_field = 1000 + 2 * settings.max_columns, settings.max_json_mb * 2**20
    async with request.form(
        max_files=2, max_fields=most_fields, max_part_size=longest_field
    ) as form:
        request.scope["form"] = form
        yield form


async def in_a_worker(
    request: Request, work: Callable[[], Response], searching: bool = False
) -> Response:
    """Searches have workers of their own, so that they and the files never wait for each other."""
    workers: Workers = request.app.state.searchers if searching else request.app.state.workers
    with workers.admission():
        return await workers.run(request, work)


async def answer_upload(request: Request, answer: Callable[[FormData], Response]) -> Response:
    workers: Workers = request.app.state.workers
    with workers.admission():
        workers.warm()  # while the upload arrives
        async with form_of(request) as form:
            return await workers.run(request, lambda: answer(form))


def open_page(
    kind: type[Page[Any]], request: Request, source: ImmutableMultiDict[str, Any]
) -> Page[Any]:
    typed = typed_text(source, kind.repeated_fields)
    lang = typed.get("lang") or request.query_params.get("lang")
    # A page that no link can hold changes its language or theme by sending its form.
    visit = Visit(request, typed.get("new_lang", lang), typed.get("new_theme", typed.get("theme")))
    if typed.get("typed_in", visit.lang.tag) != visit.lang.tag:
        typed = as_values(typed, kind.model, Visit(request, typed["typed_in"]).lang)
    if kind.takes_uploads and isinstance(source, FormData):
        visit.uploads = uploaded_files(source)
    return kind(visit, typed)


def reply(page: Page[Any]) -> Response:
    visit = page.visit
    only_its_form = visit.posted and visit.htmx and page.live
    if page.goes_to and not only_its_form and not visit.framed:
        return RedirectResponse(page.goes_to, 303)
    if visit.posted and not only_its_form and page.status == 200 and page.linkable:
        toggled = page.form.typed.get("toggle")
        anchor = f"#{toggled}" if toggled in page.panels.known else ""
        return RedirectResponse(page.links.to() + anchor, 303)
    return HTMLResponse(render_page(page, only_its_form), page.status, VARY)


def file_reply(name: str, content: str | bytes, is_saved: bool = False) -> Response:
    if not content:
        raise HTTPException(404)
    disposition = "inline" if name.endswith(".svg") and not is_saved else "attachment"
    headers = {
        "Content-Disposition": f'{disposition}; filename="{name}"',
        "Content-Security-Policy": _FILE_POLICY,
    }
    return Response(content, headers=headers | VARY, media_type=media_type(name))


def add_page(app: Starlette, kind: type[Page[Any]]) -> None:
    async def answer(request: Request, source: ImmutableMultiDict[str, Any]) -> Response:
        if kind.searches or (kind.takes_uploads and source.get("sample")):
            return await in_a_worker(
                request, lambda: reply(open_page(kind, request, source)), kind.searches
            )
        return reply(open_page(kind, request, source))

    async def get(request: Request) -> Response:
        if kind.takes_uploads:
            request.app.state.workers.warm()
        return await answer(request, request.query_params)

    async def post(request: Request) -> Response:
        declared = int(request.headers.get("content-length", _QUICK_BODY_BYTES))
        if declared < _QUICK_BODY_BYTES and not kind.takes_uploads:
            async with form_of(request) as form:
                return await answer(request, form)
        return await answer_upload(request, lambda form: reply(open_page(kind, request, form)))

    async def download(request: Request) -> Response:
        name = request.path_params["name"]
        if kind.searches or name.endswith((".html", ".zip", ".xml")):  # such as a whole lesson
            return await in_a_worker(request, lambda: written(request, name), searching=True)
        return written(request, name)

    def written(request: Request, name: str) -> Response:
        page = open_page(kind, request, request.query_params)
        for field, problem in page.form.problems.items():
            raise problem.at(field)
        write = page.files().get(name)
        if not write:
            raise HTTPException(404)
        return file_reply(page.saved_as(name), write())

    def add(path: str, endpoint: Any, method: str) -> None:
        app.add_route(path, endpoint, [method], include_in_schema=False)

    if kind.live:
        add(kind.action or kind.path, post, "POST")
    if kind.action:  # reloading the reply to a refused form
        add(kind.action, get, "GET")
    add(kind.path, get, "GET")
    if kind.embed_height:
        add(embed_path(kind.path), post, "POST")
        add(embed_path(kind.path), get, "GET")
    if kind.files is not Page.files and not kind.takes_uploads:
        add(file_path(kind.path, "{name}"), download, "GET")
