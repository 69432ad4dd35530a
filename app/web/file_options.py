"""The choices about a file of predictions, shared by its page and its API route."""

from dataclasses import fields
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from ..reading.choices import Choices, Header, Kind
from .fields import Number
from .options import IntervalChoices

Text = Annotated[str, Field(max_length=250)]


class FileOptions(IntervalChoices):
    truth: Text = Field("", description="Column of actual classes, by name or number.")
    predicted: Text = Field("", description="Column of predicted labels or scores.")
    kind: Kind = Field("auto", description="What the predicted column holds.")
    positive: Text = Field("", description="The positive class.")
    threshold: Number | None = Field(None, description="0.5 for scores within 0 to 1.")
    direction: Literal["higher", "lower"] = Field(
        "higher", description="Which scores are positive."
    )
    group: Text = Field("", description="Column of subgroups or folds.")
    second: Text = Field("", description="A second model's column.")
    second_kind: Kind = "auto"
    second_threshold: Number | None = None
    sheet: Text = Field("", description="Sheet of a workbook.")
    header: Header = Field("auto", description="Whether the file has a header.")
    na: Literal["ask", "missing", "class"] = Field("ask", description="NA or None beside words.")
    stray: Literal["ask", "drop", "keep"] = Field("ask", description="Totals and other odd rows.")

    def choices(self) -> Choices:
        values = {field.name: getattr(self, field.name) for field in fields(Choices)}
        return Choices(**{k: float(v) if isinstance(v, Decimal) else v for k, v in values.items()})  # type: ignore[arg-type]
