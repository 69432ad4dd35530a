"""The confusion matrices that could have given a paper's rounded figures."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

from ..counts import Counts
from .figures import Figure
from .margins import Budget
from .search import Fits, search

_WORK, _WORK_ON_A_CONFLICT = 9e7, 3e7


@dataclass(frozen=True, slots=True)
class SearchOutcome:
    rounded: Fits
    rounded_or_cut: Fits
    conflict: tuple[str, ...] = ()
    """If nothing fits: a smallest set of figures that cannot all hold."""
    other_class: Fits | None = None
    """If nothing fits: what does with the other class as positive."""
    undefined: tuple[str, ...] = ()
    """Figures printed as 0 that fit only as undefined, which is how scikit-learn prints those."""

    @property
    def consistent(self) -> bool | None:
        """False only when it is proven."""
        if self.rounded.found or self.rounded_or_cut.found:
            return True
        return False if self.rounded_or_cut.is_impossible else None

    @property
    def needs_cutting(self) -> bool:
        return not self.rounded.found and bool(self.rounded_or_cut.found)

    @property
    def answer(self) -> Fits:
        return self.rounded_or_cut if self.needs_cutting else self.rounded


def reconstruct(n: int, positives: int | None, printed: Mapping[str, Decimal]) -> SearchOutcome:
    """Each figure's digits say how precise it is: 0.90 says more than 0.9."""
    budget = Budget(_WORK)
    rounded, either = search(n, positives, _readings(printed), budget)
    if not either.is_impossible:
        return SearchOutcome(rounded, either)
    if constant := _predicting_one_class(n, positives, printed):
        return constant
    budget.left = min(max(budget.left, _WORK_ON_A_CONFLICT), _WORK / 1.5)
    other = _with_the_other_class(n, positives, printed, Budget(budget.left / 4))
    return SearchOutcome(rounded, either, _conflict(n, positives, [*either.figures], budget), other)


def _readings(printed: Mapping[str, Decimal]) -> list[list[Figure]]:
    return [[Figure.printed(*figure, cut) for figure in printed.items()] for cut in (False, True)]


def _predicting_one_class(
    n: int, positives: int | None, printed: Mapping[str, Decimal]
) -> SearchOutcome | None:
    for empty, rate in (("predicted_positive", Fraction(0)), ("predicted_negative", Fraction(1))):
        zeros = (Figure.printed(key, x, False) for key, x in printed.items() if not x)
        if not (undefined := tuple(figure.key for figure in zeros if empty in figure.needs)):
            continue
        rest = {key: x for key, x in printed.items() if key not in undefined}
        constant = [Figure(key, rate, rate) for key in ("recall", "fpr")]
        readings = [[*figures, *constant] for figures in _readings(rest)]
        rounded, either = search(n, positives, readings, Budget(_WORK_ON_A_CONFLICT / 2))
        if not either.is_impossible:
            return SearchOutcome(rounded, either, undefined=undefined)
    return None


def _with_the_other_class(
    n: int, positives: int | None, printed: Mapping[str, Decimal], budget: Budget
) -> Fits | None:
    if positives is None and "prevalence" not in printed:
        return None  # nothing then says which class is which
    turned = {key: 1 - x if key == "prevalence" else x for key, x in printed.items()}
    found = search(n, None if positives is None else n - positives, _readings(turned), budget)
    return next((fits for fits in found if fits.found), None)


def _conflict(
    n: int, positives: int | None, figures: list[Figure], budget: Budget
) -> tuple[str, ...]:
    """Drops each figure that is not needed, then looks for a smaller set among all of them.

    Only a proven conflict is ever named. If the work runs out, it may not be the smallest.
    """
    witnesses: list[set[Figure]] = []

    def conflicts(some: list[Figure]) -> bool:
        if not some or budget.left < 0 or any(held.issuperset(some) for held in witnesses):
            return False
        (fits,) = search(n, positives, [some], budget, enough=0)
        tables: list[Counts] = fits.tables[:: max(1, len(fits.tables) // 3)]
        witnesses.extend({x for x in figures if x.holds(table)} for table in tables)
        return fits.is_impossible

    needed = figures
    for figure in reversed(figures):
        if conflicts(rest := [other for other in needed if other is not figure]):
            needed = rest
    smaller = (
        [*some] for size in range(1, min(len(needed), 5)) for some in combinations(figures, size)
    )
    return tuple(figure.key for figure in next(filter(conflicts, smaller), needed))
