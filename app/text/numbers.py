"""Numbers as people type them."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal

from ..problem import Problem
from ..stats.coefficient import EXACT
from ..stats.counts import MAX_COUNT

DEFAULT_DIGITS = 3
"""Decimal places that a result is shown with."""
MAX_LENGTH = 64
_MAX_EXPONENT = 308
_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑－", "-"),
        **dict.fromkeys("'’ʼ_٬", " "),
        **dict.fromkeys("％٪", "%"),
        **dict.fromkeys("，،", ","),
        **dict.fromkeys("．。", "."),
        "＋": "+",
        "·": "٫",  # the raised point of British journals is only ever decimal
    }
)
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ .,])(?:\d{3}(?P=group)|\d{2}(?P=group))*\d{3}|\d*)"
    r"(?:(?P<point>[.,٫])(?P<fraction>\d*))?"
    r"(?:e(?P<exponent>[+-]?\d+))?"
    r" ?(?P<percent>%?)"
)
_WELL_GROUPED = re.compile(r"\d{1,3}(?:\D\d{3})+|\d{1,2}(?:\D\d{2})+\D\d{3}")
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def _tidy(text: str) -> str:
    """ASCII digits and marks. NFKC would not do: it reads 5² as 52."""
    if len(text) > 4 * MAX_LENGTH or len(text.strip()) > MAX_LENGTH:
        raise Problem("too_long", limit=MAX_LENGTH)
    if re.search(r"\d\s*[\t\n]\s*\d", text):
        raise Problem("several_numbers")
    visible = (c for c in text.translate(_PLAIN_MARKS) if unicodedata.category(c) != "Cf")
    tidy = " ".join("".join(str(unicodedata.decimal(c, c)) for c in visible).lower().split())
    if not tidy:
        raise Problem("empty")
    return tidy


def _parse(tidy: str) -> Decimal:
    """A lone point or comma is the decimal mark here; the callers settle 1,000 first."""
    found = _NUMBER.fullmatch(tidy)
    if not found or not (found["whole"] or found["fraction"]):
        if tidy.lstrip("+-") in ("nan", "inf", "infinity", "∞"):
            raise Problem("not_finite")
        raise Problem("bad_grouping" if re.fullmatch(r"[\d., ]+", tidy) else "not_a_number")
    whole, group, fraction = found["whole"], found["group"], found["fraction"]
    if group and (group == found["point"] or not _WELL_GROUPED.fullmatch(whole)):
        raise Problem("bad_grouping")
    if group in (".", ",") and not found["point"] and whole.count(group) == 1:
        whole, fraction = whole.split(group)
    exponent = int(found["exponent"] or 0) - 2 * len(found["percent"])
    if abs(exponent) > _MAX_EXPONENT - MAX_LENGTH:
        raise Problem("extreme_exponent")
    digits = re.sub(r"\D", "", whole) or "0"
    return Decimal(f"{found['sign']}{digits}.{fraction or ''}e{exponent}")


def _ambiguous(tidy: str) -> Problem:
    return Problem("ambiguous", small=_parse(tidy), large=re.sub(r"[.,+]", "", tidy))


def _settled(tidy: str) -> str:
    if tidy.endswith("?") and _EITHER_WAY.fullmatch(tidy[:-1]):
        raise _ambiguous(tidy[:-1])
    return tidy.removesuffix("?")  # the user may have mended the number and left the mark


def still_in_doubt(text: str) -> str:
    """A refused 1.500, marked so that another language does not read it one way unasked."""
    with suppress(Problem):
        if _EITHER_WAY.fullmatch(_tidy(text)):
            return text.strip() + "?"
    return text


def read_count(text: str, group_mark: str = "") -> int:
    """A whole number from 0 to 10^15. `group_mark` is the language's thousands separator."""
    if len(text) <= 15 and text.isascii() and text.isdigit():
        return int(text)
    tidy = _settled(_tidy(text))
    if tidy.startswith("-") and _parse(tidy) < 0:
        raise Problem("negative")
    value = _ungrouped(tidy, group_mark)
    if value > MAX_COUNT:
        raise Problem("too_large", limit=MAX_COUNT)
    if tidy.endswith("%") or value != int(value):
        raise Problem("rate")
    return int(value)


def read_whole(text: str, group_mark: str = "") -> Decimal:
    """Like a count, but of any sign and size, and not refused for having a fraction."""
    return _ungrouped(_settled(_tidy(text)), group_mark)


def _ungrouped(tidy: str, group_mark: str) -> Decimal:
    """Where a whole number is expected, 1,500 is one if the language groups with that mark."""
    either_way = _EITHER_WAY.fullmatch(tidy)
    if either_way and either_way[1] != group_mark:
        raise _ambiguous(tidy)
    return _parse(tidy.replace(group_mark, "") if either_way else tidy)


def read_decimal(text: str, group_mark: str = "") -> Decimal:
    """A number with a decimal point or comma; a percentage is divided by 100."""
    tidy = _settled(_tidy(text))
    either_way = _EITHER_WAY.fullmatch(tidy)
    if either_way and either_way[1] == group_mark:
        if not tidy.endswith("000"):
            raise _ambiguous(tidy)
        tidy = tidy.replace(group_mark, "")
    return _parse(tidy)


def without_spread(text: str) -> str:
    """A figure without the "± 1.2" or "(88.7–98.4)" that follows it."""
    return re.split(r"±|\+/?-|[(\[（]", text.translate(_PLAIN_MARKS))[0].strip() or text


def write_decimal(value: Decimal) -> str:
    """Text that `read_decimal` reads back alike in every language."""
    short = value.normalize(EXACT)
    text = format(short, "f") if -20 < short.adjusted() < 20 else str(short)
    return text + "0" if _EITHER_WAY.fullmatch(text) else text
