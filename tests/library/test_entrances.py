"""Library, command, API, page and exports give the same figures."""

import csv
import doctest
import html
import io
import json
import re
import subprocess
import sys

import nbclient
import nbformat
import numpy as np
import pandas as pd
import polars as pl
import pytest

import mcc_calculator as mcc
from mcc_calculator.exports import file_replies, replies
from mcc_calculator.library import arrays, files, matrices, papers
from tests.client import EXAMPLE, mcc_of, refusal, text_of, zip_of
from tests.server import COMMAND

SAMPLE = pl.read_csv(mcc.SAMPLE_FILE)
FILES = {
    "sample": SAMPLE,
    "repeats": pl.concat(
        SAMPLE.with_row_index("patient_id").with_columns(repeat=k) for k in range(3)
    ),
    "weights": SAMPLE.with_columns(sample_weight=pl.col("fold") / 3),
}


def run(*arguments, given=None):
    return subprocess.run([COMMAND, *arguments], input=given, capture_output=True, text=True)


def snippet_result(page):
    code = html.unescape(re.search(r'id="copy-python"[^>]*>([^<]+)', page.text)[1])
    exec(code, names := {})
    return names["result"]


def test_counts_by_every_way_in(client):
    asked = EXAMPLE | {"level": "0.9", "method": "fisher_z", "positive": "it's"}
    result, page = mcc.from_counts(**asked), client.get("/", **asked, show="export")
    command = run("counts", "--json", *(f"--{name}={x}" for name, x in asked.items()))
    reply = client.post("/api/v1/mcc", json=asked).json()
    assert result.to_dict() == json.loads(command.stdout) == snippet_result(page).to_dict() == reply
    assert mcc_of(page) == mcc_of(client.get(result.link("http://test"))) == result.mcc
    assert result.summary in text_of(client.get(result.link("http://test")))
    replies.CountsReply.model_validate(reply)


@pytest.mark.parametrize("name", FILES)
def test_a_file_by_every_way_in(client, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    text, asked = FILES[name].write_csv(), {"level": "0.9"}
    asked |= {"weight": "sample_weight"} if name == "weights" else {}
    (tmp_path / "data").write_text(text)
    reply, page = client.unaided(text, **asked).json(), client.upload(text, "/predictions", **asked)
    command = run("file", "-", "--json", *(f"--{x}={y}" for x, y in asked.items()), given=text)
    assert mcc.from_file("data", **asked).to_dict() == json.loads(command.stdout) == reply
    assert snippet_result(page).to_dict() == reply
    saved = zip_of(client, page)
    assert json.loads(saved["result.json"]).items() <= reply.items()
    assert mcc_of(page) == reply["mcc"]
    assert ("clusters" in reply) == (name == "repeats")
    file_replies.TwoClassFileReply.model_validate(reply)

    rows = {row[0]: row for row in csv.reader(io.StringIO(saved["tables/results.csv"])) if row}
    for model in reply["models"]:
        figures = model["mcc"], model["interval"]["low"], model["interval"]["high"]
        tables = saved["tables/results.tex"], saved["tables/results.md"], saved["report.html"]
        for shown in (page.text, " ".join(rows[model["name"]]), *tables):
            assert all(f"{figure:.3f}" in shown for figure in figures)


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pd.Categorical, pl.Series])
def test_any_kind_of_column(column):
    truth, guess = ["spam", "spam", "ham", "ham", "ham"], ["spam", "ham", "ham", "ham", "spam"]
    result = mcc.evaluate(column(truth), column(guess), positive="spam")
    assert result.to_dict()["counts"] == {"tp": 1, "tn": 2, "fp": 1, "fn": 1}


def test_numpy_integers_and_booleans():
    assert mcc.from_counts(**{x: np.int64(y) for x, y in EXAMPLE.items()}).n == 105
    assert mcc.from_matrix(np.array([[3, 0, 0], [0, 1, 2], [2, 1, 3]])).n == 12
    assert mcc.evaluate(np.array([True, False]), np.array([1, 0], np.uint8)).mcc == 1


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: mcc.from_counts(tp=-5, tn=40, fp=10, fn=5), "tp"),
        (lambda: mcc.from_counts(**EXAMPLE, method="fisher"), "method"),
        (lambda: mcc.from_counts(**EXAMPLE, levle=0.9), "levle"),
        (lambda: mcc.evaluate(["a", "b"], ["a", "b"]), "positive"),
        (lambda: mcc.evaluate([0, 1], [-2.5, 3.5]), "threshold"),
        (lambda: mcc.evaluate([0, 1], [0, 1], sample_weight=[1, -1]), "sample_weight"),
        (lambda: mcc.evaluate([0, 1, 1], [0, 1]), "y_pred"),
    ],
)
def test_bad_input_names_its_argument(call, field):
    with pytest.raises(mcc.InputError) as refused:
        call()
    assert refused.value.field == field


def test_the_command_asks_on_standard_error():
    asked = run("file", "-", given="truth,pred\ncat,cat\ndog,cat\ndog,dog\n")
    assert (asked.returncode, asked.stdout) == (2, "")
    assert "--positive cat" in asked.stderr
    assert "0.716" in run("counts", "-", given="[[40, 10], [5, 50]]").stdout
    assert "mcc-calculator file results.csv" in run("file", "--help").stdout


def test_the_docstrings_examples():
    failed, attempted = np.sum([doctest.testmod(x) for x in (arrays, files, matrices, papers)], 0)
    assert not failed
    assert attempted > 20
    assert doctest.testmod(mcc) == (0, 2)


def test_the_library_loads_no_web_stack():
    code = (
        "import sys, mcc_calculator as mcc; mcc.evaluate([0, 1], [0, 1])._repr_html_();"
        "print({'fastapi', 'starlette', 'uvicorn'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_notebook_in_a_real_kernel():
    cells = [
        "import mcc_calculator as mcc; mcc.from_counts(tp=50, tn=40, fp=10, fn=5, lang='de')",
        "mcc.compare([0, 1, 1, 0], {'<b>a': [0, 1, 1, 0], 'b': [0, 1, 0, 1]})",
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    nbclient.execute(notebook, timeout=120)
    counts, models = (cell.outputs[0].data["text/html"] for cell in notebook.cells)
    assert all(part in counts for part in ("0,716", "<svg", "<math", "Intervall"))
    assert "&lt;b&gt;a" in models


def test_the_api_declares_its_replies(client):
    for path, methods in client.app.openapi()["paths"].items():
        for operation in methods.values():
            assert operation["responses"]["200"]["content"]["application/json"]["schema"], path


def test_the_api_names_what_is_wrong_with_a_request(client):
    assert refusal(client.post("/api/v1/mcc", json=EXAMPLE | {"levle": 0.9}))[0] == "levle"
    broken = client.post("/api/v1/mcc", content="{", headers={"Content-Type": "application/json"})
    assert "JSON" in broken.json()["detail"][0]["msg"]
    assert not refusal(client.get("/api/v1/compare"))[0]
