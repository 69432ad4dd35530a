import csv
import io
from xml.etree import ElementTree

import pytest

from mcc_calculator import __version__
from mcc_calculator.reading.paste import read_matrix
from tests.client import EXAMPLE


def rows_of(reply, **dialect):
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")), **dialect))


def test_csv(client):
    header, *rows = rows_of(client.get("/files/metrics.csv", **EXAMPLE))
    assert (
        ",".join(header) == "measure,summary,estimate,conf_low,conf_high,fraction,conf_type,notes"
    )
    assert len(rows) == 17
    assert rows[0][:3] == ["mcc", "0.716 (0.557 to 0.830)", "0.7156264473321344"]
    assert rows[3][5:7] == ["50/55", "wilson 95%"]


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "+1", "-1+1", "a;=1+1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_class_name_is_never_a_formula(client, name, delimiter):
    for path in (
        "/multiclass/files/matrix.csv",
        "/multiclass/files/metrics.csv",
        "/files/metrics.csv",
    ):
        reply = client.get(path, label=name, positive=name, lang="ja")
        assert name[-2:] in reply.text
        cells = [cell for row in rows_of(reply, delimiter=delimiter) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_downloaded_matrix_can_be_pasted_back(client):
    text = client.get(
        "/multiclass/files/matrix.csv?matrix=3-0-1_0-1-2_2-1-3&label=é&label=b,c&label=d"
    ).text
    pasted = read_matrix(text, group_mark=",", totals="ask", max_classes=9)
    assert (pasted.rows, pasted.labels) == ([[3, 0, 1], [0, 1, 2], [2, 1, 3]], ["é", "b,c", "d"])


def test_latex_and_the_sentence_for_a_paper(client):
    latex = client.get("/files/steps.tex", **EXAMPLE, positive=r"\input{x}_$%", tuned=1).text
    assert r"\text{MCC} \approx \frac{1{,}950}{2{,}724.885} \approx 0.716" in latex
    assert r"\textbackslash{}input\{x\}\_\$\%" in latex
    own = "the software’s own score–likelihood interval"
    for part in ("was 0.716 (0.557 to 0.830)", own, "105 cases", __version__, "on the same data"):
        assert part in latex


def test_markdown(client):
    markdown = client.get("/files/steps.md", **EXAMPLE, positive="[a](b) <i>$").text
    assert r"\[a\](b) \<i\>\$" in markdown
    assert markdown.count("$$") == 14


@pytest.mark.parametrize(
    "path",
    [
        *(f"/files/{name}.svg" for name in ("scale", "cases", "intervals", "prevalence", "card")),
        *(f"/compare/files/{name}.svg" for name in ("models", "difference")),
        "/multiclass/files/heat-map.svg",
        "/lessons/threshold/files/picture.svg",
    ],
)
def test_a_chart_stands_alone(client, path):
    reply = client.get(path, a="<&\x01\ufffe>", label="<&\x01>")
    root = ElementTree.fromstring(reply.content)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert root[0].text
    assert "var(" not in reply.text


def test_a_download_of_bad_input_is_refused(client):
    assert client.get("/files/metrics.csv", **EXAMPLE | {"tp": "x"}).status_code == 422


@pytest.mark.parametrize("name", ["steps.tex", "steps.md", "metrics.csv"])
def test_the_threshold_travels_with_the_result(client, name):
    assert "at or above 0.3 " in client.get(f"/files/{name}", **EXAMPLE, threshold="0.3").text
