"""Each lesson's text, picture and figures, held together at every position."""

import re
from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import f1_score, matthews_corrcoef

from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import language
from mcc_calculator.teaching.emails import EMAILS
from mcc_calculator.teaching.lessons import LESSONS
from mcc_calculator.teaching.scenes import Setting
from tests.client import address_of, text_of

ROWS = [1, 1, 0, 0], [1, 0, 1, 0]


def scene_of(name, value, **setting):
    lesson = LESSONS[name]
    return lesson.scene(Setting(value, **setting), lesson.formatter(Formatter(language("en"))))


def every(name, **setting):
    return [scene_of(name, value, **setting) for value in LESSONS[name].values]


def cells(scene):
    counts = scene.report.counts
    return [counts.tp, counts.fn, counts.fp, counts.tn]


def shown(scene):
    texts = (x.text.replace("−", "-").replace(",", "").rstrip("%") for x in scene.contrast)
    return [None if text == "undefined" else float(text) for text in texts]


def dots(scene):
    """Of TP, FN, FP and TN, without those that have shrunk to nothing."""
    seen = Counter(style for style, outline in scene.picture.paths if "a0.0 " not in outline)
    return [seen[f"dot {cell}"] for cell in ("tp", "fn", "fp", "tn")]


def area(scene, style):
    outline = next(outline for own, outline in scene.picture.paths if own == style)
    return abs(np.prod([*map(float, re.search(r"h(\S+?)v(\S+?)h", outline).groups())]))


def near_mcc(scene):
    return pytest.approx(matthews_corrcoef(*ROWS, sample_weight=cells(scene)), abs=5.1e-4)


def test_four_boxes_fill_one_email_at_a_time():
    for sorted_so_far, scene in enumerate(every("four-boxes")):
        tp, fn, fp, tn = dots(scene)
        assert (dots(scene), sum(dots(scene))) == (cells(scene), sorted_so_far)
        assert shown(scene) == [tp + tn, fn + fp]


@pytest.mark.parametrize("doubled", [False, True])
def test_the_rectangles_are_the_products(doubled):
    name = "why-this-formula"
    for value, scene in enumerate(every(name, doubled=doubled)):
        tp, fn, fp, tn = cells(scene)
        blue, orange = area(scene, "area tp"), area(scene, "area fn")
        assert shown(scene) == [tp * tn, fp * fn]
        assert blue * fp * fn == pytest.approx(orange * tp * tn)
        assert (blue == orange) == LESSONS[name].settles(Setting(value)) == (tp * tn == fp * fn)
        assert scene.report.value == scene_of(name, value).report.value
        assert ("doubled" in scene.caption) == doubled


def test_accuracy_stands_still_while_the_frauds_slip_through():
    for caught, scene in enumerate(every("accuracy-trap")):
        assert dots(scene)[:2] == cells(scene)[:2] == [caught, 100 - caught]
        assert shown(scene) == [99, near_mcc(scene) if caught else None]


@pytest.mark.parametrize("swapped", [False, True])
def test_f1_moves_only_when_the_caption_says_so(swapped):
    scenes = every("f1-blind-spot", swapped=swapped)
    for value, scene in zip(LESSONS["f1-blind-spot"].values, scenes, strict=True):
        f1 = pytest.approx(f1_score(*ROWS, sample_weight=cells(scene)), abs=5.1e-4)
        assert shown(scene) == [f1, near_mcc(scene)]
        assert [5 * count for count in dots(scene)] == cells(scene)
        assert cells(scene)[0 if "true positives" in scene.caption else 3] == value
    assert (len({shown(scene)[0] for scene in scenes}) > 1) == ("F1 moves" in scenes[0].caption)


def test_the_dots_of_the_rare_disease_are_its_precision():
    for scene in every("prevalence"):
        tp, _, fp, _ = cells(scene)
        assert shown(scene) == [90, pytest.approx(100 * tp / (tp + fp), abs=0.51)]
        assert dots(scene)[0] == shown(scene)[1] == 100 - dots(scene)[2]
    assert shown(scene_of("prevalence", 1))[1] < 10


def test_small_samples_jump():
    values = [shown(scene_of("small-samples", 30, draws=draw))[1] for draw in range(1, 60)]
    assert np.mean(np.abs(np.diff(values)) >= 0.1) > 0.4
    for size, scene in zip(
        LESSONS["small-samples"].values, every("small-samples", draws=4), strict=True
    ):
        assert (sum(cells(scene)), shown(scene)[1]) == (size, near_mcc(scene))
        assert sum(style.startswith("whisker") for style, _ in scene.picture.paths) == 4


def test_the_threshold_trades_misses_for_false_alarms():
    scenes = every("threshold")
    for scene in scenes:
        assert shown(scene) == cells(scene)[1:3]
        assert [*map(bool, dots(scene))] == [*map(bool, cells(scene))]
    misses, alarms = np.diff([shown(scene) for scene in scenes], axis=0).T
    assert min(misses) >= 0 >= max(alarms)


def test_the_slope_is_the_mcc():
    for scene in every("correlation"):
        slope = np.polyfit(*np.repeat(ROWS, cells(scene), axis=1), 1)[0]
        assert shown(scene) == [pytest.approx(slope, abs=5.1e-4), near_mcc(scene)]
        assert dots(scene) == cells(scene)


@pytest.mark.parametrize("name", LESSONS)
def test_a_prediction_reveals_nothing(client, name):
    assert "takeaway" not in client.live(f"/lessons/{name}", commit=LESSONS[name].answer + 1).text


def test_a_guess_changed_after_the_experiment_earns_nothing(client):
    tried = client.live("/lessons/prevalence", guess=1, value=1)
    assert "The answer is “Fewer than one in ten”" in tried.text
    later = client.get(address_of(tried).replace("value=1", "value=20") + "&commit=3")
    assert "The answer is" in later.text
    assert "You predicted correctly" in client.live("/lessons/prevalence", guess=3, value=1).text


def test_no_term_comes_before_its_picture(client):
    address, terms = "/lessons/four-boxes?digits=3", ("True positives", "onfusion matrix", "MCC 0.")
    for email in EMAILS:
        wrong = client.get(f"{address}&apply={'fn' if email.cell == 'tp' else 'tp'}")
        assert "Not that box" in wrong.text
        assert not any(term in text_of(wrong) for term in terms)
        page = client.get(f"{address_of(wrong)}&apply={email.cell}")
        address = address_of(page)
    assert all(term in text_of(page) for term in terms)


def test_an_embed_starts_unanswered(client):
    page = client.get("/lessons/prevalence", guess=3, value=1, show="embed").text
    assert 'src="/embed/lessons/prevalence?lang=en"' in page


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_starts_unanswered_and_its_goal_answers_it(name):
    lesson = LESSONS[name]
    assert lesson.settles(lesson.after(Setting(lesson.start), "answer"))
    assert not lesson.settles(lesson.after(lesson.goal, "start"))


def test_large_samples_do_not_answer_a_question_about_small_ones():
    assert not LESSONS["small-samples"].settles(Setting(500, draws=9))
