"""Files shaped like those of public projects, sent with no choices made."""

import json

import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef

import mcc_calculator as mcc
from tests.client import proposal_of, refusal
from tests.files import table

RNG = np.random.default_rng(0)
TRUTH = RNG.integers(0, 3, 200)
GUESS = np.where(RNG.random(200) < 0.7, TRUTH, RNG.integers(0, 3, 200))
PETS, EXPECTED = np.array(["cat", "dog", "fox"]), matthews_corrcoef(TRUTH, GUESS)
ROWS = np.column_stack([TRUTH, GUESS]).tolist()

READ_AT_ONCE = {
    "bold answers": table(PETS[TRUTH], [f"**{x}**" for x in PETS[GUESS]], header="gold,prediction"),
    "answers with a full stop": table(
        PETS[TRUTH], [f"{x.title()}." for x in PETS[GUESS]], header="gold,prediction"
    ),
    "options in brackets": table(
        np.array([*"ABC"])[TRUTH], [f"({'ABC'[x]})" for x in GUESS], header="answer,prediction"
    ),
    "pandas' split": json.dumps({"columns": ["y_true", "y_pred"], "data": ROWS}),
    "a correctness flag": table(TRUTH, GUESS, TRUTH == GUESS, header="label,pred,correct"),
    "a feature beside": table(RNG.random(200), TRUTH, GUESS, header="age,target,prediction"),
}


@pytest.mark.parametrize("name", READ_AT_ONCE)
def test_read_at_once(client, name):
    assert client.unaided(READ_AT_ONCE[name]).json()["mcc"] == pytest.approx(EXPECTED)


def test_classes_numbered_from_one_against_from_zero(client):
    file = table(TRUTH + 1, GUESS)
    assert refusal(client.unaided(file))[0] == "renumber"
    assert client.unaided(file, renumber="yes").json()["mcc"] == pytest.approx(EXPECTED)


@pytest.mark.parametrize("code", [-100, -1, 255])
def test_a_code_for_no_label_is_not_silently_a_class(client, code):
    truth, guess = [*TRUTH, *[code] * 60], [*GUESS, *GUESS[:60]]
    assert refusal(client.unaided(table(truth, guess), na="missing"))[0] == "unlabelled"
    with pytest.raises(mcc.InputError) as asked:
        mcc.evaluate(truth, guess)
    answer = {asked.value.field: asked.value.answers[0]}
    assert mcc.evaluate(truth, guess, **answer).mcc == pytest.approx(EXPECTED)


def test_a_submission_without_the_truth_is_asked_about(client):
    file = table(range(200), GUESS, RNG.random(200), header="id,prediction,confidence")
    assert refusal(client.unaided(file))[0] == "truth"


def test_a_regression_is_asked_about(client):
    ages = RNG.integers(18, 90, 200)
    file = table(ages, ages + RNG.integers(-3, 4, 200), header="true_age,pred_age")
    assert refusal(client.unaided(file)) == ("kind", "measurements")
    assert client.unaided(file, kind="labels").status_code == 200
    poor = np.where(RNG.random(200) < 0.3, ages, RNG.permutation(ages))
    assert client.unaided(table(ages, poor)).json()["mcc"] == pytest.approx(
        matthews_corrcoef(ages, poor)
    )


def test_a_subject_may_be_a_topic(client):
    topics = [f"topic {'abcdefghijkl'[k % 12]}" for k in range(200)]
    file = table(topics, TRUTH, GUESS, header="subject,answer,prediction")
    assert refusal(client.unaided(file)) == ("cluster", "which_subject")
    assert "clusters" not in client.unaided(file, cluster="none").json()


def test_the_offered_pair_of_model_columns_can_be_chosen(client):
    runs = [(model, prompt) for model in ("gpt", "llama") for prompt in ("zero", "few")]
    rows = [(k, *run, *ROWS[k]) for run in runs for k in range(200)]
    file = table(*zip(*rows, strict=True), header="id,model,prompt,label,prediction")
    answer = client.unaided(file).json()["detail"][0]["answers"][0]
    found = client.unaided(file, model=answer).json()["models"]
    assert [x["mcc"] for x in found] == pytest.approx([EXPECTED] * 4)


def test_a_column_that_may_be_another_model_is_asked_about(client):
    truth, guess = TRUTH == 0, GUESS == 0
    margins = truth + RNG.normal(size=200)
    file = table(truth, guess, margins, RNG.random(200), header="y_true,rf_pred,svm_decision,age")
    assert proposal_of(client.unaided(file))["predicted"] == ["rf_pred", "svm_decision"]


def test_a_copy_of_the_truth_is_no_model(client):
    file = table(TRUTH, TRUTH, *np.eye(3)[GUESS].T * 0.7 + 0.1, header="label,label_id,p_0,p_1,p_2")
    assert client.unaided(file).json()["mcc"] == pytest.approx(EXPECTED)


def test_a_confidence_is_no_model(client):
    truth, guess, confidence = TRUTH == 0, GUESS == 0, RNG.uniform(0.5, 1, 200)
    file = table(truth, guess, confidence, header="churn,$C-churn,$CC-churn")
    found = client.unaided(file, truth="churn").json()
    assert found["mcc"] == pytest.approx(matthews_corrcoef(truth, guess))
    file = table(TRUTH, GUESS, confidence, header="target,top1,conf")
    assert client.unaided(file).json()["mcc"] == pytest.approx(EXPECTED)


def test_columns_that_agree_only_by_chance_are_asked_about(client):
    alleles = np.array([*"ACGT"])[RNG.integers(0, 4, (2, 200))]
    variants = table(*alleles, TRUTH == 0, RNG.random(200), header="REF,ALT,pathogenic,score")
    rows = [(k, PETS[TRUTH[k]], pet, RNG.random()) for k in range(100) for pet in PETS]
    by_class = table(*zip(*rows, strict=True), header="id,true_label,class,probability")
    for file in (variants, by_class):
        assert refusal(client.unaided(file))[0] == "truth"
    assert client.unaided(variants, truth="pathogenic").json()["plan"]["predicted"] == ["score"]


def test_a_model_with_words_of_its_own_is_named(client):
    truth, guess = (np.where(x == 0, "Malignant", "Benign") for x in (TRUTH, GUESS))
    letters = [x[0] for x in np.where(RNG.random(200) < 0.7, truth, guess)]
    file = table(truth, guess, letters, header="truth,FNAC,MRI")
    assert "further models: MRI." in " ".join(client.unaided(file).json()["reading"])


def test_settings_that_together_name_a_model_are_asked_about(client):
    runs = [(lead, inputs) for lead in (0, 24) for inputs in ("weather", "all")]
    rows = [(f"s{k}", k % 2, *run, *ROWS[k]) for run in runs for k in range(200)]
    file = table(*zip(*rows, strict=True), header="sample_id,sex,lead,inputs,label,pred")
    assert client.unaided(file).json()["detail"][0]["answers"] == ["lead + inputs", "none"]


def test_a_feature_called_count_is_no_frequency(client):
    features, names = RNG.integers(0, 9, (15, 200)), ",".join("abcdefghijklmn")
    file = table(*features, TRUTH, GUESS, header=f"count,{names},label,predicted_label")
    assert client.unaided(file).json()["n"] == "200"


def test_several_tasks_are_asked_about(client):
    header = "expected_priority,predicted_priority,expected_category,predicted_category"
    file = table(TRUTH, GUESS, PETS[TRUTH[::-1]], PETS[GUESS[::-1]], header=header)
    assert refusal(client.unaided(file)) == ("truth", "which_truth")


def test_uncalibrated_models_are_ranked_too(client):
    scores = 0.3 * (TRUTH == 0) + 0.7 * RNG.random((3, 200))
    file = table(1 * (TRUTH == 0), *scores, header="y,xgb|raw,xgb|sigmoid,logreg|raw")
    assert len(client.unaided(file).json()["models"]) == 3


@pytest.mark.parametrize(
    ("file", "options"),
    [
        (table([""] * 200, GUESS % 2, TRUTH % 2, header="y_true,y_pred,flag"), {}),
        (table(TRUTH, GUESS, TRUTH, GUESS, header="truth,pred,a,b"), {"weight": "a + b"}),
    ],
    ids=["no truth at all", "two columns of weights"],
)
def test_refused_with_a_reason(client, file, options):
    assert refusal(client.unaided(file, **options))[0]
