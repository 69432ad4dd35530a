"""A light HTTP load generator for loopback, and ways to time and weigh."""

import asyncio
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import psutil


def form_post(path: str, fields: dict[str, object]) -> bytes:
    """A request as htmx sends it."""
    body = urlencode(fields)
    return (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


class Connection:
    """Much cheaper than a full client, which would itself be the bottleneck on two cores."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port: int) -> Connection:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def exchange(self, request: bytes) -> tuple[int, bytes]:
        self.writer.write(request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", head)[1])
        return int(head[9:12]), await self.reader.readexactly(length)


def throughput(
    port: int, requests: Iterator[bytes], seconds: float, connections: int = 16
) -> float:
    async def keep_asking(deadline: float) -> int:
        connection, answered = await Connection.to(port), 0
        while time.perf_counter() < deadline:
            status, _ = await connection.exchange(next(requests))
            assert status == 200, status
            answered += 1
        connection.writer.close()
        return answered

    async def run() -> float:
        start = time.perf_counter()
        counts = await asyncio.gather(*(keep_asking(start + seconds) for _ in range(connections)))
        return sum(counts) / (time.perf_counter() - start)

    return asyncio.run(run())


def median_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def in_turns(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """The median seconds of each, after one round to warm up. Turns share the machine's moods."""
    rounds = [[median_seconds(work, 1) for work in works] for _ in range(repeats + 1)]
    return [*map(median, zip(*rounds[1:], strict=True))]


def upload(port: int, path: str, files: Mapping[str, Path], fields: Mapping[str, str]) -> bytes:
    """As curl sends it. httpx would itself take much of the time, on the same cores."""
    start, end = '--part\r\nContent-Disposition: form-data; name="%s"', b"--part--\r\n"
    head = "".join(f"{start % name}\r\n\r\n{text}\r\n" for name, text in fields.items()).encode()
    starts = {
        x: f'{start % name}; filename="{x.name}"\r\n\r\n'.encode() for name, x in files.items()
    }
    size = len(head + end) + sum(len(own) + x.stat().st_size + 2 for x, own in starts.items())
    headers = {"Content-Type": "multipart/form-data; boundary=part", "Content-Length": str(size)}
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, head, headers)
        for file, own in starts.items():
            connection.send(own)
            with file.open("rb") as content:
                connection.sock.sendfile(content)
            connection.send(b"\r\n")
        connection.send(end)
        reply = connection.getresponse()
        body = reply.read()
    assert reply.status == 200, (reply.status, body[:500])
    return body


def resident_mb(pid: int) -> float:
    """Of a process and its children."""
    process, total = psutil.Process(pid), 0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += member.memory_info().rss
    return total / 2**20


@contextmanager
def sampling(measure: Callable[[], float], every: float) -> Iterator[list[float]]:
    """Calls `measure` from another thread for as long as the block runs."""
    samples, done = [measure()], threading.Event()

    def sample() -> None:
        while not done.wait(every):
            with suppress(psutil.NoSuchProcess):
                samples.append(measure())

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()
