"""The methods that no other library has, against a separate working of their definitions."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.special import expit

import mcc_calculator as mcc
from tests.analysis.reference import Design, Labels, Scores, gorodkin, zou

LEVEL = 0.9
SETTINGS = [*product(["weights", "clusters", "both"], [0, 1, 2])]
each_design = pytest.mark.parametrize(("design", "seed"), SETTINGS)


def near(expected):
    return pytest.approx(tuple(expected), rel=2e-6, abs=1e-7)


def limits(found):
    return found["low"], found["high"]


@cache
def drawn(design, seed, classes):
    """Uneven clusters that share a class and a difficulty, and weights that vary by class."""
    rng = np.random.default_rng(seed)
    ids = np.repeat(np.arange(14 + 9 * seed), rng.integers(1, 12, 14 + 9 * seed))
    shares = np.arange(1, classes + 1)[:: (-1) ** seed] / sum(range(classes + 1))
    usual = rng.choice(classes, ids.max() + 1, p=shares)[ids]
    truth = np.where(
        rng.random(ids.size) < 0.35 * seed + 0.1, rng.choice(classes, ids.size, p=shares), usual
    )
    ease = rng.normal(size=ids.max() + 1)[ids] * (2 - seed) + rng.normal(size=ids.size)
    noise = rng.normal(size=(2, ids.size))
    guesses = np.where(
        ease + noise > [[-1.5], [-0.5]],
        truth,
        (truth + rng.integers(1, classes, ids.size)) % classes,
    )
    scores = expit(np.where(truth == 0, 0.5, -0.5) * (1.5 + ease + noise)).round(2)
    weights = np.ones(ids.size) if design == "clusters" else rng.lognormal(0.5 * truth, 0.6)
    return Design(truth, weights, None if design == "weights" else ids, LEVEL), guesses, scores


def reply(design, predictions, **options):
    models = {f"m{k}": x for k, x in enumerate(predictions)}
    given = {"sample_weight": design.weights, "cluster": design.ids, "level": LEVEL, "positive": 0}
    return mcc.compare(design.truth, models, **given | options)


@cache
def mcc_interval(design, seed, classes, model, level=LEVEL):
    rows, guesses, _ = drawn(design, seed, classes)
    return Labels(replace(rows, level=level), guesses[model]).mcc_interval()


@cache
def metric_intervals(design, seed, classes=2, of_class=0):
    rows, guesses, _ = drawn(design, seed, classes)
    return Labels(rows, guesses[0]).against_the_rest(of_class).metric_intervals()


@each_design
@pytest.mark.parametrize("classes", [2, 3, 5])
def test_the_mcc_and_its_design_effect(design, seed, classes):
    rows, guesses, _ = drawn(design, seed, classes)
    found, expected = reply(rows, guesses[:1]).to_dict(), Labels(rows, guesses[0])
    assert (found["mcc"], *limits(found["interval"])) == near(
        [gorodkin(expected.table), *mcc_interval(design, seed, classes, 0)]
    )
    assert found["n"] == str(rows.truth.size)
    if rows.ids is None:
        assert "clusters" not in found
    else:
        assert (*found["clusters"].values(),) == near(
            [rows.ids.max() + 1, expected.effect(gorodkin)]
        )


@each_design
def test_every_companion_metric(design, seed):
    rows, guesses, _ = drawn(design, seed, 2)
    found, expected = reply(rows, guesses[:1]).to_dict()["metrics"], metric_intervals(design, seed)
    assert found.keys() == expected.keys()
    assert {key: limits(x) for key, x in found.items()} == {
        key: near(x) for key, x in expected.items()
    }


@each_design
def test_each_class_against_the_rest(design, seed):
    rows, guesses, _ = drawn(design, seed, 3)
    for number, found in enumerate(reply(rows, guesses[:1]).to_dict()["classes"]):
        for key, metric in found["metrics"].items():
            assert limits(metric) == near(metric_intervals(design, seed, 3, number)[key])


@each_design
@pytest.mark.parametrize("classes", [2, 3])
def test_a_difference_allows_for_the_correlation(design, seed, classes):
    rows, guesses, _ = drawn(design, seed, classes)
    a, b = (Labels(rows, guess) for guess in guesses)
    correlation = rows.correlation(a.slopes(gorodkin), b.slopes(gorodkin))
    of_a, of_b = (mcc_interval(design, seed, classes, model) for model in (0, 1))
    expected = zou(gorodkin(a.table), of_a, gorodkin(b.table), of_b, correlation)
    assert correlation > 0.1
    assert limits(reply(rows, guesses).to_dict()["differences"][0]["interval"]) == near(expected)


@pytest.mark.parametrize("seed", [0, 1])
def test_plain_multiclass_differences_against_a_reference_model(seed):
    rows, guesses, _ = drawn("weights", seed, 4)
    rows = replace(rows, weights=np.ones(rows.truth.size), level=LEVEL**0.5)
    a, b = (Labels(rows, guess) for guess in guesses)
    correlation = rows.correlation(a.slopes(gorodkin), b.slopes(gorodkin))
    expected = zou(
        gorodkin(a.table), a.mcc_interval(), gorodkin(b.table), b.mcc_interval(), correlation
    )
    found = reply(rows, [*guesses, rows.truth], second="m1").to_dict()["differences"]
    assert [(x["a"], x["b"]) for x in found] == [("m0", "m1"), ("m2", "m1")]
    assert limits(found[0]["interval"]) == near(expected)


@each_design
@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_roc_areas_and_their_difference(design, seed, direction):
    rows, _, scores = drawn(design, seed, 2)
    a, b = (Scores(rows, own) for own in scores)
    found = reply(
        rows, scores if direction == "higher" else 1 - scores, direction=direction
    ).to_dict()
    own, difference = found["scores"], found["differences"][0]["roc_auc"]
    assert (own["roc_auc"], own["roc_auc_se"], *limits(own["roc_auc_interval"])) == near(
        [a.area, a.error, *a.interval()]
    )
    expected = zou(a.area, a.interval(), b.area, b.interval(), rows.correlation(a.slopes, b.slopes))
    assert (difference["difference"], *limits(difference["interval"])) == near(
        [a.area - b.area, *expected]
    )


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("design", ["weights", "clusters", "both"])
def test_counts_stand_for_repeated_rows_under_any_design(design, classes):
    rows, guesses, scores = drawn(design, 1, classes)
    times = np.random.default_rng(0).integers(1, 4, rows.truth.size)
    predictions = scores if classes == 2 else guesses
    ids = None if rows.ids is None else rows.ids.repeat(times)
    repeated = Design(rows.truth.repeat(times), rows.weights.repeat(times), ids, LEVEL)
    counted = figures(reply(rows, predictions, count=times).to_dict())
    assert counted == pytest.approx(
        figures(reply(repeated, predictions.repeat(times, axis=1)).to_dict())
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_groups_and_models_with_gaps_are_evaluated_on_their_own_rows(classes):
    rows, guesses, scores = drawn("both", 2, classes)
    predictions = scores if classes == 2 else guesses
    kept = np.arange(rows.truth.size) % 3 > 0
    part = Design(rows.truth[kept], rows.weights[kept], rows.ids[kept], LEVEL)
    alone = reply(part, predictions[:, kept]).to_dict()
    group = reply(rows, predictions, group=kept).to_dict()["groups"][1]
    assert (group["n"], *limits(group["interval"])) == near(
        [kept.sum(), *limits(alone["interval"])]
    )
    with_gaps = reply(rows, [np.where(kept, predictions[0], np.nan), predictions[1]]).to_dict()
    for field in ("interval", "metrics", "differences", *["scores"] * (classes == 2)):
        assert figures(with_gaps[field]) == pytest.approx(figures(alone[field]))


def figures(found):
    """Every number in a reply."""
    if isinstance(found, dict | list):
        parts = found.values() if isinstance(found, dict) else found
        return [number for part in parts for number in figures(part)]
    return [found] if isinstance(found, int | float) else []
