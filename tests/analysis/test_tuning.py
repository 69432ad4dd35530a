"""Thresholds that are picked by a rule, against brute force and scikit-learn."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import matthews_corrcoef, recall_score

import mcc_calculator as mcc
from mcc_calculator.stats.score_likelihood import score_likelihood
from tests.analysis import reference
from tests.analysis.small_cases import limits
from tests.reading.test_cases import CASES, near

RULES = ["mcc", "youden", "sensitivity:0.9", "specificity:0.8"]


def sample(seed=0, n=80, digits=3, separation=1.3):
    rng = np.random.default_rng(seed)
    truth = (rng.random(n) < 0.35) * 1
    return truth, expit(rng.normal(separation * truth)).round(digits)


def picked(rule, truth, scores, weights=None):
    weights = np.ones(truth.size) if weights is None else weights
    options = np.append(np.unique(scores), np.inf)
    called = scores >= options[:, None]
    tp, fp = called @ (weights * truth), called @ (weights * (1 - truth))
    fn, tn = tp[0] - tp, fp[0] - fp
    kind, _, target = rule.partition(":")
    if kind == "sensitivity":
        return options[tp / tp[0] >= float(target) - 1e-13].max()
    if kind == "specificity":
        return options[tn / fp[0] >= float(target) - 1e-13].min()
    scale = np.sqrt((tp + fp) * (tn + fn))[1:-1] if kind == "mcc" else 1
    return options[1 + np.argmax((tp * tn - fp * fn)[1:-1] / scale)]


def cross_fitted(rule, truth, scores, weights=None):
    """How often each row is called positive, with folds dealt as docs/methods.md says."""
    weights = np.ones(truth.size) if weights is None else weights
    order, rng = np.lexsort((weights, scores, -truth)), np.random.default_rng(0)
    called = np.zeros(truth.size)
    for _ in range(10):
        folds = np.empty(truth.size, int)
        dealt = np.split(np.arange(truth.size) % 5, [truth.sum()])
        folds[order] = np.concatenate([*map(rng.permutation, dealt)])
        for held in (folds == fold for fold in range(5)):
            called[held] += scores[held] >= picked(
                rule, truth[~held], scores[~held], weights[~held]
            )
    return called / 10


def averaged(truth, called, weights=1):
    rows = weights * truth, weights * (1 - truth)
    return np.array([[row @ called, row @ (1 - called)] for row in rows])


def file_of(**columns):
    return io.StringIO(pd.DataFrame(columns).to_csv(index=False))


def test_a_validation_part_is_tuned_on(client):
    path = CASES / "validation_and_test.csv"
    found = mcc.from_file(path, tune="mcc")
    reply = found.to_dict()
    assert (found.mcc, found.held_out, reply["tuned"]) == (near(0.413838), None, False)
    assert (reply["tune"], reply["tuned_on"], reply["kind"]) == ("mcc", "validation", "scores")
    assert reply["p_value"] < 0.001
    assert client.unaided(path.read_bytes(), tune="mcc").json() == reply
    on_itself = mcc.from_file(path, tune="mcc", tune_on="none")
    assert on_itself.held_out.mcc < on_itself.mcc == pytest.approx(0.480, abs=1e-3)
    assert on_itself.to_dict() == mcc.from_file(path, tune="mcc", tune_on="Test").to_dict()


@pytest.mark.parametrize("rule", [*RULES, "sensitivity:1.0"])
@pytest.mark.parametrize("seed", range(6))
def test_the_pick_agrees_with_brute_force(rule, seed):
    truth, scores = sample(seed, digits=1 + seed % 3)
    weights = np.random.default_rng(seed).integers(1, 5, truth.size) if seed > 2 else None
    expected = picked(rule, truth, scores, weights)
    found = mcc.evaluate(truth, scores, sample_weight=weights, tune=rule)
    assert found.threshold == expected
    assert found.mcc == pytest.approx(
        matthews_corrcoef(truth, scores >= expected, sample_weight=weights) or None
    )
    mirrored = mcc.evaluate(truth, -scores, sample_weight=weights, tune=rule, direction="lower")
    assert (mirrored.threshold, mirrored.held_out) == (-expected, found.held_out)


def test_a_specificity_that_no_score_reaches_calls_nothing_positive():
    found = mcc.evaluate([1, 1, 0, 0, 0], [0.5, 0.6, 0.1, 0.2, 0.7], tune="specificity:100%")
    assert (found.mcc, found.metrics["specificity"].value) == (None, 1)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_cross_fitting_agrees_with_the_definition(rule, seed):
    truth, scores = sample(seed, digits=[1, 2, 9][seed])
    table = averaged(truth, cross_fitted(rule, truth, scores))
    found = mcc.evaluate(truth, scores, tune=rule, level=0.9)
    (tp, fn), (fp, tn) = table
    low, high = score_likelihood(tp=tp, tn=tn, fp=fp, fn=fn, z=1.6448536269514722)
    assert (found.held_out.mcc, found.held_out.n) == (pytest.approx(reference.gorodkin(table)), 80)
    assert limits(found.held_out.interval) == pytest.approx((low, max(high, found.interval.high)))
    recall = found.to_dict()["held_out"]["metrics"]["recall"]
    own = reference.proportion_confint(tp, tp + fn, 0.1, "wilson")
    ends = [*own, *limits(found.metrics["recall"])]
    assert [recall[x] for x in ("value", "low", "high")] == pytest.approx(
        [tp / (tp + fn), min(ends), max(ends)]
    )


def test_weights_are_dealt_with_their_rows():
    truth, scores = sample(digits=1)
    weights = np.random.default_rng(1).integers(1, 9, truth.size)
    table = averaged(truth, cross_fitted("mcc", truth, scores, weights), weights)
    found = mcc.evaluate(truth, scores, sample_weight=weights, tune="mcc")
    assert found.held_out.mcc == pytest.approx(reference.gorodkin(table))


def test_a_cluster_stays_in_one_fold():
    truth, scores = sample(digits=9)
    once = mcc.evaluate(truth, scores, tune="mcc")
    ids = np.random.default_rng(0).permutation(80)
    thrice = mcc.evaluate(
        np.tile(truth, 3), np.tile(scores, 3), cluster=np.tile(ids, 3), tune="mcc"
    )
    assert thrice.held_out.mcc == pytest.approx(once.held_out.mcc)
    assert limits(thrice.held_out.interval) == pytest.approx(
        limits(once.held_out.interval), abs=0.01
    )


@pytest.mark.parametrize("design", [None, "cluster", "sample_weight", "run"])
def test_the_order_of_the_rows_does_not_matter(design):
    (truth, a), (_, b) = sample(n=120, digits=1), sample(1, n=120, digits=1)
    values = np.random.default_rng(2).integers(1, 3 if design == "run" else 40, 120)

    def tuned(order):
        column = [*map(str, values[order])] if design == "cluster" else values[order]
        models = {"a": a[order], "b": (a + b)[order] / 2}
        found = mcc.compare(
            truth[order], models, tune="mcc", **({design: column} if design else {})
        )
        return found.held_out.mcc, *limits(found.differences[0].interval)

    assert tuned(np.arange(120)) == pytest.approx(tuned(np.random.default_rng(3).permutation(120)))


def test_counted_rows_are_as_if_repeated():
    truth, scores = sample(digits=1)
    counts = np.random.default_rng(0).integers(1, 4, truth.size)
    counted = mcc.evaluate(truth, scores, count=counts, tune="mcc").held_out
    assert counted == mcc.evaluate(truth.repeat(counts), scores.repeat(counts), tune="mcc").held_out
    huge = mcc.evaluate(truth, scores, count=counts * 10**12, tune="mcc")
    assert huge.held_out.mcc == pytest.approx(huge.mcc, abs=0.002)


def test_the_optimism_fades_on_many_rows():
    found = mcc.evaluate(*sample(n=60_000, digits=9), tune="mcc")
    assert 0 < found.mcc - found.held_out.mcc < 0.004


def test_a_ranking_uses_what_is_held_out():
    rng = np.random.default_rng(5)
    truth, scores = sample(n=100, digits=9)
    models = {"noise": rng.random(100), "real": scores}
    found = mcc.compare(truth, models, tune="mcc")
    own = [x.held_out for x in found.models.values()]
    called = [cross_fitted("mcc", truth, x) for x in models.values()]
    slopes = []
    for share in called:
        table = reference.gradient(reference.gorodkin, averaged(truth, share))[1 - truth]
        slopes.append(share * table[:, 0] + (1 - share) * table[:, 1])
    correlation = reference.Design(truth, np.ones(100), None, 0.95).correlation(*slopes)
    ends = reference.zou(
        own[0].mcc, limits(own[0].interval), own[1].mcc, limits(own[1].interval), correlation
    )
    assert found.differences[0].difference == pytest.approx(own[0].mcc - own[1].mcc)
    assert limits(found.differences[0].interval) == pytest.approx(ends)
    assert "cross-fitted" in " ".join(found.to_dict()["verdict"])


def test_a_model_with_its_own_threshold_or_labels_is_not_tuned():
    truth, scores = sample()
    models = {"tuned": scores, "fixed": scores, "labels": scores > 0.5}
    found = mcc.compare(truth, models, threshold={"fixed": 0.7}, tune="youden").models
    assert [x.threshold for x in found.values()] == [picked("youden", truth, scores), 0.7, None]
    assert [bool(x.held_out) for x in found.values()] == [True, False, False]


@pytest.mark.parametrize("unanswered", ["omit", "wrong"])
def test_missing_scores_are_not_tuned_on(unanswered):
    truth, scores = sample(digits=9)
    known = np.arange(80) % 9 > 0
    models = {"a": np.where(known, 100 * scores, np.nan), "b": scores}
    found = mcc.compare(truth, models, tune="mcc", unanswered=unanswered)
    called = 1.0 - truth
    called[known] = cross_fitted("mcc", truth[known], scores[known])
    table = averaged(truth, called, known if unanswered == "omit" else 1)
    assert found.held_out.mcc == pytest.approx(reference.gorodkin(table))
    other = averaged(
        truth, cross_fitted("mcc", truth, scores), known if unanswered == "omit" else 1
    )
    assert found.differences[0].difference == pytest.approx(
        found.held_out.mcc - reference.gorodkin(other)
    )


@pytest.mark.parametrize("role", ["run", "dataset"])
def test_each_run_and_data_set_is_tuned_alone(role):
    parts = [(truth, scores + shift) for shift in (0, 3) for truth, scores in [sample(shift)]]
    truth, scores = map(np.concatenate, zip(*parts, strict=True))
    found = mcc.evaluate(truth, scores, tune="mcc", **{role: np.repeat([0, 1], 80)})
    alone = [mcc.evaluate(*part, tune="mcc") for part in parts]
    assert found.threshold is None
    if role == "dataset":
        assert found.held_out.mcc == pytest.approx(np.mean([x.held_out.mcc for x in alone]))
        assert found.mcc == pytest.approx(np.mean([x.mcc for x in alone]))
        return
    assert found.to_dict()["runs"]["thresholds"] == [x.threshold for x in alone]
    table = sum(averaged(x, cross_fitted("mcc", x, y)) for x, y in parts) / 2
    margin = 12.706204736174694 * abs(alone[0].held_out.mcc - alone[1].held_out.mcc) / 2
    (tp, fn), (fp, tn), value = *table, reference.gorodkin(table)
    low = score_likelihood(tp=tp, tn=tn, fp=fp, fn=fn, z=1.959963984540054)[0]
    assert found.held_out.interval.low == pytest.approx(
        max(-1, value - np.hypot(value - low, margin))
    )


@pytest.mark.parametrize("role", ["seed", "dataset"])
def test_each_run_and_data_set_has_its_own_validation_rows(role):
    truth, scores = sample(n=240)
    own, split = np.arange(240) % 2, np.repeat(["val", "test"], 120)
    scores = scores + 2 * own
    columns = {role: own + 5, "split": split, "y_true": truth, "score": scores}
    reply = mcc.from_file(file_of(**columns), tune="sensitivity:0.8").to_dict()
    rows = [(own == x) & (split == "val") for x in (0, 1)]
    expected = [picked("sensitivity:0.8", truth[x], scores[x]) for x in rows]
    if role == "dataset":
        assert [x["threshold"] for x in reply["datasets"]] == pytest.approx(expected)
    else:
        called = (scores >= np.take(expected, own))[120:]
        assert reply["metrics"]["recall"]["value"] == pytest.approx(
            recall_score(truth[120:], called)
        )
    columns[role] = np.where(split == "val", 5, own + 5)
    with pytest.raises(mcc.InputError, match="too few cases"):
        mcc.from_file(file_of(**columns), tune="mcc", **{role.replace("seed", "run"): role})


def test_an_id_in_both_parts_is_warned_of():
    truth, scores = sample()
    columns = {"split": np.repeat(["dev", "test"], 40), "y_true": truth, "score": scores}
    for shared in (0, 3):
        ids = [f"P{x}" for x in (*range(40), *range(40 - shared, 80 - shared))]
        said = mcc.from_file(file_of(patient_id=ids, **columns), tune="mcc").to_dict()["reading"]
        assert ("3 ids occur both there and in the part “dev”" in " ".join(said)) == bool(shared)


def test_labels_with_scores_beside_them_are_tuned_by_the_scores():
    truth, scores = sample()
    file = file_of(y_true=truth, y_pred=1 * (scores >= 0.5), y_prob=scores)
    assert mcc.from_file(file, predicted="y_pred", tune="mcc").threshold == picked(
        "mcc", truth, scores
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" MCC ", "mcc"),
        ("Sensitivity: 90%", "sensitivity:0.9"),
        ("specificity=.8", "specificity:0.8"),
    ],
)
def test_a_rule_as_people_type_it(typed, meant):
    assert mcc.evaluate(*sample(), tune=typed).to_dict()["tune"] == meant


@pytest.mark.parametrize(
    ("truth", "scores", "options", "code"),
    [
        (*sample(), {"tune": "f1"}, "not_a_choice"),
        (*sample(), {"tune": "sensitivity"}, "not_a_choice"),
        (*sample(), {"tune": "mcc:0.9"}, "not_a_choice"),
        (*sample(), {"tune": "sensitivity:90"}, "not_a_share"),
        (*sample(), {"tune": "sensitivity:0"}, "not_a_share"),
        (*sample(), {"tune": "mcc", "threshold": 0.3}, "tune_or_threshold"),
        ([0, 1], [0, 1], {"tune": "mcc"}, "needs_scores"),
        ([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.4], {"tune": "mcc"}, "too_few_to_tune"),
        ([0, 1, 1, 1], [0.1, 0.2, 0.3, 0.4], {"tune": "mcc"}, "too_few_to_tune"),
        ([1, 1, 1, 1], [0.1, 0.2, 0.3, 0.4], {"tune": "mcc"}, "too_few_to_tune"),
    ],
)
def test_a_rule_that_cannot_apply_is_refused(truth, scores, options, code):
    with pytest.raises(mcc.InputError) as error:
        mcc.evaluate(truth, scores, **options)
    assert (error.value.field, error.value.code) == ("tune", code)


def test_two_of_each_class_are_enough():
    assert mcc.evaluate([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.3], tune="mcc").held_out.mcc == 1


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"tune_on": "validation"}, "tune_on_needs_tune"),
        ({"tune": "mcc", "tune_on": "x"}, "which_tuning_part"),
    ],
)
def test_a_part_that_cannot_be_tuned_on_is_refused(options, code):
    with pytest.raises(mcc.InputError) as error:
        mcc.from_file(CASES / "validation_and_test.csv", **options)
    assert (error.value.field, error.value.code) == ("tune_on", code)
