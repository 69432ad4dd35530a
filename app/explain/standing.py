"""How models stand against one of them, whether on one data set or over several."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from ..problem import listed
from ..stats.interval import Interval
from .language import Language

_MOST_JOINED = 12


@dataclass(frozen=True, slots=True)
class Gap:
    """One model's MCC minus another's."""

    value: Decimal | float | None
    interval: Interval | None

    def turned(self) -> Gap:
        own = self.interval
        interval = own and replace(own, low=-own.high, high=-own.low)
        if isinstance(self.value, Decimal):  # a minus sign would round it
            return Gap(self.value and self.value.copy_negate(), interval)
        return Gap(self.value and -self.value, interval)


def against(name: str, winners: Mapping[str, str | None], lang: Language) -> list[str]:
    """`winners` has, for each other model, which of the two is clearly higher."""

    def quoted(models: list[str]) -> str:
        names = [lang.say("“{name}”", name=other) for other in models]
        return lang.join(names) if len(names) <= _MOST_JOINED else listed(names)

    said = []
    if above := quoted([other for other, winner in winners.items() if winner == other]):
        said.append(lang.say("Clearly above “{name}”: {models}.", name=name, models=above))
    if alike := quoted([other for other, winner in winners.items() if winner is None]):
        said.append(
            lang.say("These data cannot tell {models} from “{name}”.", name=name, models=alike)
        )
    if below := quoted([other for other, winner in winners.items() if winner == name]):
        said.append(lang.say("Clearly below “{name}”: {models}.", name=name, models=below))
    return said
