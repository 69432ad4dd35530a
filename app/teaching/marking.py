"""Checks a learner's working, and names the slip when it is a common one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from ..explain.language import message
from ..stats.coefficient import EXACT, mcc
from ..stats.counts import Counts

_RIGHT = message("Right.")
_SIGN = message("The size is right, but the sign is not. Keep the order: TP × TN first.")
_NO_ROOT = message("The square root was forgotten. Take the root of the product of the totals.")
_ADDED = message("The four totals were added. They must be multiplied.")
_CARRIED = message("This follows from your matrix, but the matrix has a mistake.")

Slips = list[tuple[Decimal | int, str]]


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
        comment = message("Not yet. Place the numbers that are given, then subtract for the rest.")
    return Mark(False, comment)


def _last_place(answer: Decimal) -> Decimal:
    return Decimal(1).scaleb(min(0, int(answer.as_tuple().exponent)))


def _judge(
    answers: Sequence[Decimal],
    truth: Counts,
    own: Counts | None,
    working: Callable[[Counts], Slips],
    close: Callable[[Decimal, Decimal], bool],
    hint: str,
) -> Mark:
    """`working` lists the right value first. `answers` are the ways to read what was typed."""
    candidates = working(truth) + ([(x, _CARRIED) for x, _ in working(own)[:1]] if own else [])
    for value, comment in candidates:
        if any(close(answer, Decimal(value)) for answer in answers):
            return Mark(comment == _RIGHT, comment)
    return Mark(False, hint)


def mark_numerator(answers: Sequence[Decimal], truth: Counts, own: Counts | None) -> Mark:
    def working(c: Counts) -> Slips:
        right = mcc(c).numerator
        return [
            (right, _RIGHT),
            (-right, _SIGN),
            (
                c.tp * c.tn + c.fp * c.fn,
                message("The two products were added. Subtract the second."),
            ),
            (c.tp + c.tn - c.fp - c.fn, message("The cells were added. Multiply each pair.")),
        ]

    hint = message("Not yet. Multiply TP by TN, then subtract FP times FN.")
    return _judge(answers, truth, own, working, Decimal.__eq__, hint)


def mark_denominator(answers: Sequence[Decimal], truth: Counts, own: Counts | None) -> Mark:
    def working(c: Counts) -> Slips:
        cells = message("The four cells were multiplied. Use the row and column totals.")
        return [
            (mcc(c).denominator, _RIGHT),
            (mcc(c).denominator_squared, _NO_ROOT),
            (EXACT.sqrt(2 * c.n), _ADDED),
            (2 * c.n, _ADDED),
            (EXACT.sqrt(prod(c.cells.values())), cells),
        ]

    def close(answer: Decimal, value: Decimal) -> bool:
        """Rounded or cut at the last digit typed, or good to three significant digits."""
        gap = abs(answer - value)
        three_digits = Decimal(1).scaleb(value.adjusted() - 2) / 2
        rounded_off = gap <= three_digits and len(answer.normalize().as_tuple().digits) <= 3
        return (gap < _last_place(answer) or rounded_off) and gap <= value / 50

    hint = message(
        "Not yet. Multiply the two row totals and the two column totals, then take the root."
    )
    return _judge(answers, truth, own, working, close, hint)


def mark_division(
    answers: Sequence[Decimal], tops: Sequence[Decimal], bottoms: Sequence[Decimal]
) -> Mark | None:
    """For a wrong result that is just the learner's own numerator over their own denominator."""
    quotients = (EXACT.divide(top, bottom) for top in tops for bottom in bottoms if bottom)
    if any(_close_result(answer, value) for value in quotients for answer in answers):
        return Mark(False, message("The division is right. Correct the earlier step first."))
    return None


def _close_result(answer: Decimal, value: Decimal) -> bool:
    """Two decimals will do, and a rounded denominator may move the third."""
    return abs(answer - value) < max(min(_last_place(answer), Decimal("0.01")), Decimal("0.002"))


def mark_result(answers: Sequence[Decimal], truth: Counts, own: Counts | None) -> Mark:
    def working(c: Counts) -> Slips:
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

    hint = message(
        "Not yet. Divide the numerator by the denominator, and give at least two decimals."
    )
    return _judge(answers, truth, own, working, _close_result, hint)
