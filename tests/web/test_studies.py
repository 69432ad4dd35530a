"""Runs, data sets and tuned thresholds on the page and in the command."""

import json
import re

import pytest

import mcc_calculator as mcc
from mcc_calculator.cli import main
from mcc_calculator.exports.file_replies import DatasetsFileReply, TwoClassFileReply
from tests.client import mcc_of, text_of
from tests.reading.test_cases import CASES, near


def page_of(client, name, **fields):
    return client.upload((CASES / name).read_bytes(), "/predictions", **fields)


@pytest.mark.parametrize(
    ("name", "options", "reply"),
    [
        ("seeds.csv", {}, TwoClassFileReply),
        ("datasets.csv", {}, DatasetsFileReply),
        ("tasks.csv", {"dataset": "marker", "tune": "youden"}, DatasetsFileReply),
        ("validation_and_test.csv", {"tune": "specificity:0.9"}, TwoClassFileReply),
        ("validation_and_test.csv", {"tune": "mcc", "tune_on": "none"}, TwoClassFileReply),
    ],
)
def test_every_way_in_agrees(client, capsys, name, options, reply):
    found = mcc.from_file(CASES / name, **options)
    flags = (f"--{field.replace('_', '-')}={value}" for field, value in options.items())
    assert main(["file", str(CASES / name), "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out) == found.to_dict()
    assert client.unaided((CASES / name).read_bytes(), **options).json() == found.to_dict()
    reply.model_validate(found.to_dict())
    page = page_of(client, name, **options)
    assert f"{found.mcc:.3f}".replace("-", "−") in text_of(page)
    assert f"{found.mcc:.3f}".replace("-", "−") in repr(found) + found._repr_html_()


def test_each_run_is_a_dot_beside_the_mean_and_sd(client):
    page = page_of(client, "seeds.csv")
    forest = re.search(r'id="chart-forest".*?</svg>', page.text, re.S)[0]
    assert [x.count("z") for x in re.findall(r'class="run" d="([^"]+)', forest)] == [5, 5]
    runs = mcc.from_file(CASES / "seeds.csv").runs
    assert f"{runs.mean:.3f} ± {runs.sd:.3f}" in text_of(page)


def test_a_data_set_can_be_opened(client):
    page = page_of(client, "datasets.csv", chosen_dataset="2", chosen="pred_b")
    assert "On the data set “set_c” alone" in text_of(page)
    assert (
        mcc_of(page) == mcc.from_file(CASES / "datasets.csv").datasets["set_c"].models["pred_b"].mcc
    )
    assert "On the data set “set_g”" in text_of(page_of(client, "datasets.csv", dataset_focus="99"))


def test_the_test_rows_own_best_threshold_is_not_offered_beside_a_validation_part(client):
    said = text_of(page_of(client, "validation_and_test.csv"))
    assert "Best MCC" not in said
    assert "A rule picks the threshold on the part “validation”" in said


def test_a_newly_chosen_rule_takes_over_from_a_threshold(client):
    typed = {"settings_for": "score", "threshold": "0.9", "tuned": "1", "tune_rule": "mcc"}
    assert mcc_of(page_of(client, "validation_and_test.csv", **typed)) == near(0.413838)
    by_hand = page_of(client, "validation_and_test.csv", **typed, tune="mcc")
    assert "at or above 0.9 count" in text_of(by_hand)


@pytest.mark.parametrize(("lang", "target"), [("en", "85%"), ("de", "0,85"), ("fr", "85 %")])
def test_a_target_as_it_is_typed(client, lang, target):
    typed = {"tune_rule": "sensitivity", "tune_target": target, "lang": lang}
    expected = mcc.from_file(CASES / "validation_and_test.csv", tune="sensitivity:0.85").mcc
    assert mcc_of(page_of(client, "validation_and_test.csv", **typed)) == expected


def test_a_refused_target_stays_to_be_corrected(client):
    page = page_of(client, "validation_and_test.csv", tune_rule="sensitivity", tune_target="85")
    assert (page.status_code, mcc_of(page)) == (422, None)
    assert 'name="tune_target" value="85"' in page.text


def test_a_plain_file_has_no_control_for_any_of_it(client):
    assert "tune_rule" not in client.upload("truth,pred\n1,1\n0,0\n1,0\n", "/predictions").text


def test_the_methods_page_shows_coverage_beside_the_alternatives(client):
    said = text_of(client.get("/methods"))
    assert "Multi-Bootstrap: mean, worst" in said
    assert "Uncorrected: mean, worst" in said
