"""Answers as a calculator or Python prints them, and lessons wherever the slider lands."""

from math import prod, sqrt

import pytest

from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import CODES, language
from mcc_calculator.teaching.exercises import exercise
from mcc_calculator.teaching.lessons import LESSONS
from mcc_calculator.teaching.scenes import Setting


def test_pythons_own_output_is_right_in_every_exercise(client):
    for seed in range(1, 101):
        c = exercise(seed, language("en")).counts
        top, bottom = c.tp * c.tn - c.fp * c.fn, sqrt(prod(c.totals.values()))
        answers = c.cells | {"numerator": top, "denominator": bottom, "result": top / bottom}
        fields = {f"answer_{step}": repr(value) for step, value in answers.items()}
        assert 'id="solved"' in client.live("/practice", seed=seed, **fields).text, seed


@pytest.mark.parametrize("step", ["numerator", "denominator", "result"])
@pytest.mark.parametrize("text", ["1e-200", "1e200", "0e-200", "-1e-240"])
def test_an_extreme_answer_is_just_wrong(client, step, text):
    reply = client.live("/practice", **{f"answer_{step}": text})
    assert f'class="mark wrong" id="mark-{step}"' in reply.text


def test_the_last_lesson_is_answered_only_by_a_flat_line():
    lesson, formatter = LESSONS["correlation"], Formatter(language("en"))
    settled = [x for x in map(Setting, lesson.values) if lesson.settles(x)]
    assert [lesson.scene(x, formatter).report.estimate.mcc.value for x in settled] == [0]


@pytest.mark.parametrize("code", CODES)
def test_no_word_in_a_lessons_picture_is_shortened(code):
    for lesson in LESSONS.values():
        formatter = lesson.formatter(Formatter(language(code)))
        for setting in (Setting(lesson.start), lesson.goal):
            assert [
                x for *_, x in lesson.scene(setting, formatter).picture.labels if "…" in x
            ] == []


def test_each_lesson_downloads_under_its_own_name(client):
    reply = client.get("/lessons/correlation/files/lesson.html")
    assert reply.headers["content-disposition"].endswith('"mcc-correlation.html"')
