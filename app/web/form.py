"""What was typed, what it means, and what was wrong with it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError

from ..explain.language import Language
from ..explain.problems import explain_problem
from ..options.cases import Answer
from ..options.reconstruction import Printed
from ..options.validation import problem_of
from ..problem import Problem
from ..stats.counts import CELLS
from ..text.numbers import still_in_doubt, write_decimal

Typed = dict[str, Any]
"""Text by field name; a list of texts for a field that repeats."""
LONGEST_IN_A_URL = 80


@dataclass(frozen=True, slots=True)
class Entry:
    """What was typed, once defaults and the button that was pressed have had their effect."""

    typed: Typed
    required: tuple[str, ...] = ()
    filled: tuple[str, ...] = ()
    """Fields that the reply overwrites in the browser."""
    problems: Mapping[str, Problem] = field(default_factory=dict)
    opens: tuple[str, ...] = ()
    """Panels that must be seen."""


def written(value: object) -> Any:
    """A value as URLs carry it."""
    if value is None:
        return ""
    if isinstance(value, Answer):
        return value.written()
    if isinstance(value, Printed):
        return str(value)
    if isinstance(value, Decimal):
        return write_decimal(value)
    if isinstance(value, bool):
        return str(int(value))
    return [*map(written, value)] if isinstance(value, list) else str(value)


def _as_refused(text: str | list[str]) -> Any:
    return (
        [*map(_as_refused, text)]
        if isinstance(text, list)
        else still_in_doubt(text[:LONGEST_IN_A_URL])
    )


@cache
def _defaults(model: type[BaseModel]) -> dict[str, object]:
    return {name: about.default for name, about in model.model_fields.items()}


@cache
def _in_url_order(model: type[BaseModel]) -> list[str]:
    """What was measured comes first, and how it is shown last."""
    return sorted(
        model.model_fields, key=lambda x: (x in ("digits", "show", "present"), x not in CELLS)
    )


class Form[State: BaseModel]:
    """`state` has the default in place of each refused value, so a page can always be drawn."""

    def __init__(self, model: type[State], entry: Entry, lang: Language) -> None:
        self.typed, self.lang = entry.typed, lang
        self._defaults = defaults = _defaults(model)
        given = {
            name: text
            for name, text in entry.typed.items()
            if name in defaults and not (isinstance(text, str) and not text.strip())
        }
        self.problems = {name: Problem("empty") for name in entry.required if name not in given}
        try:
            self.state = model.model_validate(given, context=lang)
        except ValidationError as refused:
            self.problems |= {str(error["loc"][0]): problem_of(error) for error in refused.errors()}
            accepted = {name: text for name, text in given.items() if name not in self.problems}
            self.state = model.model_validate(accepted, context=lang)

        self.params: Typed = {}
        """The state for a URL: without defaults, and with refused text as it was typed."""
        for name in _in_url_order(model):
            value = getattr(self.state, name)
            if name in self.problems:
                self.params[name] = _as_refused(entry.typed.get(name, ""))
            elif name in given and value != defaults[name]:
                self.params[name] = written(value)
        self.problems |= entry.problems

    def text(self, name: str) -> Any:
        """For a field that is typed into."""
        text, value = self.typed.get(name), getattr(self.state, name, None)
        if isinstance(value, Decimal) and text == write_decimal(value):  # as a link carries it
            return self.lang.numbers.for_a_field(text)
        if text is not None:
            return text
        return written(self._defaults.get(name))

    def chosen(self, name: str) -> str:
        """For a control with fixed options."""
        return str(written(getattr(self.state, name)))

    def error(self, name: str) -> str:
        return self.explain(self.problems[name]) if name in self.problems else ""

    def explain(self, problem: Problem) -> str:
        return explain_problem(problem, self.lang)

    def errors(self) -> str:
        return " ".join(dict.fromkeys(map(self.error, self.problems)))

    def values_besides(self, controls: Collection[str]) -> list[tuple[str, str]]:
        """State that has no visible control, to carry in hidden fields."""
        return [
            (name, text)
            for name, value in self.params.items()
            if name not in controls and name not in self.problems
            for text in (value if isinstance(value, list) else [value])
        ]

    def errors_besides(self, controls: Collection[str]) -> list[tuple[str, str]]:
        return [(name, self.error(name)) for name in self.problems if name not in controls]
