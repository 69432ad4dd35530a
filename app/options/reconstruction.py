"""What a paper reported, as it was printed."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, PlainValidator, WithJsonSchema

from ..problem import Problem
from ..stats.coefficient import EXACT
from ..stats.metrics import METRICS
from ..text.numbers import read_decimal, without_spread
from .fields import WholeField, between

MOST_CASES = 10**9
FIGURES = (*METRICS, "mcc")
SIZES = ("n", "positives", "negatives")
_NEVER_TINY_PERCENTAGES = ("mcc", "kappa", "lr_positive", "lr_negative", "odds_ratio")


class Printed(Decimal):
    """A figure whose trailing zeros are a part of it."""

    has_sign = False
    lacks_sign = False
    """Whether it is a percentage whose % stood in the table's heading."""

    def __reduce__(self) -> Any:
        return *super().__reduce__(), self.__dict__

    def __str__(self) -> str:
        """As it was printed, but with a decimal point."""
        if not self.has_sign and not self.lacks_sign:
            return format(self, "f")
        return format(self.scaleb(2, EXACT), "f") + ("%" if self.has_sign else "")


def _as_printed(value: object) -> Printed:
    if not isinstance(value, str | Decimal):
        raise Problem("as_printed")
    text = without_spread(str(value))
    printed = Printed(read_decimal(text))
    printed.has_sign = text.endswith("%")
    if str(value).strip().endswith("%") and not printed.has_sign and 0 < abs(printed) <= 1:
        raise Problem("share_or_percent")  # as in 0.9 ± 0.1%
    return printed


def _within_one(printed: Printed) -> Printed:
    """Of a figure that cannot pass 1, 92.7 can only be a percentage."""
    if printed.has_sign or not 1 < abs(printed) <= 100:
        return printed
    share = Printed(printed.scaleb(-2, EXACT))
    share.lacks_sign = True
    return share


_Figure = Annotated[Decimal, PlainValidator(_as_printed)]
_Bounded = Annotated[_Figure, AfterValidator(_within_one)]
_TEXT = WithJsonSchema({"type": "string"})
_PrintedShare = Annotated[_Bounded, between(0, 1, "not_a_share"), _TEXT]
_PrintedCorrelation = Annotated[_Bounded, between(-1, 1), _TEXT]
_PrintedRatio = Annotated[_Figure, between(0, MOST_CASES**2), _TEXT]
Size = Annotated[
    WholeField,
    between(0, MOST_CASES),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": MOST_CASES}),
]


def _about(description: str = "") -> Any:
    return Field(None, description=description)


class ReportedFigures(BaseModel):
    n: Size | None = _about("Number of cases.")
    positives: Size | None = _about("Number of actual positives.")
    negatives: Size | None = _about("Number of actual negatives.")
    accuracy: _PrintedShare | None = _about(
        'As printed, such as "92.7%": "0.90" says more than "0.9".'
    )
    precision: _PrintedShare | None = _about("PPV.")
    recall: _PrintedShare | None = _about("Sensitivity.")
    specificity: _PrintedShare | None = None
    f1: _PrintedShare | None = None
    mcc: _PrintedCorrelation | None = None
    npv: _PrintedShare | None = None
    balanced_accuracy: _PrintedShare | None = None
    informedness: _PrintedCorrelation | None = None
    markedness: _PrintedCorrelation | None = None
    kappa: _PrintedCorrelation | None = None
    fpr: _PrintedShare | None = None
    fnr: _PrintedShare | None = None
    prevalence: _PrintedShare | None = None
    lr_positive: _PrintedRatio | None = None
    lr_negative: _PrintedRatio | None = None
    odds_ratio: _PrintedRatio | None = None

    def printed(self) -> dict[str, Decimal]:
        given = {key: value for key in FIGURES if (value := getattr(self, key)) is not None}
        if any(value.lacks_sign for value in given.values()):
            for key, value in given.items():
                is_bare = value and not (value.has_sign or value.lacks_sign)
                if is_bare and key not in _NEVER_TINY_PERCENTAGES:
                    raise Problem("share_or_percent", key)
        return given

    def sizes(self) -> tuple[int, int | None]:
        """The number of cases and, if it is known, of actual positives."""
        n, positives, negatives = self.n, self.positives, self.negatives
        if n is None and positives is not None and negatives is not None:
            n = positives + negatives
        if not n:
            raise Problem("size_needed", "n")
        if n > MOST_CASES:
            raise Problem("too_large", "negatives", limit=MOST_CASES)
        if positives is None and negatives is not None:
            positives = n - negatives
        if positives is not None and not (
            0 <= positives <= n and negatives in (None, n - positives)
        ):
            raise Problem("sizes_differ", "n")
        if not self.printed():
            raise Problem("figure_needed", "accuracy")
        return n, positives
