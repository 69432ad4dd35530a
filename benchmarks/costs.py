"""Whether cost follows the job: each awkward file beside its simple parts, through the server.

scripts/bench costs [PART OF A NAME ...]
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.data import case_ids
from benchmarks.harness import in_turns, resident_mb, sampling, upload
from tests.server import serving

API = "/api/v1/predictions"
NAMED = {"truth": "truth", "predicted": "pred"}
rng = np.random.default_rng()
Job = tuple[str, pl.DataFrame, dict[str, str]]


def guesses(truth: np.ndarray, classes: int) -> np.ndarray:
    return np.where(rng.random(truth.size) < 0.7, truth, rng.integers(0, classes, truth.size))


def models(rows: int, count: int, classes: int) -> pl.DataFrame:
    truth = rng.permutation(rows) % classes
    return pl.DataFrame(
        {"truth": truth, **{f"pred_{k}": guesses(truth, classes) for k in range(count)}}
    )


def models_and_groups() -> Iterator[Job]:
    frame = models(20_000, 50, 2).with_columns(region=rng.integers(0, 200, 20_000))
    yield "50 models × 200 groups", frame, {"group": "region"}
    yield "50 models", frame.drop("region"), {}
    yield "200 groups", frame.select("truth", "pred_0", "region"), {"group": "region"}


def classes_groups_and_clusters() -> Iterator[Job]:
    frame = models(25_000, 1, 1000).rename({"pred_0": "pred"})
    frame = frame.with_columns(g=rng.integers(0, 200, 25_000), c=rng.integers(0, 5000, 25_000))
    yield "1,000 classes, groups and clusters", frame, NAMED | {"group": "g", "cluster": "c"}
    yield "with groups", frame, NAMED | {"group": "g", "cluster": "none"}
    yield "with clusters", frame, NAMED | {"cluster": "c"}


def blanks() -> Iterator[Job]:
    whole = models(20_000, 50, 100)
    holed = (x.clone().scatter(rng.choice(20_000, 3), None) for x in whole.drop("truth"))
    yield "50 models × 100 classes, three blanks each", whole.with_columns(holed), {}
    yield "with none", whole, {}


def long_format() -> Iterator[Job]:
    wide = models(100_000, 50, 2).with_columns(case_ids(100_000))
    long = wide.unpivot(index=["id", "truth"], variable_name="model", value_name="pred")
    yield "Long format, 50 models, 5 million rows", long, {}
    yield "side by side", wide, {}
    yield "as one model's rows", long.with_columns(case_ids(long.height)).drop("model"), {}


def many_columns() -> Iterator[Job]:
    used = models(1000, 1, 2).rename({"pred_0": "pred"})
    features = pl.DataFrame({f"gene_{k}": rng.normal(size=1000).round(4) for k in range(1998)})
    yield "2,000 columns × 1,000 rows, two used", features.hstack(used), {}
    yield "the two named", features.hstack(used), NAMED
    as_large = models(300_000, 1, 2).with_columns(x=pl.lit("0.1234," * 6 + "0"))
    yield "as many bytes in a tall file", as_large, {}


def time_jobs(jobs: list[Job], port: int, folder: Path) -> None:
    works = []
    for number, (_, frame, fields) in enumerate(jobs):
        frame.write_csv(path := folder / f"{number}.csv")
        works.append(partial(upload, port, API, {"file": path}, fields))
    own, *parts = in_turns(works, 3)
    beside = "; ".join(f"{job[0]}, {x:.2f} s" for job, x in zip(jobs[1:], parts, strict=True))
    page = upload(port, "/predictions", {"file": folder / "0.csv"}, jobs[0][2])
    print(f"| {jobs[0][0]} | {own:.2f} s | {beside} | {len(page) / 1e6:.2f} MB |", flush=True)


def join(folder: Path, rows: int = 6_000_000) -> None:
    frame = models(rows, 1, 2).with_columns(case_ids(rows))
    files = {"file": folder / "predicted.csv", "truth_file": folder / "truth.csv"}
    frame.select("id", pred="pred_0").write_csv(files["file"])
    frame.select("id", "truth").sample(fraction=1, shuffle=True).write_csv(files["truth_file"])
    with (
        serving("--no-cdn") as server,
        sampling(lambda: resident_mb(server.process.pid), 0.01) as memory,
    ):
        (seconds,) = in_turns([partial(upload, server.port, API, files, {})], 1)
    print(f"A join of {rows:,} rows: {seconds:.1f} s, {max(memory):.0f} MB with the server's own")


def main() -> None:
    def is_wanted(name: str) -> bool:
        return any(part in name for part in sys.argv[1:] or [""])

    cases = models_and_groups, classes_groups_and_clusters, blanks, long_format, many_columns
    print("| File | API | Its simple parts | The page's HTML |")
    with tempfile.TemporaryDirectory() as folder:
        with serving("--no-cdn") as server:
            for case in (x for x in cases if is_wanted(x.__name__)):
                time_jobs([*case()], server.port, Path(folder))
        if is_wanted("join"):
            join(Path(folder))


if __name__ == "__main__":
    main()
