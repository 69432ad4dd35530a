"""Formats results for one reader: in a language, to some decimals, with their class names."""

from dataclasses import dataclass, replace

from ..stats.interval import Interval
from ..stats.significance import PValue
from ..text.numbers import DEFAULT_DIGITS
from .language import Language
from .numbers import Numeric
from .terms import METHOD_TERMS, REASONS

_SMALLEST_P = 1e-300


class Spanned(str):
    """A value with its interval in brackets. A page may set the two on lines of their own."""

    value: str
    span: str


@dataclass(frozen=True, slots=True)
class Formatter:
    lang: Language
    digits: int = DEFAULT_DIGITS
    positive: str = ""
    negative: str = ""
    of_patients: bool = False
    """Whether the cases that have several rows are patients."""

    @property
    def names(self) -> dict[str, str]:
        return {
            # Translators: default class names. Sentences put them in quotation marks.
            "positive": self.positive or self.lang.say("positive"),
            "negative": self.negative or self.lang.say("negative"),
        }

    def for_class(self, label: str) -> Formatter:
        """For one of many classes against the rest."""
        return replace(self, positive=label, negative=self.lang.say("other"))

    def model_names(self, a: str, b: str) -> tuple[str, str]:
        return a or self.lang.say("Model A"), b or self.lang.say("Model B")

    def number(self, value: Numeric | None) -> str:
        if value is None:
            return self.lang.say("undefined")
        return self.lang.numbers.decimal(value, self.digits)

    def limits(self, interval: Interval) -> dict[str, str]:
        return {"low": self.number(interval.low), "high": self.number(interval.high)}

    def span(self, interval: Interval | None) -> str:
        return self.lang.say("{low} to {high}", **self.limits(interval)) if interval else "–"

    def with_span(self, value: Numeric | None, interval: Interval | None) -> str:
        number = self.lang.isolated(self.number(value))
        if not interval:
            return number
        span = self.span(interval)
        text = Spanned(self.lang.phrase(f"{number} ({span})"))
        text.value, text.span = number, span
        return text

    def level(self, level: float) -> str:
        return self.lang.numbers.percent(level, places=6)

    def interval(self, interval: Interval) -> str:
        return self.lang.say(
            "{level} interval: {low} to {high}",
            level=self.level(interval.level),
            **self.limits(interval),
        )

    def method(self, key: str) -> str:
        return self.lang.say(METHOD_TERMS[key].name)

    def reason(self, code: str) -> str:
        return self.lang.say(REASONS[code], **self.names)

    def threshold_rule(self, threshold: Numeric, lower: bool) -> str:
        values = {"threshold": self.lang.numbers.exact(threshold), **self.names}
        if lower:
            return self.lang.say("Scores at or below {threshold} count as “{positive}”.", **values)
        return self.lang.say("Scores at or above {threshold} count as “{positive}”.", **values)

    def p_value(self, test: PValue) -> str:
        if test.value < _SMALLEST_P:
            return f"p < {self.lang.numbers.exact(_SMALLEST_P)}"
        shown = float(f"{test.value:.3g}")
        if shown == 1 > test.value:
            return f"p > {self.lang.numbers.exact(0.999)}"
        return f"p {'=' if shown == test.value else '≈'} {self.lang.numbers.exact(shown)}"
