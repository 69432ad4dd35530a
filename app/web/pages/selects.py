"""A choice that is automatic until the user makes it, so that no guess turns into an order."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...explain.language import Language

Options = list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Select:
    label: str
    options: Options
    """The first has no value, and names what applies then."""
    chosen: str


def select_for(
    lang: Language,
    label: str,
    options: Options,
    chosen: object,
    applied: object,
    is_asked: bool = False,
) -> Select:
    words = dict(options)
    value = str(chosen) if chosen in words else ""
    first = lang.say("Choose…") if is_asked else lang.say("Automatic")
    if applied in words and not value and is_asked:
        first = lang.say("{value} (proposed)", value=words[str(applied)])
    elif applied in words and not value:
        first = lang.say("{value} (automatic)", value=words[str(applied)])
    return Select(lang.say(label), [("", first), *options], value)


def as_options(names: Iterable[str]) -> Options:
    return [(name, name) for name in names]
