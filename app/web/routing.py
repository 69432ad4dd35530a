"""The routes of a page: its address, its form, its embedded twin and its downloads."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.datastructures import FormData, ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ..reading.problem import Problem
from .form import Typed
from .page import MEDIA_TYPES, Page
from .visit import Visit
from .workers import Workers

_QUICK_BODY_BYTES = 2**16
VARY = {"Vary": "Accept-Language"}
_FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


def typed_text(source: ImmutableMultiDict[str, Any], repeated: tuple[str, ...] = ()) -> Typed:
    typed: Typed = {name: value for name, value in source.items() if isinstance(value, str)}
    for name in typed.keys() & repeated:
        typed[name] = [value for value in source.getlist(name) if isinstance(value, str)]
    return typed


def uploaded_file(form: FormData) -> UploadFile | None:
    """A browser sends an empty, nameless part when no file was chosen."""
    file = form.get("file")
    return file if isinstance(file, UploadFile) and (file.filename or file.size) else None


@asynccontextmanager
async def form_of(request: Request) -> AsyncIterator[FormData]:
    """Closing the form deletes any upload that was spooled to disk."""
    longest_field = request.app.state.settings.max_body_mb * 2**20
    async with request.form(max_files=1, max_part_size=longest_field) as form:
        yield form


def open_page(
    kind: type[Page[Any]], request: Request, source: ImmutableMultiDict[str, Any]
) -> Page[Any]:
    typed = typed_text(source, kind.repeated_fields)
    lang = typed.get("lang") or request.query_params.get("lang")
    upload = uploaded_file(source) if kind.takes_uploads and isinstance(source, FormData) else None
    return kind(Visit(request, lang, typed.get("theme")), typed, upload)


def reply(page: Page[Any]) -> Response:
    partial = page.posted and page.visit.htmx and page.live
    if page.posted and not partial and page.status == 200 and page.linkable:
        toggled = page.form.typed.get("toggle")
        return RedirectResponse(page.link() + f"#{toggled}" * (toggled in page.panels), 303)
    return HTMLResponse(page.render(partial), page.status, VARY)


def add_page(app: FastAPI, kind: type[Page[Any]]) -> None:
    async def get(request: Request) -> Response:
        return reply(open_page(kind, request, request.query_params))

    async def post(request: Request) -> Response:
        declared = int(request.headers.get("content-length", _QUICK_BODY_BYTES))
        if declared < _QUICK_BODY_BYTES and not kind.takes_uploads:
            async with form_of(request) as form:
                return reply(open_page(kind, request, form))
        workers: Workers = request.app.state.workers
        with workers.place():
            async with form_of(request) as form:
                return await workers.run(lambda: reply(open_page(kind, request, form)))

    async def download(request: Request) -> Response:
        page, name = open_page(kind, request, request.query_params), request.path_params["name"]
        for field, problem in page.form.problems.items():
            raise Problem(problem.code, field, **problem.details)
        write = page.files().get(name)
        if not write or not (content := write()):
            raise HTTPException(404)
        extension = name.rpartition(".")[2]
        disposition = "inline" if extension == "svg" else "attachment"
        headers = {
            "Content-Disposition": f'{disposition}; filename="mcc-{name}"',
            "Content-Security-Policy": _FILE_POLICY,
        }
        return Response(content, headers=headers | VARY, media_type=MEDIA_TYPES[extension])

    def add(path: str, endpoint: Any, method: str) -> None:
        app.add_route(path, endpoint, [method], include_in_schema=False)

    if kind.live:
        add(kind.action or kind.path, post, "POST")
    if kind.action:  # reloading the reply to a refused form
        add(kind.action, get, "GET")
    add(kind.path, get, "GET")
    if kind.embed_height:
        add(kind.embed_path(), post, "POST")
        add(kind.embed_path(), get, "GET")
    if kind.files is not Page.files:
        add(kind.path.rstrip("/") + "/files/{name}", download, "GET")
