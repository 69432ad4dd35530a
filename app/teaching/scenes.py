"""What each lesson shows at each position of its controls."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from statistics import NormalDist

from ..analysis.results import BinaryResult
from ..charts import intervals
from ..charts import lessons as pictures
from ..charts.canvas import Chart
from ..explain.formatter import Formatter
from ..explain.report import BinaryReport
from ..explain.steps import symbols
from ..stats.coefficient import mcc
from ..stats.counts import CELLS, Counts
from ..stats.estimate import Estimate, estimate
from ..stats.whatif import counts_from_rates
from .emails import EMAILS

PAYMENTS, FRAUDS = 10_000, 100
BALANCE = 12
"""The false positives at which the two rectangles are equal."""
MOST_HEALTHY, PEOPLE_PER_DOT = 300, 5
TEST_RATE, RARE = Decimal("0.9"), Decimal("0.01")
PREVALENCES, SAMPLE_SIZES = range(1, 51), range(10, 501, 10)
SAMPLES_SHOWN, THRESHOLD_STEP, EACH_CLASS = 12, 2, 20


@dataclass(frozen=True, slots=True)
class Setting:
    """What the learner has done."""

    value: int
    swapped: bool = False
    doubled: bool = False
    draws: int = 1
    slipped: bool = False
    """The last email was put in the wrong box."""


@dataclass(frozen=True, slots=True)
class Readout:
    name: str
    text: str
    tone: str = ""
    """"right" or "wrong", for a number that counts right or wrong predictions."""
    is_mcc: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    report: BinaryReport
    picture: Chart
    reading: str
    """The control's value, in words."""
    contrast: tuple[Readout, Readout]
    caption: str = ""
    shows_mcc: bool = True


def _report(counts: Counts, formatter: Formatter) -> BinaryReport:
    return BinaryReport(BinaryResult(counts), formatter)


def _tallied(cells: Iterable[str]) -> Counts:
    tally = Counter(cells)
    return Counts(**{cell: tally[cell] for cell in CELLS})


def _mcc(report: BinaryReport, name: str = "MCC") -> Readout:
    return Readout(name, report.value, is_mcc=True)


def _percent(report: BinaryReport, key: str) -> Readout:
    row = report.metric(key)
    return Readout(row.name, report.formatter.lang.numbers.percent(row.measurement.exact or 0, 0))


def four_boxes(setting: Setting, formatter: Formatter) -> Scene:
    counts, lang = _tallied(email.cell for email in EMAILS[: setting.value]), formatter.lang
    report, integer = _report(counts, formatter), lang.numbers.integer
    right = Readout(lang.say("The filter was right"), integer(counts.tp + counts.tn), "right")
    wrong = Readout(lang.say("The filter was wrong"), integer(counts.fp + counts.fn), "wrong")
    is_done = setting.value == len(EMAILS)
    return Scene(report, pictures.four_boxes(report), "", (right, wrong), shows_mcc=is_done)


def why_this_formula(setting: Setting, formatter: Formatter) -> Scene:
    times, lang = 2 if setting.doubled else 1, formatter.lang
    cells = {"tp": 6, "fn": 4, "fp": setting.value, "tn": 20 - setting.value}
    counts = Counts(**{cell: count * times for cell, count in cells.items()})
    report, names, integer = _report(counts, formatter), symbols(lang), lang.numbers.integer
    blue = Readout(f"{names['tp']} × {names['tn']}", integer(counts.tp * counts.tn), "right")
    orange = Readout(f"{names['fp']} × {names['fn']}", integer(counts.fp * counts.fn), "wrong")
    caption = lang.say(
        "The bar is the MCC: the difference of the areas, divided by the root of the product of "
        "the row and column totals."
    )
    if setting.doubled:
        caption = lang.say(
            "With every count doubled, the areas grow 4 times, but the product of the four totals "
            "grows 16 times. Its root grows 4 times too, so the MCC stays the same."
        )
    return Scene(report, pictures.rectangles(report), integer(counts.fp), (blue, orange), caption)


def accuracy_trap(setting: Setting, formatter: Formatter) -> Scene:
    # Each fraud caught comes with one false alarm, so the number of errors never changes.
    caught, lang = setting.value, formatter.lang
    counts = Counts(tp=caught, fn=FRAUDS - caught, fp=caught, tn=PAYMENTS - FRAUDS - caught)
    report = _report(counts, formatter)
    names = (
        lang.say("All {n} payments", n=PAYMENTS),
        lang.say("Frauds caught: {count}", count=counts.tp),
        lang.say("Frauds missed: {count}", count=counts.fn),
    )
    return Scene(
        report,
        pictures.caught_or_missed(report, names),
        lang.numbers.integer(caught),
        (_percent(report, "accuracy"), _mcc(report)),
        lang.say(
            "Errors: {errors}, of which false alarms: {alarms}.",
            errors=counts.fp + counts.fn,
            alarms=counts.fp,
        ),
    )


def f1_blind_spot(setting: Setting, formatter: Formatter) -> Scene:
    counts, lang = Counts(tp=90, fn=10, fp=10, tn=setting.value), formatter.lang
    report = _report(counts.swap_classes() if setting.swapped else counts, formatter)
    caption = lang.say(
        "“Sick” is positive, so healthy people classified correctly are true negatives: F1 "
        "ignores them."
    )
    if setting.swapped:
        caption = lang.say(
            "Now “healthy” is positive, so healthy people classified correctly are true "
            "positives: F1 moves with them."
        )
    key = lang.plural("Each dot is {count} person.", "Each dot is {count} people.", PEOPLE_PER_DOT)
    most_dots, f1 = MOST_HEALTHY // PEOPLE_PER_DOT, report.metric("f1")
    return Scene(
        report,
        pictures.seen_by_f1(report, setting.swapped, PEOPLE_PER_DOT, most_dots),
        lang.numbers.integer(setting.value),
        (Readout(f1.name, f1.value), _mcc(report)),
        f"{key} {caption}",
    )


def screened(prevalence: Decimal) -> Counts:
    rates = {"sensitivity": TEST_RATE, "specificity": TEST_RATE, "prevalence": prevalence}
    return counts_from_rates(**rates, n=10_000).counts


def rarer_disease(setting: Setting, formatter: Formatter) -> Scene:
    prevalence, lang = Decimal(setting.value) / 100, formatter.lang
    report = _report(screened(prevalence), formatter)
    names = (
        lang.say("All {n} people tested", n=report.counts.n),
        lang.say("Positive and sick: {count}", count=report.counts.tp),
        lang.say("Positive but healthy: {count}", count=report.counts.fp),
    )
    return Scene(
        report,
        pictures.called_positive(report, names, PREVALENCES),
        lang.numbers.percent(prevalence),
        (
            Readout(lang.say("Sick people who test positive"), _percent(report, "recall").text),
            Readout(
                lang.say("Positive results that are right"), _percent(report, "precision").text
            ),
        ),
        lang.say("The dots are those who test positive. Each dot is 1% of them."),
    )


_POPULATION = Counts(tp=32, fn=8, fp=12, tn=48)


@lru_cache(maxsize=1024)
def _drawn(size: int, draw: int) -> tuple[Counts, Estimate]:
    # random() alone is promised to give the same numbers in every Python version.
    rng = random.Random(draw)
    urn = [cell for cell in CELLS for _ in range(_POPULATION.cells[cell])]
    counts = _tallied(urn[int(rng.random() * len(urn))] for _ in range(size))
    return counts, estimate(counts)


def small_samples(setting: Setting, formatter: Formatter) -> Scene:
    draws = range(max(0, setting.draws - SAMPLES_SHOWN) + 1, setting.draws + 1)
    samples = {draw: _drawn(setting.value, draw)[1] for draw in draws}
    truth, lang = mcc(_POPULATION).value or 0.0, formatter.lang
    report = _report(_drawn(setting.value, setting.draws)[0], formatter)
    repeated = intervals.repeated_samples(samples, truth, SAMPLES_SHOWN, formatter)
    return Scene(
        report,
        pictures.with_test_set(repeated, report, SAMPLE_SIZES),
        lang.numbers.integer(setting.value),
        (
            Readout(lang.say("True MCC"), formatter.number(truth)),
            _mcc(report, lang.say("This test set")),
        ),
        lang.say("Each dot is the MCC of one test set, and its bar is the interval."),
    )


def _bell(mean: float, size: int) -> list[int]:
    curve = NormalDist(mean, 12)
    return [round(curve.inv_cdf((rank + 0.5) / size)) for rank in range(size)]


_SICK_SCORES, _HEALTHY_SCORES = _bell(62, 100), _bell(40, 200)


def moving_threshold(setting: Setting, formatter: Formatter) -> Scene:
    sides, lang = (_SICK_SCORES, _HEALTHY_SCORES), formatter.lang
    tp, fp = (sum(score >= setting.value for score in side) for side in sides)
    counts = Counts(tp=tp, fn=len(_SICK_SCORES) - tp, fp=fp, tn=len(_HEALTHY_SCORES) - fp)
    report = _report(counts, formatter)
    return Scene(
        report,
        pictures.overlapping_groups(*sides, setting.value, THRESHOLD_STEP, report),
        lang.numbers.integer(setting.value),
        (
            Readout(lang.say("Misses"), report.figures["fn"], "wrong"),
            Readout(lang.say("False alarms"), report.figures["fp"], "wrong"),
        ),
        lang.say("Everyone from the line upwards is called sick. Hollow bars are errors."),
    )


def correlation(setting: Setting, formatter: Formatter) -> Scene:
    wrong, right = setting.value // 2, EACH_CLASS - setting.value // 2
    report, lang = (
        _report(Counts(tp=right, fn=wrong, fp=wrong, tn=right), formatter),
        formatter.lang,
    )
    return Scene(
        report,
        pictures.scatter(report),
        lang.numbers.integer(setting.value),
        (
            Readout(lang.say("Slope of the line"), formatter.number(pictures.slope(report))),
            _mcc(report),
        ),
    )
