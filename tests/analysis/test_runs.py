"""Intervals that cover training as well as the cases, against SciPy and the definitions."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

import mcc_calculator as mcc
from tests.analysis import reference
from tests.analysis.small_cases import limits
from tests.reading.test_cases import CASES, near

LEVEL = 0.9
ROWS = 150


def trained(runs, seed=0, classes=2, skill=1.2, unsteadiness=0.4):
    """One model's rows, for the same cases in every run."""
    truth = np.random.default_rng(9).integers(0, classes, ROWS)
    ease, rng = np.random.default_rng(10).normal(size=ROWS), np.random.default_rng(seed)
    frames = []
    for run in runs:
        margin = rng.normal(skill, unsteadiness) + ease + rng.normal(size=ROWS) / 2
        other = (truth + rng.integers(1, classes, ROWS)) % classes
        columns = {"seed": run, "case_id": np.arange(ROWS) + 1000, "y_true": truth}
        columns["y_pred"] = np.where(margin > 0, truth, other)
        columns["score"] = 1 / (1 + np.exp(-np.where(truth, margin, -margin)))
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


def of_each_run(frame, measure=metrics.matthews_corrcoef, column="y_pred", **options):
    return [measure(x.y_true, x[column], **options) for _, x in frame.groupby("seed")]


def margin_of(values, level=LEVEL):
    return stats.t.ppf((1 + level) / 2, len(values) - 1) * stats.sem(values)


def widened(value, low, high, margin, lowest=-1, highest=1):
    low, high = value - np.hypot(value - low, margin), value + np.hypot(high - value, margin)
    return pytest.approx((max(lowest, low), min(highest, high)), abs=1e-6)


def both_ways(frame, column="y_pred", **options):
    """With the runs, and with the cases alone."""
    given = {"cluster": frame.case_id, "level": LEVEL, **options}
    return (mcc.evaluate(frame.y_true, frame[column], run=x, **given) for x in (frame.seed, None))


def from_frame(frame, **options):
    return mcc.from_file(io.StringIO(frame.to_csv(index=False)), level=LEVEL, **options)


def long_format(**models):
    return pd.concat(x.drop(columns="score").assign(model=name) for name, x in models.items())


def test_one_procedure_does_not_beat_itself():
    found = mcc.from_file(CASES / "seeds.csv")
    difference = found.difference("pred_a", "pred_b")
    assert difference.difference == near(0.112700)
    assert limits(difference.interval) == (near(-0.167613), near(0.393708))
    cases_alone = mcc.from_file(CASES / "seeds.csv", run="none").differences[0]
    assert limits(cases_alone.interval) == (near(0.060119), near(0.168872))
    assert "more runs would help more" in " ".join(found.to_dict()["verdict"])


@pytest.mark.parametrize("name", ["seeds.csv", "seeds_without_id.csv"])
@pytest.mark.parametrize("named", [{}, {"truth": "y_true", "predicted": ["pred_a", "pred_b"]}])
def test_runs_are_found_whether_or_not_the_columns_are_named(name, named):
    reply = mcc.from_file(CASES / name, **named).to_dict()
    assert (reply["plan"]["run"], reply["runs"]["count"], reply["p_value"]) == ("seed", 5, None)
    assert "Clearly" not in " ".join([*reply["verdict"], reply["comparison"]["conclusion"]])


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("runs", [2, 6])
def test_the_runs_margin_widens_the_cases_interval(runs, classes):
    frame = trained(range(runs), classes=classes)
    found, alone = both_ways(frame)
    values = of_each_run(frame)
    assert found.mcc == pytest.approx(metrics.matthews_corrcoef(frame.y_true, frame.y_pred))
    assert [*found.runs.values] == pytest.approx(values)
    assert (found.runs.mean, found.runs.sd) == pytest.approx((np.mean(values), stats.tstd(values)))
    assert limits(found.interval) == widened(found.mcc, *limits(alone.interval), margin_of(values))


@pytest.mark.parametrize(
    ("classes", "key", "measure", "options", "lowest"),
    [
        (2, "recall", metrics.recall_score, {}, 0),
        (2, "precision", metrics.precision_score, {}, 0),
        (2, "npv", metrics.precision_score, {"pos_label": 0}, 0),
        (2, "kappa", metrics.cohen_kappa_score, {}, -1),
        (4, "accuracy", metrics.accuracy_score, {}, 0),
        (4, "kappa", metrics.cohen_kappa_score, {}, -1),
        (4, "macro_f1", metrics.f1_score, {"average": "macro"}, 0),
    ],
)
def test_companions_are_widened_likewise(classes, key, measure, options, lowest):
    frame = trained(range(4), classes=classes)
    found, alone = (x.metrics[key] for x in both_ways(frame))
    margin = margin_of(of_each_run(frame, measure, **options))
    assert limits(found) == widened(alone.value, *limits(alone), margin, lowest)


def test_each_class_is_widened_by_its_own_runs():
    frame = trained(range(4), classes=3)
    found, alone = (x.to_dict()["classes"][2] for x in both_ways(frame))
    margin = margin_of(
        of_each_run(frame.assign(y_true=frame.y_true == 2, y_pred=frame.y_pred == 2))
    )
    low, high = alone["interval"]["low"], alone["interval"]["high"]
    assert (found["interval"]["low"], found["interval"]["high"]) == widened(
        alone["mcc"], low, high, margin
    )


def test_the_roc_auc_is_widened_likewise():
    frame = trained(range(4))
    found, alone = (x.to_dict()["scores"] for x in both_ways(frame, "score"))
    values = of_each_run(frame, metrics.roc_auc_score, "score")
    ends = [[x["roc_auc_interval"][end] for end in ("low", "high")] for x in (found, alone)]
    assert ends[0] == widened(alone["roc_auc"], *ends[1], margin_of(values), 0)
    assert found["roc_auc_se"] == pytest.approx(np.hypot(alone["roc_auc_se"], stats.sem(values)))


def test_a_ratio_that_is_infinite_in_one_run_has_no_upper_limit():
    truth, runs = [1, 1, 0, 0] * 3, np.repeat([0, 1, 2], 4)
    found = mcc.evaluate(truth, [1, 1, 0, 0, 1, 1, 1, 0, 1, 0, 1, 0], run=runs).metrics
    assert (found["lr_positive"].value, found["lr_positive"].high) == (2.5, None)


@pytest.mark.parametrize("classes", [2, 3])
def test_without_ids_equal_runs_say_no_more_than_one(classes):
    once = trained([0], classes=classes)
    again = pd.concat(once.sample(frac=1, random_state=k).assign(seed=k) for k in range(4))
    found = mcc.evaluate(again.y_true, again.y_pred, run=again.seed)
    single = mcc.evaluate(once.y_true, once.y_pred)
    assert limits(found.interval) == pytest.approx(limits(single.interval), abs=1e-6)
    assert limits(found.metrics["accuracy"]) == pytest.approx(limits(single.metrics["accuracy"]))
    assert (found.runs.sd, found.to_dict()["runs"]["would_help"]) == (0, "cases")
    assert "1,4" not in found.summary and "600 observations in 4 runs" in repr(found)


def test_without_ids_the_auc_has_the_error_of_one_run():
    once = trained([0])
    again = pd.concat(once.assign(seed=k) for k in range(4))
    found, single = (
        mcc.evaluate(x.y_true, x.score, run=x.seed).to_dict()["scores"] for x in (again, once)
    )
    assert found["roc_auc_se"] == pytest.approx(single["roc_auc_se"], rel=0.01)


def test_several_labels_of_a_row_are_no_id_across_runs():
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, (80, 3))
    guess = np.where(rng.random(truth.shape) < 0.8, truth, 1 - truth)
    once = mcc.evaluate(truth, guess)
    again = mcc.evaluate(
        np.tile(truth, (5, 1)), np.tile(guess, (5, 1)), run=np.repeat(range(5), 80)
    )
    assert limits(again.interval) == pytest.approx(limits(once.interval), abs=0.005)


def test_an_undefined_run_counts_as_zero():
    found = mcc.evaluate([1, 0] * 4, [1, 0, 1, 0, 1, 1, 1, 1], run=[*"aaaabbbb"])
    assert ([*found.runs.values], found.to_dict()["runs"]["names"]) == ([1, 0], ["a", "b"])
    assert "An undefined MCC counts as 0" in repr(found)


def test_equally_many_runs_take_welchs_margin():
    a, b = trained(range(4), 1), trained(range(4), 2, unsteadiness=0.1)
    models, given = {"a": a.score, "b": b.score}, {"cluster": a.case_id, "level": LEVEL}
    found, alone = (
        mcc.compare(a.y_true, models, run=x, **given).to_dict()["differences"][0]
        for x in (a.seed, None)
    )
    for part, measure, column, bound in (
        (lambda x: x, metrics.matthews_corrcoef, "y_pred", 2),
        (lambda x: x["roc_auc"], metrics.roc_auc_score, "score", 1),
    ):
        each = (of_each_run(x, measure, column) for x in (a, b))
        welch = stats.ttest_ind(*each, equal_var=False).confidence_interval(LEVEL)
        ends = [[part(x)["interval"][end] for end in ("low", "high")] for x in (found, alone)]
        margin = (welch.high - welch.low) / 2
        assert ends[0] == widened(part(alone)["difference"], *ends[1], margin, -bound, bound)


@pytest.mark.parametrize("others", [range(10, 16), range(1, 7), [99]])
def test_models_with_other_seeds_are_paired_by_their_cases(others):
    a, b = trained(range(3), 1), trained(others, 2, skill=0.8)
    found = from_frame(long_format(a=a, b=b).query("model == 'a' or seed > 2"))
    b = b[b.seed > 2]
    own = [
        reference.Labels(
            reference.Design(1 - x.y_true.values, np.ones(len(x)), x.case_id.values, LEVEL),
            1 - x.y_pred.values,
        )
        for x in (a, b)
    ]
    first, second = (x.design.by_unit(x.slopes(reference.gorodkin)) for x in own)
    correlation = first @ second / np.sqrt((first @ first) * (second @ second))
    values = [reference.gorodkin(x.table) for x in own]
    plain = [mcc.evaluate(x.y_true, x.y_pred, cluster=x.case_id, level=LEVEL) for x in (a, b)]
    ends = reference.zou(
        values[0], limits(plain[0].interval), values[1], limits(plain[1].interval), correlation
    )
    margin = np.hypot(*(margin_of(x) if len(x) > 1 else 0 for x in map(of_each_run, (a, b))))
    difference = found.difference("a", "b")
    assert limits(difference.interval) == widened(values[0] - values[1], *ends, margin, -2, 2)
    is_single = "the verdict is about that trained model and not its method: b"
    assert (is_single in " ".join(found.to_dict()["verdict"])) == (len(others) == 1)


def test_other_seeds_are_compared_on_the_cases_that_both_have():
    a, b = trained(range(3), 1), trained(range(5, 8), 2).query("case_id < 1100")
    reply = from_frame(long_format(a=a, b=b), model="model").to_dict()
    shared = a.query("case_id < 1100")
    expected = [metrics.matthews_corrcoef(x.y_true, x.y_pred) for x in (shared, b)]
    assert reply["differences"][0]["difference"] == pytest.approx(expected[0] - expected[1])
    assert reply["differences"][0]["n"] == "300"
    assert "each difference on the rows that the two share" in " ".join(reply["verdict"])


def test_a_run_that_both_have_is_compared_on_the_rows_that_both_answer():
    a, b = trained(range(3), 1), trained(range(3), 2)
    answered = np.arange(len(a)) % 7 > 0
    models = {"a": a.y_pred.where(answered), "b": b.y_pred}
    found = mcc.compare(a.y_true, models, run=a.seed).differences[0]
    without = {"a": a.y_pred[answered], "b": b.y_pred[answered]}
    assert found == mcc.compare(a.y_true[answered], without, run=a.seed[answered]).differences[0]


def test_without_ids_other_seeds_are_taken_as_uncorrelated():
    a, b = trained(range(3), 1), trained(range(5, 7), 2)
    reply = from_frame(long_format(a=a, b=b).drop(columns="case_id"), model="model").to_dict()
    assert reply["comparison"]["correlation"] == 0
    assert reply["differences"][0]["difference"] == pytest.approx(
        reply["models"][0]["mcc"] - reply["models"][1]["mcc"]
    )


def test_several_differences_take_the_runs_margin_at_sidaks_level():
    frames = {name: trained(range(4), seed) for seed, name in enumerate("abc")}
    a, models = frames["a"], {name: x.y_pred for name, x in frames.items()}
    three = mcc.compare(a.y_true, models, run=a.seed, cluster=a.case_id)
    del models["c"]
    two = mcc.compare(a.y_true, models, run=a.seed, cluster=a.case_id, level=0.95 ** (1 / 3))
    assert limits(three.differences[0].interval) == pytest.approx(
        limits(two.differences[0].interval)
    )


def test_a_group_covers_its_own_runs():
    frame = trained(range(3)).assign(sex=lambda x: x.case_id % 2)
    given = {"run": frame.seed, "cluster": frame.case_id}
    group = mcc.evaluate(frame.y_true, frame.y_pred, group=frame.sex, **given).to_dict()["groups"][
        1
    ]
    own = frame[frame.sex == 1]
    alone = mcc.evaluate(own.y_true, own.y_pred, run=own.seed, cluster=own.case_id).to_dict()
    assert (group["interval"], group["metrics"]["npv"]) == (
        alone["interval"],
        alone["metrics"]["npv"],
    )


def test_one_run_of_each_compares_trained_models_and_not_methods():
    assert "and not the methods" in " ".join(mcc.from_file(mcc.SAMPLE_FILE).to_dict()["verdict"])


@pytest.mark.parametrize("run", ["seed + repeat", "seed+repeat", None])
def test_several_columns_make_a_run(run):
    frame = trained(range(4)).assign(repeat=lambda x: x.seed % 2, seed=lambda x: x.seed // 2)
    reply = from_frame(frame.drop(columns="score"), run=run).to_dict()
    assert reply["runs"]["names"] == ["0 / 0", "0 / 1", "1 / 0", "1 / 1"]


def test_folds_are_not_runs():
    frame = trained([0]).drop(columns=["seed", "score"]).rename(columns={"case_id": "patient_id"})
    for heading in ("fold", "iteration"):
        assert from_frame(frame.assign(**{heading: np.arange(ROWS) % 5})).runs is None
    with pytest.raises(mcc.InputError) as question:
        from_frame(frame.drop(columns="patient_id").assign(iteration=np.arange(ROWS) % 5))
    assert (question.value.field, question.value.answers) == ("run", ["iteration", "none"])


def test_too_many_runs_are_refused():
    with pytest.raises(mcc.InputError, match="too many runs") as error:
        mcc.evaluate([0, 1] * 1001, [0, 1] * 1001, run=np.arange(2002) // 2)
    assert error.value.field == "run"
