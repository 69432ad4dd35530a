"""A step of an exercise as a list of answers with their marks, for a system that compares numbers.

The answers are only enumerated here. `marking` judges each, as it would a learner's.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from ..stats.coefficient import EXACT, mcc
from ..stats.counts import Counts
from . import marking
from .marking import Mark

_FINEST_PLACE = -4
"""An answer with more decimals is matched within one unit of the next place."""
_TOLERANCE = Decimal(1).scaleb(_FINEST_PLACE - 1)


@dataclass(frozen=True, slots=True)
class Answer:
    value: Decimal
    tolerance: Decimal
    mark: Mark


@dataclass(frozen=True, slots=True)
class Key:
    answers: list[Answer]
    """The right ones come first."""
    hint: str
    """For any other answer."""


def _as_typed(value: Decimal, coarsest: int) -> list[Decimal]:
    """The value rounded and cut at each place, from the finest to this power of ten."""
    forms = (
        value.quantize(Decimal(1).scaleb(place), way, EXACT)
        for place in range(_FINEST_PLACE, coarsest + 1)
        for way in (ROUND_HALF_UP, ROUND_DOWN)
    )
    return [Decimal(f"{form:f}") for form in forms]


def _answers(value: Decimal, coarsest: int, judge: Callable[[Decimal], Mark]) -> list[Answer]:
    in_full = Answer(round(value, 8), _TOLERANCE, judge(value))
    return [in_full, *(Answer(x, Decimal(0), judge(x)) for x in _as_typed(value, coarsest))]


def _key(answers: Iterable[Answer], hint: str) -> Key:
    distinct: dict[tuple[Decimal, Decimal], Answer] = {}
    for answer in sorted(answers, key=lambda answer: not answer.mark.right):
        if answer.mark.comment != hint:
            distinct.setdefault((answer.value, answer.tolerance), answer)
    return Key([*distinct.values()], hint)


def cell_key(cell: str, truth: Counts) -> Key:
    tables = truth, truth.swap_errors(), truth.swap_classes()
    answers = (
        Answer(Decimal(x.cells[cell]), Decimal(0), marking.mark_matrix(x, truth)) for x in tables
    )
    return _key(answers, marking.MATRIX_HINT)


def numerator_key(truth: Counts) -> Key:
    values = (Decimal(value) for value, _ in marking.numerators(truth))
    answers = (Answer(x, Decimal(0), marking.mark_numerator([x], truth, None)) for x in values)
    return _key(answers, marking.NUMERATOR_HINT)


def denominator_key(truth: Counts) -> Key:
    def judge(typed: Decimal) -> Mark:
        return marking.mark_denominator([typed], truth, None)

    values = (Decimal(value) for value, _ in marking.denominators(truth))
    answers = (answer for x in values for answer in _answers(x, x.adjusted() - 1, judge))
    return _key(answers, marking.DENOMINATOR_HINT)


def result_key(truth: Counts) -> Key:
    """A division by the denominator is right too, in any rounding of it that is accepted."""
    bottoms = [x.value for x in denominator_key(truth).answers if x.mark.right]

    def judge(typed: Decimal) -> Mark:
        return marking.mark_result([typed], truth, None, bottoms=bottoms)

    values = [Decimal(value) for value, _ in marking.results(truth)]
    values += [EXACT.divide(mcc(truth).numerator, bottom) for bottom in bottoms]
    return _key((answer for x in values for answer in _answers(x, -2, judge)), marking.RESULT_HINT)
