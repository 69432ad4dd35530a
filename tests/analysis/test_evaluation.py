"""Weights, counts, clusters and many models, against scikit-learn and the worked examples."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from scipy.stats import norm
from scipy.stats import t as student
from sklearn import metrics

import mcc_calculator as mcc
from mcc_calculator.analysis.cases import Cases, Model
from mcc_calculator.analysis.evaluation import evaluate

SEEDS = range(12)
TRUTH, GUESS = [1, 0, 0, 1], [1, 0, 1, 0]  # TP, TN, FP, FN
GAPS = {"strong": 2.0, "weak": 1.0}


def near(*values):
    return pytest.approx(values, abs=1e-6)


def limits(result):
    return result.interval.low, result.interval.high


def sample(seed, classes=2, models=1, n=300):
    rng = np.random.default_rng(seed)
    truth = rng.integers(0, classes, n)
    guesses = {
        f"model {k}": np.where(rng.random(n) < 0.8 - 0.15 * k, truth, rng.integers(0, classes, n))
        for k in range(models)
    }
    return rng, truth, guesses


def test_the_weighted_example():
    truth, guess = np.repeat([TRUTH, GUESS], [50, 40, 10, 5], axis=1)
    for scale in (1, 1e-3, 7e5):
        result = mcc.evaluate(truth, guess, sample_weight=scale * np.where(truth, 1, 20))
        assert (result.mcc, *limits(result)) == near(0.370694, 0.247685, 0.522131)
    equal = mcc.evaluate(truth, guess, sample_weight=np.full(105, 3.5))
    assert limits(equal) == near(*limits(mcc.from_counts(tp=50, tn=40, fp=10, fn=5)))


def test_the_clustered_example():
    tables = [(8, 0, 0, 2), (9, 0, 0, 1), (4, 0, 0, 6), (10, 0, 0, 0), (0, 9, 1, 0)]
    tables += [(0, 10, 0, 0), (0, 5, 5, 0), (0, 8, 2, 0), (3, 6, 1, 0), (2, 7, 0, 1)]
    truth, guess = np.hstack([np.repeat([TRUTH, GUESS], table, axis=1) for table in tables])
    result = mcc.evaluate(truth, guess, cluster=np.arange(100) // 10)
    reply = result.to_dict()
    assert (result.mcc, *limits(result)) == near(0.617061, 0.158955, 0.880693)
    assert (reply["clusters"]["design_effect"],) == near(3.902247)
    assert (reply["p_value"], result.link()) == (None, None)


def test_ids_that_never_repeat_change_nothing_and_one_cluster_has_no_interval():
    _, truth, guesses = sample(0)
    plain, unique, single = (
        mcc.evaluate(truth, guesses["model 0"], cluster=ids)
        for ids in (None, np.arange(300), np.zeros(300, int))
    )
    assert (unique.interval, single.interval) == (plain.interval, None)


def test_repeating_every_case_adds_no_evidence():
    truth, guess = np.repeat([TRUTH, GUESS], [29, 28, 22, 21], axis=1)
    repeated = mcc.evaluate(np.tile(truth, 10), np.tile(guess, 10), cluster=np.arange(1000) % 100)
    assert "1,000 observations from 100 cases" in str(repeated)
    assert repeated.interval.low < mcc.evaluate(truth, guess).interval.low < 0


@pytest.mark.parametrize("seed", SEEDS)
def test_weighted_estimates_agree_with_scikit_learn(seed):
    rng, truth, guesses = sample(seed, classes=2 + seed % 4)
    guess, weights = guesses["model 0"], rng.lognormal(0, 1, 300) if seed % 3 else None
    result = mcc.evaluate(truth, guess, sample_weight=weights)
    average, prefix = ("macro", "macro_") if seed % 4 else ("binary", "")
    expected = metrics.precision_recall_fscore_support(
        truth, guess, average=average, sample_weight=weights
    )
    found = [result.metrics[prefix + key].value for key in ("precision", "recall", "f1")]
    assert (result.mcc, *found) == near(
        metrics.matthews_corrcoef(truth, guess, sample_weight=weights), *expected[:3]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_weighted_scores_agree_with_scikit_learn(seed):
    rng, truth, _ = sample(seed)
    scores, weights = np.round(0.3 * truth + 0.7 * rng.random(300), 2), rng.lognormal(0, 1, 300)
    found = mcc.evaluate(truth, scores, sample_weight=weights).to_dict()["scores"]
    oracles = metrics.roc_auc_score, metrics.average_precision_score, metrics.brier_score_loss
    assert (found["roc_auc"], found["average_precision"], found["brier"]) == near(
        *(oracle(truth, scores, sample_weight=weights) for oracle in oracles)
    )


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_counts_are_repeated_rows(seed):
    rng, truth, guesses = sample(seed, classes=2 + seed % 2, models=3, n=60)
    times = rng.integers(0, 9, 60)
    counted = mcc.compare(truth, guesses, count=times)
    repeated = mcc.compare(truth.repeat(times), {k: x.repeat(times) for k, x in guesses.items()})
    assert (counted.n, counted.interval) == (repeated.n, repeated.interval)
    for a, b in zip(counted.differences, repeated.differences, strict=True):
        assert limits(a) == near(*limits(b))


@pytest.mark.parametrize("models", [2, 5])
def test_each_difference_is_the_pairs_own_at_sidaks_level(models):
    _, truth, guesses = sample(1, models=models)
    table, pairs = mcc.compare(truth, guesses), [*combinations(guesses, 2)]
    assert [(x.a, x.b) for x in table.differences] == pairs
    for found in table.differences:
        a, b = (guesses[name] == truth for name in (found.a, found.b))
        cells = np.bincount(4 * (truth == 0) + 2 * ~a + ~b, minlength=8)
        alone = mcc.compare_counts(paired=cells, level=round(0.95 ** (1 / len(pairs)), 12))
        assert (found.difference, *limits(found)) == near(alone.difference, *limits(alone))
    clear = [x for x in table.differences if x.interval.low > 0]
    for model in table.to_dict()["models"]:
        assert model["best_rank"] == 1 + sum(x.b == model["name"] for x in clear)


def test_each_model_has_its_own_direction_and_threshold():
    rng, truth, _ = sample(2)
    scores = truth + rng.normal(size=300)
    table = mcc.compare(
        truth,
        {"risk": scores, "safety": -scores},
        threshold={"risk": 0.4, "safety": -0.4},
        direction={"safety": "lower"},
    )
    expected = metrics.matthews_corrcoef(truth, scores >= 0.4)
    assert tuple(x.mcc for x in table.models.values()) == near(expected, expected)


def test_a_model_is_scored_on_its_own_rows_and_a_difference_on_the_shared_ones():
    _, truth, guesses = sample(3, models=2)
    full, partial = guesses["model 0"], [None] * 100 + [*guesses["model 1"][100:]]
    table = mcc.compare(truth, {"full": full, "partial": partial})
    shared = [metrics.matthews_corrcoef(truth[100:], x[100:]) for x in (full, partial)]
    assert [x.n for x in table.models.values()] == [300, 200]
    assert (table.differences[0].difference,) == near(shared[0] - shared[1])


def test_several_labels_give_each_the_mean_and_the_pooled_value():
    rng = np.random.default_rng(4)
    truth = rng.integers(0, 2, (200, 4))
    guess = np.where(rng.random((200, 4)) < 0.8, truth, 1 - truth)
    reply = mcc.evaluate(truth, guess).to_dict()
    each = [*map(metrics.matthews_corrcoef, truth.T, guess.T, strict=True)]
    assert (reply["mcc"], reply["label_mean"], *(x["mcc"] for x in reply["labels"])) == near(
        metrics.matthews_corrcoef(truth.ravel(), guess.ravel()), np.mean(each), *each
    )
    assert reply["clusters"]["count"] == 200


def scored(seed, n=80):
    rng, truth, _ = sample(seed, n=n)
    shared = rng.normal(size=n)
    scores = {
        k: expit(gap * truth + shared + rng.normal(size=n)).round(2) for k, gap in GAPS.items()
    }
    return rng, truth, scores


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_the_difference_in_area_is_delongs(seed):
    _, truth, scores = scored(seed)
    a, b = (np.sign(x[truth == 1, None] - x[truth == 0]) / 2 for x in scores.values())
    variance = sum((a - b).mean(axis).var(ddof=1) / a.shape[1 - axis] for axis in (0, 1))
    centre, margin = (a - b).mean(), norm.ppf(0.975) * np.sqrt(variance)
    found = mcc.compare(truth, scores).to_dict()["differences"][0]["roc_auc"]
    assert (found["difference"], found["interval"]["low"], found["interval"]["high"]) == near(
        centre, centre - margin, centre + margin
    )


def test_separated_classes_in_few_clusters_leave_the_area_in_doubt():
    truth, patients = np.repeat([1] * 2 + [0] * 10, 20), np.arange(12).repeat(20)
    found = mcc.evaluate(truth, 0.2 + 0.6 * truth, cluster=patients).to_dict()["scores"]

    def excess(area):  # Newcombe's equation, for the twelve patients
        variance = (
            area * (1 - area) * (1 + 5 * (1 - area) / (2 - area) + 5 * area / (1 + area)) / 20
        )
        return (1 - area) ** 2 - student.ppf(0.975, 11) ** 2 * variance

    interval = found["roc_auc_interval"]
    assert interval["low"] == pytest.approx(brentq(excess, 0.01, 0.99), abs=0.02)
    assert interval["high"] == 1


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_copies_of_each_case_do_not_narrow_the_areas(seed):
    _, truth, scores = scored(seed)
    copies = {name: x.repeat(10) for name, x in scores.items()}
    once = mcc.compare(truth, scores).to_dict()
    tenfold = mcc.compare(truth.repeat(10), copies, cluster=np.arange(80).repeat(10)).to_dict()
    for pick in (
        lambda reply: reply["scores"]["roc_auc_interval"],
        lambda reply: reply["differences"][0]["roc_auc"]["interval"],
    ):
        before, after = (pick(x)["high"] - pick(x)["low"] for x in (once, tenfold))
        assert 0.95 * before < after < 1.3 * before


def test_a_model_without_an_mcc_takes_no_rank():
    truth = np.arange(200) % 2
    guesses = {"best": truth, "poor": np.arange(200) // 2 % 2, "constant": 0 * truth}
    found = evaluate(Cases(["1", "0"], truth, [Model(name, x) for name, x in guesses.items()]))
    assert found.ranks("best") == (1, 1)
