"""The application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from .settings import Settings
from .version import __version__
from .web import assets, errors
from .web.api import invalid, oembed, predictions, routes
from .web.guard import Guard
from .web.pages import PAGES, api_reference, file_exports
from .web.routing import add_page
from .web.workers import WorkerProcesses, Workers


class _Application(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        # Outside FastAPI's own stack, so that error replies get the headers too.
        compressed = GZipMiddleware(super().build_middleware_stack(), compresslevel=3)
        # Open CORS also lets a sandboxed frame, whose origin is null, reach its own server.
        shared = CORSMiddleware(
            compressed, allow_origins=["*"], allow_methods=["GET", "POST"], allow_headers=["*"]
        )
        return Guard(shared, self.state.settings)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.workers.close()
    app.state.searchers.close()


def _workers(settings: Settings, alone: bool, first: str) -> Workers:
    if alone:
        return Workers(settings)
    return WorkerProcesses(settings, partial(create_app, settings, alone=True), first)


def create_app(settings: Settings | None = None, *, alone: bool = False) -> FastAPI:
    """With `alone` it starts no worker process, and does long work itself."""
    settings = settings or Settings()
    app = _Application(
        title="MCC Calculator",
        summary="The Matthews correlation coefficient, with its interval and its working.",
        version=__version__,
        lifespan=_lifespan,
        docs_url=None,
        redoc_url=None,
        # Traces and logs would carry users' data to wherever the host's exporter points.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.settings = settings
    app.state.workers = _workers(settings, alone, first="/predictions?sample=1")
    app.state.searchers = _workers(settings, alone, first="/reconstruct")
    for page in PAGES:
        add_page(app, page)
    app.add_route("/static/{name:path}", assets.serve, include_in_schema=False)
    app.add_route(file_exports.PATH, file_exports.serve, ["POST"], include_in_schema=False)
    app.add_route("/docs", api_reference.serve, include_in_schema=False)
    for room in (routes, predictions, oembed):
        app.include_router(room.router)
    errors.install(app)
    app.add_exception_handler(RequestValidationError, invalid.refuse)
    return app
