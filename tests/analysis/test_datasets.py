"""Models over several data sets, against SciPy, statsmodels and scikit-learn."""

import io
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import matthews_corrcoef
from statsmodels.stats.multitest import multipletests

import mcc_calculator as mcc
from mcc_calculator.exports.file_replies import DatasetsFileReply
from mcc_calculator.stats.signed_ranks import datasets_needed, wilcoxon
from tests.analysis.small_cases import limits
from tests.reading.test_cases import CASES, near


def benchmark(datasets, skills, seed=0):
    rng, frames = np.random.default_rng(seed), []
    for number in range(datasets):
        truth = rng.integers(0, 2, 40 + 30 * number)
        guesses = {
            name: np.where(rng.random(truth.size) < skill, truth, 1 - truth)
            for name, skill in skills.items()
        }
        frames.append(pd.DataFrame({"dataset": f"d{number}", "y_true": truth, **guesses}))
    return pd.concat(frames, ignore_index=True)


def compared(frame, **options):
    return mcc.compare(frame.y_true, frame.iloc[:, 2:], dataset=frame.dataset, **options)


def by_dataset(frame, name):
    return np.array([matthews_corrcoef(x.y_true, x[name]) for _, x in frame.groupby("dataset")])


def t_interval(values, level=0.95):
    return pytest.approx(
        stats.t.interval(level, len(values) - 1, np.mean(values), stats.sem(values))
    )


def test_the_largest_data_set_does_not_decide():
    reply = mcc.from_file(CASES / "datasets.csv").to_dict()
    DatasetsFileReply.model_validate(reply)
    assert [x["mcc"] for x in reply["models"]] == [near(0.632019), near(0.592170)]
    (found,) = reply["differences"]
    assert [found[x] for x in ("wins", "ties", "losses", "p_value")] == [4, 0, 3, 0.46875]
    assert ([x["n"] for x in reply["datasets"]][:2], reply["n"]) == ([1500, 80], "2150")
    assert "Clearly" not in " ".join(reply["verdict"])


def test_tasks_are_proposed_and_not_pooled():
    with pytest.raises(mcc.InputError) as question:
        mcc.from_file(CASES / "tasks.csv")
    found = mcc.from_file(CASES / "tasks.csv", **question.value.proposal)
    assert [x.mcc for x in found.datasets.values()] == [near(-0.134840)] * 2


@pytest.mark.parametrize(
    "given", [{"truth": "y_true", "predicted": ["pred_a", "pred_b"]}, {"group": "dataset"}]
)
def test_a_call_that_names_its_columns_stays_pooled_and_gets_no_winner(given):
    reply = mcc.from_file(CASES / "datasets.csv", **given).to_dict()
    assert reply["mcc"] == pytest.approx(0.731, abs=1e-3)
    assert "Clearly" not in " ".join([*reply["verdict"], reply["comparison"]["conclusion"]])
    assert "no winner is named" in " ".join(reply["reading"])


def test_means_ranks_and_tests():
    frame = benchmark(10, {"a": 0.9, "b": 0.7, "c": 0.72})
    found = compared(frame, level=0.9)
    values = {name: by_dataset(frame, name) for name in "abc"}
    ranks = stats.rankdata([-x for x in values.values()], axis=0).mean(axis=1)
    assert [x["mean_rank"] for x in found.to_dict()["models"]] == pytest.approx(ranks)
    for name, own in found.models.items():
        assert (own.mcc, limits(own.interval)) == (
            pytest.approx(values[name].mean()),
            t_interval(values[name], 0.9),
        )
    gaps = [values[a] - values[b] for a, b in combinations("abc", 2)]
    p_values = [stats.wilcoxon(gap).pvalue for gap in gaps]
    adjusted = multipletests(p_values, method="holm")[1]
    for one, gap, *tests in zip(found.differences, gaps, p_values, adjusted, strict=True):
        assert (one.difference, one.p_value, one.p_adjusted) == pytest.approx((gap.mean(), *tests))
        assert limits(one.interval) == t_interval(gap, 0.9)
        assert (one.wins, one.ties, one.losses) == ((gap > 0).sum(), 0, (gap < 0).sum())
    turned = found.difference("b", "a")
    assert (turned.difference, turned.wins, turned.losses) == (
        pytest.approx(-gaps[0].mean()),
        0,
        10,
    )
    assert "Clearly below “a”: “c” and “b”." in found.to_dict()["verdict"]


def test_a_reference_is_compared_with_each_other_model():
    found = compared(benchmark(8, {"a": 0.6, "b": 0.95, "c": 0.6}), second="a")
    assert [(x.a, x.b) for x in found.differences] == [("b", "a"), ("c", "a")]
    assert found.to_dict()["verdict"][0].startswith("Clearly above “a”: “b”")
    assert [(x.a, x.b) for x in found.datasets["d0"].differences] == [("b", "a"), ("c", "a")]


@pytest.mark.parametrize("size", [1, 5, 9, 14, 30, 60])
@pytest.mark.parametrize("seed", range(3))
def test_the_signed_rank_test_with_ties_and_zeros(size, seed):
    gaps = np.append(3.0, np.random.default_rng(seed).integers(-3, 6, size - 1))
    assert wilcoxon(gaps) == pytest.approx(stats.wilcoxon(gaps).pvalue)


@pytest.mark.parametrize("size", [0, 3, 20])
def test_no_differences_are_no_evidence(size):
    assert wilcoxon(np.zeros(size)) == 1


@pytest.mark.parametrize(
    ("pairs", "level", "needed"), [(1, 0.95, 6), (10, 0.95, 9), (1, 0.9375, 5), (1, 0.99, 8)]
)
def test_the_data_sets_that_a_verdict_needs(pairs, level, needed):
    assert datasets_needed(pairs, level) == needed


@pytest.mark.parametrize(("datasets", "level"), [(5, 0.95), (6, 0.95), (5, 0.9375)])
def test_winning_every_data_set_may_not_be_enough(datasets, level):
    found = compared(benchmark(datasets, {"a": 0.55, "b": 0.95}), level=level)
    verdict, is_enough = " ".join(found.to_dict()["verdict"]), (datasets, level) != (5, 0.95)
    assert ("Clearly below “b”: “a”" in verdict) == is_enough
    assert ("It needs at least" in verdict) == ("at least 6" in verdict) == (not is_enough)


def test_equal_models_tie():
    frame = benchmark(4, {"a": 0.8}).assign(b=lambda x: x.a)
    reply = compared(frame).to_dict()
    assert (reply["differences"][0]["ties"], reply["differences"][0]["n"]) == (4, "4")
    assert [x["mean_rank"] for x in reply["models"]] == [1.5, 1.5]


def test_an_undefined_mcc_counts_as_zero():
    found = mcc.evaluate([1, 0] * 4, [1, 0, 1, 0, 1, 1, 1, 1], dataset=[*"aaaabbbb"])
    assert (found.mcc, found.datasets["b"].mcc, limits(found.interval)) == (0.5, None, (-1, 1))
    assert "An undefined MCC counts as 0" in " ".join(repr(found).split())


def test_an_undefined_label_counts_as_zero_and_an_undefined_group_is_left_out():
    truth, guess = np.array([[1, 1], [0, 0], [1, 1], [0, 1]]), np.array([[1, 0], [0, 0]] * 2)
    assert mcc.evaluate(truth, guess).to_dict()["label_mean"] == 0.5
    reply = mcc.evaluate(truth.ravel(), guess.ravel(), group=[0, 1] * 4).to_dict()
    assert (reply["group_mean"], reply["group_sd"]) == (1, None)


def test_each_data_set_has_its_own_classes_clusters_and_runs():
    rng, frames = np.random.default_rng(0), []
    for name, classes in (("mail", ["ham", "spam"]), ("pets", ["cat", "dog", "fox"])):
        truth = np.tile(rng.choice(classes, 60), 2)
        guess = np.where(rng.random(120) < 0.7, truth, rng.choice(classes, 120))
        columns = {"task": name, "seed": np.repeat([1, 2], 60), "doc_id": np.tile(range(60), 2)}
        frames.append(pd.DataFrame(columns | {"y_true": truth, "y_pred": guess}))
    frames[1].loc[3, "y_pred"] = None
    found = mcc.from_file(io.StringIO(pd.concat(frames).to_csv(index=False)))
    for own, frame in zip(found.datasets.values(), frames, strict=True):
        given = {"positive": "spam"} if "ham" in frame.y_true.values else {}
        alone = mcc.evaluate(
            frame.y_true, frame.y_pred, run=frame.seed, cluster=frame.doc_id, **given
        )
        assert own.to_dict()["metrics"].keys() == alone.metrics.keys()
        assert (own.mcc, own.n, own.runs) == (alone.mcc, alone.n, alone.runs)
        assert limits(own.interval) == pytest.approx(limits(alone.interval))
        assert own.to_dict()["interpretation"] == alone.to_dict()["interpretation"]


def test_a_model_that_lacks_a_data_set():
    frame = benchmark(4, {"a": 0.9, "b": 0.6})
    gaps = by_dataset(frame, "a") - by_dataset(frame, "b")
    found = compared(frame.assign(b=frame.b.where(frame.dataset != "d1")))
    assert [*found.models["b"].datasets] == ["d0", "d2", "d3"]
    assert found.differences[0].difference == pytest.approx(np.delete(gaps, 1).mean())
    assert [x["mean_rank"] for x in found.to_dict()["models"]] == [1, 2]
    assert "Some models lack a data set" in " ".join(found.to_dict()["interpretation"])


def test_models_with_no_data_set_in_common():
    frame = benchmark(2, {"a": 0.9, "b": 0.6})
    first = frame.dataset == "d0"
    reply = compared(frame.assign(a=frame.a.where(first), b=frame.b.mask(first))).to_dict()
    assert (reply["differences"][0]["difference"], reply["mean_rank"], reply["interval"]) == (
        None,
    ) * 3


def test_a_single_data_set_is_a_plain_result():
    frame = benchmark(1, {"a": 0.9})
    assert compared(frame).to_dict() == mcc.compare(frame.y_true, {"a": frame.a}).to_dict()
