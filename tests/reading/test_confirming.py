"""A file is answered at once only if its reading is certain, and otherwise in one step."""

import contextlib
import html
import io
import json
import re
import shlex

import numpy as np
import pytest
from sklearn.metrics import matthews_corrcoef

import mcc_calculator as mcc
from mcc_calculator.cli import main
from tests.client import Client, mcc_of, proposal_of, refusal, text_of
from tests.files import CLEAN_LABELS, LABELS, SCORES, TRUTH, table, workbook
from tests.reading import generator
from tests.reading.test_cases import CASES, near

AT_ONCE = {
    "truth_word_in_a_feature.csv": [0.600099],
    "reference_model.csv": [0.415572, 0.600099],
    "own_output.csv": [0.600099, 0.415572],
    "model_names.csv": [0.930556, 0.415572, 0.600099],
    "unnamed_best_model.csv": [0.263087, 0.362821, 0.552083],
    "weak_model.csv": [0.200327, 0.736395],
    "late_start.csv": [0.415572, 0.968246],
    "second_id.csv": [0.703526],
    "unusual_id.csv": [0.703526],
    "binary_ids.parquet": [0.703526],
    "grouped_counts.csv": [0.718662],
    "grouped_counts_es.csv": [0.718662],
    "notes_beside_counts.csv": [0.718662],
    "merged_title.xlsx": [0.600099],
    "matrix_as_file.csv": [0.552083],
    "join_indexed.csv": [0.600099],
    "join_no_header.csv": [0.600099],
    "join_other_heading.csv": [0.600099],
    "join_shared_feature.csv": [0.600099],
    "predictions.arff": [0.507093],
    "knime.csv": [0.507093],
    "pycaret.csv": [0.507093],
    "two_header_rows.csv": [0.689297],
}
IN_ONE_STEP = {
    "model_order.csv": [0.415572, 0.600099],
    "unusual_count.csv": [0.718662],
    "python_sets.csv": [0.748216],
    "numpy_lists.csv": [0.748216],
    "free_text_answers.jsonl": [0.648533],
    "two_spellings.csv": [0.600099],
    "cut_off.jsonl": [0.612089],
    "models_in_rows.csv": [0.252646, 0.774597],
    "two_truths.csv": [0.676123, 0.564782],
    "no_hints.csv": [0.507093],
}


def paths_of(name):
    truth = CASES / name.replace(".", ".truth.")
    return {"file": CASES / name} | ({"truth_file": truth} if truth.exists() else {})


def send(client, name, **fields):
    return client.unaided(*(x.read_bytes() for x in paths_of(name).values()), **fields)


def accept_on_the_page(client, name):
    files = {field: (path.name, path.read_bytes()) for field, path in paths_of(name).items()}
    page = client.post("/predictions", files=files)
    if proposal := re.search(r'name="proposal" value="([^"]+)"', page.text):
        fields = {"proposal": html.unescape(proposal[1]), "accept": ""}
        page = client.post("/predictions", files=files, data=fields)
    return page


def command(name, *arguments):
    path, *truth = map(str, paths_of(name).values())
    out, err = io.TextIOWrapper(io.BytesIO()), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main(["file", path, *(f"--truth-file={x}" for x in truth), "--json", *arguments])
    return status, out.buffer.getvalue(), err.getvalue()


@pytest.mark.parametrize(("name", "expected"), (AT_ONCE | IN_ONE_STEP).items())
def test_every_way_in_gives_the_right_figures(client, name, expected):
    first = send(client, name)
    assert (first.status_code == 200) == (name in AT_ONCE)
    proposal = {} if name in AT_ONCE else proposal_of(first)
    reply = send(client, name, **proposal).json()
    assert [model["mcc"] for model in reply["models"]] == near(expected)

    path, *truth = paths_of(name).values()
    assert mcc.from_file(path, truth_file=next(iter(truth), None), **proposal).to_dict() == reply
    assert json.loads(command(name, "--yes")[1]) == reply
    assert mcc_of(accept_on_the_page(client, name)) == near(max(expected))


@pytest.mark.parametrize("name", IN_ONE_STEP)
def test_the_library_and_the_command_make_the_same_proposal(client, name):
    with pytest.raises(mcc.InputError) as asked:
        mcc.from_file(CASES / name)
    assert asked.value.proposal == proposal_of(send(client, name))
    status, _, said = command(name)
    assert (status, asked.value.reading.splitlines()[0] in said) == (2, True)
    accepted = command(name, *shlex.split(said.splitlines()[-1]))
    assert accepted[:2] == command(name, "--yes")[:2]


@pytest.mark.parametrize("name", ["second_id.csv", "unusual_id.csv", "binary_ids.parquet"])
def test_an_id_that_repeats_makes_clusters(client, name):
    content = (CASES / name).read_bytes()
    assert client.unaided(content).json()["clusters"]["count"] == 20


def test_an_unknown_heading_over_ids_that_repeat_is_asked_about(client):
    content = (CASES / "unusual_id.csv").read_text().replace("MRN", "Fallnr")
    assert proposal_of(client.unaided(content)) == {"cluster": "Fallnr"}


def test_counts_beside_another_column_are_asked_about(client):
    header, *rows = (CASES / "unusual_count.csv").read_text().splitlines()
    content = "\n".join([f"region,{header}", *(f"{x},{row}" for x in "NS" for row in rows)])
    assert proposal_of(client.unaided(content)) == {"count": "respondents"}


def test_free_text_is_counted_and_given_both_ways(client):
    questions = send(client, "free_text_answers.jsonl").json()["detail"]
    assert "name no class: 12." in questions[-1]["msg"]
    found = send(client, "free_text_answers.jsonl", **questions[0]["proposal"]).json()
    assert found["unanswered"] == near(
        {"n": 12, "mcc_if_wrong": 0.648533, "mcc_if_omitted": 0.737110}
    )
    page = text_of(accept_on_the_page(client, "free_text_answers.jsonl"))
    assert (
        "12 cases have no prediction and count as wrong. Without them, the MCC would be 0.737"
        in page
    )


def test_thousands_of_different_excuses(client):
    truth = [*"ABCD"] * 3000
    said = [f"I am not sure about item {k}." if k % 2 else x for k, x in enumerate(truth)]
    content = table(truth, said, header="gold,prediction")
    found = client.unaided(content, **proposal_of(client.unaided(content))).json()
    assert found["unanswered"]["n"] == 6000
    assert refusal(Client(max_texts=5000).unaided(content))[1] == "too_many_texts"


def test_each_task_has_only_its_own_models(client):
    found = send(client, "two_truths.csv", truth="true_coarse").json()
    assert [model["mcc"] for model in found["models"]] == near([0.866667, 0.776622])


def test_without_hints_every_column_is_on_offer(client):
    question = send(client, "no_hints.csv").json()["detail"][0]
    offered = {*question["answers"], question["proposal"]["truth"]}
    assert offered == {"SAMPLE", "status", "weight", "DISEASE", "included", "smoker"}


@pytest.mark.parametrize(("classes", "rows"), [(300, 900), (1000, 3000)])
def test_classes_that_the_sample_misses_keep_their_columns(classes, rows):
    truth = np.arange(rows) % classes
    cells = np.where(np.eye(classes, dtype=bool), "0.9", f"{0.1 / classes:.4f}")
    header = ",".join(["y_true", *(f"prob_{k}" for k in range(classes))])
    content = "\n".join([header, *(f"{k},{','.join(cells[k])}" for k in truth)])
    assert mcc.from_file(io.StringIO(content)).mcc == 1


def test_a_model_or_class_that_the_sample_misses(client):
    rng = np.random.default_rng(0)
    truth = np.zeros(60_000, int)
    truth[31_000:31_040] = 1
    late = np.full(truth.size, "", object)
    late[30_990:31_060] = (0.3 * truth[30_990:31_060] + 0.7 * rng.random(70)).round(3)
    found = client.unaided(table(truth, np.roll(truth, 9), late, header="y_true,a_pred,b_prob"))
    assert [model["n"] for model in found.json()["models"]] == ["60000", "70"]


def test_many_labels_in_many_combinations():
    rng = np.random.default_rng(0)
    sets = ["|".join(f"t{x}" for x in row) for row in rng.integers(0, 400, (31_000, 3))]
    assert mcc.from_file(io.StringIO(table(sets, sets)), sets="yes").mcc == 1


def test_an_arff_is_not_taken_for_a_table_of_its_attributes(client):
    values = ",".join(f"v{k}" for k in range(20_000))
    head = f"@relation r\n@attribute word {{{values}}}\n@attribute truth\n@attribute pred\n"
    rows = table(["v1"] * 10, TRUTH, LABELS, header="@data")
    assert client.unaided(head + rows).json()["mcc"] == near(0.6)


def test_a_threshold_means_the_same_everywhere(client):
    content = table(TRUTH, LABELS, SCORES, header="y_true,y_pred,y_prob")
    fields = {"truth": "y_true", "predicted": "y_pred", "threshold": "0.3"}
    expected = near(matthews_corrcoef(TRUTH, np.array(SCORES) >= 0.3))
    assert client.unaided(content, **fields).json()["mcc"] == expected
    assert mcc_of(client.upload(content, "/predictions", **fields)) == expected
    assert refusal(client.upload(CLEAN_LABELS, threshold="0.3")) == ("threshold", "needs_scores")
    assert mcc_of(client.upload(CLEAN_LABELS, "/predictions", threshold="0.3")) is None


def test_a_reference_model_in_long_format_keeps_its_threshold(client):
    content = table([*"a" * 10, *"b" * 10], TRUTH * 2, SCORES * 2, header="model,truth,pred")
    found = client.upload(content, model="model", threshold="0.3", second="b").json()
    assert [model["threshold"] for model in found["models"]] == [0.3, 0.3]


def test_settings_by_name(client):
    content = table(TRUTH, SCORES, SCORES, header="truth,a,b")
    fields = {"predicted": ["a", "b"], "threshold": "0.3"}
    found = client.upload(content, **fields, settings_for="b").json()
    assert [model["threshold"] for model in found["models"]] == [0.5, 0.3]
    assert refusal(client.upload(content, **fields, settings_for="c"))[0] == "settings_for"


def test_ids_without_a_prediction_can_count_as_wrong(client):
    truth = table(range(12), [*TRUTH, 1, 0], header="id,label")
    expected = near(matthews_corrcoef([*TRUTH, 1, 0], [*LABELS, 0, 1]))
    found = client.unaided(
        table(range(10), LABELS, header="id,pred"), truth, unanswered="wrong"
    ).json()
    assert (found["mcc"], found["unanswered"]["n"]) == (expected, 2)
    long = table([*range(10)] * 2, [*"a" * 10, *"b" * 10], LABELS * 2, header="id,model,pred")
    found = client.unaided(long, truth, unanswered="wrong").json()
    assert [model["mcc"] for model in found["models"]] == [expected] * 2


def test_the_second_file_has_its_own_sheet_header_and_id(client):
    rows = dict(enumerate(zip(TRUTH[::-1], range(109, 99, -1), strict=True)))
    book = workbook(Notes={0: ["id", "label"], 1: [100, 0]}, Answers=rows)
    fields = {"truth_sheet": "Answers", "truth_header": "no", "id": "case", "truth_id": "2"}
    found = client.unaided(table(range(100, 110), LABELS, header="case,pred"), book, **fields)
    assert found.json()["mcc"] == near(0.6)


def test_a_guessed_join_that_agrees_by_chance_is_asked_about(client):
    truth, guess = np.random.default_rng(0).integers(0, 2, (2, 200))
    reply = client.unaided(table(guess, header="pred"), table(truth, header="label"))
    assert (refusal(reply), proposal_of(reply)) == (("id", "doubtful_join"), {"id": "none"})


def test_a_class_named_subtotal_is_kept(client):
    truth, guess = [*"ab"] * 45 + ["subtotal"] * 9, [*"ab"] * 45 + ["a"] * 9
    found = client.upload(table(truth, guess), stray="keep").json()
    assert found["mcc"] == near(matthews_corrcoef(truth, guess))


def test_several_doubts_are_settled_by_one_proposal(client):
    rng = np.random.default_rng(0)
    truth = rng.random(200) < 0.3
    logits, names = rng.normal(2 * truth - 1), np.where(truth, "owl", "elk")
    content = (
        table(names, logits, rng.random(200), header="truth,logit,sample_weight") + "owl,1,1,9\n"
    )
    proposal = proposal_of(client.unaided(content))
    assert proposal == {
        "weight": "sample_weight",
        "ragged": "drop",
        "positive": "owl",
        "threshold": ["0"],
    }
    assert client.unaided(content, **proposal).status_code == 200


def test_generated_files():
    made = [*map(generator.make, range(120))]
    verdicts = [*map(generator.verdict, made)]
    changed = [generator.verdict(generator.disturbed(x, seed)) for seed, x in enumerate(made[:60])]
    assert not {"wrong", "left out"} & {*verdicts, *changed}
    familiar = [found for x, found in zip(made, verdicts, strict=True) if x.style == "familiar"]
    assert familiar.count("right") >= 0.95 * len(familiar)


@pytest.mark.parametrize("seed", [100042, 100625, 102813, 103279, 104619, 203935, 400389])
def test_a_feature_that_follows_the_truth_is_no_certain_model_nor_hides_one(seed):
    assert generator.verdict(generator.make(seed)) not in ("wrong", "left out")


@pytest.mark.parametrize("seed", [202838, 402166, 403288, 501426, 501725, 504020, 602139])
def test_a_model_that_makes_no_error_is_taken_neither_for_the_truth_nor_for_another(seed):
    assert generator.verdict(generator.make(seed)) not in ("wrong", "left out")


@pytest.mark.parametrize("headings", ["prob_2,prob_10,prob_1", "prob_10,prob_1,prob_2"])
def test_a_tie_goes_to_the_first_class_wherever_its_column_stands(headings):
    rows = [("1", {"1": 1}), ("10", {"10": 1}), ("2", {"2": 0.5, "10": 0.5})] * 3
    lines = (
        ",".join([truth, *(str(chances.get(x[5:], 0.0)) for x in headings.split(","))])
        for truth, chances in rows
    )
    assert mcc.from_file(io.StringIO("\n".join([f"y_true,{headings}", *lines]))).mcc == 1


def test_a_prompt_of_two_lines_in_every_row_makes_no_rows(client):
    prompts = [f'"Say yes, or no, in a word\n[case {k}] ="' for k in range(10)]
    found = client.unaided(table(prompts, TRUTH, LABELS, header="text,y_true,y_pred")).json()
    assert (found["mcc"], found["n"]) == (near(0.6), "10")


def test_two_columns_of_logits_are_two_models(client):
    truth = np.arange(200) % 2
    logits = np.random.default_rng(0).normal(2 * truth - 1, size=(2, 200))
    content = table(truth, *logits, header="label,logit,y_score")
    assert proposal_of(client.unaided(content))["predicted"] == ["logit", "y_score"]


def test_a_first_row_that_could_number_the_columns_is_settled_by_the_second_file(client):
    files = table([0, *LABELS], header=""), table([0, *TRUTH], header="label")
    assert proposal_of(client.unaided(*files))["header"] == "no"


def test_a_payment_method_is_no_model(client):
    rng = np.random.default_rng(0)
    truth, paid = rng.integers(0, 2, (2, 200))
    guess = np.where(rng.random(200) < 0.8, truth, 1 - truth)
    content = table(paid, truth, guess, header="PaymentMethod_Card,ActualChurn,PredictedChurn")
    assert proposal_of(client.unaided(content))["predicted"] == ["PredictedChurn"]


@pytest.mark.parametrize(
    "text", [",CAT,DOG\ncat,1520,61\ndog,50,370\n", ";cat;dog\ncat;1.520;61\ndog;50;370\n"]
)
def test_a_matrix_as_a_spreadsheet_saves_it(client, text):
    reply = client.unaided(text, positive="cat").json()
    assert reply["mcc"] == mcc.from_counts(tp=1520, fn=61, fp=50, tn=370).mcc
