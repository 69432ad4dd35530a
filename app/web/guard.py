"""What every request and reply passes through: the path prefix, body limits, safety headers."""

import asyncio
import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..problem import Problem
from ..settings import Settings
from .assets import HTMX_CDN
from .links import is_embed_path

_UPLOAD_PATHS = ("/predictions", "/predictions/export", "/api/v1/predictions")
_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_PROGRESS_BYTES = 2**13
"""A body that takes too long over this much has stalled, even if it still trickles."""
_PIECE_BYTES = 2**20
_ALWAYS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
}


class RefusedRequest(HTTPException):
    """A problem with its own status. FastAPI lets only HTTPException out of body parsing."""

    def __init__(
        self, status: int, problem: Problem, headers: dict[str, str] | None = None
    ) -> None:
        super().__init__(status, headers=headers)
        self.problem = problem


def _headers(settings: Settings, framable: bool, host: str = "") -> list[tuple[bytes, bytes]]:
    # In a sandboxed frame, WebKit matches nothing to 'self'.
    own = f"'self' http://{host} https://{host}" if host else "'self'"
    policy = [
        "default-src 'none'",
        f"script-src {own}" + ("" if settings.no_cdn else f" {HTMX_CDN}"),
        f"img-src {own} data:",
        *(f"{kind} {own}" for kind in ("style-src", "font-src", "connect-src", "frame-src")),
        f"form-action {own}",
        "base-uri 'none'",
    ]
    headers = dict(_ALWAYS)
    if not framable:
        policy.append("frame-ancestors 'none'")
        headers["x-frame-options"] = "DENY"
    elif settings.frame_ancestors != "*":  # even * would shut out file: and sandboxed hosts
        policy.append("frame-ancestors 'self' " + settings.frame_ancestors.replace(",", " "))
    headers["content-security-policy"] = "; ".join(policy)
    return [(name.encode(), value.strip().encode()) for name, value in headers.items()]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.settings = settings
        self.prefix = settings.prefix
        self.headers = _headers(settings, framable=False)

    def _framed_headers(self, scope: Scope) -> list[tuple[bytes, bytes]]:
        host = urlsplit(self.settings.public_url).netloc or Headers(scope=scope).get("host", "")
        return _headers(self.settings, True, host if _HOST.fullmatch(host) else "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        # Some proxies strip the prefix and some do not.
        path = scope["path"]
        if f"{path}/".startswith(f"{self.prefix}/"):
            path = path.removeprefix(self.prefix) or "/"
        scope["root_path"], scope["path"] = self.prefix, self.prefix + path
        framed = scope["framed"] = is_embed_path(path)
        headers = self._framed_headers(scope) if framed else self.headers

        async def send_with_headers(event: Message) -> None:
            if event["type"] == "http.response.start":
                own = {name for name, _ in event["headers"]}
                added = (header for header in headers if header[0] not in own)
                event["headers"] = [*event["headers"], *added]
            await send(event)

        if scope["method"] == "POST":
            upload = path in _UPLOAD_PATHS
            megabytes = self.settings.max_upload_mb if upload else self.settings.max_body_mb
            receive = _limited(
                scope,
                receive,
                megabytes,
                "file" if upload else "body",
                self.settings.upload_patience,
            )
            receive = _in_large_pieces(receive) if upload else receive
        return await self.app(scope, receive, send_with_headers)


def _limited(
    scope: Scope, receive: Receive, megabytes: int, field: str, patience: float
) -> Receive:
    """Starlette's own limit answers in plain English text, whatever was asked for."""
    declared = next((int(v) for k, v in scope["headers"] if k == b"content-length"), 0)
    limit, received, steps, has_arrived = megabytes * 2**20, 0, 0, False
    clock = asyncio.get_running_loop().time
    deadline = clock() + patience

    async def receive_within_limits() -> Message:
        nonlocal received, steps, deadline, has_arrived
        if has_arrived:  # All that can come now is word that the client has gone.
            return await receive()
        if declared > limit:
            raise RefusedRequest(413, Problem("body_too_large", field, limit=megabytes))
        try:
            async with asyncio.timeout_at(deadline):
                event = await receive()
        except TimeoutError:
            raise RefusedRequest(408, Problem("stalled", field), {"Connection": "close"}) from None
        received += len(event.get("body", b""))
        has_arrived = not event.get("more_body")
        if received > limit:
            raise RefusedRequest(413, Problem("body_too_large", field, limit=megabytes))
        if received // _PROGRESS_BYTES > steps:
            steps, deadline = received // _PROGRESS_BYTES, clock() + patience
        return event

    return receive_within_limits


def _in_large_pieces(receive: Receive) -> Receive:
    """Starlette hands each piece of an upload to a thread, which costs more than writing it."""

    async def receive_a_large_piece() -> Message:
        pieces, size = [], 0
        while (event := await receive())["type"] == "http.request":
            pieces.append(event.get("body", b""))
            size += len(pieces[-1])
            if size >= _PIECE_BYTES or not event.get("more_body"):
                return {**event, "body": b"".join(pieces)}
        return event

    return receive_a_large_piece
