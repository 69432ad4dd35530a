"""The thresholds that are offered for scores."""

import numpy as np
import pytest
from sklearn import metrics

from mcc_calculator.stats.scores import Ranking, are_probabilities, summarise


def summary(truth, scores, lower=False, **options):
    options = {"chosen": None, "level": 0.95} | options
    return summarise(
        Ranking.of(np.array(truth, bool), np.array(scores, float), lower, None), **options
    )


def thresholds(*arguments, **options):
    return [cut.threshold for cut in summary(*arguments, **options).cuts]


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([0, 1], True), ([-0.1, 1], False), ([0, 1.1], False), ([np.nan, 0.5], True)],
)
def test_probabilities_lie_within_zero_and_one(scores, expected):
    assert are_probabilities(np.array(scores)) == expected


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([0.1234, 0.6789], [0.1234, 0.6]),
        ([-0.25, 0.75], [-0.25, 0]),
        ([12.5, 12.789], [12.5, 12.7]),
        ([123.5, 789.1], [123.5, 700]),
        ([-9.87, -1.23], [-9.87, -2]),
        ([0.3000000000000001, 0.30000000000000027], [0.3000000000000001, 0.3000000000000002]),
        ([0.3, 0.30000000000000004], [0.3, 0.30000000000000004]),
    ],
)
def test_a_threshold_has_the_fewest_digits_that_give_its_counts(scores, expected):
    assert thresholds([0, 1], scores) == thresholds([1, 1], scores) == expected


def test_a_reversed_threshold_of_zero_has_no_sign():
    assert [*map(str, thresholds([1, 0], [-0.25, 0.75], lower=True))] == ["0.0", "0.75"]


@pytest.mark.parametrize("positives", [3, 6])
def test_every_threshold_is_offered_while_there_is_room(positives):
    truth, scores = np.arange(12) >= 12 - positives, np.arange(12)
    assert thresholds(truth, scores, most_cuts=14) == [*scores]  # two are kept for the best ones
    thinned = thresholds(truth, scores, most_cuts=13)
    assert len(thinned) < 12
    assert {0, 11 - positives, 12 - positives, 11} <= {*thinned}


def test_delongs_error_needs_two_cases_of_each_class():
    scores = [0.1, 0.5, 0.4, 0.9]
    errors = [summary(x, scores).area.error for x in ([0, 0, 1, 0], [1, 1, 0, 1], [0, 0, 1, 1])]
    assert errors == [None, None, pytest.approx(0.125**0.5)]


def test_scores_that_are_sorted_in_several_blocks():
    rng = np.random.default_rng(0)
    truth = rng.random(200_000) < 0.3
    scores = rng.normal(truth)
    assert summary(truth, scores).roc_auc == pytest.approx(metrics.roc_auc_score(truth, scores))
