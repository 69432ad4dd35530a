"""The report: one for every way in, with the API's figures and nothing of the rows."""

import hashlib
import html
import io
import json
import pickle
import re
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import mcc_calculator as mcc
from mcc_calculator.cli import main
from mcc_calculator.explain.language import CODES
from mcc_calculator.exports.escaping import escape_latex
from tests.client import EXAMPLE, carried_by, exported, files_in, text_of
from tests.reading.test_cases import CASES

HOSTILE = "<img src=x>&_$%{a}*[b]"


def clinical(positive="ill", model="cnn_prob"):
    rng = np.random.default_rng(0)
    patient = np.arange(90).repeat(2)
    truth = (rng.random(90) < 0.4)[patient]
    scores = 1 / (1 + np.exp(-rng.normal(2.0 * truth - 1, 1, (2, 180))))
    columns = {
        "patient_id": [f"SECRET{x}" for x in patient],
        "sex": np.array(["F", "M"])[patient % 2],
    }
    columns |= {"remark_of_nurse": "PRIVATE", "y_true": np.where(truth, positive, "well")}
    return pd.DataFrame(columns | {model: scores[0].round(3), "old_prob": scores[1].round(3)})


def saved(tmp_path, frame):
    frame.to_csv(tmp_path / "data.csv", index=False)
    return tmp_path / "data.csv"


def ten_classes(classes=10):
    rng = np.random.default_rng(0)
    truth = np.arange(600) % classes
    return truth, np.where(rng.random(600) < 0.8, truth, rng.integers(0, classes, 600))


def of_clinical(**options):
    file = io.StringIO(clinical().to_csv(index=False))
    return mcc.from_file(file, positive="ill", group="sex", **options)


KINDS = {
    "counts": lambda **x: mcc.from_counts(**EXAMPLE, **x),
    "undefined": lambda **x: mcc.from_counts(tp=0, fp=0, fn=3, tn=4, **x),
    "empty": lambda **x: mcc.from_counts(tp=0, fp=0, fn=0, tn=0, **x),
    "bootstrap": lambda **x: mcc.from_counts(**EXAMPLE, method="bootstrap", **x),
    "matrix": lambda **x: mcc.from_matrix([[9, 1, 0], [2, 7, 1], [0, 3, 5]], [*"abc"], **x),
    "comparison": lambda **x: mcc.compare_counts(paired=[40, 10, 3, 2, 35, 5, 4, 6], **x),
    "one fit": lambda **x: mcc.reconstruct(
        n=110, accuracy="92.7%", precision="96.9%", recall="95.0%", **x
    ),
    "many fits": lambda **x: mcc.reconstruct(n=200, accuracy="0.9", recall="0.8", **x),
    "no fit": lambda **x: mcc.reconstruct(n=10, accuracy="0.93", **x),
    "classes": lambda **x: mcc.evaluate(*ten_classes(), **x),
    "weights": lambda **x: mcc.evaluate(*ten_classes(2), sample_weight=np.arange(600) / 7 + 1, **x),
    "labels": lambda **x: mcc.evaluate(*(a.reshape(-1, 3) for a in ten_classes(2)), **x),
    "clinical": of_clinical,
    "tuned": lambda **x: of_clinical(tune="mcc", **x),
    "runs": lambda **x: mcc.from_file(CASES / "seeds.csv", **x),
    "datasets": lambda **x: mcc.from_file(CASES / "datasets.csv", **x),
}


def report_of(result, tmp_path):
    return result.save(tmp_path / "report.html").read_text()


def plain(markup):
    without = re.sub(r"(?s)<style>.*?</style>|<wbr>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", without)).split())


def figures_in(reply):
    """Each estimate that a report gives, with its limits."""
    if isinstance(reply, list):
        return [found for part in reply for found in figures_in(part)]
    if not isinstance(reply, dict):
        return []
    limits = reply.get("interval") or reply
    value = next((reply[x] for x in ("mcc", "difference", "value") if x in reply), None)
    found = [(value, limits["low"], limits["high"])] if value and limits.get("low") else []
    metrics = {} if "held_out" in reply or "label" in reply else reply.get("metrics", {})
    shown = ("accuracy", "macro_f1", "kappa") if "macro_f1" in metrics else ("recall", "npv")
    parts = (
        "models",
        "differences",
        "groups",
        "labels",
        "datasets",
        "classes",
        "held_out",
        "a",
        "b",
    )
    scores = reply.get("scores", {})
    found += (
        [(scores["roc_auc"], *map(scores["roc_auc_interval"].get, ("low", "high")))]
        if scores
        else []
    )
    inner = [*map(reply.get, parts), *map(metrics.get, shown), scores.get("calibration_slope")]
    return found + figures_in(inner)


@pytest.mark.parametrize("kind", KINDS)
def test_the_report_has_the_apis_figures(kind, tmp_path):
    result = KINDS[kind](digits=7)
    said, expected = plain(report_of(result, tmp_path)), figures_in(result.to_dict())
    assert bool(expected) == (kind not in ("empty", "one fit", "many fits", "no fit"))
    for figures in expected:
        value, low, high = (f"{x:.7f}".replace("-", "−") for x in figures)
        assert re.search(rf"{value} \(?{low} to {high}", said)
    if isinstance(result, mcc.Reconstruction):
        assert all(f"{x:.7f}" in said for x in (result.mcc_low, result.mcc_high) if x)
    files = files_in(result.save(tmp_path / "report.zip").read_bytes())
    assert json.loads(files["result.json"]).items() <= result.to_dict().items()
    assert files["report.html"] == report_of(result, tmp_path)
    assert {f"figures/{name}.svg" for name in result._paper.figures} <= files.keys()
    assert pickle.loads(pickle.dumps(result)).to_markdown() == result.to_markdown()


@pytest.mark.parametrize("lang", CODES)
@pytest.mark.parametrize("kind", ["tuned", "datasets", "runs", "classes", "many fits"])
def test_every_language_has_a_report(kind, lang, tmp_path):
    assert f'<html lang="{lang}"' in report_of(KINDS[kind](lang=lang), tmp_path)


class Elements(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes = set(), set()
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}


def test_users_text_stays_text(tmp_path):
    frame = clinical(HOSTILE, f"../={HOSTILE}").assign(sex=lambda x: x.sex + HOSTILE)
    path = saved(tmp_path, frame).rename(tmp_path / f"{HOSTILE}.csv")
    models = [f"../={HOSTILE}", "old_prob"]
    result = mcc.from_file(path, "y_true", models, positive=HOSTILE, group="sex")
    files = files_in(result.save(tmp_path / "report.zip").read_bytes())
    found = Elements(files["report.html"])
    assert found.tags.isdisjoint({"img", "script", "link", "a"})
    assert found.attributes.isdisjoint({"src", "href"})
    assert HOSTILE in plain(files["report.html"])
    for name, content in files.items():
        assert re.fullmatch(r"(tables/|figures/)?[\w~-]+\.\w+", name)
        assert "<img" not in content.replace(r"\<", "") or name.endswith((".csv", ".json"))
        if name.endswith(".svg"):
            ElementTree.fromstring(content)


def test_it_holds_no_rows_ids_or_unused_columns(tmp_path):
    frame = clinical().assign(hospital=lambda x: np.arange(180) % 3)
    frame[["patient_id", "y_true"]].drop_duplicates()[3:].to_csv(
        tmp_path / "truth.csv", index=False
    )
    path = saved(tmp_path, frame.drop(columns="y_true"))
    result = mcc.from_file(path, truth_file=tmp_path / "truth.csv", positive="ill")
    assert "SECRET0" in " ".join(result.to_dict()["reading"])
    everything = "".join(files_in(result.save(tmp_path / "report.zip").read_bytes()).values())
    for private in ("SECRET", "PRIVATE", "remark_of_nurse", "hospital", str(tmp_path)):
        assert private not in everything
    assert "not in the file of actual classes (6 rows)" in everything
    for name in ("data.csv", "truth.csv"):
        assert hashlib.sha256((tmp_path / name).read_bytes()).hexdigest() in everything


def test_page_python_and_command_give_one_report(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path, options = saved(tmp_path, clinical()), {"positive": "ill", "group": "sex", "level": "0.9"}
    expected = report_of(mcc.from_file(path, **options), tmp_path)
    flags = [f"--{name}={value}" for name, value in options.items()]
    assert main(["file", "data.csv", *flags, "--report", "own.html"]) == 0
    page = client.post(
        "/predictions", files={"file": ("data.csv", path.read_bytes())}, data=options
    )
    assert (
        exported(client, page, "report.html").text
        == expected
        == (tmp_path / "own.html").read_text()
    )
    assert "data:" not in page.text
    exec(html.unescape(re.search(r"(?s)<pre[^>]*>(.*)</pre>", expected)[1]), names := {})
    assert report_of(names["result"], tmp_path) == expected


@pytest.mark.parametrize(
    ("address", "kind"),
    [
        ("/files/report.html?tp=50&tn=40&fp=10&fn=5", "counts"),
        (
            "/multiclass/files/report.html?matrix=9-1-0_2-7-1_0-3-5&label=a&label=b&label=c",
            "matrix",
        ),
        ("/reconstruct/files/report.html?n=200&accuracy=0.9&recall=0.8", "many fits"),
    ],
)
def test_a_page_that_is_typed_into_gives_the_same_report(client, tmp_path, address, kind):
    assert client.get(address).text == report_of(KINDS[kind](), tmp_path)


@pytest.mark.parametrize(
    "name", ["seeds.csv", "datasets.csv", "validation_and_test.csv", "python_sets.csv"]
)
def test_what_the_page_carries_loses_nothing(client, tmp_path, name):
    options = {"tune": "mcc", "tune_on": "none"} if "validation" in name else {}
    options |= {"sets": "yes"} if name == "python_sets.csv" else {}
    page = client.post(
        "/predictions", files={"file": (name, (CASES / name).read_bytes())}, data=options
    )
    expected = mcc.from_file(CASES / name, **options).save(tmp_path / "report.zip").read_bytes()
    assert exported(client, page, "report.zip").content == expected


@pytest.mark.parametrize("spoil", [lambda x: x[:-9], lambda x: "", lambda x: "é" + x])
def test_findings_that_are_spoilt_get_a_clear_refusal(client, spoil):
    fields = carried_by(client.get("/predictions", sample="1"))
    fields |= {"name": "report.html", "findings": spoil(fields["findings"])}
    reply = client.post("/predictions/export", data=fields)
    assert (reply.status_code, "choose the file again" in text_of(reply)) == (422, True)


def test_what_a_clinical_paper_must_say(tmp_path):
    said = plain(report_of(of_clinical(), tmp_path))
    for part in (
        "180 observations from 90 patients",
        "Of the 90 patients, 32 had “ill” at least once",
        "No prediction was missing",
        "Scores at or above 0.5 count as “ill”",
        "The ROC AUC was",
        "The calibration slope was",
        "adjusted for clustering by a design effect (Rao & Scott 1992)",
        "the software’s own score–likelihood interval",
        "have not been peer-reviewed",
        "doi:10.2307/2532311",
    ):
        assert part in said


def test_every_table_and_figure_names_its_model():
    result = of_clinical()
    for name, figure in result.figures.items():
        assert "cnn_prob" in figure.svg or "old_prob" in figure.svg, name
    for name, table in result.tables.items():
        assert "cnn_prob" in table.csv() or "old_prob" in table.csv(), name
    assert result.figures["matrix"] == result.figures["matrix-cnn_prob"]
    assert (
        result.models["old_prob"].figures["calibration"] == result.figures["calibration-old_prob"]
    )


def test_a_matrix_too_large_to_print_is_in_the_zip(tmp_path):
    result = mcc.evaluate(*ten_classes(30))
    matrix = files_in(result.save(tmp_path / "report.zip").read_bytes())["tables/matrix.csv"]
    assert mcc.from_text(matrix).mcc == result.mcc


@pytest.mark.parametrize(
    ("suffix", "start"), [("svg", b"<svg"), ("pdf", b"%PDF"), ("PNG", b"\x89PNG")]
)
def test_a_figure_is_saved_by_its_suffix(tmp_path, suffix, start):
    figure = of_clinical().figures["forest"]
    assert figure.save(tmp_path / f"forest.{suffix}").read_bytes().startswith(start)
    assert figure._repr_svg_() == figure.svg


def test_what_cannot_be_saved_says_why(tmp_path, monkeypatch):
    result = KINDS["counts"]()
    with pytest.raises(ValueError, match=r"\.html or \.zip"):
        result.save(tmp_path / "report.pdf")
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    with pytest.raises(ImportError, match="figures"):
        result.figures["matrix"].save(tmp_path / "matrix.png")
    assert [*tmp_path.iterdir()] == []


def test_the_results_as_a_frame(monkeypatch):
    result = of_clinical()
    frame = result.to_frame().set_index("model")
    for name, own in result.models.items():
        expected = [own.mcc, own.interval.low, own.metrics["recall"].high, 90]
        assert [*frame.loc[name, ["mcc", "mcc_low", "recall_high", "cases"]]] == expected
    assert KINDS["datasets"]().to_frame().shape[0] == 14
    monkeypatch.setattr("mcc_calculator.library.results.find_spec", lambda _: None)
    assert type(KINDS["counts"]().to_frame()).__module__.startswith("polars")


def test_a_difference_in_either_order():
    result = mcc.from_file(mcc.SAMPLE_FILE)
    one, other = (
        result.difference("naive_bayes", "random_forest"),
        result.difference("random_forest", "naive_bayes"),
    )
    assert one.difference == pytest.approx(
        result.models["naive_bayes"].mcc - result.models["random_forest"].mcc
    )
    assert (other.difference, other.interval.low) == (-one.difference, -one.interval.high)
    with pytest.raises(KeyError, match="decision_tree"):
        result.difference("naive_bayes", "svm")


def test_copy_as_python_prints_the_model_that_is_open(client, capsys):
    page = client.get("/predictions", sample="1", focus="naive_bayes")
    exec(html.unescape(re.search(r'id="copy-python"[^>]*>([^<]+)', page.text)[1]), {})
    assert capsys.readouterr().out.startswith("MCC ≈ 0.868")


@pytest.mark.parametrize("kind", ["counts", "matrix"])
def test_a_formula_stays_true_when_a_notebook_strips_its_markup(kind):
    result, checked = KINDS[kind](digits=9), 0
    for equation in re.findall(r'<span class="eq[^>]*>(.*?)</span>', result._repr_html_()):
        text = re.sub(r"<[^>]+>|,", "", equation).replace(")(", ")*(").replace("^", "**")
        sides = re.split("[=≈]", text.translate(str.maketrans({"×": "*", "−": "-", "√": "sqrt"})))
        values = [
            eval(x, {"sqrt": np.sqrt})
            for x in sides
            if not re.search("[A-Za-z]", x.replace("sqrt", ""))
        ]
        assert values == pytest.approx(values[:1] * len(values), rel=1e-6)
        checked += len(values) > 1
    assert checked >= 3


def test_arabic_for_word_has_its_directions_as_markup():
    table = KINDS["counts"](lang="ar").tables["results"].html()
    assert not re.search("[\u2066-\u2069]", table)
    assert '<span dir="rtl"><span dir="ltr">0.716</span> (' in table


def test_a_leading_sign_survives_in_right_to_left_latex():
    assert escape_latex("\u2066+1\u2069") == r"\babelsublr{{}+1}"
