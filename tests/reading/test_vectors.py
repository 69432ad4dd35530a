"""Cells that hold a number for each class or label, and a column for each label."""

import json

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import matthews_corrcoef

from mcc_calculator.text.labels import members_of
from tests.client import Client, refusal
from tests.files import parquet, table

RNG = np.random.default_rng(0)
TRUTH = RNG.integers(0, 12, 600)
LOGITS = 2 * np.eye(12)[TRUTH] + RNG.normal(size=(600, 12))
HOT = (RNG.random((600, 3)) < 0.3).astype(int)
CHANCES = np.clip(0.3 * HOT + 0.7 * RNG.random((600, 3)), 0, 1)
POOLED = pytest.approx(matthews_corrcoef(HOT.ravel(), CHANCES.ravel() >= 0.5))
LABELS = ["toxic", "NR-AR", "p53"]


def json_lines(**columns):
    rows = zip(*(np.asarray(x).tolist() for x in columns.values()), strict=True)
    return "\n".join(json.dumps(dict(zip(columns, row, strict=True))) for row in rows)


def as_numpy_prints(**columns):
    cells = ([np.array2string(x, 1000) for x in column] for column in columns.values())
    return table(*cells, header=",".join(columns))


@pytest.mark.parametrize("write", [json_lines, as_numpy_prints, parquet])
@pytest.mark.parametrize("truth", [TRUTH, np.eye(12)[TRUTH]], ids=["numbers", "one-hot"])
def test_logits_in_a_cell(client, write, truth):
    file = write(embedding=RNG.random((600, 5)), label=truth, logits=LOGITS)
    for reply in (client.unaided(file), client.unaided(file, truth="label", predicted="logits")):
        assert reply.json()["mcc"] == pytest.approx(matthews_corrcoef(TRUTH, LOGITS.argmax(1)))
    assert refusal(client.unaided(file, threshold="0.9"))[0] == "threshold"


@pytest.mark.parametrize("write", [json_lines, as_numpy_prints, parquet])
def test_multi_hot_cells(client, write):
    guess = (CHANCES >= 0.5).astype(int)
    file, named = (
        write(labels=HOT, predictions=guess),
        {"truth": "labels", "predicted": "predictions"},
    )
    assert refusal(client.unaided(file, **named))[0] == "sets"
    for options in ({}, {"sets": "yes"}, named | {"sets": "yes"}):
        assert client.unaided(file, **options).json()["mcc"] == POOLED
    whole = matthews_corrcoef(HOT @ [4, 2, 1], guess @ [4, 2, 1])
    assert client.unaided(file, **named, sets="no").json()["mcc"] == pytest.approx(whole)


def test_a_vector_with_a_gap_or_of_another_length_is_no_prediction(client):
    lines = json_lines(label=TRUTH, logits=LOGITS).splitlines() * 5
    lines[130] = '{"label": 1, "logits": [0.1, 0.9]}'
    lines[0] = json.dumps({"label": 1, "logits": [None] + [0.5] * 11})
    assert client.unaided("\n".join(lines)).json()["rows"]["first_dropped_lines"] == [1, 131]


def test_a_label_for_each_token_is_no_set(client):
    tags = np.array(["O", "PER", "LOC"])[RNG.integers(0, 3, (2, 40, 5))]
    file = json_lines(labels=tags[0], predictions=tags[1])
    assert refusal(client.unaided(file, sets="yes"))[1] == "sequences"


def test_labels_under_their_bare_names(client):
    header = ",".join([*LABELS, *(f"{label}_pred" for label in LABELS)])
    file = table(*HOT.T, *CHANCES.T, header=header)
    assert client.unaided(file).json()["mcc"] == POOLED
    assert client.unaided(file, truth="*", predicted="*_pred").json()["mcc"] == POOLED
    files = (table(range(600), *x.T, header=",".join(["id", *LABELS])) for x in (CHANCES, HOT))
    assert client.unaided(*files).json()["mcc"] == POOLED


def test_a_rare_second_label_is_not_lost_in_one_hot_classes(client):
    truth, guess = (np.eye(12, dtype=int)[np.tile(x, 5)] for x in (TRUTH, LOGITS.argmax(1)))
    truth[130, :2] = 1
    file = json_lines(labels=truth, predictions=guess)
    assert refusal(client.unaided(file))[0] == "sets"
    pooled = matthews_corrcoef(truth.ravel(), guess.ravel())
    assert client.unaided(file, sets="yes").json()["mcc"] == pytest.approx(pooled)


@pytest.mark.parametrize("classes", [2, 12])
def test_classes_counted_from_one(client, classes):
    truth, chances = TRUTH % classes, softmax(LOGITS[:, :classes], axis=1)
    file, expected = (
        json_lines(y=truth + 1, probs=chances),
        matthews_corrcoef(truth, chances.argmax(1)),
    )
    for named in ({}, {"truth": "y", "predicted": "probs"}):
        assert client.unaided(file, positive="1", **named).json()["mcc"] == pytest.approx(expected)


def test_a_gap_leaves_classes_one_hot(client):
    lines = json_lines(label=np.eye(12)[TRUTH], logits=LOGITS).splitlines()
    lines.insert(2, json.dumps({"label": None, "logits": [0.5] * 12}))
    expected = matthews_corrcoef(TRUTH, LOGITS.argmax(1))
    assert client.unaided("\n".join(lines)).json()["mcc"] == pytest.approx(expected)


@pytest.mark.parametrize(("truth", "predicted"), [("label_*", "label_*_pred"), ("y*", "y*_pred")])
def test_predictions_that_fit_the_truths_pattern(client, truth, predicted):
    header = ",".join(x.replace("*", label) for x in (truth, predicted) for label in "123")
    file = table(*HOT.T, *(1 * (CHANCES.T >= 0.5)), header=header)
    assert client.unaided(file).json()["mcc"] == POOLED


def test_vectors_are_spread_only_within_the_limit_on_columns():
    file = json_lines(label=TRUTH, logits=LOGITS, score=LOGITS)
    assert Client(max_columns=20).unaided(file).json()["plan"]["predicted"] == ["logits[*]"]


@pytest.mark.parametrize(
    ("cell", "members"),
    [
        ("[1 12]", ["1", "12"]),
        ("['a b' 'c']", ["a b", "c"]),
        ("['Win 10 64']", ["Win 10 64"]),
        ("set()", []),
        ("{'a, b', \"it's\"}", ["a, b", "it's"]),
        ("[np.str_('a (b)'), np.str_('c')]", ["a (b)", "c"]),
        ("[np.int64(3), np.int64(4)]", ["3", "4"]),
    ],
)
def test_the_members_of_a_set(cell, members):
    assert members_of(cell) == members
