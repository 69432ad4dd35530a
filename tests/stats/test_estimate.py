import mpmath
import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import matthews_corrcoef

from mcc_calculator.stats.coefficient import mcc
from mcc_calculator.stats.estimate import METHODS, IntervalOptions, estimate
from tests.tables import REFERENCE, counts, counts_of, random_tables


def limits(table, **options):
    interval = estimate(table, IntervalOptions(**options)).interval
    return interval and [interval.low, interval.high]


def near(expected):
    return pytest.approx(expected, rel=0, abs=min(1e-5, 1e-3 * (expected[1] - expected[0]) + 1e-15))


@pytest.mark.parametrize("case", REFERENCE["binary"])
def test_reference_values(case):
    table = counts_of(case)
    assert mcc(table).value == pytest.approx(case["mcc"], rel=0, abs=2e-16)
    for level, expected in case["score_likelihood"].items():
        assert limits(table, level=float(level)) == near(expected)
    low, high = case["fisher_z_95"]
    assert limits(table, method="fisher_z") == (near([low, high]) if low < high else None)


def test_fisher_z_matches_the_published_statpsych_example():
    case = REFERENCE["published"][0]
    assert limits(counts_of(case), method="fisher_z") == near(case["fisher_z_95"])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ((50000, 5000, 5000, 50000), 0.818182),
        ((68, 30, 13, 150), 0.6428112),
        ((90, 1, 9, 0), -0.031607),
        ((1, 1, 0, 10**12), 0.707107),
    ],
)
def test_known_values(cells, expected):
    assert mcc(counts(*cells)).value == pytest.approx(expected, abs=5e-7)


def test_a_perfect_classifier_is_exactly_one():
    assert mcc(counts(90717315, 0, 0, 107481105)).value == 1


@pytest.mark.parametrize(
    ("cells", "empty"),
    [
        ((95, 0, 5, 0), ("predicted_negative",)),
        ((4, 0, 0, 0), ("actual_negative", "predicted_negative")),
    ],
)
def test_undefined_names_the_empty_totals(cells, empty):
    result = estimate(counts(*cells))
    assert (result.mcc.value, result.interval, result.empty) == (None, None, empty)


def test_agrees_with_scikit_learn():
    for t in random_tables(150, 6):
        weights = [t.tp, t.fn, t.fp, t.tn]
        expected = matthews_corrcoef([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)
        assert mcc(t).value == pytest.approx(expected, abs=1e-9)


def test_is_correctly_rounded_up_to_the_largest_counts():
    with mpmath.workdps(80):
        for t in random_tables(1000, 15):
            product = (t.tp + t.fp) * (t.tp + t.fn) * (t.tn + t.fp) * (t.tn + t.fn)
            assert mcc(t).value == float((t.tp * t.tn - t.fp * t.fn) / mpmath.sqrt(product))


@pytest.mark.parametrize("level", [0.8, 0.95, 0.999])
def test_range_symmetry_sign_flip_and_containment(level):
    for t in random_tables(700, 15):
        value, (low, high) = mcc(t).value, limits(t, level=level)
        assert -1 <= low <= value <= high <= 1
        assert low < high
        for same in (t.swap_classes(), t.swap_errors()):
            assert mcc(same).value == value
            assert limits(same, level=level) == pytest.approx([low, high], abs=1e-7)
        flipped = counts(t.fn, t.tp, t.tn, t.fp)
        assert mcc(flipped).value == -value
        assert limits(flipped, level=level) == pytest.approx([-high, -low], abs=1e-7)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_stays_in_range(method):
    for table in random_tables(200, 15):
        found = limits(table, method=method, replicates=100)
        assert found is None or -1 <= found[0] < found[1] <= 1


def test_bootstrap_matches_resampling_rows():
    truth, predicted = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [50, 5, 10, 40], axis=1)
    expected = stats.bootstrap(
        (truth, predicted),
        lambda a, b, axis: stats.pearsonr(a, b, axis=axis).statistic,
        paired=True,
        method="percentile",
        n_resamples=20_000,
        rng=1,
    ).confidence_interval
    found = limits(counts(50, 5, 10, 40), method="bootstrap", replicates=20_000)
    assert found == pytest.approx(list(expected), abs=0.006)


def test_bootstrap_is_seeded():
    runs = [limits(counts(50, 5, 10, 40), method="bootstrap", seed=seed) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_bootstrap_treats_a_tiny_cell_alike_beside_any_huge_one():
    options = {"method": "bootstrap", "replicates": 50_000}
    expected = limits(counts(3, 4, 2, 10**7), **options)
    assert limits(counts(3, 4, 2, 10**15), **options) == pytest.approx(expected, abs=0.02)


def test_bootstrap_counts_undefined_replicates_and_refuses_a_point():
    interval = estimate(counts(1, 1, 0, 998), IntervalOptions(method="bootstrap")).interval
    assert interval.undefined_replicates == pytest.approx(2000 / np.e, rel=0.1)
    assert limits(counts(5, 0, 0, 5), method="bootstrap") is None
