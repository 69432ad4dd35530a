"""Weights and clusters at their extremes."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from mcc_calculator.analysis.evaluation import evaluate
from mcc_calculator.analysis.rows import Rows, correlation_of
from mcc_calculator.stats.estimate import METHODS, IntervalOptions
from mcc_calculator.stats.proportions import miettinen_nurminen
from tests.analysis.reference import Design, Labels, Scores
from tests.analysis.small_cases import SCORES, TRUTH, alone, cases, labels, limits, scored


def test_an_area_has_newcombes_interval_only_under_a_design():
    weights = [1.0, 2] * 4
    assert alone(TRUTH, scored()).scores.auc_interval.method == "delong"
    assert alone([0] * 8, scored(), weights=weights).scores.auc_interval is None
    one, two = (
        alone([0] * k + [1] * (8 - k), scored(np.roll(SCORES, 1)), weights=weights).scores
        for k in (1, 2)
    )
    assert (one.area.error, two.area.error > 0) == (None, True)


@pytest.mark.parametrize("worse", [False, True])
def test_an_area_is_doubted_by_the_clusters_that_hold_its_rarer_outcome(worse):
    rng = np.random.default_rng(3)
    ids, truth = np.repeat(np.arange(12), 6), np.tile([0, 1], 36)
    scores = (1 - truth) * np.where(ids < 2, 0.1, 0.5) + rng.random(72) / 2
    scores = 1 - scores if worse else scores
    found = alone(truth, scored(scores), clusters=ids).scores.auc_interval
    expected = Scores(Design(truth, np.ones(72), ids, 0.95), scores).interval()
    assert limits(found) == pytest.approx(expected)


@pytest.mark.parametrize(
    "weights",
    [[1, 2, 3, 4], [1, 2.5, 3, 4], [1e-300, 2e-300, 3e-300, 5e-300], [1e300, 2e300, 3e300, 5e300],
     [1, 2, 3, 2.0**51], [0.5, 1e-9, 3e-9, 1], [2.0**49, 2.0**49, 2.0**49, 3]],
)  # fmt: skip
@pytest.mark.parametrize("times", [1, 10**4])
def test_weights_become_whole_numbers_in_proportion_whose_total_is_exact(weights, times):
    rows = Rows.of(cases([0, 0, 1, 1], labels([0, 1, 0, 1]), weights=weights, counts=[times] * 4))
    largest = rows.weights.max()
    assert rows.weights / largest == pytest.approx(
        np.divide(weights, max(weights)), abs=1 / largest
    )
    assert rows.total_mass < 2**52 + 4 * times
    if rows.unit == 1 and rows.weights.tolist() == weights:
        assert max(weights) * 4 * times < 2**52 or sum(weights) * times >= 2**51
    else:
        assert rows.total_mass >= 2**51 - 4 * times
    if min(weights) > 1e-200:
        assert largest / rows.unit == pytest.approx(max(weights))


def test_whole_weights_stay_as_they_are_and_tiny_ones_still_count():
    whole, tiny = (
        Rows.of(cases([0, 1], labels([0, 1]), weights=x)) for x in ([3.0, 4.0], [1e-30, 1])
    )
    assert (whole.weights.tolist(), whole.unit, tiny.weights[0]) == ([3, 4], 1, 1)


@pytest.mark.parametrize(
    ("ids", "expected"), [([0, 1, 2, 3], None), ([0, 0, 1, 2], 3), ([7, 7, 2, 9], 3)]
)
def test_clusters_are_counted_only_if_an_id_repeats(ids, expected):
    sampling = alone([0, 0, 1, 1], labels([0, 1, 0, 1]), clusters=ids).result.sampling
    assert (sampling and sampling.clusters.count) == expected


def test_models_without_variance_are_uncorrelated():
    assert correlation_of(np.zeros(3), np.ones(3)) == 0


def test_a_perfect_model_in_clusters_has_the_effect_of_copies():
    result = alone(TRUTH, labels(TRUTH), clusters=[0, 0, 1, 1, 2, 2, 3, 3]).result
    assert (result.sampling.clusters.informative, result.estimate.design_effect) == (0, 2)


def test_only_the_default_method_allows_for_a_design():
    options = IntervalOptions(method=METHODS[-1])
    plain = cases(TRUTH, scored())
    methods = [
        evaluate(x, options).models[0].result.estimate.interval.method
        for x in (plain, replace(plain, weights=np.arange(1, 9)))
    ]
    assert methods == [METHODS[-1], "score_likelihood"]


def test_weights_with_a_class_that_is_only_predicted():
    rng = np.random.default_rng(0)
    truth, guess, weights = rng.integers(0, 2, 60), rng.integers(0, 3, 60), rng.integers(1, 4, 60)
    result = alone(truth, labels(guess), size=3, weights=weights).result
    expected = Labels(Design(truth, weights, None, 0.95), guess)
    assert limits(result.estimate.interval) == pytest.approx(expected.mcc_interval())
    assert result.classes[2].design.case_weights[:2] == pytest.approx(
        [weights @ weights / weights.sum()] * 2
    )


def test_a_perfect_weighted_model_of_three_classes():
    truth, weights = np.array([0, 0, 1, 1, 2, 2] * 5), np.array([1, 1, 1, 2, 1, 5] * 5)
    found = alone(truth, labels(truth), size=3, weights=weights).result.estimate.interval
    expected = Labels(Design(truth, weights, None, 0.95), truth).mcc_interval()
    assert limits(found) == pytest.approx(expected)


def test_multiclass_clusters_are_doubted_by_those_that_hold_the_largest_class():
    rng = np.random.default_rng(1)
    ids = np.repeat(np.arange(10), [20, 20, *[4] * 8])
    truth = np.where(ids < 2, 1, rng.choice([0, 2], ids.size))
    guess = np.where(rng.random(ids.size) < np.where(ids < 2, 0.9, 0.4), truth, (truth + 1) % 3)
    found = alone(truth, labels(guess), size=3, clusters=ids).result.estimate.interval
    expected = Labels(Design(truth, np.ones(ids.size), ids, 0.95), guess).mcc_interval()
    assert limits(found) == pytest.approx(expected)


@pytest.mark.parametrize(("ids", "has_interval"), [([0] * 8, False), ([0, 1] * 4, True)])
def test_two_clusters_give_an_interval(ids, has_interval):
    assert bool(alone(TRUTH, scored(), clusters=ids).result.estimate.interval) == has_interval


def test_weights_that_are_even_within_a_class_leave_its_recall_as_it_is():
    plain, weighted = (
        alone(TRUTH, scored(), **x).result.measure("recall").interval
        for x in ({}, {"weights": [2] * 4 + [1] * 4})
    )
    assert limits(weighted) == pytest.approx(limits(plain))


def test_an_infinite_ratio_in_clusters_has_the_effect_of_copies():
    guess = [0, 1, 0, 0, 1, 1, 1, 1]
    result = alone(TRUTH, labels(guess), clusters=[0, 0, 1, 1, 2, 2, 3, 3]).result
    case = 2 * (stats.t.ppf(0.975, 3) / stats.norm.ppf(0.975)) ** 2
    low, _ = miettinen_nurminen((3 / case, 4 / case), (0, 4 / case), 0.95)
    assert result.measure("lr_positive").interval.low == pytest.approx(low)


def test_a_weighted_area_with_two_positives():
    truth, scores, weights = np.array([0] * 2 + [1] * 6), np.roll(SCORES, 1), np.arange(1, 9)
    expected = Scores(Design(truth, weights, None, 0.95), scores).interval()
    found = alone(truth, scored(scores), weights=weights).scores.auc_interval
    assert limits(found) == pytest.approx(expected)


def test_case_weights_of_a_class_with_one_case_and_of_a_cell_with_none():
    one = alone([0, 1, 1], labels([0, 1, 0]), weights=[1, 2, 3]).result
    assert one.design.case_weights[:2] == [1, 1]
    none = alone([0, 1, 2], labels([1, 0, 0]), size=3, weights=[1, 2, 3]).result
    assert none.classes[0].design.squares == [0, 1, 13, 0]
