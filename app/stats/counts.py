"""The two-class confusion matrix."""

from dataclasses import dataclass

MAX_COUNT = 10**15
CELLS = ("tp", "fn", "fp", "tn")
TOTALS = {
    "predicted_positive": ("tp", "fp"),
    "actual_positive": ("tp", "fn"),
    "actual_negative": ("tn", "fp"),
    "predicted_negative": ("tn", "fn"),
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Counts:
    """Four named counts. Tools disagree on their order, so there is no positional form."""

    tp: int
    tn: int
    fp: int
    fn: int

    @property
    def n(self) -> int:
        return self.tp + self.tn + self.fp + self.fn

    @property
    def cells(self) -> dict[str, int]:
        return {"tp": self.tp, "tn": self.tn, "fp": self.fp, "fn": self.fn}

    @property
    def totals(self) -> dict[str, int]:
        cells = self.cells
        return {name: cells[first] + cells[second] for name, (first, second) in TOTALS.items()}

    @property
    def empty_totals(self) -> tuple[str, ...]:
        return tuple(name for name, total in self.totals.items() if not total)

    @property
    def has_both_classes(self) -> bool:
        return bool(self.tp + self.fn and self.tn + self.fp)

    def swap_classes(self) -> Counts:
        return Counts(tp=self.tn, tn=self.tp, fp=self.fn, fn=self.fp)

    def swap_errors(self) -> Counts:
        return Counts(tp=self.tp, tn=self.tn, fp=self.fn, fn=self.fp)
