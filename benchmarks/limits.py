"""How quickly each default limit refuses, and the server's peak memory meanwhile."""

import time
from collections.abc import Callable, Iterator

import httpx

from benchmarks.harness import resident_mb, sampling
from tests.files import zip_of_zeros
from tests.server import serving

HEADER = b"truth,pred,g\n"
MEMORY_CAP_MB = 1000


def rows(template: bytes, count: int) -> bytes:
    return HEADER + b"".join(template % (k % count) for k in range(3_000_000))


CASES: dict[str, Callable[[], bytes]] = {
    "body_too_large": lambda: bytes(257 * 2**20),
    "too_many_rows": lambda: HEADER + b"1,1,a\n0,0,a\n" * 20_000_000,
    "too_many_columns": lambda: HEADER[:-1] + b",x" * 2000 + (b"\n1" + b",0" * 2002) * 20_000,
    "too_many_classes": lambda: rows(b"id%d,1,a\n", 3_000_000),
    "too_many_groups": lambda: rows(b"1,1,%d\n", 201),
    "workbook_too_large": lambda: zip_of_zeros(257),
}


def in_chunks(body: bytes) -> Iterator[bytes]:
    """With no declared length, so that the size must be counted as it arrives."""
    return (body[start : start + 2**20] for start in range(0, len(body), 2**20))


def main() -> None:
    fields = {"truth": "truth", "predicted": "pred", "group": "g"}
    for expected, make in CASES.items():
        with serving("--no-cdn") as server:
            url = f"{server.url}/api/v1/predictions"
            request = httpx.Request("POST", url, data=fields, files={"file": make()})
            body, headers = request.read(), {"Content-Type": request.headers["Content-Type"]}
            with sampling(lambda: resident_mb(server.process.pid), 0.01) as memory:
                start = time.perf_counter()
                reply = httpx.post(url, content=in_chunks(body), headers=headers, timeout=60)
                seconds = time.perf_counter() - start
        print(
            f"| `{expected}` | {len(body) / 1e6:.0f} MB | {seconds:.1f} s | {max(memory):.0f} MB |"
        )
        assert reply.json()["detail"][0]["type"] == expected
        assert max(memory) < MEMORY_CAP_MB


if __name__ == "__main__":
    main()
