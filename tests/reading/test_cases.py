"""Small files that are easy to misread, each standing for a kind. They are in `cases`."""

import json
from pathlib import Path

import pytest

from mcc_calculator.explain.language import CODES, language
from tests.client import mcc_of, refusal, text_of

CASES = Path(__file__).parent / "cases"
NAMED = {"truth": "actual", "predicted": "predicted"}


def near(value):
    return pytest.approx(value, abs=1e-6)


@pytest.fixture
def send(client):
    return lambda name, **fields: client.unaided((CASES / name).read_bytes(), **fields)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("name", "expected", "rows"),
    [
        ("backslash_quote.csv", -0.333333, 6),
        ("open_quote.csv", -0.333333, 6),
        ("bare_quote.csv", 0.5, 3),
        ("weka_text.txt", 0.333333, 6),
        ("savetxt.txt", 0.577350, 4),
        ("r_row_names.tsv", 1, 4),
        ("merged_cells.xlsx", -0.333333, 6),
        ("period_column.parquet", 0.368514, 60),
        ("shift_jis.csv", 0.507093, 12),
    ],
)
def test_right_at_once(send, name, expected, rows, named):
    found = send(name, **(NAMED if named else {})).json()
    assert (found.get("mcc"), found["rows"]["used"]) == (near(expected), rows)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("p0_p1.csv", 1),
        ("two_probabilities.csv", 1),
        ("label_and_confidence.csv", 1),
        ("label_is_the_prediction.csv", 0.507093),
        ("names_and_codes.csv", 0.787234),
        ("class_probabilities.csv", 0.787234),
        ("frequencies.csv", 0.715626),
        ("train_and_test.csv", 0.507093),
        ("long_format.csv", 0.507093),
        ("repeated_cases.csv", 0.507093),
        ("hash_labels.csv", 0.725664),
        ("answers.jsonl", 0.507093),
    ],
)
def test_page_and_api_choose_alike(client, send, name, expected):
    assert send(name).json()["mcc"] == near(expected)
    assert mcc_of(client.upload((CASES / name).read_bytes(), "/predictions")) == near(expected)


@pytest.mark.parametrize(
    ("name", "fields", "asked", "answer", "expected"),
    [
        ("numbered_header.csv", {}, "header", {"header": "yes"}, 1),
        ("footer.csv", NAMED, "stray", {"stray": "drop"}, 0.787234),
        ("point_thousands.csv", NAMED | {"threshold": "500"}, "decimal", {"decimal": "comma"}, 1),
        (
            "three_decimals.csv",
            {"truth": "actual", "predicted": "ratio", "threshold": "2"},
            "decimal",
            {"decimal": "comma"},
            0.333333,
        ),
        ("case_matters.csv", NAMED, "merge", {"merge": "no"}, 0.571429),
        ("case_matters.csv", NAMED, "merge", {"merge": "yes"}, 1),
        ("language_codes.csv", NAMED, "merge", {"merge": "no"}, 0.261116),
        ("frequencies.csv", NAMED, "count", {"count": "Freq"}, 0.715626),
        ("frequencies.csv", NAMED, "count", {"count": "none"}, 0),
        (
            "train_and_test.csv",
            {"truth": "y", "predicted": "pred"},
            "split",
            {"split": "part"},
            0.507093,
        ),
        (
            "long_format.csv",
            {"truth": "y", "predicted": "pred"},
            "model",
            {"model": "model"},
            0.507093,
        ),
        ("label_sets.csv", {}, "sets", {"sets": "yes"}, 0.738569),
        (
            "two_probabilities.csv",
            {"truth": "truth", "predicted": "prob_benign", "positive": "malignant"},
            "direction",
            {"direction": "lower"},
            1,
        ),
    ],
)
def test_asked_and_then_right(client, send, name, fields, asked, answer, expected):
    assert refusal(send(name, **fields))[0] == asked
    assert send(name, **fields, **answer).json()["mcc"] == near(expected)
    page = client.upload((CASES / name).read_bytes(), "/predictions", **fields)
    assert (page.status_code, mcc_of(page)) == (422, None)
    assert f'id="{asked}-error"' in page.text


def test_a_numbered_header_taken_as_data_is_said_plainly(client):
    content = (CASES / "numbered_header.csv").read_bytes()
    page = client.upload(content, "/predictions", truth="1", predicted="2")
    assert "the first row was taken as data" in page.text.partition('id="result"')[2]


def test_two_doubts_are_asked_together_and_answered_apart(send):
    questions = send("two_questions.csv", **NAMED).json()["detail"]
    answers = [json.loads(answer) for question in questions for answer in question.get("fates", ())]
    assert {label for _, label, _ in answers} == {"Total", "unsure"}
    drop, keep = '["actual", "Total", "drop"]', '["predicted", "unsure", "class"]'
    assert refusal(send("two_questions.csv", **NAMED, fate=drop)) == ("stray", "stray_label")
    assert send("two_questions.csv", **NAMED, fate=[drop, keep]).json()["mcc"] == near(0.612372)


def test_a_code_page_keeps_its_class_names(send):
    found = send("shift_jis.csv").json()
    assert (found["positive"], found["negative"], found["plan"]["encoding"]) == (
        "悪性",
        "良性",
        "cp932",
    )


@pytest.mark.parametrize("answer", [{}, {"na": "class"}])
def test_a_group_never_changes_the_whole(send, answer):
    blank = send("blank_group.csv", **NAMED, group="g", **answer).json()
    assert (blank["mcc"], [x["name"] for x in blank["groups"]]) == (
        near(0.333333),
        ["", "EU", "US"],
    )
    missing = send("na_group.csv", **NAMED, group="g", **answer).json()
    assert (missing["mcc"], [x["name"] for x in missing["groups"]]) == (
        near(0.75),
        ["EU", "NA"],
    )


def test_unanswered_cases_are_shown_both_ways(client, send):
    found = send("answers.jsonl").json()
    assert found["unanswered"] == {
        "n": 4,
        "mcc_if_wrong": near(0.125988),
        "mcc_if_omitted": near(0.507093),
    }
    assert send("answers.jsonl", unanswered="wrong").json()["mcc"] == near(0.125988)
    page = client.upload((CASES / "answers.jsonl").read_bytes(), "/predictions")
    assert "they would make the MCC 0.126." in text_of(page)


def test_the_truth_in_a_second_file(client):
    predictions, truth = ((CASES / f"{x}_by_id.csv").read_text() for x in ("predictions", "truth"))
    assert client.unaided(predictions, truth).json()["mcc"] == near(0.507093)
    found = client.unaided(predictions + "x9,1\n", truth + "z1,0\nz2,1\n").json()
    assert (found["mcc"], found["rows"]["first_dropped_lines"]) == (near(0.507093), [14])
    assert found["unmatched"] == {
        "without_truth": 1,
        "first_without_truth": ["x9"],
        "without_prediction": 2,
        "first_without_prediction": ["z1", "z2"],
    }
    assert refusal(client.unaided(predictions, truth + "c1,0\n")) == ("id", "id_twice")
    assert refusal(client.unaided(predictions, truth + "z1,0\n", id="none")) == (
        "id",
        "rows_differ",
    )
    assert client.unaided("pred\n1\n0\n1\n", "y\n1\n0\n0\n").json()["mcc"] == near(0.5)


@pytest.mark.parametrize("positive", ["benign", "malignant"])
def test_the_column_of_probabilities_follows_the_positive_class(send, positive):
    found = send("two_probabilities.csv", positive=positive).json()
    assert (found["mcc"], found["scores"]["roc_auc"]) == (1, 1)


@pytest.mark.parametrize("code", CODES)
def test_the_truth_is_found_by_its_name_in_every_language(client, code):
    header, _, rows = (CASES / "prediction_first.csv").read_text().partition("\n")
    say = language(code).say
    for names in (header, f"{say('Predicted')},{say('Actual')}"):
        found = client.unaided(f"{names}\n{rows}").json()
        assert found["metrics"]["recall"]["value"] == near(5 / 6)


def test_what_a_guessed_role_adds(send):
    assert send("frequencies.csv").json()["n"] == "105"
    assert [(x["part"], x["mcc"]) for x in send("train_and_test.csv").json()["other_parts"]] == [
        ("train", 1)
    ]
    long = send("long_format.csv").json()
    assert [(x["name"], x["mcc"]) for x in long["models"]] == [
        ("forest", near(0.507093)),
        ("stump", 0),
    ]
    assert long["comparison"]["paired"] == [2, 3, 1, 0, 2, 2, 1, 1]
    repeated = send("repeated_cases.csv").json()
    assert (repeated["clusters"]["count"], repeated["p_value"]) == (12, None)
    assert repeated["interval"]["low"] < 0
    assert send("repeated_cases.csv", cluster="none", run="none").json()["interval"]["low"] > 0


def test_sets_of_labels(send):
    found = send("label_sets.csv", sets="yes").json()
    assert [x["mcc"] for x in found["labels"]] == near([0.853913, 0.547619, 0.778499])
    assert (found["label_mean"], found["clusters"]["count"]) == (near(0.726677), 13)
