"""Puts a request to the application directly, with no server between."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field

from starlette.types import ASGIApp, Message, Scope


@dataclass(slots=True)
class Reply:
    status: int = 0
    headers: list[tuple[bytes, bytes]] = field(default_factory=list)
    body: bytes = b""


def get_scope(address: str, headers: Mapping[str, str] | None = None) -> Scope:
    path, _, query = address.partition("?")
    return {
        "type": "http",
        "method": "GET",
        "scheme": "http",
        "server": ("localhost", 80),
        "path": path,
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in (headers or {}).items()],
    }


async def replay(app: ASGIApp, scope: Scope, body: bytes = b"") -> Reply:
    reply = Reply()

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(event: Message) -> None:
        if event["type"] == "http.response.start":
            reply.status, reply.headers = event["status"], [*event["headers"]]
        reply.body += event.get("body", b"")

    try:
        await app(scope, receive, send)
    except Exception:  # Starlette sends its 500, and then raises for the server to log.
        if not reply.status:
            raise
        traceback.print_exc()
    return reply
