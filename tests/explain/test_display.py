import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest

from mcc_calculator.analysis.results import BinaryResult
from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import language, negotiate
from mcc_calculator.explain.report import BinaryReport
from mcc_calculator.stats.estimate import IntervalOptions
from tests.tables import counts, random_tables

ENGLISH = Formatter(language("en"))


def report(*cells, formatter=ENGLISH, **options):
    return BinaryReport(BinaryResult(counts(*cells), **options), formatter)


def lines(found):
    return [equation.text() for step in found.steps() for _, equation in step.lines]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (Decimal("0.0625"), "0.063"),
        (Decimal("-0.0625"), "−0.063"),
        (0.99996, "0.99996"),
        (-0.99951, "−0.9995"),
        (0.0004, "0.0004"),
        (-2.5e-31, "−2.5e-31"),
        (-0.0, "0.000"),
        (1, "1.000"),
    ],
)
def test_rounding_is_half_up_and_never_misleads(value, shown):
    assert ENGLISH.number(value) == shown


@pytest.mark.parametrize(
    ("code", "number", "share"),
    [
        ("en", "2,724.885", "99.99%"),
        ("pt-BR", "2.724,885", "99,99%"),
        ("fr", "2\u202f724,885", "99,99\u00a0%"),
        ("de", "2.724,885", "99,99\u00a0%"),
        ("ar", "2,724.885", "99.99%"),
    ],
)
def test_number_formats(code, number, share):
    numbers = language(code).numbers
    assert (numbers.decimal(2724.8853), numbers.percent(0.9999)) == (number, share)


def test_the_worked_example():
    assert lines(report(50, 5, 10, 40))[3:] == [
        "TN + FN = 40 + 5 = 45",
        "TP × TN − FP × FN = 50 × 40 − 10 × 5 = 1,950",
        "√(60 × 55 × 50 × 45) = √(7,425,000) ≈ 2,724.885",
        "MCC ≈ 1,950 / 2,724.885 ≈ 0.716",
    ]


def test_equals_is_used_only_when_true():
    assert lines(report(18, 2, 2, 18))[-1] == "MCC = 320 / 400 = 0.800"
    assert lines(report(2, 1, 1, 2))[-1] == "MCC = 3 / 9 ≈ 0.333"
    assert lines(report(4, 0, 0, 0))[-1] == "MCC = 0 / 0"


@pytest.mark.parametrize("digits", [1, 3, 12])
def test_repeating_the_shown_division_gives_the_shown_result(digits):
    for table in [*random_tables(300, 2), *random_tables(300, 15)]:
        last = lines(BinaryReport(BinaryResult(table), Formatter(language("en"), digits)))[-1]
        numbers = re.split(" [=≈/] ", last.replace(",", "").replace("−", "-"))[1:]
        top, bottom, shown = map(Decimal, numbers)
        with localcontext(prec=120):
            assert (top / bottom).quantize(shown, ROUND_HALF_UP) == shown
        assert (abs(shown) in (0, 1)) == (top == 0 or abs(top) == bottom)


@pytest.mark.parametrize(
    ("cells", "headline", "finding"),
    [
        ((50, 5, 10, 40), "A strong positive", "Of 55 “positive” cases, the classifier gets 50"),
        ((7, 3, 3, 7), "A moderate positive", "includes zero"),
        ((5, 45, 40, 10), "A strong negative", "systematically inverted"),
        ((0, 5, 5, 0), "A perfect negative", "worse than chance"),
        ((25, 25, 25, 25), "No correlation", "includes zero"),
        ((90, 1, 9, 0), "A negligible", "no better than always guessing"),
        ((30, 70, 60, 9840), "A weak positive", "30% right for “positive”"),
        ((1, 0, 1, 9), "A moderate positive", "Of 1 “positive” case,"),
        ((95, 0, 5, 0), "The MCC is undefined", "Nothing was predicted “negative”."),
        ((4, 0, 0, 0), "The MCC is undefined", "scikit-learn reports 0"),
        ((0, 0, 0, 0), "The MCC is undefined", "no cases"),
    ],
)
def test_interpretation(cells, headline, finding):
    found = report(*cells)
    assert found.headline.startswith(headline)
    assert finding in " ".join(found.sentences)


def test_a_tuned_threshold_gets_no_verdict_against_chance():
    found = report(50, 5, 10, 40, tuned=True)
    assert "chance" not in " ".join(found.sentences)
    assert found.result.p_value is None


def test_a_collapsed_interval_is_explained():
    found = report(5, 0, 0, 5, options=IntervalOptions(method="fisher_z"))
    assert "single point" in found.missing_interval


@pytest.mark.parametrize(
    ("asked", "header", "code"),
    [
        ("PT_br", "fr", "pt-BR"),
        ("pt", "", "pt-BR"),
        ("zh-CN", "", "zh-Hans"),
        ("xx", "nl, de-CH;q=0.5, fr;q=0.8", "fr"),
        ("", "fr;q=0, es;q=oops, ja;q=0.1", "ja"),
        ("../en", "*", "en"),
    ],
)
def test_language_choice(asked, header, code):
    assert negotiate(asked, header).code == code
