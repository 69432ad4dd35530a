"""One worker process, and how a request and its reply travel to it and back."""

import asyncio
import atexit
import io
import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from multiprocessing import reduction
from multiprocessing.connection import Connection
from pathlib import Path
from typing import BinaryIO

from starlette.datastructures import FormData, UploadFile
from starlette.responses import Response
from starlette.types import ASGIApp, Scope

from .replaying import Reply, get_scope, replay

_OF_THE_REQUEST = ("type", "method", "scheme", "server", "path", "query_string", "headers")
_MOST_BYTES_COPIED = 2**20


@dataclass(frozen=True, slots=True)
class _Upload:
    filename: str | None
    size: int | None
    content: bytes | None
    """None if the open file itself follows, as a descriptor."""

    @classmethod
    def of(cls, upload: UploadFile) -> _Upload:
        is_passed = os.name == "posix" and (upload.size or 0) > _MOST_BYTES_COPIED
        return cls(upload.filename, upload.size, None if is_passed else upload.file.read())


class Worker:
    def __init__(self, make_app: Callable[[], ASGIApp], first: str) -> None:
        # Not a fork: neither polars nor a pool of threads survives one.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, make_app, first), daemon=True)
        self._process.start()
        theirs.close()
        atexit.register(self.end)  # or multiprocessing would wait for it, after a SIGTERM

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def answer(self, scope: Scope, body: bytes) -> Response:
        """Blocks until the reply comes, or the process ends."""
        parts = scope["form"].multi_items() if "form" in scope else None
        sent = parts and [(k, x if isinstance(x, str) else _Upload.of(x)) for k, x in parts]
        self._pipe.send(({key: scope[key] for key in _OF_THE_REQUEST}, body, sent))
        for (_, own), (_, part) in zip(parts or (), sent or (), strict=True):
            if isinstance(part, _Upload) and part.content is None:
                own.file.flush()
                reduction.send_handle(self._pipe, own.file.fileno(), self._process.pid)
        reply: Reply = self._pipe.recv()
        response = Response(reply.body, reply.status)
        response.raw_headers = reply.headers
        return response

    def end(self) -> None:
        atexit.unregister(self.end)
        self._process.kill()


def _serve(pipe: Connection, make_app: Callable[[], ASGIApp], first: str) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # The server lets the jobs in flight finish.
        signal.signal(stop, signal.SIG_IGN)
    with suppress(OSError):  # When Linux runs out of memory, it is to end this and not the server.
        Path("/proc/self/oom_score_adj").write_text("1000")
    app = make_app()
    with asyncio.Runner() as runner, suppress(EOFError, ConnectionError):
        runner.run(replay(app, get_scope(first)))
        while True:
            pipe.send(runner.run(_next_reply(pipe, app)))


async def _next_reply(pipe: Connection, app: ASGIApp) -> Reply:
    scope, body, parts = pipe.recv()

    def received(upload: _Upload) -> UploadFile:
        file: BinaryIO = io.BytesIO(upload.content or b"")
        if upload.content is None:
            file = files.enter_context(os.fdopen(reduction.recv_handle(pipe), "rb"))
        return UploadFile(file, size=upload.size, filename=upload.filename)

    with ExitStack() as files:
        if parts is not None:
            scope["form"] = FormData(
                [(k, x if isinstance(x, str) else received(x)) for k, x in parts]
            )
        return await replay(app, scope, body)
