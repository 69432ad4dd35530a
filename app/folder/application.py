"""The pages alone, with no server, no API and no file page."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urljoin

from starlette.applications import Starlette

from ..explain.language import message
from ..settings import Settings
from ..web import errors
from ..web.folder import Folder
from ..web.links import is_embed_path
from ..web.page import Page, PlainPage
from ..web.pages import PAGES, Predictions
from ..web.replaying import Reply, get_scope, replay
from ..web.routing import add_page
from ..web.workers import Workers


class _NoFiles(PlainPage):
    path, template, name = Predictions.path, "lacking", Predictions.name


class _NoApi(PlainPage):
    path, template, name = "/docs", "lacking", message("API reference")


FOLDER_PAGES: list[type[Page[Any]]] = [
    *(page for page in PAGES if page is not Predictions),
    _NoFiles,
    _NoApi,
]


@cache
def application() -> Starlette:
    app = Starlette()
    app.state.settings = Settings(no_cdn=True)
    app.state.workers = app.state.searchers = Workers(app.state.settings)
    for page in FOLDER_PAGES:
        add_page(app, page)
    errors.install(app)
    return app


def scope_of(folder: Folder, address: str, headers: Mapping[str, str]) -> dict[str, object]:
    scope = get_scope(folder.on_the_server(address), headers)
    framed = is_embed_path(scope["path"])
    return {**scope, "app": application(), "root_path": "", "framed": framed, "folder": folder}


async def answer(
    folder: Folder, address: str, headers: Mapping[str, str], body: bytes | None = None
) -> tuple[str, Reply]:
    """A request with a body is a POST. A redirect is followed, and the last address is given."""
    scope = scope_of(folder, address, headers) | {"method": "GET" if body is None else "POST"}
    reply = await replay(application(), scope, body or b"")
    if moved := dict(reply.headers).get(b"location"):
        language = {"accept-language": headers.get("accept-language", "")}
        return await answer(folder, urljoin(address, moved.decode()), language)
    return address, reply
