"""What a paper reported, as it was printed."""

from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    create_model,
)

from ..problem import Problem
from ..stats.coefficient import EXACT
from ..stats.metrics import CORRELATION, RATIO, REPORTABLE, SHARE
from ..text.numbers import read_decimal, still_in_doubt, without_spread
from .base import Options
from .fields import WholeField, between, group_mark_of

MOST_CASES = 10**9
_SURELY_A_PERCENTAGE = Decimal("0.1")
"""Above this, as 10.5 is."""
FIGURES = (*REPORTABLE,)
SIZES = ("n", "positives", "negatives")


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


def _as_printed(value: object, group_mark: str = "") -> Printed:
    """With `group_mark`, 1,584 and 1,000 are asked about: a paper may write numbers either way."""
    if not isinstance(value, str | Decimal):
        raise Problem("as_printed")
    text = without_spread(str(value))
    printed = Printed(
        read_decimal(still_in_doubt(text) if group_mark and group_mark in text else text)
    )
    printed.has_sign = text.endswith("%")
    if str(value).strip().endswith("%") and not printed.has_sign and 0 < abs(printed) <= 1:
        raise Problem("share_or_percent")  # as in 0.9 ± 0.1%
    return printed


def _printed_share(value: object) -> Printed:
    """It cannot reach a thousand, so a lone mark is a decimal one."""
    return _as_printed(value)


def _printed_ratio(value: object, info: ValidationInfo) -> Printed:
    return _as_printed(value, group_mark_of(info) or ",")


def _within_one(printed: Printed) -> Printed:
    """Of a figure that cannot pass 1, 92.7 can only be a percentage."""
    if printed.has_sign or not 1 < abs(printed) <= 100:
        return printed
    share = Printed(printed.scaleb(-2, EXACT))
    share.lacks_sign = True
    return share


_Bounded = Annotated[Decimal, PlainValidator(_printed_share), AfterValidator(_within_one)]
_TEXT = WithJsonSchema({"type": "string"})
_BY_RANGE = {
    SHARE: Annotated[_Bounded, between(0, 1, "not_a_share"), _TEXT],
    CORRELATION: Annotated[_Bounded, between(-1, 1), _TEXT],
    RATIO: Annotated[Decimal, PlainValidator(_printed_ratio), between(0, MOST_CASES**2), _TEXT],
}
_DESCRIPTIONS = {
    "accuracy": 'As printed, such as "92.7%": "0.90" says more than "0.9".',
    "precision": "PPV.",
    "recall": "Sensitivity.",
}
Size = Annotated[
    WholeField,
    between(0, MOST_CASES),
    WithJsonSchema({"type": "integer", "minimum": 0, "maximum": MOST_CASES}),
]


def _about(description: str = "") -> Any:
    return Field(None, description=description)


class _SizesAndFigures(Options):
    n: Size | None = _about("Number of cases.")
    positives: Size | None = _about("Number of actual positives.")
    negatives: Size | None = _about("Number of actual negatives.")

    def printed(self) -> dict[str, Decimal]:
        given = {key: value for key in FIGURES if (value := getattr(self, key)) is not None}
        if bare := [key for key, value in given.items() if value.lacks_sign]:
            if all(abs(given[key]) <= _SURELY_A_PERCENTAGE for key in bare):
                raise Problem("share_or_percent", bare[0])  # an MCC of 1.5 is more likely a slip
            for key, value in given.items():
                is_bare = value and not (value.has_sign or value.lacks_sign)
                if is_bare and key not in ("mcc", "kappa") and REPORTABLE[key].range != RATIO:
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


if TYPE_CHECKING:
    ReportedFigures = _SizesAndFigures
else:
    ReportedFigures = create_model(
        "ReportedFigures",
        __base__=_SizesAndFigures,
        __module__=__name__,
        **{
            key: (_BY_RANGE[metric.range] | None, _about(_DESCRIPTIONS.get(key, "")))
            for key, metric in REPORTABLE.items()
        },
    )
