"""The Python that gives the result again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TYPE_CHECKING

from pydantic import BaseModel

from ..explain.formatter import Formatter
from ..options.cases import Answer
from ..stats.comparison import MccComparison
from ..stats.interval import DEFAULT_LEVEL
from ..text.numbers import DEFAULT_DIGITS

if TYPE_CHECKING:
    from ..options.reconstruction import ReportedFigures


class Code(str):
    """Written as it is, and not as a string."""

    def __repr__(self) -> str:
        return str(self)


def plain(value: object) -> object:
    """As built-in types."""
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {str(name): plain(one) for name, one in value.items()}
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    if isinstance(value, Answer):
        return tuple(value if value.same_as else value[:3])
    return [*map(plain, value)] if isinstance(value, list | tuple) else value


def chosen_options(state: BaseModel, model: type[BaseModel]) -> dict[str, object]:
    """Those of the model's options that the state does not leave at their defaults."""
    values = (
        (name, getattr(state, name), field.default) for name, field in model.model_fields.items()
    )
    return {name: value for name, value, default in values if value != default}


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    options: Mapping[str, object]
    first: Sequence[object] = ()
    shown: str = ""
    """Picks the part of the result that is printed, such as one model."""

    @classmethod
    def of_figures(cls, asked: ReportedFigures) -> Call:
        from ..options.reconstruction import SIZES, ReportedFigures  # slow to load

        chosen = chosen_options(asked, ReportedFigures).items()
        return cls("reconstruct", {name: x if name in SIZES else str(x) for name, x in chosen})

    @classmethod
    def of_a_comparison(
        cls, found: MccComparison, names: tuple[str, str], level: float, tuned: bool
    ) -> Call:
        assert found.counts
        a, b = (counts.cells for counts in found.counts)
        options: dict[str, object] = {"paired": found.paired} if found.paired else {"a": a, "b": b}
        options |= {"names": names} | ({} if level == DEFAULT_LEVEL else {"level": level})
        return cls("compare_counts", options | ({"tuned": True} if tuned else {}))

    def showing(self, kind: str, name: str) -> Call:
        return replace(self, shown=f"{self.shown}.{kind}[{name!r}]")

    def written(self, formatter: Formatter) -> str:
        usual = {"lang": "en", "digits": DEFAULT_DIGITS}
        wording = {"lang": formatter.lang.tag, "digits": formatter.digits}
        named = {**self.options, **{name: x for name, x in wording.items() if x != usual[name]}}
        arguments = [repr(plain(x)) for x in self.first]
        arguments += [f"{name}={plain(x)!r}" for name, x in named.items()]
        inside = ", ".join(arguments)
        if len(inside) > 70:
            inside = "".join(f"\n    {argument}," for argument in arguments) + "\n"
        result = f"result = mcc.{self.function}({inside})"
        return f"import mcc_calculator as mcc\n\n{result}\nprint(result{self.shown})\n"
