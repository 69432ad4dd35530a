"""Files through each way in, beside other libraries in process. Every side is warm.

scripts/bench files [SUFFIX ...]
"""

import json
import sys
import tempfile
import time
from functools import partial
from math import isclose
from pathlib import Path
from statistics import median

import httpx

import mcc_calculator as mcc
from benchmarks import pandas_baseline, polars_baseline
from benchmarks.data import write_models, write_predictions
from benchmarks.harness import in_turns, median_seconds, resident_mb, sampling, upload
from mcc_calculator.stats.counts import CELLS
from tests.server import serving

CASES = [
    ("scores", ".csv", 2_000_000, "polars"),
    ("unrounded", ".csv", 2_000_000, "polars"),
    ("scores", ".csv", 1000, "pandas"),
    ("scores", ".csv", 1_000_000, "pandas"),
    ("labels", ".csv", 1_000_000, "pandas"),
    ("groups", ".csv", 1_000_000, "pandas"),
    ("scores", ".xlsx", 300_000, "pandas"),
    ("scores", ".parquet", 2_000_000, "polars"),
    ("scores", ".jsonl", 2_000_000, "polars"),
    ("scores", ".jsonl", 1_000_000, "pandas"),
    ("scores", ".json", 500_000, "pandas"),
]
PEERS = {"polars": polars_baseline.figures, "pandas": pandas_baseline.figures}
REPEATS = {"polars": 7, "pandas": 3}
http = httpx.Client(timeout=120)


def compare(path: Path, kind: str, rows: int, peer: str) -> None:
    """No column is named to this project, apart from a group. The baseline is told them."""
    fields = {"group": "site"} if kind == "groups" else {}
    with serving("--no-cdn") as server:

        def typing() -> float:
            start = time.perf_counter()
            http.post(
                f"{server.url}/calculate", data=dict.fromkeys(CELLS, 5), headers={"HX-Request": "1"}
            )
            return time.perf_counter() - start

        baseline = partial(PEERS[peer], str(path), kind)
        api = partial(upload, server.port, "/api/v1/predictions", {"file": path}, fields)
        page = partial(upload, server.port, "/predictions", {"file": path}, fields)
        theirs, *ours = in_turns(
            [baseline, lambda: mcc.from_file(path, **fields), api, page], REPEATS[peer]
        )
        typing()
        with (
            sampling(lambda: resident_mb(server.process.pid), 0.02) as memory,
            sampling(typing, 0.02) as waits,
        ):
            found = json.loads(api())
    found |= found.get("scores", {})
    assert all(isclose(found[name], value, abs_tol=1e-9) for name, value in baseline().items())
    columns = [
        f"{rows:,} {kind}, {path.suffix[1:]}, {path.stat().st_size / 1e6:.2f} MB",
        f"{peer}, {theirs:.3f} s",
        *(f"{seconds:.3f} s, {theirs / seconds:.1f}x" for seconds in ours),
        f"{max(memory):.0f} MB",
        f"{median(waits) * 1000:.0f} / {max(waits) * 1000:.0f} ms",
    ]
    print("|", " | ".join(columns), "|", flush=True)


def cost_of_models_and_clusters(folder: Path) -> None:
    """A million rows through the API, against one model's."""
    path = folder / "models.csv"
    times = {}
    with serving("--no-cdn") as server:
        for name, models, clusters in (
            ("one", 1, 0),
            ("ten models", 10, 0),
            ("clusters", 1, 100_000),
        ):
            write_models(path, 1_000_000, models, clusters)
            content, url = path.read_bytes(), f"{server.url}/api/v1/predictions"
            send = partial(http.post, url, files={"file": content})
            reply = send().raise_for_status().json()
            assert len(reply["differences"]) == models * (models - 1) // 2
            assert reply.get("clusters", {}).get("count", 0) == clusters
            times[name] = median_seconds(send, 9)
            print(f"{name}: {times[name]:.3f} s, {times[name] / times['one']:.1f} times one model")


def main() -> None:
    suffixes = sys.argv[1:]
    if not suffixes:
        with tempfile.TemporaryDirectory() as folder:
            cost_of_models_and_clusters(Path(folder))
    print("| File | Baseline | Python | API | Page | Server's peak | Typing, median / worst |")
    for kind, suffix, rows, peer in (x for x in CASES if not suffixes or x[1] in suffixes):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "predictions" + suffix)
            write_predictions(path, rows, kind)
            compare(path, kind, rows, peer)


if __name__ == "__main__":
    main()
