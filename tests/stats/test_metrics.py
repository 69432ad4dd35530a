import math

import mpmath
import pytest
from scipy import stats
from sklearn import metrics as sklearn
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from mcc_calculator.stats.metrics import METRICS, measure, value_of
from mcc_calculator.stats.proportions import clopper_pearson
from mcc_calculator.stats.significance import against_chance, mcnemar
from tests.tables import REFERENCE, counts, counts_of, random_tables

Z = stats.norm.ppf(0.975)
FILLED = [t for t in random_tables(150, 3) if all(t.cells.values())]


def limits(key, table, **options):
    interval = measure(key, table, **options).interval
    return interval.low, interval.high


def test_values_agree_with_scikit_learn():
    for t in FILLED[:15]:
        labels, weights = ([1, 1, 0, 0], [1, 0, 1, 0]), {"sample_weight": [t.tp, t.fn, t.fp, t.tn]}
        recall = sklearn.recall_score(*labels, **weights)
        precision = sklearn.precision_score(*labels, **weights)
        specificity = sklearn.recall_score(*labels, pos_label=0, **weights)
        npv = sklearn.precision_score(*labels, pos_label=0, **weights)
        lr_positive, lr_negative = sklearn.class_likelihood_ratios(*labels, **weights)
        expected = {
            "accuracy": sklearn.accuracy_score(*labels, **weights),
            "precision": precision,
            "recall": recall,
            "specificity": specificity,
            "f1": sklearn.f1_score(*labels, **weights),
            "npv": npv,
            "balanced_accuracy": sklearn.balanced_accuracy_score(*labels, **weights),
            "informedness": sklearn.balanced_accuracy_score(*labels, adjusted=True, **weights),
            "markedness": precision + npv - 1,
            "kappa": sklearn.cohen_kappa_score(*labels, **weights),
            "fpr": 1 - specificity,
            "fnr": 1 - recall,
            "prevalence": (t.tp + t.fn) / t.n,
            "lr_positive": lr_positive,
            "lr_negative": lr_negative,
            "odds_ratio": lr_positive / lr_negative,
        }
        assert {key: float(measure(key, t).exact) for key in METRICS} == pytest.approx(expected)


@pytest.mark.parametrize(("ours", "theirs"), [("wilson", "wilson"), ("clopper_pearson", "beta")])
def test_proportion_intervals(ours, theirs):
    for t in random_tables(100, 6):
        expected = proportion_confint(t.tp, t.tp + t.fn, method=theirs)
        assert limits("recall", t, proportion=ours) == pytest.approx(expected, rel=1e-7, abs=1e-14)


@pytest.mark.parametrize("hits", [0, 1, 7, 10**4, 10**7, 10**8, 10**8 + 1])
def test_clopper_pearson_reaches_the_poisson_limit(hits):
    low = stats.gamma.ppf(0.025, hits) if hits else 0
    high = stats.gamma.ppf(0.975, hits + 1)
    found = [limit * 1e15 for limit in clopper_pearson((hits, 10**15), 0.95)]
    assert found == pytest.approx([low, high], rel=0, abs=1e-4 * (high - low))


def test_f1_and_differences_of_proportions():
    for t in random_tables(100, 15):
        jaccard = proportion_confint(float(t.tp), float(t.tp + t.fp + t.fn), method="wilson")
        assert limits("f1", t) == pytest.approx([2 * j / (1 + j) for j in jaccard], abs=1e-12)
        for key, c in (("markedness", t.swap_errors()), ("informedness", t)):
            shares = map(float, (c.tp, c.tp + c.fn, c.fp, c.fp + c.tn))
            expected = confint_proportions_2indep(*shares, method="newcomb")
            assert limits(key, t) == pytest.approx(expected, abs=1e-12)
        halved = [(1 + limit) / 2 for limit in expected]
        assert limits("balanced_accuracy", t) == pytest.approx(halved, abs=1e-12)


def test_ratios_agree_with_statsmodels():
    for t in [counts(50, 5, 10, 40), counts(68, 30, 13, 150), counts(3, 9, 12, 4)]:
        shares = (t.tp, t.tp + t.fn, t.fp, t.fp + t.tn)
        ratio = confint_proportions_2indep(*shares, method="score", compare="ratio")
        odds = confint_proportions_2indep(*shares, method="logit-adjusted", compare="odds-ratio")
        assert limits("lr_positive", t) == pytest.approx(ratio, rel=1e-6)
        assert limits("odds_ratio", t) == pytest.approx(odds)


def score_statistic(ratio, x1, n1, x2, n2):
    """Miettinen and Nurminen's statistic, as in their paper."""
    total = n1 + n2
    b = ratio * (n1 + x2) + x1 + n2
    p2 = (b - mpmath.sqrt(b * b - 4 * total * ratio * (x1 + x2))) / (2 * total * ratio)
    variance = ratio * p2 * (1 - ratio * p2) / n1 + ratio**2 * p2 * (1 - p2) / n2
    gap = mpmath.mpf(x1) / n1 - ratio * x2 / n2
    return gap / mpmath.sqrt(abs(variance) * total / (total - 1))


def test_likelihood_ratio_limits_are_roots_of_the_score_statistic():
    with mpmath.workdps(120):
        for t in [counts(5, 0, 2, 3), *random_tables(300, 15)]:
            for key, x1, x2 in (("lr_positive", t.tp, t.fp), ("lr_negative", t.fn, t.tn)):
                low, high = limits(key, t)
                assert (low == 0, high == math.inf) == (x1 == 0, x2 == 0)
                for limit, z in ((low, Z), (high, -Z)):
                    if 0 < limit < math.inf:
                        below, above = (
                            score_statistic(mpmath.mpf(limit) * f, x1, t.tp + t.fn, x2, t.fp + t.tn)
                            for f in (1 - 1e-11, 1 + 1e-11)
                        )
                        assert below > z > above


def test_kappa_limits_use_the_statsmodels_standard_error():
    def limit(table, z):
        result = cohens_kappa(table)
        return math.tanh(math.atanh(result.kappa) + z * result.std_kappa / (1 - result.kappa**2))

    for t in FILLED:
        value = float(measure("kappa", t).exact)
        low = limit([[t.tp, t.fn + 0.5], [t.fp + 0.5, t.tn]], -Z)
        high = limit([[t.tp + 0.5, t.fn], [t.fp, t.tn + 0.5]], Z)
        assert limits("kappa", t) == pytest.approx((min(low, value), max(high, value)), abs=1e-9)


@pytest.mark.parametrize("proportion", ["wilson", "clopper_pearson"])
def test_every_metric_has_a_value_within_its_interval_or_a_reason(proportion):
    for table in [counts(0, 0, 0, 0), *random_tables(150, 15, defined=False)]:
        for key in METRICS:
            found = measure(key, table, proportion=proportion)
            assert bool(found.reason) == (found.exact is None or found.exact.is_infinite())
            if found.exact is not None:
                assert found.interval.low <= float(found.exact) <= found.interval.high


@pytest.mark.parametrize(
    ("key", "cells", "reason"),
    [
        ("precision", (0, 5, 0, 5), "predicted_positive"),
        ("f1", (0, 0, 0, 5), "one_class"),
        ("kappa", (4, 0, 0, 0), "one_class"),
        ("informedness", (4, 1, 0, 0), "actual_negative"),
        ("lr_positive", (4, 1, 0, 5), "no_false_positives"),
        ("lr_negative", (4, 1, 5, 0), "no_true_negatives"),
        ("odds_ratio", (4, 0, 1, 5), "one_error_missing"),
        ("recall", (0, 0, 0, 0), "no_cases"),
    ],
)
def test_reasons(key, cells, reason):
    assert measure(key, counts(*cells)).reason == reason


def test_p_value_against_chance():
    for case in REFERENCE["binary"]:
        if expected := case.get("fisher_exact_greater_p"):
            assert against_chance(counts_of(case)).value == pytest.approx(expected, rel=1e-9, abs=0)
    for t in random_tables(100, 4):
        expected = stats.fisher_exact([[t.tp, t.fn], [t.fp, t.tn]], alternative="greater").pvalue
        assert against_chance(t).value == pytest.approx(expected, rel=1e-8, abs=1e-290)


def test_p_value_switches_on_the_variance_not_on_n():
    sparse = against_chance(counts(3, 4, 2, 10**12))
    assert sparse.exact
    assert sparse.value == pytest.approx(10 * 7 * 6 * 5 / 1e36, rel=1e-9, abs=0)
    dense = against_chance(counts(501_000, 500_000, 500_000, 501_000))
    assert not dense.exact
    expected = stats.hypergeom.sf(500_999, 2_002_000, 1_001_000, 1_001_000)
    assert dense.value == pytest.approx(expected, rel=1e-3)
    assert all(0 <= against_chance(t).value <= 1 for t in random_tables(200, 15))


@pytest.mark.parametrize(("a", "b"), [(25, 10), (0, 1), (7, 7), (0, 40), (300_000, 301_000)])
def test_mcnemar(a, b):
    assert mcnemar(a, b).value == pytest.approx(stats.binomtest(a, a + b).pvalue, rel=1e-4, abs=0)


@pytest.mark.parametrize("key", METRICS)
def test_each_metric_keeps_to_its_declared_range_and_inverse(key):
    metric = METRICS[key]
    for tp, fn, fp, tn in [(50, 5, 10, 40), (3, 17, 29, 11), (1, 1, 2, 96)]:
        value, better = (
            float(value_of(key, counts(2 * tp + k, 2 * fn - k, 2 * fp - k, 2 * tn + k)))
            for k in (0, 1)
        )
        assert metric.range[0] <= value <= metric.range[1]
        assert (better < value, better == value) == (metric.falls, metric.inverse is None)
        if metric.inverse:
            assert metric.inverse(value, tp + fn, tp + fp, tp + fn + fp + tn) == pytest.approx(tp)
