"""The baseline for files: the same figures from pandas and scikit-learn."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import metrics

READERS = {
    ".csv": pd.read_csv,
    ".xlsx": partial(pd.read_excel, engine="calamine"),
    ".json": partial(pd.read_json, precise_float=True),
    ".jsonl": partial(pd.read_json, precise_float=True, lines=True),
}


def figures(path: str, kind: str) -> dict[str, float]:
    frame = READERS[Path(path).suffix](path)
    truth, scores = frame.truth, frame.pred
    if kind == "labels":
        return {"mcc": metrics.matthews_corrcoef(truth, scores)}
    tn, fp, fn, tp, _ = metrics.confusion_matrix_at_thresholds(truth, scores)
    with np.errstate(invalid="ignore"):
        each = (tp * tn - fp * fn) / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    found = {
        "mcc": metrics.matthews_corrcoef(truth, scores >= 0.5),
        "best_mcc": np.nanmax(each),
        "roc_auc": metrics.roc_auc_score(truth, scores),
        "average_precision": metrics.average_precision_score(truth, scores),
        "brier": metrics.brier_score_loss(truth, scores),
    }
    if kind == "groups":
        groups = frame.groupby("site")
        found["group_mean"] = np.mean(
            [metrics.matthews_corrcoef(g.truth, g.pred >= 0.5) for _, g in groups]
        )
    return found
