"""Calibration, subgroups and the figures of a whole matrix, against outside libraries."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from statsmodels.stats.proportion import proportion_confint

import mcc_calculator as mcc
from mcc_calculator.analysis.cases import Model
from tests.analysis import reference
from tests.analysis.small_cases import alone, limits

LEVEL = 0.9


def overconfident(n=300, seed=0, slope=0.5):
    rng = np.random.default_rng(seed)
    logits = rng.normal(-0.5, 2.5, n)
    return (rng.random(n) < expit(0.3 + slope * logits)) * 1, expit(logits)


def regressions(truth, logits, fit=None, **model):
    """Those of the slope and of the intercept."""
    ones = np.ones((truth.size, 1))
    both = ({"exog": np.c_[ones, logits]}, {"exog": ones, "offset": logits})
    return [
        sm.GLM(truth, family=sm.families.Binomial(), **x, **model).fit(tol=1e-12, **(fit or {}))
        for x in both
    ]


def calibration_of(truth, scores, **options):
    found = mcc.evaluate(truth, scores, level=LEVEL, **options).to_dict()["scores"]
    each = found["calibration_slope"], found["calibration_intercept"]
    return [x and [x["value"], x["low"], x["high"]] for x in each]


def wald(fits, critical=stats.norm.ppf(0.95), scale=1):  # noqa: B008
    return [
        pytest.approx(x.params[-1] + np.array([0, -1, 1]) * critical * scale * x.bse[-1], abs=2e-5)
        for x in fits
    ]


def calibration(truth, scores, lower=False, **columns):
    return alone(
        1 - truth, Model.from_scores("m", scores, None, lower), **columns
    ).scores.calibration


@pytest.mark.parametrize("n", [30, 300, 40_000])
@pytest.mark.parametrize("slope", [0.32, 0.92, -1.5])
def test_slope_and_intercept_agree_with_statsmodels(n, slope):
    truth, scores = overconfident(n, slope=slope)
    expected = wald(regressions(truth, logit(scores)))
    assert calibration_of(truth, scores) == expected
    assert calibration_of(truth, 1 - scores, direction="lower") == expected


def test_probabilities_that_are_far_off_are_still_fitted():
    truth, scores = overconfident()
    logits = logit(scores) - 25
    slope, intercept = calibration_of(truth, expit(logits))
    near_slope, near_intercept = calibration_of(truth, scores)
    assert (slope, intercept[0] - 25) == (
        pytest.approx(near_slope),
        pytest.approx(near_intercept[0]),
    )


def test_counts_are_as_if_repeated():
    truth, scores = overconfident()
    counts = np.random.default_rng(0).integers(1, 5, truth.size)
    expected = wald(regressions(truth, logit(scores), freq_weights=counts))
    assert calibration_of(truth, scores, count=counts) == expected


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_clusters_take_the_sandwich_with_students_t(direction):
    truth, scores = overconfident()
    ids = np.argsort(np.argsort(truth + scores)) // 10
    robust = {"cov_type": "cluster", "cov_kwds": {"groups": ids, "use_correction": False}}
    expected = wald(
        regressions(truth, logit(scores), robust), stats.t.ppf(0.95, 29), np.sqrt(30 / 29)
    )
    given = scores if direction == "higher" else 1 - scores
    assert calibration_of(truth, given, cluster=ids, direction=direction) == expected
    assert calibration_of(truth, scores, cluster=0 * ids)[0][1:] == [None, None]


@pytest.mark.filterwarnings("ignore:cov_type not fully supported")
@pytest.mark.parametrize("n", [300, 20_000])
def test_weights_take_the_sandwich(n):
    truth, scores = overconfident(n)
    weights = np.random.default_rng(0).lognormal(size=n)
    fits = regressions(truth, logit(scores), {"cov_type": "HC0"}, var_weights=weights)
    assert calibration_of(truth, scores, sample_weight=weights) == wald(fits)


def test_runs_widen_the_calibration():
    truth, scores = overconfident(600)
    runs = np.arange(600) % 3
    pooled = regressions(truth, logit(scores), {"cov_type": "HC0"})
    each = [regressions(truth[runs == k], logit(scores[runs == k])) for k in range(3)]
    for at, (value, low, high) in enumerate(calibration_of(truth, scores, run=runs)):
        of_runs = stats.t.ppf(0.95, 2) * stats.sem([x[at].params[-1] for x in each])
        margin = np.hypot(stats.norm.ppf(0.95) * pooled[at].bse[-1] * np.sqrt(3), of_runs)
        assert (low, high) == pytest.approx((value - margin, value + margin), abs=1e-5)


@pytest.mark.parametrize(
    ("n", "digits", "extreme"), [(300, 1, 199), (300, 3, 1998), (20_000, 3, 1998)]
)
def test_scores_of_exactly_zero_or_one(n, digits, extreme):
    truth, scores = overconfident(n)
    scores = np.append(scores.round(digits)[3:], [0, 1, round(0.1**digits, digits)])
    logits = logit(scores).clip(-np.log(extreme), np.log(extreme))
    expected = wald(regressions(truth, logits))
    assert (
        calibration_of(truth, scores) == calibration_of(truth, scores, count=np.ones(n)) == expected
    )
    assert calibration_of(truth, 1 - scores, direction="lower") == expected
    robust = wald(regressions(truth, logits, {"cov_type": "HC0"}), scale=1)
    assert (
        calibration_of(truth, scores, sample_weight=np.append(1 + 1e-9, np.ones(n - 1))) == robust
    )


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(("end", "is_certain"), [(0, True), (1, True), (0.01, False)])
def test_certain_scores_are_noted(end, is_certain, lower):
    for truth in ([0, 1, 0, 1], [1, 0, 0, 1]):
        found = calibration(np.array(truth), np.array([end, 0.3, 0.6, 0.5]), lower)
        assert found.has_certainties == is_certain


@pytest.mark.parametrize(
    "scores", [[0.1, 0.2, 0.7, 0.8], [0.9, 0.8, 0.3, 0.2], [0.1, 0.4, 0.4, 0.8]]
)
def test_classes_that_do_not_overlap_have_no_slope(scores):
    slope, intercept = calibration_of([0, 0, 1, 1], scores)
    assert slope is None
    assert expit(logit(scores) + intercept[0]).sum() == pytest.approx(2)
    assert calibration_of([1, 1, 1, 1], scores) == [None, None]


@pytest.mark.parametrize("lower", [False, True])
def test_bins_have_equal_counts_and_wilsons_intervals(lower):
    truth, scores = overconfident()
    found = calibration(truth, 1 - scores if lower else scores, lower)
    shares, means = calibration_curve(truth, scores, n_bins=10, strategy="quantile")
    assert [(x.mean_score, x.share_positive) for x in found.bins] == pytest.approx(
        np.c_[means, shares]
    )
    wilson = proportion_confint(30 * shares, 30, method="wilson")
    assert [limits(x.interval) for x in found.bins] == pytest.approx(np.c_[wilson], abs=1e-12)
    for own, members in zip(found.distribution, (truth == 1, truth == 0), strict=True):
        assert own == pytest.approx(np.histogram(scores[members], 40, (0, 1))[0] / members.sum())


def test_equal_scores_share_a_bin():
    found = calibration(np.array([0, 1] * 10), np.repeat([0.2, 0.5, 0.9], [15, 4, 1]))
    assert [x.mean_score for x in found.bins] == pytest.approx([0.2, 0.5, 0.9])


@pytest.mark.parametrize("lower", [False, True])
def test_bins_of_repeated_cases_say_no_more_than_the_cases(lower):
    truth, scores = overconfident(1000)
    once = calibration(truth, scores, lower)
    again = calibration(
        np.tile(truth, 3), np.tile(scores, 3), lower, clusters=np.tile(range(1000), 3)
    )
    for own, single in zip(again.bins, once.bins, strict=True):
        assert limits(own.interval) == pytest.approx(limits(single.interval), abs=0.003)


@pytest.mark.parametrize("design", [None, "cluster", "sample_weight"])
def test_a_subgroup_has_the_figures_that_it_would_have_alone(design):
    truth, scores = overconfident()
    scores[::11] = np.nan
    frame = pd.DataFrame({"sex": np.tile(["F", "M"], 150), "age": np.repeat(["old", None], 150)})
    values = np.arange(300) // 6 + 1

    def evaluated(rows, **options):
        given = {design: values[rows]} if design else {}
        options |= {"level": LEVEL, "proportion": "clopper_pearson"}
        return mcc.evaluate(truth[rows], scores[rows], **given, **options).to_dict()

    groups = evaluated(slice(None), group=frame)["groups"]
    assert [x["name"] for x in groups] == ["F / old", "F / –", "M / old", "M / –"]
    own = evaluated(((frame.sex == "M") & frame.age.notna()).values)
    assert groups[2]["metrics"] == {
        x: own["metrics"][x] for x in ("recall", "specificity", "precision", "npv")
    }
    assert groups[2]["roc_auc"] == pytest.approx(own["scores"]["roc_auc"])
    assert groups[2]["roc_auc_interval"] == pytest.approx(own["scores"]["roc_auc_interval"])


def test_several_columns_of_a_file_make_a_group():
    truth, scores = overconfident(40)
    columns = {
        "sex": ["F", "M"] * 20,
        "site": np.repeat(["1", ""], 20),
        "y_true": truth,
        "score": scores,
    }
    file = io.StringIO(pd.DataFrame(columns).to_csv(index=False))
    reply = mcc.from_file(file, group="sex+site").to_dict()
    assert {x["name"]: x["n"] for x in reply["groups"]} == dict.fromkeys(
        ["F / 1", "F / –", "M / 1", "M / –"], 10
    )
    assert "not used" not in " ".join(reply["reading"])


def test_a_subgroup_of_one_class_or_one_positive_has_no_interval_for_its_auc():
    reply = mcc.evaluate([1, 1, 0, 0, 1], [0.9, 0.2, 0.1, 0.7, 0.6], group=[*"aabbb"]).to_dict()
    assert [(x["roc_auc"], x["roc_auc_interval"]) for x in reply["groups"]] == [
        (None, None),
        (0.5, None),
    ]


def macro_f1(table):
    return np.mean(2 * table.diagonal() / (table.sum(axis=0) + table.sum(axis=1)))


def accuracy(table):
    return table.trace() / table.sum()


@pytest.mark.parametrize("design", ["plain", "clusters", "weights", "both"])
@pytest.mark.parametrize("classes", [3, 16])
def test_the_figures_of_a_whole_matrix(design, classes):
    rng = np.random.default_rng(classes)
    truth = np.append(np.arange(classes), rng.integers(0, classes, 200 - classes) // 2)
    ids = np.arange(200) // 4 if design in ("clusters", "both") else None
    is_right = rng.random(50).repeat(4) + rng.random(200) / 2 < 0.95
    guess = np.where(is_right, truth, rng.integers(0, classes, 200))
    weights = (
        rng.integers(1, 6, 200) * (1 + truth) if design in ("weights", "both") else np.ones(200)
    )
    found = mcc.evaluate(truth, guess, sample_weight=weights, cluster=ids, level=LEVEL).metrics
    given = {"sample_weight": weights}
    assert [found[key].value for key in ("accuracy", "macro_f1", "kappa")] == pytest.approx(
        [
            metrics.accuracy_score(truth, guess, **given),
            metrics.f1_score(truth, guess, average="macro", **given),
            metrics.cohen_kappa_score(truth, guess, **given),
        ]
    )
    own = reference.Labels(reference.Design(truth, weights, ids, LEVEL), guess)
    table, z = own.table, own.design.z

    def case(statistic):
        parts = (table + own.case_weights / (classes - 1)) * reference.gradient(
            statistic, table
        ) ** 2
        return (
            own.effect(statistic)
            * own.design.widening
            * np.average(own.case_weights, weights=parts)
        )

    right, n = table.trace() / case(accuracy), table.sum() / case(accuracy)
    assert limits(found["accuracy"]) == pytest.approx(proportion_confint(right, n, 0.1, "wilson"))
    kappa = reference.padded_fisher_z(reference.kappa, table, z, case(reference.kappa))
    assert limits(found["kappa"]) == pytest.approx(kappa)
    paddings = (1 - np.eye(classes)) / (classes * (classes - 1)), np.eye(classes) / 2
    for sign, padding, limit in zip((-1, 1), paddings, limits(found["macro_f1"]), strict=True):
        padded = table / case(macro_f1) + padding
        value, error = (
            macro_f1(padded),
            np.sqrt((padded * reference.gradient(macro_f1, padded) ** 2).sum()),
        )
        assert limit == pytest.approx(
            expit(logit(value) + sign * z * error / (value * (1 - value)))
        )


@pytest.mark.parametrize(
    ("matrix", "value", "end"),
    [(5 * np.eye(3), 1, "high"), (1 - np.eye(3), 0, "low"), (np.diag([4, 0, 0]), 1, "high")],
)
def test_macro_f1_at_the_ends_of_its_range(matrix, value, end):
    found = mcc.from_matrix(matrix).metrics["macro_f1"]
    assert (found.value, getattr(found, end)) == (value, value)
    assert 0.05 < found.high - found.low < 1


def test_kappa_is_undefined_for_a_single_class_and_one_cluster_gives_no_interval():
    assert "same class" in mcc.from_matrix(np.diag([4, 0, 0])).metrics["kappa"].reason
    assert "no cases" in mcc.from_matrix(np.zeros((3, 3))).metrics["macro_f1"].reason
    found = mcc.evaluate([0, 1, 2, 2], [0, 1, 2, 1], cluster=[1] * 4).metrics["accuracy"]
    assert (found.value, found.low) == (0.75, None)
