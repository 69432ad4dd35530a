"""Field types, which read values as people type them."""

import operator
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from ..problem import Problem
from ..stats.counts import MAX_COUNT
from ..text.labels import MAX_NAME_LENGTH, clean_name
from ..text.numbers import read_count, read_decimal


def group_mark_of(info: ValidationInfo) -> str:
    """The API has no page language, so to it 1.000 and 1,000 are both ambiguous counts."""
    return str(info.context.numbers.group_mark) if info.context else ""


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise Problem("not_a_number")
    if isinstance(value, Integral):  # NumPy's among them
        if abs(whole := operator.index(value)) > 10**60:
            raise Problem("too_large", limit=MAX_COUNT)
        return str(whole)
    # With an exponent, a number cannot be taken for grouped digits.
    return format(Decimal(repr(float(value))), "e")


def _count(value: object, info: ValidationInfo) -> int:
    return read_count(_text(value), group_mark_of(info))


def _whole(value: object, info: ValidationInfo) -> int:
    """A whole number that is not one of cases."""
    try:
        return _count(value, info)
    except Problem as problem:
        raise Problem("not_whole") if problem.code == "rate" else problem from None


def _decimal(value: object, info: ValidationInfo) -> Decimal:
    if type(value) is float and 1e-9 < value < 1e9:  # as a program gives a level or a threshold
        return Decimal(repr(value))
    return read_decimal(_text(value), group_mark_of(info))


def _counts(row: object, info: ValidationInfo) -> list[int]:
    if isinstance(row, str | Mapping) or not isinstance(row, Iterable):
        raise Problem("invalid")
    row = [*row]
    if {*map(type, row)} == {int} and min(row) >= 0 and max(row) <= MAX_COUNT:
        return row  # a million cells would otherwise hold up the event loop
    return [_count(cell, info) for cell in row]


def _name(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Problem("invalid")
    name = clean_name(str(value)[: 10 * MAX_NAME_LENGTH])
    if len(name) > MAX_NAME_LENGTH:
        raise Problem("too_long", limit=MAX_NAME_LENGTH)
    return name


def between(low: int | str, high: int | str, code: str = "out_of_range") -> AfterValidator:
    least, most = Decimal(low), Decimal(high)

    def check(value: Any) -> Any:
        if not least <= value <= most:
            raise Problem(code, low=least, high=most)
        return value

    return AfterValidator(check)


def _schema(kind: str, low: float, high: float) -> WithJsonSchema:
    return WithJsonSchema({"type": kind, "minimum": low, "maximum": high})


_COUNT_SCHEMA = _schema("integer", 0, MAX_COUNT)
Count = Annotated[int, PlainValidator(_count), _COUNT_SCHEMA]
CountList = Annotated[
    list[int],
    PlainValidator(_counts),
    WithJsonSchema({"type": "array", "items": _COUNT_SCHEMA.json_schema}),
]
DecimalField = Annotated[Decimal, PlainValidator(_decimal), WithJsonSchema({"type": "number"})]
Name = Annotated[
    str, BeforeValidator(_name), WithJsonSchema({"type": "string", "maxLength": MAX_NAME_LENGTH})
]
ShareField = Annotated[DecimalField, between(0, 1, "not_a_share"), _schema("number", 0, 1)]
Level = Annotated[
    float,
    PlainValidator(_decimal),
    between("0.8", "0.999"),
    AfterValidator(float),
    _schema("number", 0.8, 0.999),
]
Width = Annotated[DecimalField, between("0.001", 2), _schema("number", 0.001, 2)]
Cost = Annotated[DecimalField, between(0, MAX_COUNT), _schema("number", 0, MAX_COUNT)]
WholeField = Annotated[int, PlainValidator(_whole), _COUNT_SCHEMA]
Replicates = Annotated[WholeField, between(100, 100_000), _schema("integer", 100, 100_000)]
Digits = Annotated[WholeField, between(1, 12)]
