"""Seeded draws of label types, containers, nulls, weights and tables, against scikit-learn.

Where the two are meant to differ is listed in docs/python.md, and tested at the end.
"""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.special import softmax
from sklearn import metrics

import mcc_calculator as mcc

LABELS = [
    [False, True],
    [0, 1],
    [-1, 1],
    [0.0, 1.0],
    ["cat", "dog"],
    [*range(12)],
    [2, 10, 300],
    [-5, 2**40, 2**60, 2**60 + 1],
    [1.0, 2.0, 10.0],
    ["10", "2", "1"],
    ["Total", "subtotal", "NA", "None", "?", "#VALUE!", "y_true"],
    ["a", "A", "a ", "(a)", "é", "日本"],
    ["yes", "Yes", "no"],
    [f"class {k}" for k in range(30)],
]


class Tensor:
    """As much of torch's as matters: it gives no array until it is detached and made float32."""

    def __init__(self, values, dtype="torch.bfloat16", requires_grad=True):
        self.values, self.dtype, self.requires_grad = values, dtype, requires_grad

    def detach(self):
        return Tensor(self.values, self.dtype, requires_grad=False)

    def cpu(self):
        return self

    def float(self):
        return Tensor(self.values, "torch.float32", self.requires_grad)

    def __array__(self, dtype=None, copy=None):
        assert (self.dtype, self.requires_grad) == ("torch.float32", False)
        return np.array(self.values)


CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "generator": iter,
    "objects": lambda x: np.array(x, object),
    "pandas": lambda x: pd.Series(pd.array(x), index=range(len(x), 0, -1)),
    "categorical": lambda x: pd.Series(pd.array(x)).astype("category"),
    "pandas on Arrow": lambda x: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(x))),
    "polars": pl.Series,
    "Arrow": pa.array,
    "Arrow dictionary": lambda x: pa.array(x).dictionary_encode(),
    "Arrow chunks": lambda x: pa.chunked_array([pa.array(x)[:7], pa.array(x)[7:]]),
}
WITHOUT_NULLS = {"NumPy": np.array, "column vector": lambda x: np.array(x)[:, None]}
TABLES = [np.array, np.ndarray.tolist, pd.DataFrame, Tensor, lambda x: pd.Series([*x])]


def pick(rng, choices):
    return [*choices][rng.integers(len(choices))]


@pytest.mark.parametrize("seed", range(400))
def test_the_same_figures(seed):
    rng = np.random.default_rng(seed)
    labels, rows = sorted(pick(rng, LABELS)), pick(rng, [70, 200])
    size = len(labels)
    truth = rng.permutation(np.r_[np.arange(size), rng.integers(0, size, rows - size)])
    chances = softmax(1.5 * np.eye(size)[truth] + rng.normal(size=(rows, size)), axis=1)
    guess, form = chances.argmax(axis=1), pick(rng, ["labels", "labels", "table", "scores"])
    weights = rng.lognormal(size=rows) if rng.random() < 0.4 else None
    has_nulls = rng.random() < 0.4
    is_first = np.isin(np.arange(rows), np.unique(truth, return_index=True)[1])
    no_truth, no_guess = (rng.random((2, rows)) < 0.1 * has_nulls) & ~is_first

    def column(values, nulls):
        containers = CONTAINERS if nulls.any() else CONTAINERS | WITHOUT_NULLS
        given = [None if null else x for x, null in zip(values, nulls, strict=True)]
        return pick(rng, containers.values())(given)

    if form == "table":
        predicted, no_guess = pick(rng, TABLES)(chances), np.zeros(rows, bool)
    elif form == "scores" and size == 2:
        predicted = column(chances[:, 1].tolist(), no_guess)
    else:
        predicted = column([labels[x] for x in guess], no_guess)
    result = mcc.evaluate(
        column([labels[x] for x in truth], no_truth),
        predicted,
        positive=labels[1] if size == 2 else None,
        sample_weight=None if weights is None else column(weights.tolist(), np.zeros(rows, bool)),
    )

    kept = ~(no_truth | no_guess)
    pair, weighed = (
        (truth[kept], guess[kept]),
        {"sample_weight": None if weights is None else weights[kept]},
    )
    average, prefix = ("binary", "") if size == 2 else ("macro", "macro_")
    expected = metrics.precision_recall_fscore_support(
        *pair, average=average, zero_division=0, **weighed
    )
    found = [result.metrics[prefix + key].value for key in ("precision", "recall", "f1")]
    assert (result.n, result.mcc, result.metrics["accuracy"].value, *found) == pytest.approx(
        (
            kept.sum(),
            metrics.matthews_corrcoef(*pair, **weighed),
            metrics.accuracy_score(*pair, **weighed),
            *expected[:3],
        )
    )
    if size == 2 and form != "labels":
        area = metrics.roc_auc_score(truth[kept], chances[kept, 1], **weighed)
        assert result.to_dict()["scores"]["roc_auc"] == pytest.approx(area)


def test_a_predicted_class_that_the_truth_lacks():
    truth, guess = [0, 1, 1, 0, 1], [0, 1, 2, 0, 3]
    assert mcc.evaluate(truth, guess).mcc == pytest.approx(matthews(truth, guess))


def matthews(truth, guess):
    return metrics.matthews_corrcoef(truth, guess)


@pytest.mark.parametrize(
    ("truth", "guess", "field"),
    [
        (["cat", "dog"], ["cat", "cat"], "positive"),
        ([0, 1, 2, -100], [0, 1, 2, 2], "unlabelled"),
        ([1, 2, 3], [0, 1, 2], "renumber"),
        ([0, 0, 1, 1], [1, 2, 4, 5], "kind"),
        (["a", "b", "c"], ["x", "y", "z"], "y_pred"),
    ],
)
def test_what_is_asked_about_where_scikit_learn_answers(truth, guess, field):
    assert -1 <= matthews(truth, guess) <= 1
    with pytest.raises(mcc.InputError) as asked:
        mcc.evaluate(truth, guess)
    assert asked.value.field == field


def test_where_the_figures_differ():
    assert (mcc.evaluate([0, 1], [1, 1]).mcc, matthews([0, 1], [1, 1])) == (None, 0)
    respelt = ["yes", "no", "no"], ["Yes.", "no", "no"]
    assert mcc.evaluate(*respelt).mcc == 1 > matthews(*respelt)
    truth, weights = [0, 1, 2, 3], [1, 2, 1, 0]
    assert mcc.evaluate(truth, truth, sample_weight=weights).metrics["macro_f1"].value == 1
    assert (
        metrics.f1_score(truth, truth, average="macro", sample_weight=weights, zero_division=0)
        == 0.75
    )
