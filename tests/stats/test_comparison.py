import random

import pytest

from mcc_calculator.stats.comparison import compare_paired, compare_separate
from tests.tables import REFERENCE, counts, random_count


@pytest.mark.parametrize("case", REFERENCE["paired"])
def test_reference_values(case):
    paired = compare_paired(case["cells"], 0.95)
    separate = compare_separate(*paired.counts, 0.95)
    assert float(paired.difference) == pytest.approx(case["difference"])
    assert paired.correlation == pytest.approx(case["correlation"])
    for found, key in ((paired, "paired_95"), (separate, "if_unpaired_95")):
        assert [found.interval.low, found.interval.high] == pytest.approx(case[key], abs=1e-6)


def test_heart_failure_example():
    """Counts and figures for dx_heart_failure, of the R package diagnosticSummary."""
    found = compare_paired([59, 9, 6, 24, 134, 16, 4, 9], 0.95)
    assert found.counts[0] == counts(68, 30, 13, 150)
    assert found.estimates[1].mcc.value == pytest.approx(0.519475, abs=1e-6)
    assert found.mcnemar.value == pytest.approx(0.01667, abs=1e-5)


def test_an_undefined_model_makes_the_difference_undefined():
    found = compare_separate(counts(5, 1, 1, 5), counts(4, 0, 0, 0), 0.95)
    assert (found.difference, found.interval) == (None, None)


def test_the_same_proportions_differ_by_exactly_zero():
    for factor in range(2, 40):
        scaled = counts(50 * factor, 5 * factor, 10 * factor, 40 * factor)
        assert compare_separate(counts(50, 5, 10, 40), scaled, 0.95).difference == 0


def test_the_interval_contains_the_difference_at_any_size():
    rng = random.Random(0)
    for _ in range(300):
        found = compare_paired([random_count(rng, 15) for _ in range(8)], 0.95)
        assert -1 <= found.correlation <= 1
        if found.interval:
            assert -2 <= found.interval.low <= float(found.difference) <= found.interval.high <= 2
