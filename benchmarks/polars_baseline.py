"""The fastest peer found for scores: polars with rapidstats."""

from pathlib import Path

import polars as pl
from rapidstats import metrics

READERS = {".csv": pl.read_csv, ".jsonl": pl.read_ndjson, ".parquet": pl.read_parquet}


def figures(path: str, kind: str) -> dict[str, float]:
    frame = READERS[Path(path).suffix](path)
    truth, scores = frame["truth"], frame["pred"]
    at_each = metrics.confusion_matrix_at_thresholds(truth, scores, metrics=["mcc"])
    return {
        "mcc": metrics.confusion_matrix(truth, scores >= 0.5).mcc,
        "best_mcc": at_each["value"].fill_nan(None).max(),
        "roc_auc": metrics.roc_auc(truth, scores),
        "average_precision": metrics.average_precision(truth, scores),
        "brier": metrics.brier_loss(truth, scores),
    }
