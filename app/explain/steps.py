"""The worked calculation, in steps that can be repeated on a pocket calculator."""

from dataclasses import dataclass
from functools import cache

from ..stats.coefficient import EXACT, Coefficient
from ..stats.counts import TOTALS
from ..stats.matrix import Margins
from .language import Language, message
from .notation import Equation, Expression, lone, symbol
from .numbers import rounded, to_places
from .terms import CELL_SYMBOLS, TOTAL_NAMES

NUMERATOR = "tp * tn - fp * fn"
_ROOT = f"sqrt({' * '.join(TOTALS)})"
FORMULA = f"({NUMERATOR}) / sqrt({' * '.join(f'({a} + {b})' for a, b in TOTALS.values())})"
_SUMS_IN_FULL = 6
_TOTALS_TITLE = message("Add up the totals")
_NUMERATOR_TITLE = message("Work out the numerator")
_DENOMINATOR_TITLE = message("Work out the denominator")


@dataclass(frozen=True, slots=True)
class Step:
    title: str
    sentence: str
    lines: list[tuple[str, Equation]]
    """Each equation with its label, which may be empty."""


@cache
def symbols(lang: Language) -> dict[str, str]:
    return {cell: symbol(lang.say(text)) for cell, text in CELL_SYMBOLS.items()}


def general_formula(lang: Language) -> Equation:
    return Equation(lone("MCC"), Expression(FORMULA, symbols(lang)))


def result_expression(mcc: Coefficient, lang: Language, digits: int) -> Expression:
    if mcc.exact is None:
        return Expression("0 / 0", {})
    shown = rounded(mcc.exact, digits)
    return lone(lang.numbers.written(shown), exact=shown == mcc.exact)


def substituted_formula(values: dict[str, str], result: Expression, exact: bool) -> Equation:
    return Equation(lone("MCC"), Expression(f"({NUMERATOR}) / {_ROOT}", values, exact), result)


def _denominator(mcc: Coefficient, lang: Language, digits: int) -> Expression:
    """With enough decimals that dividing by it gives the result as shown."""
    if mcc.exact is None or mcc.denominator == int(mcc.denominator):
        return lone(lang.numbers.integer(int(mcc.denominator)))
    wanted, places = rounded(mcc.exact, digits), digits
    while True:
        shown = to_places(mcc.denominator, places)
        if rounded(EXACT.divide(mcc.numerator, shown), digits) == wanted:
            return lone(lang.numbers.written(shown), exact=False)
        places += 1


def _finish(mcc: Coefficient, lang: Language, digits: int) -> tuple[list[Expression], Step]:
    """The end of the denominator's line, and the division."""
    denominator = _denominator(mcc, lang, digits)
    root = [
        Expression("sqrt(x)", {"x": lang.numbers.integer(mcc.denominator_squared)}),
        denominator,
    ]
    values = {"top": lang.numbers.integer(mcc.numerator), "bottom": denominator.values["x"]}
    sides = [lone("MCC"), Expression("top / bottom", values, denominator.exact)]
    if mcc.exact is None:
        sentence = lang.say("Zero divided by zero has no value, so the MCC is undefined.")
    else:
        sentence = lang.say("The result always lies between −1 and +1.")
        sides.append(result_expression(mcc, lang, digits))
    return root, Step(lang.say("Divide"), sentence, [("", Equation(*sides))])


def binary_steps(
    values: dict[str, str], mcc: Coefficient, lang: Language, digits: int
) -> list[Step]:
    letters = symbols(lang)
    totals = [
        (
            lang.say(TOTAL_NAMES[name]),
            Equation(
                Expression(f"{a} + {b}", letters),
                Expression(f"{a} + {b}", values),
                lone(values[name]),
            ),
        )
        for name, (a, b) in TOTALS.items()
    ]
    numerator = Equation(
        Expression(NUMERATOR, letters),
        Expression(NUMERATOR, values),
        lone(lang.numbers.integer(mcc.numerator)),
    )
    root, division = _finish(mcc, lang, digits)
    return [
        Step(
            lang.say(_TOTALS_TITLE), lang.say("Sum each row and each column of the matrix."), totals
        ),
        Step(
            lang.say(_NUMERATOR_TITLE),
            lang.say("The product of the right answers, minus the product of the wrong ones."),
            [("", numerator)],
        ),
        Step(
            lang.say(_DENOMINATOR_TITLE),
            lang.say("Multiply the four totals and take the square root."),
            [("", Equation(Expression(_ROOT, values), *root))],
        ),
        division,
    ]


def multiclass_steps(table: Margins, mcc: Coefficient, lang: Language, digits: int) -> list[Step]:
    integer, classes = lang.numbers.integer, range(len(table.actual))
    n = table.n
    sums = {
        "n": n,
        "c": sum(table.correct),
        "s": table.chance,
        "t": n * n - table.actual_spread,
        "p": n * n - table.predicted_spread,
    }
    values = {name: integer(total) for name, total in sums.items()}
    letters = {name: name.upper() if name in "stp" else name for name in sums}
    in_full = len(classes) <= _SUMS_IN_FULL
    if in_full:
        for prefix, line in (("t", table.actual), ("p", table.predicted), ("c", table.correct)):
            values |= {f"{prefix}{k}": integer(line[k]) for k in classes}

    def total(name: str, term: str) -> Equation:
        terms = [Expression(" + ".join(term.format(k) for k in classes), values)] if in_full else []
        return Equation(lone(letters[name]), *terms, lone(values[name]))

    def worked(formula: str, *rest: Expression) -> list[tuple[str, Equation]]:
        return [("", Equation(Expression(formula, letters), Expression(formula, values), *rest))]

    root, division = _finish(mcc, lang, digits)
    return [
        Step(
            lang.say(_TOTALS_TITLE),
            lang.say("Each class has a row total (actual) and a column total (predicted)."),
            [
                (lang.say("All cases"), total("n", "t{0}")),
                (lang.say("Right answers, on the diagonal"), total("c", "c{0}")),
                (lang.say("Row totals times column totals"), total("s", "t{0} * p{0}")),
                (lang.say("Row totals, squared"), total("t", "t{0} ** 2")),
                (lang.say("Column totals, squared"), total("p", "p{0} ** 2")),
            ],
        ),
        Step(
            lang.say(_NUMERATOR_TITLE),
            lang.say("The agreement that was seen, minus the agreement that chance would give."),
            worked("c * n - s", lone(integer(mcc.numerator))),
        ),
        Step(
            lang.say(_DENOMINATOR_TITLE),
            lang.say("Multiply the spreads of the rows and of the columns, and take the root."),
            worked("sqrt((n ** 2 - t) * (n ** 2 - p))", *root),
        ),
        division,
    ]
