"""Long work runs off the event loop, a bounded amount at a time."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from ..problem import Problem
from ..settings import Settings
from .guard import RefusedRequest


class Workers:
    """An upload waits for no worker until it has arrived, so a slow one holds nobody up."""

    def __init__(self, settings: Settings) -> None:
        self._threads = ThreadPoolExecutor(settings.max_jobs)
        self._most_jobs = settings.max_jobs + settings.max_waiting
        self._most_admitted = self._most_jobs + settings.max_uploads
        self._jobs = self._admitted = 0

    @contextmanager
    def admission(self) -> Iterator[None]:
        """Asked for before a body is read, so that a refusal comes at once and wastes no upload."""
        if self._jobs >= self._most_jobs or self._admitted >= self._most_admitted:
            raise RefusedRequest(503, Problem("busy"), {"Retry-After": "5"})
        self._admitted += 1
        try:
            yield
        finally:
            self._admitted -= 1

    async def run[T](self, work: Callable[[], T]) -> T:
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        except MemoryError:
            raise RefusedRequest(503, Problem("out_of_memory"), {"Retry-After": "30"}) from None
        finally:
            self._jobs -= 1
