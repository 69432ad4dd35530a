"""Exercises on what an MCC means. Like the others, a seed's exercise must never change."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from ..analysis.results import BinaryResult
from ..explain.formatter import Formatter
from ..explain.report import BinaryReport
from ..stats.counts import Counts
from ..stats.whatif import counts_from_rates
from .exercises import between

_CLEAR_GAP = 0.05


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    choices: tuple[str, ...]
    answer: int
    reason: str
    tables: tuple[Counts, ...]
    """Those that it asks about."""


def _gap(first: BinaryReport, second: BinaryReport) -> float:
    return (first.estimate.mcc.value or 0) - (second.estimate.mcc.value or 0)


def _which_is_better(rng: random.Random, formatter: Formatter) -> Question | None:
    """A is cautious and B is eager, so accuracy and the MCC often disagree."""
    say, positives, negatives = formatter.lang.say, 10 * between(rng, 2, 5), 50 * between(rng, 4, 9)
    found = between(rng, 2, positives // 2), between(rng, positives // 2 + 3, positives - 1)
    alarms = between(rng, 1, 4), between(rng, positives // 2, 3 * positives)
    a, b = (
        BinaryReport(
            BinaryResult(Counts(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)), formatter
        )
        for tp, fp in zip(found, alarms, strict=True)
    )
    if abs(_gap(a, b)) < _CLEAR_GAP:
        return None
    text = say(
        "Of {n} cases, {positives} are positive. Classifier A finds {a_tp} of them, and has "
        "FP = {a_fp}. Classifier B finds {b_tp}, and has FP = {b_fp}. Which has the higher MCC?",
        n=a.counts.n,
        positives=positives,
        a_tp=found[0],
        a_fp=alarms[0],
        b_tp=found[1],
        b_fp=alarms[1],
    )
    percent = formatter.lang.numbers.percent
    reason = " ".join(
        say(
            "{name} finds {recall} of the positives, and {precision} of its alarms are right: an "
            "MCC of {value}.",
            name=name,
            recall=percent(report.counts.tp / positives, 0),
            precision=percent(report.counts.tp / (report.counts.tp + report.counts.fp), 0),
            value=report.value,
        )
        for name, report in (("A", a), ("B", b))
    )
    reason += " " + say("The MCC weighs both of these together.")
    choices = say("Classifier A"), say("Classifier B")
    return Question(text, choices, 0 if _gap(a, b) > 0 else 1, reason, (a.counts, b.counts))


def _another_prevalence(rng: random.Random, formatter: Formatter) -> Question | None:
    say, percent = formatter.lang.say, formatter.lang.numbers.percent
    sensitivity, specificity = (Decimal(5 * between(rng, 15, 19)) / 100 for _ in range(2))
    prevalences = [Decimal(10 * between(rng, 2, 4)) / 100, Decimal(between(rng, 1, 5)) / 100]
    if between(rng, 1, 3) == 1:
        prevalences.reverse()
    rates = {"sensitivity": sensitivity, "specificity": specificity}
    before, after = (
        BinaryReport(
            BinaryResult(counts_from_rates(**rates, prevalence=x, n=10_000).counts), formatter
        )
        for x in prevalences
    )
    text = say(
        "A test is right for {sensitivity} of sick people and {specificity} of healthy people. It "
        "moves from a clinic where {before} are sick to one where {after} are. What happens to "
        "its MCC?",
        sensitivity=percent(sensitivity),
        specificity=percent(specificity),
        before=percent(prevalences[0]),
        after=percent(prevalences[1]),
    )
    reason = say(
        "The MCC goes from {before} to {after}. The test is the same, but the rarer the disease, "
        "the more of its positive results are false alarms.",
        before=before.value,
        after=after.value,
    )
    choices = say("It falls"), say("It stays the same"), say("It rises")
    answer = 0 if _gap(before, after) > 0 else 2
    return Question(text, choices, answer, reason, (before.counts, after.counts))


def _could_be_chance(rng: random.Random, formatter: Formatter) -> Question | None:
    say, size = formatter.lang.say, between(rng, 8, 20) * 10 ** between(rng, 0, 1)
    fn, fp = (between(rng, size // 4 + 1, 2 * size // 5) for _ in range(2))
    result = BinaryResult(Counts(tp=size - fn, fn=fn, fp=fp, tn=size - fp))
    report = BinaryReport(result, formatter)
    if result.verdict not in ("chance", "better"):
        return None
    text = say(
        "A classifier has an MCC of {value} on {n} cases, half of them positive. Could that be "
        "luck?",
        value=report.value,
        n=result.counts.n,
    )
    if result.verdict == "chance":
        reason = say(
            "{result}. The interval includes zero: too few cases to tell.", result=report.summary
        )
    else:
        reason = say(
            "{result}. With this many cases, the interval stays above zero.", result=report.summary
        )
    choices = say("Yes, it could be"), say("No, it is better than chance")
    return Question(text, choices, int(result.verdict == "better"), reason, (result.counts,))


_KINDS: tuple[Callable[[random.Random, Formatter], Question | None], ...] = (
    _could_be_chance,
    _which_is_better,
    _another_prevalence,
)


def question(seed: int, formatter: Formatter) -> Question:
    """Drawn again until its answer is clear."""
    rng, kind = random.Random(seed), _KINDS[seed % len(_KINDS)]
    while not (drawn := kind(rng, formatter)):
        continue
    return drawn
