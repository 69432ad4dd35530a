"""Long work runs off the event loop, a bounded amount at a time."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ..reading.problem import Problem
from .guard import Refusal

T = TypeVar("T")


class Workers:
    def __init__(self, jobs: int, waiting: int) -> None:
        self._threads = ThreadPoolExecutor(jobs)
        self._free = jobs + waiting

    @contextmanager
    def place(self) -> Iterator[None]:
        """Taken before an upload is read, so that a refusal comes at once."""
        if not self._free:
            raise Refusal(503, Problem("busy"), {"Retry-After": "5"})
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
