from decimal import Decimal
from fractions import Fraction
from math import floor, prod

import pytest
from scipy.stats import fisher_exact
from sklearn.metrics import matthews_corrcoef

from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import language
from mcc_calculator.teaching import marking
from mcc_calculator.teaching.exercises import exercise
from mcc_calculator.teaching.meaning import question
from tests.client import text_of
from tests.tables import counts

ENGLISH = language("en")
TRUTH = counts(50, 5, 10, 40)


def test_a_seed_always_gives_the_same_exercise():
    assert [exercise(seed, ENGLISH).counts for seed in (1, 2, 12345)] == [
        counts(33, 13, 18, 51),
        counts(41, 14, 15, 71),
        counts(7, 30, 38, 2),
    ]


def test_exercises_are_defined_and_their_errors_differ():
    for seed in range(300):
        found = exercise(seed, ENGLISH).counts
        assert not found.empty_totals
        assert found.fp != found.fn


@pytest.mark.parametrize(
    ("mark", "answer", "comment"),
    [
        (marking.mark_numerator, "1950", "Right"),
        (marking.mark_numerator, "-1950", "sign"),
        (marking.mark_numerator, "2050", "products were added"),
        (marking.mark_numerator, "1951", "Not yet"),
        *((marking.mark_denominator, x, "Right") for x in ("2724.885", "2724.8", "2725", "2720")),
        (marking.mark_denominator, "2725.85", "Not yet"),
        (marking.mark_denominator, "7425000", "root was forgotten"),
        (marking.mark_denominator, "14.49", "totals were added"),
        *((marking.mark_result, x, "Right") for x in ("0.716", "0.72", "0.71", "0.7156")),
        *((marking.mark_result, x, "Not yet") for x in ("0.7", "1", "0.73", "0.710")),
        (marking.mark_result, "-0.716", "sign"),
        (marking.mark_result, "0.00026", "root was forgotten"),
        (marking.mark_result, "0.857", "accuracy"),
    ],
)
def test_marking(mark, answer, comment):
    found = mark([Decimal(answer)], TRUTH, None)
    assert comment in found.comment
    assert found.right == (comment == "Right")


def test_a_slip_in_the_matrix_is_named_and_followed_through():
    assert "FP and FN are swapped" in marking.mark_matrix(TRUTH.swap_errors(), TRUTH).comment
    assert "follows from" in marking.mark_numerator([Decimal(1)], TRUTH, counts(1, 0, 0, 1)).comment


@pytest.mark.parametrize(
    ("lang", "typed"), [("en", ("1,950", "2,725", "0.716")), ("de", ("1.950", "2.724,89", "0,72"))]
)
def test_own_counts_with_answers_as_people_type_them(client, lang, typed):
    answers = dict(
        zip(("answer_numerator", "answer_denominator", "answer_result"), typed, strict=True)
    )
    assert 'id="solved"' in client.get("/practice", lang=lang, **TRUTH.cells, **answers).text


def test_the_worksheet_keeps_its_answers_for_the_key(client):
    sheet, key = (text_of(client.get("/practice/worksheet", seed=7, count=3, key=k)) for k in "01")
    answer = f"TN = {exercise(9, ENGLISH).counts.tn}"
    assert sheet.count("Exercise ") == key.count("Exercise ") == 3
    assert answer in key
    assert answer not in sheet


def test_a_right_division_of_wrong_numbers_is_told_apart(client):
    answers = {"answer_numerator": "1590", "answer_denominator": "2724.9", "answer_result": "0.584"}
    assert "The division is right." in client.get("/practice", **TRUTH.cells, **answers).text


def test_exercise_one_refuses_a_near_miss_and_nine_accepts_its_own_rounding(client):
    assert "Not yet" in client.get("/practice", seed=1, answer_result="0.46").text
    cells = {f"answer_{cell}": count for cell, count in exercise(9, ENGLISH).counts.cells.items()}
    working = {"answer_numerator": "−840", "answer_denominator": "1330", "answer_result": "-0.632"}
    assert 'id="solved"' in client.get("/practice", seed=9, **cells, **working).text


def test_blank_steps_are_named(client):
    assert client.live("/practice", answer_numerator="1").text.count("still blank") == 3
    assert "still blank" not in client.get("/practice").text


def written_forms(value, places):
    """The rounded and the cut value, by fractions and not by the code under test."""
    scaled = abs(Fraction(value)) * Fraction(10) ** places
    sign = -1 if value < 0 else 1
    return {Decimal(sign * floor(x)).scaleb(-places) for x in (scaled, scaled + Fraction(1, 2))}


def test_the_marking_rule_on_a_thousand_exercises():
    for seed in range(1000):
        truth = exercise(seed, ENGLISH).counts
        top = Decimal(truth.tp * truth.tn - truth.fp * truth.fn)
        root = Decimal(prod(truth.totals.values())).sqrt()
        bottoms = written_forms(root, 2 - root.adjusted()) | written_forms(root, 1)
        for bottom in (Decimal(f"{x:f}") for x in bottoms):
            assert marking.mark_denominator([bottom], truth, None).right, (seed, bottom)
            for places in (2, 3):
                right = written_forms(top / root, places) | written_forms(top / bottom, places)
                step = Decimal(1).scaleb(-places)
                for answer in {x + k * step for x in right for k in (-1, 0, 1)}:
                    mark = marking.mark_result([answer], truth, None, [top], [bottom])
                    assert mark.right == (answer in right), (seed, bottom, answer)
        for answer in written_forms(root, 1 - root.adjusted()) - written_forms(
            root, 2 - root.adjusted()
        ):
            assert not marking.mark_denominator([Decimal(f"{answer:f}")], truth, None).right or (
                answer in written_forms(root, 0)
            )


def test_answers_on_meaning_agree_with_scikit_learn_and_scipy():
    answers = set()
    for seed in range(90):
        asked = question(seed, Formatter(ENGLISH))
        values = [
            matthews_corrcoef([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[x.tp, x.fn, x.fp, x.tn])
            for x in asked.tables
        ]
        chosen = asked.choices[asked.answer]
        answers.add(chosen)
        if len(values) == 2:
            assert (values[0] > values[1]) == (chosen in ("Classifier A", "It falls"))
        else:
            (x,) = asked.tables
            p_value = fisher_exact([[x.tp, x.fn], [x.fp, x.tn]], "greater").pvalue
            assert (p_value > 0.025) == chosen.startswith("Yes")
    assert len(answers) == 6


def test_the_first_choice_on_meaning_stands_and_only_the_key_explains(client):
    asked = question(1, Formatter(ENGLISH))
    changed = client.live("/practice/meaning", choice=2 - asked.answer, commit=asked.answer + 1)
    assert "The answer is" in changed.text
    sheet, key = (client.get("/practice/worksheet", kind="meaning", key=k) for k in "01")
    assert (asked.reason in text_of(sheet), asked.reason in text_of(key)) == (False, True)
