"""The ends of each method's range, which random tables seldom reach."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import inf

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from mcc_calculator.stats import proportions
from mcc_calculator.stats.comparison import compare_separate, zou
from mcc_calculator.stats.design import Clusters
from mcc_calculator.stats.estimate import estimate, multiclass_estimate
from mcc_calculator.stats.interval import Interval
from mcc_calculator.stats.matrix import Matrix
from mcc_calculator.stats.roc_area import logit_interval
from mcc_calculator.stats.score_likelihood import score_likelihood
from mcc_calculator.stats.significance import against_chance, mcnemar
from mcc_calculator.stats.whatif import Rounding, cases_needed
from tests.analysis.reference import gorodkin, lowest_mcc, padded_fisher_z
from tests.tables import counts

Z = stats.norm.ppf(0.975)


@pytest.mark.parametrize(
    ("table", "weights", "z"),
    [
        ([[3, 8], [3, 3]], [[1.9, 0.17], [0.6, 6]], 3.29),
        ([[5, 683], [3, 8]], [[9.2, 5.2], [0.11, 3.7]], 3.29),
        ([[2, 13], [1, 12]], [[0.16, 0.27], [1, 7]], 6),
        ([[2, 9], [7, 1]], [[1, 1], [1, 1]], 12.7),
        ([[0, 0.5], [4, 2]], [[2, 2], [1, 1]], Z),
    ],
)
def test_the_default_interval_reaches_the_lowest_table_under_uneven_weights(table, weights, z):
    (tp, fn), (fp, tn) = table
    (of_tp, of_fn), (of_fp, of_tn) = weights
    low, _ = score_likelihood(tp=tp, tn=tn, fp=fp, fn=fn, z=z, weights=(of_tp, of_tn, of_fp, of_fn))
    assert low == pytest.approx(lowest_mcc(np.array(table), np.array(weights), z), abs=1e-6)


def test_the_default_interval_ends_at_one_for_a_table_that_is_all_right_or_all_wrong():
    assert score_likelihood(tp=0, tn=0, fp=3, fn=4, z=Z)[0] == -1
    assert score_likelihood(tp=3, tn=4, fp=0, fn=0, z=Z)[1] == 1


@pytest.mark.parametrize(
    ("a", "b", "prevalence"),
    [
        ((40, 10, 5, 35), (30, 10, 8, 32), "0.53"),  # odds of 1.25 against 1
        ((30, 10, 8, 32), (40, 10, 5, 35), "0.53"),
        ((39, 10, 5, 35), (30, 10, 8, 32), None),
        ((30, 10, 8, 32), (39, 10, 5, 35), None),
        ((20, 10, 30, 60), (7, 3, 9, 21), None),
        ((900, 98, 1, 1), (800, 196, 1, 3), "0.997"),  # two digits would make it 1
    ],
)
def test_separate_test_sets_are_moved_to_one_prevalence_if_theirs_differ(a, b, prevalence):
    found = compare_separate(counts(*a), counts(*b), 0.95).at_one_prevalence
    assert (found and str(found.prevalence)) == prevalence
    if found:
        shares = np.array([[float(prevalence)], [1 - float(prevalence)]])
        tables = [np.reshape(x, (2, 2)) for x in (a, b)]
        moved = [gorodkin(shares * x / x.sum(axis=1, keepdims=True)) for x in tables]
        assert [float(found.a), float(found.b)] == pytest.approx(moved)


def test_a_difference_stays_within_two_and_needs_both_intervals():
    wide = Interval(-1, 1, 0.95, "score_likelihood")
    best, worst = (
        replace(estimate(counts(*x)), interval=wide) for x in ((2, 0, 0, 2), (0, 2, 2, 0))
    )
    assert (zou(best, worst, 0)[1].high, zou(worst, best, 0)[1].low) == (2, -2)
    chance = replace(estimate(counts(1, 1, 1, 1)), interval=wide)
    assert (zou(best, chance, -1)[1].low, zou(chance, best, -1)[1].high) == (-2, 2)
    assert zou(best, replace(worst, interval=None), 0) == (2, None)


def test_both_classes_occur_unless_a_row_is_empty():
    for cells in product((0, 1), repeat=4):
        assert counts(*cells).has_both_classes == (any(cells[:2]) and any(cells[2:]))


def test_two_clusters_are_enough_to_see_an_effect():
    assert Clusters(2, 3.0, 2.0).effect(between=4, within=1) == pytest.approx(8)


def test_a_class_is_used_if_it_is_either_actual_or_predicted():
    rows = [[5, 0, 1, 2], [0, 0, 0, 0], [0, 0, 0, 0], [3, 0, 0, 0]]
    matrix = Matrix.from_rows(rows)
    assert (matrix.rows(), matrix.used_classes) == (rows, [0, 2, 3])
    assert matrix.only([0, 3]).rows() == [[5, 2], [3, 0]]


@pytest.mark.parametrize(
    "rows", [[[1, 9, 8], [7, 0, 9], [9, 8, 2]], [[30, 1, 0], [2, 25, 1], [0, 0, 9]]]
)
def test_the_multiclass_interval_on_either_side_of_chance(rows):
    found = multiclass_estimate(Matrix.from_rows(rows), 0.95).interval
    expected = padded_fisher_z(gorodkin, np.array(rows, float), Z, 1)
    assert (found.low, found.high) == pytest.approx(expected)


@pytest.mark.parametrize(("hits", "trials"), [(0, 10**9), (3, 10**12), (10**6, 10**11), (2, 5)])
def test_clopper_pearson_for_rare_hits(hits, trials):
    expected = proportion_confint(hits, trials, method="beta")
    assert proportions.clopper_pearson((hits, trials), 0.95) == pytest.approx(
        expected, rel=1e-5, abs=0
    )


def test_a_ratio_with_no_hits_is_open_ended():
    assert proportions.miettinen_nurminen((0, 9), (3, 8), 0.95)[0] == 0
    assert proportions.miettinen_nurminen((3, 8), (0, 9), 0.95)[1] == inf


def test_the_small_sample_factor_of_a_ratio_is_at_most_two():
    """Weights and clusters can leave under two effective cases, where n/(n − 1) has no bound."""
    doubled = 2 * stats.norm.cdf(Z * 2**0.5) - 1
    expected = confint_proportions_2indep(
        0.3, 0.5, 0.2, 0.7, "score", "ratio", 1 - doubled, correction=False
    )
    assert proportions.miettinen_nurminen((0.3, 0.5), (0.2, 0.7), 0.95) == pytest.approx(
        expected, rel=1e-3
    )


@pytest.mark.parametrize("cells", [*product((0, 4), repeat=4)])
def test_an_odds_ratio_is_open_ended_only_on_the_side_of_a_zero(cells):
    a, b, c, d = cells
    low, high = proportions.adjusted_logit((a, a + b), (c, c + d), 0.95)
    assert (low == 0, high == inf) == (not a * d, not b * c)


def test_an_area_of_zero_or_one_has_no_logit():
    assert [logit_interval(area, 0.1, 0.95) for area in (0, 1)] == [None, None]


def test_tests_are_exact_up_to_a_variance_of_100_000():
    assert [mcnemar(x, 200_000).exact for x in (200_000, 200_001)] == [True, False]
    assert [against_chance(counts(*[x] * 4)).exact for x in (399_999, 400_000)] == [True, False]
    assert mcnemar(2000, 1800).value == pytest.approx(stats.binomtest(2000, 3800).pvalue)


def test_the_fewest_cases_needed_are_one_for_the_smallest_total():
    assert cases_needed(counts(1, 1, 1, 7), 1.99, 0.95) == 5
    table = counts(5, 5, 5, 5)
    for n in (3, 4, 5):
        low, high = score_likelihood(tp=n / 4, tn=n / 4, fp=n / 4, fn=n / 4, z=Z)
        assert cases_needed(table, high - low + 1e-9, 0.95) == n


@pytest.mark.parametrize("rate", ["0.24", "0.25", "0.34", "0.349", "0.35"])
def test_counts_from_rates_round_half_up(rate):
    assert Rounding(Decimal(rate), 10).whole == int(Fraction(rate) * 10 + Fraction(1, 2))


def test_a_multiclass_mcc_that_rounds_to_one_still_has_an_interval():
    rows = [[10**18, 1, 0], [0, 10**18, 0], [0, 0, 10**18]]
    assert multiclass_estimate(Matrix.from_rows(rows), 0.95).interval.low == pytest.approx(1)
