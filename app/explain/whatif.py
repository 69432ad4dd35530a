"""Answers to "what if", in sentences."""

from decimal import Decimal

from ..stats.coefficient import mcc
from ..stats.metrics import value_of
from ..stats.whatif import RoundedCounts, Rounding, at_prevalence, cases_needed, costs
from .formatter import Formatter
from .language import Language
from .notation import Equation, Expression, lone
from .report import BinaryReport
from .terms import CELL_NAMES, METRIC_TERMS, TOTAL_NAMES

MOVING_METRICS = ("accuracy", "precision", "npv", "f1")
Figures = list[tuple[str, str]]


def values_at_prevalence(
    report: BinaryReport, prevalence: Decimal
) -> dict[str, Decimal | None] | None:
    moved = at_prevalence(report.counts, prevalence)
    if not moved:
        return None
    return {"mcc": mcc(moved).exact, **{key: value_of(key, moved) for key in MOVING_METRICS}}


def measure_name(key: str, lang: Language) -> str:
    return "MCC" if key == "mcc" else lang.say(METRIC_TERMS[key].name)


def prevalence_figures(report: BinaryReport, prevalence: Decimal) -> Figures:
    formatter, values = report.formatter, values_at_prevalence(report, prevalence) or {}
    return [
        (measure_name(key, formatter.lang), formatter.number(value))
        for key, value in values.items()
    ]


def cost_figures(report: BinaryReport, false_positive: Decimal, false_negative: Decimal) -> Figures:
    found, formatter = costs(report.counts, false_positive, false_negative), report.formatter
    if not found:
        return []
    say, names = formatter.lang.say, formatter.names
    return [
        (say("This classifier"), formatter.number(found.classifier)),
        (say("Always “{name}”", name=names["positive"]), formatter.number(found.always_positive)),
        (say("Always “{name}”", name=names["negative"]), formatter.number(found.always_negative)),
    ]


def sample_size_sentence(report: BinaryReport, width: Decimal) -> str:
    lang = report.formatter.lang
    needed = cases_needed(report.counts, float(width), report.level)
    if needed is None:
        return report.undefined_reason or lang.say("No test set of a possible size is enough.")
    return lang.plural(
        "With these proportions you need about {count} case. A test set of that size reaches "
        "the width about half the time.",
        "With these proportions you need about {count} cases. A test set of that size reaches "
        "the width about half the time.",
        needed,
    )


def rounding_lines(rounded: RoundedCounts, lang: Language) -> list[tuple[str, Equation]]:
    def worked(step: Rounding) -> Equation:
        numbers = lang.numbers
        product = Expression(
            "rate * of", {"rate": numbers.exact(step.rate), "of": numbers.integer(step.of)}
        )
        whole = [] if step.whole == step.exact else [lone(numbers.integer(step.whole), exact=False)]
        return Equation(product, lone(numbers.exact(step.exact)), *whole)

    names = TOTAL_NAMES["actual_positive"], CELL_NAMES["tp"], CELL_NAMES["tn"]
    steps = rounded.positives, rounded.tp, rounded.tn
    return [(lang.say(name), worked(step)) for name, step in zip(names, steps, strict=True)]


def rates_missed(rounded: RoundedCounts, formatter: Formatter) -> str:
    """Names the rates that the counts do not give, even at the digits that were typed."""
    lang, missed = formatter.lang, []
    for key, step in (
        ("prevalence", rounded.positives),
        ("recall", rounded.tp),
        ("specificity", rounded.tn),
    ):
        unit = Decimal(1).scaleb(min(-2, int(step.rate.as_tuple().exponent)))
        if step.of and abs(step.exact - step.whole) > step.of * unit / 2:
            missed.append(f"{measure_name(key, lang)} {formatter.number(step.whole / step.of)}")
    if not missed:
        return ""
    return lang.say(
        "Whole cases cannot give the rates as typed. These counts give: {rates}.",
        rates=lang.join(missed),
    )
