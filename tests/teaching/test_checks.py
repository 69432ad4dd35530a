"""Each check question's answer, worked out again by scikit-learn."""

import pytest
from sklearn.metrics import accuracy_score, f1_score, matthews_corrcoef, precision_score

from mcc_calculator import from_counts
from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import CODES, language
from mcc_calculator.teaching.lessons import LESSONS
from tests.client import text_of


def asked(name):
    question = LESSONS[name].check(Formatter(language("en")))
    return question, question.choices[question.answer]


def each(metric, question):
    weights = ([x.tp, x.fn, x.fp, x.tn] for x in question.tables)
    return [metric([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=own) for own in weights]


def test_most_answers_right_can_be_below_zero():
    question, answer = asked("why-this-formula")
    assert each(matthews_corrcoef, question)[0] < 0 and answer == "Below zero"
    assert each(accuracy_score, question)[0] > 0.5


def test_the_idle_classifier_is_the_more_accurate():
    question, answer = asked("accuracy-trap")
    assert (each(accuracy_score, question), answer) == ([0.98, 0.965], "Classifier A")


def test_true_negatives_move_only_the_mcc():
    question, answer = asked("f1-blind-spot")
    assert len({*each(f1_score, question)}) == 1 and answer == "Only the MCC"
    assert all(f"{x:.3f}" in question.reason for x in each(matthews_corrcoef, question))


def test_half_of_the_alarms_are_right():
    question, answer = asked("prevalence")
    assert (each(precision_score, question), answer) == ([0.5], "About half")


def test_four_times_the_cases_halve_the_interval():
    question, answer = asked("small-samples")
    intervals = {x.n: from_counts(**x.cells).interval for x in question.tables}
    widths = {n: x.high - x.low for n, x in intervals.items()}
    assert widths[int(answer)] / widths[100] == pytest.approx(0.5, abs=0.02)


def test_opposite_predictions_have_the_opposite_mcc():
    question, answer = asked("correlation")
    assert each(matthews_corrcoef, question) == pytest.approx([-0.8, float(answer)])


@pytest.mark.parametrize("code", CODES)
def test_choices_differ_in_every_language(code):
    for lesson in LESSONS.values():
        choices = lesson.check(Formatter(language(code))).choices
        assert len({*choices}) == len(choices) >= 3


def test_the_check_follows_the_lesson_and_its_first_answer_stands(client):
    def after(**fields):
        return text_of(client.post("/lessons/threshold", data=fields, follow_redirects=True))

    assert "Check yourself" not in after(pick="3")
    assert "Right." in after(seen="1", pick="3")
    wrong = after(seen="1", check="1", pick="3")
    assert "Right." not in wrong and "Next lesson: The MCC is a correlation" in wrong
