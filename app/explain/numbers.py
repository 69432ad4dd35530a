"""Numbers for display: rounded half up, never to a misleading 0 or ±1, in a language's format."""

import re
from decimal import Decimal, localcontext
from functools import cache, lru_cache

from babel import Locale
from babel.numbers import NumberPattern, get_decimal_symbol, get_group_symbol, parse_pattern

from ..stats.coefficient import EXACT
from ..text.numbers import DEFAULT_DIGITS

_SMALLEST_PLAIN = Decimal("1e-9")
_AS_IN_A_LINK = re.compile(r"-?\d+\.\d+(E[-+]\d+)?%?")
_UNGROUPED = 1000
"""Below it, languages differ only in the decimal mark, so Babel is not needed."""
Numeric = Decimal | float | int


def as_decimal(value: Numeric) -> Decimal:
    return Decimal(repr(value)) if isinstance(value, float) else Decimal(value)


@cache
def _unit(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


def to_places(value: Decimal, places: int) -> Decimal:
    return EXACT.quantize(value, _unit(places))


def rounded(value: Numeric, digits: int) -> Decimal:
    """Takes more digits where `digits` would pass the value off as 0, 1 or −1."""
    exact = as_decimal(value)
    if 0 < exact.copy_abs() < _SMALLEST_PLAIN:
        return to_places(exact, 1 - exact.adjusted())
    shown = to_places(exact, digits)
    while shown != exact and shown.copy_abs() in (0, 1):
        digits += 1
        shown = to_places(exact, digits)
    return shown if shown else shown.copy_abs()


@cache
def _with_places(pattern: str, places: int) -> NumberPattern:
    parsed = parse_pattern(pattern)
    parsed.frac_prec = (places, places)
    return parsed


class NumberFormat:
    def __init__(self, locale: Locale) -> None:
        self.group_mark = get_group_symbol(locale)
        self.decimal_mark = get_decimal_symbol(locale)
        self._locale = locale
        self._plain = locale.decimal_formats[None].pattern
        self._percent = locale.percent_formats[None].pattern
        # Babel is the larger part of a request's cost, and rounded values repeat.
        self._format = lru_cache(maxsize=8192)(self._apply)
        self.decimal = lru_cache(maxsize=64, typed=True)(
            self._decimal
        )  # a page repeats its figures
        self.percent = lru_cache(maxsize=64, typed=True)(self._as_percent)
        self.exact = lru_cache(maxsize=256, typed=True)(self._exact)

    def _apply(self, pattern: str, value: Decimal | int, places: int) -> str:
        with localcontext(
            EXACT
        ):  # the default 28 digits are too few for the product under the root
            text: str = _with_places(pattern, places).apply(abs(Decimal(value)), self._locale)
        return ("−" if value < 0 else "") + text.replace("\u200e", "")

    def integer(self, value: int) -> str:
        if 0 <= value < _UNGROUPED:
            return str(value)
        return self._format(self._plain, value, 0)

    def written(self, value: Decimal) -> str:
        """With just the digits that the Decimal carries."""
        exponent = int(value.as_tuple().exponent)
        if value and not _SMALLEST_PLAIN <= value.copy_abs() < 10**40:
            return f"{self.written(value.scaleb(-value.adjusted(), EXACT))}e{value.adjusted()}"
        if value.copy_abs() < _UNGROUPED:
            digits = f"{value.copy_abs():f}".replace(".", self.decimal_mark)
            return f"−{digits}" if value < 0 else digits
        return self._format(self._plain, value, max(0, -exponent))

    def for_a_field(self, text: str) -> str:
        """A number as a link carries it, with this language's decimal mark."""
        return text.replace(".", self.decimal_mark) if _AS_IN_A_LINK.fullmatch(text) else text

    def _exact(self, value: Numeric) -> str:
        return self.written(as_decimal(value).normalize(EXACT))

    def _decimal(self, value: Numeric, digits: int = DEFAULT_DIGITS) -> str:
        return "∞" if value == float("inf") else self.written(rounded(value, digits))

    def amount(self, value: Numeric) -> str:
        """A weighted total, to five significant digits or to the unit."""
        exact = as_decimal(value)
        return self._exact(to_places(exact, max(0, 4 - exact.adjusted())))

    def _as_percent(self, share: Numeric, places: int = 1) -> str:
        shown = rounded(share, places + 2).normalize(EXACT)
        return self._format(self._percent, shown, max(0, -int(shown.as_tuple().exponent) - 2))
