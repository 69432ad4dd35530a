import random

import mpmath
import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef

from mcc_calculator.stats.estimate import estimate, multiclass_estimate
from mcc_calculator.stats.matrix import Matrix
from tests.tables import REFERENCE, counts, random_count


def result(rows):
    return multiclass_estimate(Matrix.from_rows(rows))


@pytest.mark.parametrize("case", REFERENCE["multiclass"])
def test_reference_values(case):
    found = result(case["matrix_rows_actual"])
    assert found.mcc.value == pytest.approx(case["mcc"], abs=1e-15)
    assert [found.interval.low, found.interval.high] == pytest.approx(case["padded_fisher_z_95"])


def test_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    for size in range(2, 12):
        rows = rng.integers(0, 50, (size, size))
        actual, predicted = np.indices(rows.shape).reshape(2, -1)
        expected = matthews_corrcoef(actual, predicted, sample_weight=rows.ravel())
        assert result(rows.tolist()).mcc.value == pytest.approx(expected, abs=1e-12)


def gorodkin(cells):
    n = sum(cells)
    t, p = [sum(cells[3 * k : 3 * k + 3]) for k in range(3)], [sum(cells[k::3]) for k in range(3)]
    top = sum(cells[::4]) * n - mpmath.fdot(t, p)
    return top / mpmath.sqrt((n * n - mpmath.fdot(t, t)) * (n * n - mpmath.fdot(p, p)))


def numerical_limit(cells, z):
    r, h = gorodkin(cells), mpmath.mpf(10) ** -40
    slopes = [(gorodkin([c + h * (i == k) for i, c in enumerate(cells)]) - r) / h for k in range(9)]
    error = mpmath.sqrt(mpmath.fdot(cells, [slope**2 for slope in slopes]))
    return float(mpmath.tanh(mpmath.atanh(r) + z * error / (1 - r * r)))


def test_limits_agree_with_numerical_derivatives_at_huge_counts():
    rng, z = random.Random(0), 1.959963984540054
    with mpmath.workdps(150):
        for _ in range(40):
            cells = [random_count(rng, 15) + (k in (0, 5)) for k in range(9)]
            found = result([cells[:3], cells[3:6], cells[6:]])
            low = numerical_limit([c + mpmath.mpf(k % 4 > 0) / 6 for k, c in enumerate(cells)], -z)
            high = numerical_limit([c + mpmath.mpf(k % 4 == 0) / 3 for k, c in enumerate(cells)], z)
            expected = min(low, found.mcc.value), max(high, found.mcc.value)
            assert (found.interval.low, found.interval.high) == pytest.approx(expected, abs=1e-14)


def test_unused_classes_do_not_count():
    assert result([[50, 0, 5], [0, 0, 0], [10, 0, 40]]).interval == (
        estimate(counts(50, 5, 10, 40)).interval
    )
    rows = [[20, 2, 0], [3, 10, 1], [0, 1, 2]]
    assert result([[*row, 0] for row in [*rows, [0, 0, 0]]]) == result(rows)


def test_undefined_says_which_side_has_one_class():
    assert result([[3, 0, 0], [2, 0, 0], [1, 0, 0]]).empty == ("one_predicted",)
