"""scikit-learn's `classification_report` for two classes, as the figures that it prints."""

import re

from ...problem import Problem
from .console import without_console_marks
from .grid import Grid
from .matrix import positive_place

_HEADING = re.compile(r"precision\s+recall\s+f1-score\s+support")
_SHARE = r"\s+([01][.,]\d+)"
_ROW = re.compile(rf"(?m)^\s*(\S.*?){_SHARE * 3}\s+(\d+(?:[.,]\d+)??)(?:[.,]0+)?\s*$")
_ACCURACY = re.compile(rf"(?m)^\s*accuracy{_SHARE}")
_AVERAGES = ("accuracy", "micro avg", "macro avg", "weighted avg", "samples avg", "avg / total")


def is_report(text: str) -> bool:
    return bool(_HEADING.search(text[:5000]))


def read_report(text: str) -> dict[str, str]:
    """The negative class's recall is the specificity, and its precision the NPV."""
    if not is_report(text):
        raise Problem("no_report")
    plain = without_console_marks(text[:5000])
    rows = {row[0]: row[1:] for row in _ROW.findall(plain)}
    classes = [label for label in rows if label not in _AVERAGES]
    if len(classes) != 2 or len(_HEADING.findall(plain)) > 1:
        raise Problem("report_needs_two_classes")
    place = positive_place(Grid([classes], second_is_positive=True), classes)
    precision, recall, f1, positives = rows[classes[place]]
    npv, specificity, _, negatives = rows[classes[1 - place]]
    figures = {
        "positives": positives,
        "negatives": negatives,
        "precision": precision,
        "recall": recall,
    }
    figures |= {"specificity": specificity, "f1": f1, "npv": npv}
    if accuracy := _ACCURACY.search(plain):
        figures["accuracy"] = accuracy[1]
    if "macro avg" in rows:
        figures["balanced_accuracy"] = rows["macro avg"][1]
    return figures
