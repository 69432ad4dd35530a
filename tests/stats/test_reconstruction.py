"""Reconstruction against brute force in whole numbers, and at sizes that no brute force reaches."""

import json
import random
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from mcc_calculator.stats.coefficient import mcc
from mcc_calculator.stats.metrics import METRICS, ratio, value_of
from mcc_calculator.stats.reconstruction import reconstruct
from mcc_calculator.stats.reconstruction.figures import Figure
from mcc_calculator.stats.reconstruction.margins import Budget
from mcc_calculator.stats.reconstruction.search import search
from mcc_calculator.stats.reconstruction.spans import Span
from mcc_calculator.stats.reconstruction.sufficiency import figures_that_would_help
from tests.tables import counts

KEYS = ["mcc", *METRICS]
HARD = json.loads((Path(__file__).parent / "hard_searches.json").read_text())


def outcome_of(case):
    found = solved(case["n"], case["positives"], **case["figures"])
    limits = [round(x, 4) for x in found.answer.mcc_range or ()]
    return [
        found.consistent,
        found.answer.count,
        found.rounded_or_cut.count,
        limits,
        [*found.conflict],
    ]


def solved(n, positives=None, **figures):
    return reconstruct(n, positives, {key: Decimal(text) for key, text in figures.items()})


def report_of(table, rng, most_digits, roundings):
    values = {key: mcc(table).exact if key == "mcc" else value_of(key, table) for key in KEYS}
    keys = rng.sample([key for key in KEYS if values[key] is not None], rng.randint(1, 4))
    return {
        key: values[key].quantize(
            Decimal(10) ** -rng.randint(1, most_digits), rng.choice(roundings)
        )
        for key in keys
    }


def random_table(rng, n):
    cuts = sorted(
        rng.choice([rng.randint(0, n)] * 5 + [0, n, rng.randint(0, min(n, 9))]) for _ in range(3)
    )
    cells = np.diff([0, *cuts, n]).tolist()
    rng.shuffle(cells)
    return counts(*cells)


@cache
def every_table(n):
    tp, fn, fp = (x.ravel() for x in np.indices((n + 1,) * 3))
    keep = tp + fn + fp <= n
    return tp[keep], fn[keep], fp[keep], (n - tp - fn - fp)[keep]


def fits(n, key, printed, cut):
    """Written apart from the product's formulas."""
    tp, fn, fp, tn = every_table(n)
    p, m, q, r, excess = tp + fn, fp + tn, tp + fp, fn + tn, tp * tn - fp * fn
    top, bottom = {
        "mcc": lambda: (excess * abs(excess), p * m * q * r),
        "accuracy": lambda: (tp + tn, p + m),
        "precision": lambda: (tp, q),
        "recall": lambda: (tp, p),
        "specificity": lambda: (tn, m),
        "f1": lambda: (2 * tp, p + q),
        "npv": lambda: (tn, r),
        "balanced_accuracy": lambda: (tp * m + tn * p, 2 * p * m),
        "informedness": lambda: (excess, p * m),
        "markedness": lambda: (excess, q * r),
        "kappa": lambda: (2 * excess, q * m + p * r),
        "fpr": lambda: (fp, m),
        "fnr": lambda: (fn, p),
        "prevalence": lambda: (p, p + m),
        "lr_positive": lambda: (tp * m, fp * p),
        "lr_negative": lambda: (fn * m, tn * p),
        "odds_ratio": lambda: (tp * tn, fp * fn),
    }[key]()
    value, unit = Fraction(printed), Fraction(10) ** printed.as_tuple().exponent

    def minus(end):
        end = end * abs(end) if key == "mcc" else end
        return top * end.denominator - end.numerator * bottom

    found = (minus(value - unit / 2) >= 0) & (minus(value + unit / 2) <= 0)
    if cut and value >= 0:
        found |= (minus(value) >= 0) & (minus(value + unit) < 0)
    if cut and value <= 0:
        found |= (minus(value) <= 0) & (minus(value - unit) > 0)
    return found & (bottom > 0)


@pytest.mark.parametrize("seed", range(250))
def test_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    n = rng.choice([1, 2, 7, 20, 20, 40, 40, 63, 150])
    table = random_table(rng, n)
    printed = report_of(table, rng, 3, [ROUND_HALF_UP, ROUND_DOWN])
    if seed % 3 == 0:  # figures of two different tables, which mostly conflict
        printed |= report_of(random_table(rng, n), rng, 3, [ROUND_HALF_UP])
    positives = rng.choice([None, table.tp + table.fn])
    tp, fn, fp, tn = every_table(n)
    sized = np.full(tp.size, True) if positives is None else tp + fn == positives
    each = [{key: fits(n, key, x, cut) for key, x in printed.items()} for cut in (False, True)]

    found = reconstruct(n, positives, printed)
    if found.undefined:  # a 0 that only a constant classifier explains
        rest = [mask for key, mask in each[1].items() if key not in found.undefined]
        allowed = np.logical_and.reduce([sized, (tp + fp) % n == 0, *rest])
        assert not np.logical_and.reduce([sized, *each[1].values()]).any()
        assert 0 < found.rounded_or_cut.count <= allowed.sum()
        return
    for own, masks in zip((found.rounded, found.rounded_or_cut), each, strict=True):
        a, b, c, d = (x[np.logical_and.reduce([sized, *masks.values()])] for x in (tp, fn, fp, tn))
        assert own.count == a.size or (own.count is None and a.size > 10_000)
        assert {(x.tp, x.fn, x.fp) for x in own.tables} <= {*zip(a, b, c, strict=True)}
        assert len(own.tables) == min(100, a.size)
        squared = (a + b) * (a + c) * (d + b) * (d + c)
        values = (a * d - b * c)[squared > 0] / np.sqrt(squared[squared > 0])
        if own.count is not None:
            assert own.mcc_range == (
                pytest.approx((values.min(), values.max())) if values.size else None
            )
        elif values.size:
            assert (
                own.mcc_range[0] <= values.min() + 1e-12 >= -1
                and values.max() - 1e-12 <= own.mcc_range[1]
            )

    def conflict(keys):
        return not np.logical_and.reduce([sized, *(each[1][key] for key in keys)]).any()

    assert found.consistent == (not conflict(printed))
    if not found.consistent:
        assert conflict(found.conflict)
        assert not any(map(conflict, combinations(printed, len(found.conflict) - 1)))


@pytest.mark.parametrize("seed", range(60))
def test_the_true_matrix_is_never_ruled_out(seed):
    rng = random.Random(seed)
    table = random_table(rng, int(10 ** rng.uniform(2, 9)))
    printed = report_of(
        table, rng, rng.choice([2, 4, 15]), [ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN]
    )
    found = reconstruct(table.n, rng.choice([None, table.tp + table.fn]), printed)
    either, value = found.rounded_or_cut, mcc(table).value
    assert found.consistent is not False
    assert value is None or either.mcc_range[0] - 1e-12 <= value <= either.mcc_range[1] + 1e-12
    assert table in either.tables or either.count is None or either.count > 100
    assert table.n > 10_000 or either.count is not None or either.found > 10_000


def test_the_worked_examples():
    one = solved(110, accuracy="0.927", precision="0.969", recall="0.950")
    assert one.rounded.tables == [counts(95, 5, 3, 7)]
    assert one.rounded_or_cut.tables == [counts(95, 5, 3, 7), counts(96, 5, 3, 6)]
    three = solved(105, accuracy="0.86", precision="0.83", recall="0.91").rounded
    assert (three.count, three.mcc_range) == (3, pytest.approx((0.715626, 0.717267), abs=1e-6))
    two = solved(200, accuracy="0.90", precision="0.75", recall="0.80").rounded
    assert two.tables == [counts(33, 8, 11, 148), counts(36, 9, 12, 143)]
    assert solved(100, 20, recall="0.93", accuracy="0.9").conflict == ("recall",)
    assert solved(200, 100, accuracy="0.96", recall="0.97", mcc="0.01").conflict == (
        "accuracy",
        "mcc",
    )


def test_a_report_that_fits_the_other_class_is_shown_so():
    found = solved(100, 20, recall="0.9125", specificity="0.85")
    assert (found.consistent, found.other_class.tables) == (False, [counts(73, 7, 3, 17)])


def test_floats_printed_in_full_still_fit():
    found = solved(105, accuracy=repr(90 / 105), precision=repr(50 / 60), mcc="0.7156264473321343")
    assert counts(50, 5, 10, 40) in found.rounded.tables


def test_a_huge_search_that_is_ruled_out_at_once():
    printed = {"precision": Decimal("0.10"), "recall": Decimal("0.10"), "f1": Decimal("0.90")}
    assert reconstruct(10**9, None, printed).consistent is not True
    assert reconstruct(10**9, 10**8, printed).consistent is False


def test_cutting_is_assumed_only_where_rounding_fits_nothing():
    both, cut, neither = (solved(30, 3, recall=x) for x in ("0.33", "0.66", "0.50"))
    assert [x.needs_cutting for x in (both, cut, neither)] == [False, True, False]


@pytest.mark.parametrize(
    ("printed", "table"),
    [
        ({"precision": "0.00", "recall": "0.00", "accuracy": "0.80"}, (0, 20, 0, 80)),
        ({"npv": "0.00", "specificity": "0.00", "accuracy": "0.20"}, (20, 0, 80, 0)),
    ],
)
def test_a_zero_may_stand_for_a_figure_that_is_undefined(printed, table):
    found = solved(100, 20, **printed)
    assert (found.undefined, found.rounded.tables) == (tuple(printed)[:1], [counts(*table)])


def test_the_other_class_has_the_other_prevalence():
    found = solved(100, prevalence="0.20", recall="0.9125", specificity="0.85")
    assert found.other_class.tables == [counts(73, 7, 3, 17)]


def test_one_impossible_figure_among_many_is_named_alone():
    table = counts(50, 5, 10, 40)
    keys = ["recall", "specificity", "precision", "npv", "f1", "kappa"]
    printed = {key: f"{value_of(key, table):.3f}" for key in keys} | {"accuracy": "0.500"}
    conflict = solved(105, **printed).conflict
    assert conflict == ("accuracy",)


def test_the_first_tables_are_kept_in_order_of_their_totals():
    n, printed = 150, Decimal("0.8")
    tp, fn, fp, _ = (x[fits(n, "accuracy", printed, False)] for x in every_table(n))
    first = sorted(zip(tp + fn, tp + fp, tp, strict=True))[:100]
    found = solved(n, accuracy=printed).rounded.tables
    assert [(x.tp + x.fn, x.tp + x.fp, x.tp) for x in found] == first


@pytest.mark.parametrize(
    ("printed", "least", "most"),
    [
        ({"recall": "0.90", "specificity": "0.90"}, 0.79, 0.81),
        ({"mcc": "0.5"}, 0.45, 0.6),  # the bound also allows for cutting
        ({"prevalence": "0.5"}, -1, 1),
    ],
)
def test_a_search_too_large_to_finish_still_bounds_the_mcc_closely(printed, least, most):
    found = solved(10**8, 5 * 10**7, **printed).rounded
    low, high = found.mcc_range
    assert found.count is None
    spare = 1e-9 if "mcc" in printed else 0.06
    assert max(-1, least - spare) <= low <= least
    assert most <= high <= min(1, most + spare)


def test_a_float_in_full_is_trusted_to_thirteen_digits():
    for key, value in (("recall", "0.25"), ("odds_ratio", "2500.")):
        figure = Figure.printed(key, Decimal(value + "0" * 15), may_be_cut=False)
        assert figure.high - figure.low == max(1, Fraction(value)) / Fraction(10**13)


@pytest.mark.parametrize(
    "formula",
    [lambda a, b: 3 - a, lambda a, b: a - b, lambda a, b: a * -2, lambda a, b: a / b,
     lambda a, b: (a - 2) / b, lambda a, b: a**0.5],
)  # fmt: skip
def test_a_span_is_just_the_range_of_its_values(formula):
    a, b = np.array([0.25, 4.0]), np.array([0.5, 8.0])
    found, values = formula(Span(*a), Span(*b)), formula(a[:, None], b)
    assert (found.low, found.high) == pytest.approx((values.min(), values.max()))


@pytest.mark.parametrize("work", [0, 2e4, 4e4, 6e4, 1e5, 2e5, 1e6])
def test_a_search_that_runs_out_of_work_says_so_and_lists_only_what_fits(work):
    figure = Figure.printed("accuracy", Decimal("0.8"), may_be_cut=True)
    (found,) = search(40, None, [[figure]], Budget(work))
    assert found.count in (None, fits(40, "accuracy", Decimal("0.8"), True).sum())
    assert all(figure.holds(table) for table in found.tables)


@pytest.mark.parametrize("seed", range(12))
def test_a_huge_table_on_the_very_edge_of_its_figures_is_found(seed):
    rng = random.Random(seed)
    table = counts(*(rng.randint(10**8, 2 * 10**8) for _ in range(4)))
    keys = ["recall", "specificity", "prevalence", rng.choice(["kappa", "informedness", "f1"])]
    values = {key: Fraction(*ratio(key, table)) for key in keys}
    for is_open, expected in ((False, [table]), (True, [])):
        figures = [Figure(key, x, x, open_above=is_open) for key, x in values.items()]
        (found,) = search(table.n, None, [figures], Budget(1e7))
        assert (found.is_complete, found.tables) == (True, expected)


@pytest.mark.parametrize("key", ["specificity", "npv"])
def test_no_matrix_is_listed_whose_figure_is_undefined(key):
    assert solved(3, **{key: "0.0"}).rounded.count == fits(3, key, Decimal("0.0"), False).sum()


def test_too_few_figures_are_told_from_rounded_ones():
    assert figures_that_would_help(["accuracy"]) == [
        "prevalence",
        "recall",
        "specificity",
        "precision",
    ]
    assert figures_that_would_help(["recall", "fnr", "informedness"]) == ["prevalence", "precision"]
    assert figures_that_would_help(["precision", "recall", "f1"]) == ["prevalence", "specificity"]
    assert figures_that_would_help(["precision", "recall", "mcc"]) == []


def test_a_search_that_has_no_work_left_is_not_complete():
    figure = Figure.printed("accuracy", Decimal("0.5123"), may_be_cut=False)
    assert search(1001, None, [[figure]], Budget(0))[0].count is None


@pytest.mark.parametrize("recall", ["0.5", "0.50"])
def test_the_first_tables_are_kept_whichever_batch_finds_them(recall):
    found = solved(10**5, 2, recall=recall).rounded
    assert found.count == 10**5 - 1
    assert [(x.tp, x.fp) for x in found.tables] == [(1, fp) for fp in range(100)]


@pytest.mark.parametrize("ends", [(1, 10**12), (10**12, 1)])
@pytest.mark.parametrize("key", ["kappa", "recall", "mcc"])
def test_64_bits_are_used_only_where_no_product_can_overflow(key, ends):
    low, high = Fraction(-1, ends[0]), Fraction(1, ends[1])
    assert not Figure(key, low, high).fits_64_bits(3 * 10**6)
    assert Figure(key, Fraction(0), Fraction(1, 2)).fits_64_bits(1000) == (key != "mcc")


@pytest.mark.parametrize("case", HARD, ids=lambda case: "-".join(case["figures"]))
def test_a_hard_search_keeps_its_answer(case):
    """Recorded, not derived: where the work runs out is this project's own choice."""
    assert outcome_of(case) == case["outcome"]
