"""Checks a learner's working, and names the slip when it is a common one.

An answer is right if, at the digits typed, it is the rounded or the cut value of the exact result,
or of what the learner's own accepted earlier steps give.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from math import prod

from ..explain.language import message
from ..stats.coefficient import EXACT, mcc
from ..stats.counts import Counts

_RIGHT = message("Right.")
_SIGN = message("The size is right, but the sign is not. Keep the order: TP × TN first.")
_NO_ROOT = message("The square root was forgotten. Take the root of the product of the totals.")
_ADDED = message("The four totals were added. They must be multiplied.")
_CARRIED = message("This follows from your matrix, but the matrix has a mistake.")

MATRIX_HINT = message("Not yet. Place the numbers that are given, then subtract for the rest.")
NUMERATOR_HINT = message("Not yet. Multiply TP by TN, then subtract FP times FN.")
DENOMINATOR_HINT = message(
    "Not yet. Multiply the two row totals and the two column totals, then take the root."
)
RESULT_HINT = message(
    "Not yet. Divide the numerator by the denominator, and give at least two decimals."
)

_FLOAT_ERROR = Decimal("1e-14")
"""The last digits that Python or a spreadsheet prints are not right."""

Slips = list[tuple[Decimal | int, str]]
"""What a step may come to, each with its comment. The right value is the first."""


@dataclass(frozen=True, slots=True)
class Mark:
    right: bool
    comment: str


def mark_matrix(answer: Counts, truth: Counts) -> Mark:
    if answer == truth:
        return Mark(True, _RIGHT)
    if answer == truth.swap_errors():
        comment = message(
            "FP and FN are swapped. A false positive is a false alarm; a false negative is a miss."
        )
    elif answer == truth.swap_classes():
        comment = message("The classes are swapped. Check which class the story calls positive.")
    elif answer.n != truth.n:
        comment = message("The four cells must add up to all the cases in the story.")
    else:
        comment = MATRIX_HINT
    return Mark(False, comment)


def _stands_for(answer: Decimal, value: Decimal, place: int) -> bool:
    """Whether it is the value, rounded or cut at the digit of this power of ten."""
    if abs(answer - value) <= abs(value) * _FLOAT_ERROR:
        return True
    if value.adjusted() - place >= EXACT.prec:  # such as 1e-200
        return False
    unit = Decimal(1).scaleb(place)
    return any(answer == value.quantize(unit, way, EXACT) for way in (ROUND_HALF_UP, ROUND_DOWN))


def _last_place(answer: Decimal) -> int:
    return int(answer.as_tuple().exponent)


def _is_denominator(answer: Decimal, value: Decimal) -> bool:
    """To three significant digits or more. The final zeros of a whole number may be padding."""
    last, third_digit = _last_place(answer), value.adjusted() - 2
    finest, coarsest = min(last, 0), third_digit if last >= 0 else min(last, third_digit)
    places = range(finest, coarsest + 1)
    return answer == value or any(_stands_for(answer, value, place) for place in places)


def _is_result(answer: Decimal, value: Decimal) -> bool:
    """To two decimals or more."""
    last = _last_place(answer)
    return answer == value or (last <= -2 and _stands_for(answer, value, last))


def _judge(
    answers: Sequence[Decimal],
    truth: Counts,
    own: Counts | None,
    working: Callable[[Counts], Slips],
    close: Callable[[Decimal, Decimal], bool],
    hint: str,
) -> Mark:
    """`answers` are the ways to read what was typed."""
    candidates = working(truth) + ([(x, _CARRIED) for x, _ in working(own)[:1]] if own else [])
    for value, comment in candidates:
        if any(close(answer, Decimal(value)) for answer in answers):
            return Mark(comment == _RIGHT, comment)
    return Mark(False, hint)


def numerators(c: Counts) -> Slips:
    right = mcc(c).numerator
    return [
        (right, _RIGHT),
        (-right, _SIGN),
        (c.tp * c.tn + c.fp * c.fn, message("The two products were added. Subtract the second.")),
        (c.tp + c.tn - c.fp - c.fn, message("The cells were added. Multiply each pair.")),
    ]


def denominators(c: Counts) -> Slips:
    cells = message("The four cells were multiplied. Use the row and column totals.")
    return [
        (mcc(c).denominator, _RIGHT),
        (mcc(c).denominator_squared, _NO_ROOT),
        (EXACT.sqrt(2 * c.n), _ADDED),
        (2 * c.n, _ADDED),
        (EXACT.sqrt(prod(c.cells.values())), cells),
    ]


def results(c: Counts) -> Slips:
    found = mcc(c)
    if found.exact is None:
        return []
    return [
        (found.exact, _RIGHT),
        (-found.exact, _SIGN),
        (EXACT.divide(found.numerator, found.denominator_squared), _NO_ROOT),
        (EXACT.divide(found.numerator, EXACT.sqrt(2 * c.n)), _ADDED),
        (EXACT.divide(c.tp + c.tn, c.n), message("This is the accuracy, not the MCC.")),
    ]


def mark_numerator(answers: Sequence[Decimal], truth: Counts, own: Counts | None) -> Mark:
    return _judge(answers, truth, own, numerators, Decimal.__eq__, NUMERATOR_HINT)


def mark_denominator(answers: Sequence[Decimal], truth: Counts, own: Counts | None) -> Mark:
    hint = DENOMINATOR_HINT
    exact = mcc(truth).denominator
    if any(_stands_for(answer, exact, exact.adjusted() - 1) for answer in answers):
        hint = message("Close. Give at least three significant digits.")
    return _judge(answers, truth, own, denominators, _is_denominator, hint)


def _mark_own_division(
    answers: Sequence[Decimal], truth: Counts, tops: Sequence[Decimal], bottoms: Sequence[Decimal]
) -> Mark | None:
    """For a result that is the learner's own numerator over their own denominator."""
    exact = mcc(truth)
    divided = [
        (top, bottom)
        for top in tops or [Decimal(exact.numerator)]
        for bottom in bottoms
        if bottom and any(_is_result(answer, EXACT.divide(top, bottom)) for answer in answers)
    ]
    if any(top == exact.numerator and _is_denominator(x, exact.denominator) for top, x in divided):
        return Mark(True, _RIGHT)
    if divided:
        return Mark(False, message("The division is right. Correct the earlier step first."))
    return None


def mark_result(
    answers: Sequence[Decimal],
    truth: Counts,
    own: Counts | None,
    tops: Sequence[Decimal] = (),
    bottoms: Sequence[Decimal] = (),
) -> Mark:
    """`tops` and `bottoms` are the learner's numerator and denominator, in each reading."""
    mark = _judge(answers, truth, own, results, _is_result, RESULT_HINT)
    return mark if mark.right else _mark_own_division(answers, truth, tops, bottoms) or mark
