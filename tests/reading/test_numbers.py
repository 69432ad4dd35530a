from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mcc_calculator.explain.language import CODES, language
from mcc_calculator.problem import Problem
from mcc_calculator.text.numbers import read_count, read_decimal, write_decimal

READINGS = {
    50: ["50", " 50 ", "+50", "050", "５０", "٥٠", "50.0", "50,0", "5e1", "50.", "\u200e50"],
    1000: [
        "1 000",
        "1\u00a0000",
        "1\u202f000",
        "1\u2009000",
        "1'000",
        "1_000",
        "1٬000",
        "1.000E+03",
    ],
    10**6: ["1,000,000", "1.000.000", "10,00,000", "1.0E+06", "1,000,000.00", "1.000.000,0"],
    10**15: ["1000000000000000", "1e15"],
}


@pytest.mark.parametrize("mark", [",", ".", "\u202f", ""])
@pytest.mark.parametrize(("count", "texts"), READINGS.items())
def test_counts_that_every_language_reads_alike(count, texts, mark):
    assert [read_count(text, mark) for text in texts] == [count] * len(texts)


def test_one_separator_follows_the_language():
    assert read_count("1,000", ",") == read_count("1.000", ".") == 1000


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("ambiguous", ["1.000", "12.500"]),
        ("rate", ["50.5", "0.900", "0,900", "90%", "100%", "1e-3"]),
        ("negative", ["-5", "−5", "-1.000"]),
        ("not_a_number", ["abc", "5²", "½", "1/2", "0x10", "e5", "+"]),
        ("not_finite", ["NaN", "inf", "-Infinity"]),
        ("bad_grouping", ["1,2,3", "1 2", "12,34,567,890", "1,000,0", "."]),
        ("empty", ["", "  "]),
        ("extreme_exponent", ["1e999999"]),
        ("too_large", ["1000000000000001", "1e16"]),
        ("too_long", ["9" * 5000]),
    ],
)
def test_refusals(code, texts):
    for text in texts:
        with pytest.raises(Problem, match=f"^{code}$"):
            read_count(text, ",")


@pytest.mark.parametrize(
    ("text", "value"),
    [("0,5", "0.5"), (".5", "0.5"), ("−0,250", "-0.25"), ("12.5 %", "0.125"), ("٠٫٥", "0.5")],
)
def test_decimals(text, value):
    assert read_decimal(text, ",") == read_decimal(text, ".") == Decimal(value)


def test_a_decimal_that_could_be_thousands_is_questioned():
    assert read_decimal("1.125", ",") == Decimal("1.125")
    assert read_decimal("1,000", ",") == 1000
    with pytest.raises(Problem, match="ambiguous"):
        read_decimal("1.125", ".")


@given(st.text("0123456789.,e+-%' _٬٫−５xE\u200e") | st.text(), st.sampled_from(",. "))
def test_any_text_is_a_count_or_a_problem(text, mark):
    try:
        assert 0 <= read_count(text, mark) <= 10**15
    except Problem as problem:
        assert problem.code


@given(st.integers(0, 10**15), st.sampled_from(CODES))
def test_a_displayed_count_reads_back(count, code):
    numbers = language(code).numbers
    assert read_count(numbers.integer(count), numbers.group_mark) == count


@given(st.decimals(-2000, 2000, places=3), st.sampled_from(",. "))
def test_a_written_decimal_reads_back_in_any_language(value, mark):
    assert read_decimal(write_decimal(value), mark) == value
