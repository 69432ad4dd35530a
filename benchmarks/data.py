"""Generated files of predictions."""

from pathlib import Path

import numpy as np
import polars as pl
import xlsxwriter


def case_ids(rows: int) -> pl.Series:
    numbers = pl.Series("id", np.random.default_rng().permutation(rows))
    return ("c" + numbers.cast(pl.String).str.zfill(7)).alias("id")


def write_predictions(path: Path, rows: int, kind: str) -> None:
    """As people save them: with an id, a column of text that is not used, and rounded scores.

    `kind` is scores, unrounded, groups (scores in 20 groups) or labels (ten named classes).
    """
    rng = np.random.default_rng()
    if kind == "labels":
        names = pl.Series([f"species {letter}" for letter in "abcdefghij"])
        truth = rng.integers(0, 10, rows)
        guess = np.where(rng.random(rows) < 0.7, truth, rng.integers(0, 10, rows))
        columns = {"truth": names.gather(truth), "pred": names.gather(guess)}
    else:
        truth = (rng.random(rows) < 0.3).astype(np.int8)
        scores = 1 / (1 + np.exp(rng.normal(1 - 2 * truth)))
        columns = {"truth": truth, "pred": scores if kind == "unrounded" else scores.round(4)}
    channel = pl.Series(["web", "phone", "branch", "post"]).gather(rng.integers(0, 4, rows))
    frame = pl.DataFrame({"id": case_ids(rows), "channel": channel, **columns})
    if kind == "groups":
        frame = frame.with_columns(site=rng.integers(0, 20, rows))
    if path.suffix == ".csv":
        frame.write_csv(path)
    elif path.suffix == ".jsonl":
        frame.write_ndjson(path)
    elif path.suffix == ".json":
        frame.write_json(path)
    elif path.suffix == ".parquet":
        frame.write_parquet(path)
    else:
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([frame.columns, *frame.iter_rows()]):
                sheet.write_row(number, 0, row)


def write_models(path: Path, rows: int, models: int, clusters: int) -> None:
    """Labels of several models, beside an id that repeats if there are clusters."""
    rng = np.random.default_rng()
    truth = rng.random(rows) < 0.3
    columns = {"patient_id": rng.permutation(rows) % clusters} if clusters else {"row": range(rows)}
    labels = {
        f"pred_{letter}": truth ^ (rng.random(rows) < 0.2) for letter in "abcdefghij"[:models]
    }
    columns |= {name: x.astype(np.int8) for name, x in ({"truth": truth} | labels).items()}
    pl.DataFrame(columns).write_csv(path)
