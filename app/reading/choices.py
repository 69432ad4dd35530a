"""What a user can say about a file of predictions, and the limits on it."""

from dataclasses import dataclass
from typing import Literal, Protocol

Kind = Literal["auto", "labels", "scores"]
Header = Literal["auto", "yes", "no"]


class Limits(Protocol):
    max_rows: int
    max_columns: int
    max_classes: int
    max_groups: int
    max_workbook_mb: int


@dataclass(frozen=True, slots=True)
class Choices:
    truth: str = ""
    predicted: str = ""
    kind: Kind = "auto"
    positive: str = ""
    threshold: float | None = None
    direction: Literal["higher", "lower"] = "higher"
    group: str = ""
    second: str = ""
    second_kind: Kind = "auto"
    second_threshold: float | None = None
    sheet: str = ""
    header: Header = "auto"
    na: Literal["ask", "missing", "class"] = "ask"
    stray: Literal["ask", "drop", "keep"] = "ask"
