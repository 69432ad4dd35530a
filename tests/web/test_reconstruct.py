"""Checking a paper: the page, the API and the library, beside mlscorecheck."""

import random
import warnings

import numpy as np
import pytest
from sklearn.metrics import classification_report

import mcc_calculator as mcc
from mcc_calculator.exports.replies import ReconstructReply
from tests.client import EXAMPLE, address_of, link_of, mcc_of, refusal, text_of

with warnings.catch_warnings(action="ignore"):
    from mlscorecheck.check.binary import check_1_testset_no_kfold

ONE = {"n": 110, "accuracy": "92.7%", "precision": "96.9%", "recall": "95.0%"}


def test_one_matrix_opens_in_the_calculator(client):
    reply, page = (
        client.post("/api/v1/reconstruct", json=ONE).json(),
        client.get("/reconstruct", **ONE),
    )
    assert reply == mcc.reconstruct(**ONE).to_dict()
    assert ReconstructReply.model_validate(reply).count == 1
    calculator = client.get(link_of(page, "Open these counts in the calculator"))
    assert mcc_of(calculator) == mcc_of(page) == reply["mcc_low"] == pytest.approx(0.599390)


def test_several_give_a_range_and_keep_their_final_zeros(client):
    page = client.get("/reconstruct", n=200, accuracy="0,90", precision="0.75", recall="80%")
    assert "0.707 to 0.717" in text_of(page)
    assert "accuracy=0.90&amp;" in page.text


def test_none_names_the_conflict_and_the_innocent_causes(client):
    asked = {"n": 200, "positives": 100, "accuracy": "0.96", "mcc": "0.01", "recall": "0.95"}
    reply = client.post("/api/v1/reconstruct", json=asked).json()
    assert (reply["consistent"], reply["tables"]) == (False, [])
    assert "mcc" in reply["conflict"]
    assert len(reply["conflict"]) < len(asked)
    assert "means over folds" in text_of(client.get("/reconstruct", **asked))


def test_it_needs_a_size(client):
    assert refusal(client.post("/api/v1/reconstruct", json={"accuracy": "0.9"}))[0] == "n"


@pytest.mark.parametrize("path", ["/reconstruct", "/calculate"])
def test_a_pasted_classification_report(client, path):
    report = classification_report(
        *np.repeat([[1, 0, 0, 1], [1, 0, 1, 0]], [50, 40, 10, 5], axis=1)
    )
    sent = client.post(path, data=EXAMPLE | {"apply": "paste", "paste": report})
    assert mcc_of(client.get(sent.headers["location"])) == pytest.approx(0.715626)


def test_rates_that_no_counts_give_are_pointed_out(client):
    page = client.get("/", sensitivity="0.93", specificity="0.9", prevalence="0.2", n=100)
    assert "0.95" in text_of(page).partition("Start from rates")[2][:1500]
    assert "/reconstruct?n=100&amp;recall=0.93" in page.text


@pytest.mark.filterwarnings("ignore")
def test_it_agrees_with_mlscorecheck():
    rng, verdicts = random.Random(0), set()
    for _ in range(60):
        p, n = (int(10 ** rng.uniform(1, 4)) for _ in range(2))
        tp, tn = rng.randint(p // 2, p - 1), rng.randint(n // 2, n - 1)
        scores = {
            "acc": (tp + tn) / (p + n),
            "sens": tp / p,
            "spec": tn / n,
            "ppv": tp / (tp + n - tn),
        }
        scores[rng.choice([*scores])] -= rng.choice([0, 0.002])
        scores = {key: round(abs(value), 3) for key, value in scores.items()}
        theirs = check_1_testset_no_kfold({"p": p, "n": n}, scores, eps=5e-4)
        keys = "accuracy", "recall", "specificity", "precision"
        printed = {key: f"{value:.3f}" for key, value in zip(keys, scores.values(), strict=True)}
        ours = mcc.reconstruct(positives=p, negatives=n, **printed).to_dict()
        is_rounded = ours["consistent"] and ours["rounding"] == "nearest"
        assert is_rounded != theirs["inconsistency"], (p, n, scores)
        verdicts.add(is_rounded)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "figures",
    [
        ("92.7", "96.9", "95.0"),
        ("92·7%", "96,9 %", "0.950"),
        ("92.7 ± 1.2%", "96.9% (91.3–99.4)", "95.0 [88.7, 98.4]"),
    ],
)
def test_figures_as_papers_print_them(client, figures):
    asked = {"n": "110", **dict(zip(("accuracy", "precision", "recall"), figures, strict=True))}
    reply = client.post("/api/v1/reconstruct", json=asked).json()
    assert [x["tp"] for x in reply["tables"]] == [95]
    assert "1 matrix fits" in text_of(client.get(address_of(client.live("/reconstruct", **asked))))


def test_a_small_rate_beside_bare_percentages_is_asked_about(client):
    asked = {"n": "1000", "accuracy": "99.1", "fpr": "0.8"}
    assert refusal(client.post("/api/v1/reconstruct", json=asked)) == ("fpr", "share_or_percent")
    doubtful = {"n": "1000", "accuracy": "0.927 ± 1.2%"}
    assert refusal(client.post("/api/v1/reconstruct", json=doubtful))[1] == "share_or_percent"
    assert client.post("/api/v1/reconstruct", json=asked | {"fpr": "0.8%"}).json()["consistent"]


@pytest.mark.parametrize("constant", [0, 1])
def test_the_report_of_a_constant_classifier_is_not_called_impossible(client, constant):
    report = classification_report([0] * 10 + [1] * 100, [constant] * 110, zero_division=0)
    said = text_of(client.live("/reconstruct", paste=report, apply="paste"))
    assert "1 matrix fits" in said
    assert "always predicts the same class" in said


def test_a_link_keeps_its_decimal_point_in_every_language(client):
    page = client.get("/reconstruct", n=2000, odds_ratio="1.584", lang="es")
    assert (page.status_code, 'value="1,584"' in page.text) == (200, True)
    assert "odds_ratio=1.584&" in address_of(page)
    assert 'placeholder="92,7%"' in client.get("/reconstruct", lang="de").text


def test_a_ratio_that_may_be_thousands_is_asked_about_in_the_api_too(client):
    asked = {"n": 2000, "positives": 1000, "recall": "0.98", "odds_ratio": "1,584"}
    assert refusal(client.post("/api/v1/reconstruct", json=asked)) == ("odds_ratio", "ambiguous")
    found = mcc.reconstruct(**asked | {"odds_ratio": "1584"}).to_dict()
    assert found["mcc_low"] == pytest.approx(0.950, abs=5e-4)


def test_a_figure_just_over_one_is_no_percentage_unless_others_are(client):
    asked = {"n": 1000, "mcc": "1.5"}
    assert refusal(client.post("/api/v1/reconstruct", json=asked)) == ("mcc", "share_or_percent")
    said = text_of(client.get("/reconstruct", **asked, accuracy="50.7"))
    assert "Read as a percentage: “Accuracy” and “MCC”." in said


def test_it_says_why_the_range_is_wide_and_what_a_conflict_rests_on(client):
    few = text_of(client.get("/reconstruct", n=200, accuracy="0.850000"))
    assert ("too few" in few, "rounding alone" in few) == (True, False)
    enough = client.get("/reconstruct", n=200, accuracy="0.90", precision="0.75", recall="0.80")
    assert "rounding alone" in text_of(enough)
    conflict = client.get("/reconstruct", n=100, positives=50, prevalence="0.3")
    assert "With 50 of 100 cases actually positive" in text_of(conflict)
