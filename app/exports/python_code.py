"""The Python that gives the result which a page shows."""

from collections.abc import Mapping
from decimal import Decimal

from pydantic import BaseModel

from ..explain.formatter import Formatter
from ..options.cases import Answer
from ..text.numbers import DEFAULT_DIGITS


class Code(str):
    """Written as it is, and not as a string."""

    def __repr__(self) -> str:
        return str(self)


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, Answer):
        return tuple(value if value.same_as else value[:3])
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def chosen_options(state: BaseModel, model: type[BaseModel]) -> dict[str, object]:
    """Those of the model's options that the state does not leave at their defaults."""
    values = (
        (name, getattr(state, name), field.default) for name, field in model.model_fields.items()
    )
    return {name: value for name, value, default in values if value != default}


def python_call(
    function: str, formatter: Formatter, options: Mapping[str, object], *first: object
) -> str:
    wording = {"lang": (formatter.lang.tag, "en"), "digits": (formatter.digits, DEFAULT_DIGITS)}
    named = {
        **options,
        **{name: value for name, (value, usual) in wording.items() if value != usual},
    }
    arguments = [
        *(repr(_plain(x)) for x in first),
        *(f"{k}={_plain(x)!r}" for k, x in named.items()),
    ]
    inside = ", ".join(arguments)
    if len(inside) > 70:
        inside = "".join(f"\n    {argument}," for argument in arguments) + "\n"
    return f"import mcc_calculator as mcc\n\nresult = mcc.{function}({inside})\nprint(result)\n"
