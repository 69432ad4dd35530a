"""200 people typing for a minute, in eight languages, while large files upload."""

import asyncio
import gzip
import random
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from math import isclose, sqrt
from pathlib import Path
from statistics import median, quantiles

import httpx

from benchmarks.data import write_predictions
from benchmarks.harness import Connection, form_post, resident_mb, sampling
from mcc_calculator.explain.language import CODES, language
from tests.server import serving

USERS, UPLOADERS, ROUNDS, SECONDS, ROWS = 200, 10, 3, 60, 2_000_000
HEADINGS = {code: language(code).say("Step by step") for code in CODES}


async def type_counts(port: int, deadline: float, outcomes: Counter, waits: list[float]) -> None:
    connection, code = await Connection.to(port), random.choice(CODES)
    while time.monotonic() < deadline:
        await asyncio.sleep(random.uniform(0.2, 1.4))
        tp, tn, fp, fn = (random.randint(1, 9999) for _ in range(4))
        request = form_post("/calculate", {"tp": tp, "tn": tn, "fp": fp, "fn": fn, "lang": code})
        start = time.monotonic()
        status, body = await connection.exchange(request)
        waits.append(time.monotonic() - start)
        page = gzip.decompress(body).decode()
        expected = (tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        right = status == 200 and isclose(
            float(re.search('id="mcc" value="(.*?)"', page)[1]), expected
        )
        languages = [other for other, heading in HEADINGS.items() if f">{heading}<" in page]
        outcomes["typed: " + ("right" if right and languages == [code] else "WRONG")] += 1
    connection.writer.close()


def keep_uploading(url: str, path: Path, deadline: float) -> list[tuple[int, object]]:
    replies = []
    with httpx.Client(timeout=120) as http:
        while time.monotonic() < deadline:
            with path.open("rb") as file:
                reply = http.post(
                    url, data={"truth": "truth", "predicted": "pred"}, files={"file": file}
                )
            replies.append((reply.status_code, reply.json().get("mcc")))
            time.sleep(int(reply.headers.get("retry-after", 1)))
    return replies


async def everyone_types(port: int, deadline: float, outcomes: Counter, waits: list[float]) -> None:
    await asyncio.gather(*(type_counts(port, deadline, outcomes, waits) for _ in range(USERS)))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving("--no-cdn") as server:
        path, pid = Path(folder, "large.csv"), server.process.pid
        write_predictions(path, ROWS, "scores")
        print(f"Memory {resident_mb(pid):.0f} MB; file {path.stat().st_size / 1e6:.0f} MB")
        for _ in range(ROUNDS):
            outcomes, waits, deadline = Counter(), [], time.monotonic() + SECONDS
            url = f"{server.url}/api/v1/predictions"
            with (
                ThreadPoolExecutor(UPLOADERS) as pool,
                sampling(lambda: resident_mb(pid), 0.2) as memory,
            ):
                uploads = [
                    pool.submit(keep_uploading, url, path, deadline) for _ in range(UPLOADERS)
                ]
                asyncio.run(everyone_types(server.port, deadline, outcomes, waits))
            replies = [reply for upload in uploads for reply in upload.result()]
            outcomes.update(f"upload: {status}" for status, _ in replies)
            time.sleep(12)
            print(
                f"{dict(outcomes)}; typing median {median(waits) * 1000:.0f} ms, 99th percentile "
                f"{quantiles(waits, n=100)[-1] * 1000:.0f} ms; memory peak {max(memory):.0f} MB, "
                f"then {resident_mb(pid):.0f} MB",
                flush=True,
            )
            assert outcomes.keys() <= {"typed: right", "upload: 200", "upload: 503"}
            assert len({mcc for status, mcc in replies if status == 200}) == 1


if __name__ == "__main__":
    main()
