"""With blanks, each difference is that of the two models alone on the rows that they share."""

import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef

import mcc_calculator as mcc
from mcc_calculator.analysis import differences


@pytest.mark.parametrize("seed", range(60))
def test_arrays_give_what_exact_integers_give(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    rows, classes = rng.choice([12, 60, 5000]), rng.choice([3, 4, 11, 40])
    truth = rng.permutation(rows) % min(classes, rows // 3)
    models = {}
    for name in "ab":
        is_right = rng.random(rows) < rng.choice([0.3, 0.8, 0.999, 1])
        models[name] = np.where(is_right, truth, rng.choice(truth, rows)).astype(float)
        models[name][rng.choice(rows, rng.choice([0, 1, 3, rows // 3]))] = np.nan
    if seed % 4 == 0:  # A whole class is lost to one of them.
        models["a"][(truth == 0) | (models["b"] == 0) | (models["a"] == 0)] = np.nan
    shared = ~np.isnan(models["a"] + models["b"])
    found = mcc.compare(truth, models).difference("a", "b")
    kept = {name: x[shared] for name, x in models.items()}
    monkeypatch.setattr(differences, "MOST_ROWS", 0)
    expected = mcc.compare(truth, models).difference("a", "b")
    assert found.difference == pytest.approx(expected.difference, abs=1e-12)
    if expected.interval:
        limits = found.interval.low, found.interval.high
        assert limits == pytest.approx((expected.interval.low, expected.interval.high), abs=1e-7)
        first, second = (matthews_corrcoef(truth[shared], x) for x in kept.values())
        assert found.difference == pytest.approx(first - second, abs=1e-12)
