"""What people really hold in a notebook."""

import os
import pickle
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.special import softmax
from sklearn.metrics import matthews_corrcoef

import mcc_calculator as mcc
from tests.server import COMMAND

RNG = np.random.default_rng(0)
TRUTH = RNG.integers(0, 3, 120)
ONE_HOT, PETS = np.eye(3)[TRUTH], np.array(["cat", "dog", "fox"])
CHANCES = softmax(ONE_HOT + RNG.normal(size=(120, 3)), axis=1)
GUESS = CHANCES.argmax(axis=1)
EXPECTED = pytest.approx(matthews_corrcoef(TRUTH, GUESS))
NAMED = pd.DataFrame(CHANCES, columns=PETS)[["fox", "cat", "dog"]]


def refused(call, *arguments, **options):
    with pytest.raises(mcc.InputError) as caught:
        call(*arguments, **options)
    return caught.value.code


@pytest.mark.parametrize(
    ("truth", "predicted"),
    [
        (ONE_HOT, CHANCES),
        (ONE_HOT, GUESS),
        (TRUTH, np.eye(3)[GUESS]),
        (pd.get_dummies(PETS[TRUTH]), NAMED),
        (pd.get_dummies(PETS[TRUTH]), PETS[GUESS]),
        (PETS[TRUTH], NAMED),
        (PETS[TRUTH], pl.from_dict({f"p_{name}": x.to_numpy() for name, x in NAMED.items()})),
        (TRUTH, np.c_[CHANCES, np.zeros(120)]),
    ],
)
def test_a_column_for_each_class(truth, predicted):
    assert mcc.evaluate(truth, predicted).mcc == EXPECTED


def test_a_constant_classifier_of_one_hot_classes_has_no_mcc():
    assert mcc.evaluate(np.eye(2)[[0] * 95 + [1] * 5], [[0.9, 0.1]] * 100).mcc is None


def test_one_hot_may_be_called_several_labels():
    pooled = matthews_corrcoef(ONE_HOT.ravel(), CHANCES.ravel() >= 0.5)
    assert mcc.evaluate(ONE_HOT, CHANCES, sets="yes").mcc == pytest.approx(pooled)


def test_tables_that_are_refused():
    models = pd.DataFrame({"lr": [0.9, 0.8, 0.2, 0.1], "rf": [0.95, 0.9, 0.1, 0.05]})
    assert refused(mcc.evaluate, [1, 1, 0, 0], models) == "columns_of_models"
    assert refused(mcc.evaluate, TRUTH, CHANCES, threshold=0.9) == "threshold_of_classes"
    assert refused(mcc.evaluate, PETS[TRUTH], CHANCES[:, :2]) == "column_for_each_class"
    assert (
        refused(mcc.evaluate, TRUTH, pd.DataFrame(CHANCES, columns=[0, 1, 1])) == "repeated_heading"
    )
    assert refused(mcc.compare, TRUTH, [GUESS, GUESS]) == "models_by_name"
    assert refused(mcc.from_file, models) == "not_a_file"


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frame_of_models(frame):
    assert mcc.compare(TRUTH, frame({"a": GUESS, "b": TRUTH})).models["a"].mcc == EXPECTED


def test_a_crosstab_is_read_by_its_headings():
    truth, guess = pd.Series(TRUTH, name="actual"), pd.Series(GUESS, name="predicted")
    table = pd.crosstab(truth, guess)
    for form in (table, table.loc[[2, 0, 1]], pd.crosstab(truth, guess, margins=True)):
        assert mcc.from_matrix(form).mcc == EXPECTED
    assert mcc.from_matrix(pd.DataFrame(table.to_numpy()).loc[[1, 2, 0]]).mcc == EXPECTED
    other = pd.Series([*"aabbcc"]), pd.Series([*"aabbdd"])
    assert mcc.from_matrix(pd.crosstab(*other)).mcc == pytest.approx(matthews_corrcoef(*other))
    turned = pd.crosstab(guess == 0, truth == 0)
    recall = (GUESS[TRUTH == 0] == 0).mean()
    assert mcc.from_matrix(turned).metrics["recall"].value == pytest.approx(recall)


def test_positive_chooses_a_class_of_a_matrix():
    def recall(*arguments, **options):
        return mcc.from_matrix([[40, 10], [5, 45]], *arguments, **options).metrics["recall"].value

    assert recall(["spam", "ham"], positive="spam") == recall(positive=0) == 0.8
    assert recall(["spam", "ham"], positive="ham") == recall(positive="sick") == 0.9
    assert refused(recall, ["spam", "ham"], positive="eggs") == "no_such_class"


def test_a_float32_score_meets_its_threshold():
    assert mcc.evaluate([1, 1, 0, 0], np.float32([0.9, 0.7, 0.2, 0.1]), threshold=0.7).mcc == 1


def test_the_best_threshold_is_tuned_unless_the_user_says_not():
    truth, scores = [1] * 20 + [0] * 20, [0.9] * 15 + [0.7] * 3 + [0.1] * 2 + [0.2] * 18 + [0.8] * 2
    assert mcc.evaluate(truth, scores, threshold=0.7).to_dict()["tuned"]
    assert mcc.evaluate(truth, scores, threshold=0.7, tuned=False).to_dict()["p_value"] < 0.001


def test_what_is_merged_or_left_out_is_said():
    result = mcc.evaluate(
        ["cat", "cat", "dog", None], ["Cat.", "dog", "dog", "dog"], positive="dog"
    )
    assert "one class: cat, Cat.. 1 row was left out" in " ".join(repr(result).split())


@pytest.mark.parametrize(
    "names", [("1.1", "1.10", "1.2"), ("Cat", "cat", "NA"), ("subtotal", "a", "?")]
)
def test_distinct_actual_values_are_distinct_classes(names):
    truth, guess = np.array(names)[TRUTH], np.array(names)[GUESS]
    assert mcc.evaluate(truth, guess).mcc == EXPECTED


def test_a_class_that_is_always_missed_keeps_its_rows():
    truth, guess = [*"ab"] * 45 + ["a"] + ["subtotal"] * 9, [*"ab"] * 45 + ["a"] * 10
    result = mcc.evaluate(truth, guess)
    assert (result.n, result.mcc) == (100, pytest.approx(matthews_corrcoef(truth, guess)))


def test_the_options_for_labels():
    truth, guess = (
        ["Cat", "cat", "dog", "dog", "NA", "Total"],
        ["cat", "cat", "dog", "hm", "dog", "dog"],
    )
    options = {"merge": "yes", "na": "missing", "stray": "drop", "positive": "dog"}
    result = mcc.evaluate(truth, guess, **options)
    assert (result.mcc, result.n, result.to_dict()["unanswered"]["n"]) == (1, 3, 1)
    result = mcc.evaluate(truth, guess, **options, fate=[("y_pred", "hm", "same", "dog")])
    assert (result.mcc, result.n) == (1, 4)
    assert refused(mcc.evaluate, TRUTH + 1, GUESS) == "which_numbering"
    assert mcc.evaluate(TRUTH + 1, GUESS, renumber="yes").mcc == EXPECTED


def test_numbered_classes_are_sorted_as_numbers_beside_a_null():
    truth = [*range(12)] * 9
    assert mcc.evaluate([*truth, None], np.eye(12)[[*truth, 0]] * 0.88 + 0.01).mcc == 1


def test_huge_cluster_ids_beside_a_null_stay_apart():
    ids = [2**60 + k // 3 for k in range(108)]
    for column in (
        pd.array([*ids, None], "Int64"),
        pd.Series([*ids, None], dtype="Int64"),
        pl.Series([*ids, None]),
        pa.array([*ids, None]),
    ):
        found = mcc.evaluate(TRUTH[:109], GUESS[:109], cluster=column).to_dict()
        assert found["clusters"]["count"] == 37


def test_decimal_scores_and_an_arrow_table_of_models():
    assert mcc.evaluate([1, 0, 1], [Decimal("0.9"), Decimal("0.2"), Decimal(1)]).mcc == 1
    assert mcc.compare(TRUTH, pa.table({"a": GUESS, "b": TRUTH})).models["a"].mcc == EXPECTED


@pytest.mark.parametrize(
    "option", [{"sheet": "x"}, {"header": "no"}, {"threshold": 0.3}, {"positive": 7}]
)
def test_an_option_that_cannot_apply_is_refused(option):
    with pytest.raises(mcc.InputError) as caught:
        mcc.evaluate(TRUTH, GUESS, **option)
    assert caught.value.field in option


def python(code, **environment):
    command = [sys.executable, "-c", f"import sys, numpy as np, mcc_calculator as mcc\n{code}"]
    return subprocess.check_output(command, env=os.environ | environment, timeout=60)


def test_arrays_load_no_polars_and_work_in_a_forked_pool():
    code = """
from multiprocessing import get_context
def work(_):
    return mcc.evaluate(np.arange(200_000) % 2, np.arange(200_000) % 2 * 0.5 + 0.25).mcc
work(0)
with get_context("fork").Pool(1) as pool:
    print(pool.map(work, [0]), "polars" in sys.modules)
"""
    assert python(code).split() == [b"[1.0]", b"False"]


def test_a_minus_sign_survives_a_console_without_it():
    counts = "--tp 5 --tn 10 --fp 40 --fn 45"
    for code in (
        "print(mcc.from_counts(tp=5, tn=10, fp=40, fn=45))",
        f"from mcc_calculator.cli import main; main('counts {counts}'.split())",
    ):
        assert python(code, PYTHONIOENCODING="cp1252").startswith(b"MCC ~ -0.704")


@pytest.mark.parametrize(
    "make",
    [
        lambda: mcc.from_counts(tp=1, tn=2, fp=3, fn=4, lang="es-MX"),
        lambda: mcc.compare(TRUTH, {"a": GUESS, "b": TRUTH}, cluster=np.arange(120) // 3),
        lambda: mcc.from_file(mcc.SAMPLE_FILE),
        lambda: mcc.compare_counts(paired=[40, 10, 3, 2, 35, 5, 4, 6]),
        lambda: mcc.reconstruct(n=110, accuracy="92.7%", recall="95.0%"),
    ],
)
def test_results_can_be_pickled(make):
    result = make()
    before = repr(result), result.to_dict(), result.link()
    copy = pickle.loads(pickle.dumps(result))
    assert (repr(copy), copy.to_dict(), copy.link()) == before


def test_the_command_takes_negative_values_and_a_closed_pipe():
    line = f"'{COMMAND}' reconstruct --n 40 --positives 20 --mcc -12% --json | true"
    assert subprocess.run(line, shell=True, capture_output=True).stderr == b""


@pytest.mark.parametrize(
    "headings",
    [{"index": [1, 2]}, {"columns": [1, 2]}, {"index": ["T0", "T1"], "columns": ["P0", "P1"]}],
)
def test_headings_that_do_not_match_leave_a_matrix_as_it_stands(headings):
    found = mcc.from_matrix(pd.DataFrame([[40, 10], [5, 50]], **headings))
    assert found.to_dict()["counts"] == {"tp": 50, "tn": 40, "fp": 10, "fn": 5}


@pytest.mark.parametrize("names", [("p_yes", "p_no"), ("pos", "neg"), (True, False), (1, 0)])
def test_probabilities_named_yes_and_no(names):
    truth, chance = 1 * (TRUTH == 0), CHANCES[:, 0]
    frame = pd.DataFrame(dict(zip(names, (chance, 1 - chance), strict=True)))
    assert mcc.evaluate(truth, frame).mcc == pytest.approx(matthews_corrcoef(truth, chance >= 0.5))


def test_a_gap_leaves_classes_one_hot():
    truth, chances = np.r_[ONE_HOT, [[np.nan] * 3]], np.r_[CHANCES, [[0.2, 0.3, 0.5]]]
    assert mcc.evaluate(truth, chances).mcc == EXPECTED


def test_odd_tables_of_models():
    truth = 1 * (TRUTH == 0)
    assert refused(mcc.evaluate, truth, np.c_[truth, truth, truth]) == "column_for_each_class"
    assert refused(mcc.evaluate, truth, np.empty((120, 0))) == "not_a_column"
    assert mcc.compare(ONE_HOT, {"m*": ONE_HOT}, sets="yes").mcc == 1
    halves = {str(k): np.where(np.arange(120) % 2 == k, CHANCES[:, 0], np.nan) for k in (0, 1)}
    assert mcc.compare(truth, halves).differences[0].difference is None
