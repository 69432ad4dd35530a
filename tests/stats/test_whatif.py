from decimal import Decimal as D

import pytest

from mcc_calculator.stats.estimate import estimate
from mcc_calculator.stats.metrics import value_of
from mcc_calculator.stats.whatif import at_prevalence, cases_needed, costs, counts_from_rates
from tests.tables import counts, random_tables


def test_predictive_values_follow_bayes_rule():
    moved = at_prevalence(counts(90, 10, 5, 95), D("0.01"))
    assert float(value_of("precision", moved)) == pytest.approx(0.009 / (0.009 + 0.0495))
    assert float(value_of("npv", moved)) == pytest.approx(0.9405 / (0.9405 + 0.001))
    assert at_prevalence(counts(4, 1, 0, 0), D("0.5")) is None


def test_costs_per_case():
    found = costs(counts(50, 5, 10, 35), D(1), D(10))
    assert (found.classifier, found.always_positive, found.always_negative) == (
        D("0.6"),
        D("0.45"),
        D("5.5"),
    )


def test_cases_needed_recovers_the_size_that_has_that_width():
    interval = estimate(counts(500, 50, 100, 400)).interval
    assert cases_needed(counts(50, 5, 10, 40), interval.high - interval.low + 1e-9, 0.95) == 1050


def test_cases_needed_ends_for_any_table():
    for table in random_tables(40, 15):
        needed = cases_needed(table, 0.001, 0.999)
        assert needed is None or needed * min(table.totals.values()) >= table.n


def test_rates_round_half_up_and_keep_n():
    found = counts_from_rates(
        sensitivity=D("0.9"), specificity=D("0.8"), prevalence=D("0.125"), n=196
    )
    assert found.counts == counts(23, 2, 34, 137)
