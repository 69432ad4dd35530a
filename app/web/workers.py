"""Long work runs in other processes, a bounded amount at a time.

A worker has its own copy of the application, and answers the same request there. So a job can be
ended at any moment, and one that runs out of memory takes nothing else with it.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp

from ..problem import Problem
from ..settings import Settings
from .guard import RefusedRequest

if TYPE_CHECKING:
    from .worker_process import Worker

_GRACE_SECONDS = 0.25
"""For an abandoned job to end by itself, which saves starting another worker."""


def _out_of_memory() -> RefusedRequest:
    return RefusedRequest(503, Problem("out_of_memory"), {"Retry-After": "30"})


class Workers:
    """Does the work in this process: inside a worker, and where no process can be started."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._jobs = self._admitted = 0

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Asked for before a body is read, so that a refusal comes at once and wastes no upload.

        An upload waits for no worker until it has arrived, so a slow one holds nobody up.
        """
        most_jobs = self.settings.max_jobs + self.settings.max_waiting
        if self._jobs >= most_jobs or self._admitted >= most_jobs + self.settings.max_uploads:
            raise RefusedRequest(503, Problem("busy"), {"Retry-After": "5"})
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run(self, request: Request, work: Callable[[], Response]) -> Response:
        try:
            return work()
        except MemoryError:
            raise _out_of_memory() from None

    def warm(self) -> None:
        """A job is likely to come soon."""

    def close(self) -> None:
        """No more jobs will come."""


class WorkerProcesses(Workers):
    def __init__(self, settings: Settings, make_app: Callable[[], ASGIApp], first: str) -> None:
        """`first` is an address that a new worker answers at once, to load what it will need."""
        super().__init__(settings)
        self._make_app, self._first = make_app, first
        self._idle: list[Worker] = []
        self._places = asyncio.Semaphore(settings.max_jobs)

    async def run(self, request: Request, work: Callable[[], Response]) -> Response:
        """The worker comes to `work` by the same route, and does it there."""
        body = b"" if "form" in request.scope else await request.body()
        self._jobs += 1
        job, gone = (
            asyncio.create_task(self._job(request, body)),
            asyncio.create_task(_gone(request)),
        )
        try:
            await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.wait([job], timeout=_GRACE_SECONDS)
            if not job.done():
                raise ClientDisconnect
            return job.result()
        finally:
            self._jobs -= 1
            job.cancel()
            gone.cancel()

    async def _job(self, request: Request, body: bytes) -> Response:
        async with self._places:
            worker, is_sound = self._take(), False
            try:
                async with asyncio.timeout(self.settings.max_job_seconds):
                    reply = await asyncio.to_thread(worker.answer, request.scope, body)
                is_sound = reply.status_code < 500
                return reply
            except TimeoutError:
                limit = self.settings.max_job_seconds
                raise RefusedRequest(503, Problem("too_slow", limit=limit)) from None
            except EOFError, ConnectionError:  # The system ended it, or polars aborted.
                raise _out_of_memory() from None
            finally:
                self._put_back(worker, is_sound)

    def _take(self) -> Worker:
        """The last to be used, whose memory is the warmest."""
        self._idle = [worker for worker in self._idle if worker.is_alive]
        return self._idle.pop() if self._idle else self._start()

    def _put_back(self, worker: Worker, is_sound: bool) -> None:
        if is_sound:
            self._idle.append(worker)
        else:
            worker.end()
            self._idle.insert(0, self._start())

    def _start(self) -> Worker:
        from .worker_process import Worker  # The calculator alone never needs one.

        return Worker(self._make_app, self._first)

    def warm(self) -> None:
        if not self._idle and not self._jobs:
            self._idle.append(self._start())

    def close(self) -> None:
        while self._idle:
            self._idle.pop().end()


async def _gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        continue
