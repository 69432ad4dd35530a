"""Matrices worth a look, one click from the calculator."""

from dataclasses import dataclass

from ..explain.language import message
from ..stats.counts import Counts
from .lessons import FRAUD_CLASSES, PATIENT_CLASSES


@dataclass(frozen=True, slots=True)
class Example:
    title: str
    counts: Counts
    classes: tuple[str, str] = ("", "")


OPENING = Counts(tp=50, tn=40, fp=10, fn=5)
EXAMPLES = {
    "perfect": Example(message("Perfect"), Counts(tp=50, fn=0, fp=0, tn=50)),
    "chance": Example(message("Chance"), Counts(tp=25, fn=25, fp=25, tn=25)),
    "inverted": Example(message("Inverted"), Counts(tp=5, fn=45, fp=40, tn=10)),
    "fraud": Example(
        message("Fraud detection"), Counts(tp=30, fn=70, fp=60, tn=9840), FRAUD_CLASSES
    ),
    "screening": Example(
        message("Medical screening"), Counts(tp=18, fn=2, fp=88, tn=892), PATIENT_CLASSES
    ),
    "always_negative": Example(message("Always negative"), Counts(tp=0, fn=5, fp=0, tn=95)),
}
