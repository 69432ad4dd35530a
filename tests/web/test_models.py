"""The pages for two models, for many classes and for files."""

import html
import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import mcc_calculator as mcc
from mcc_calculator.exports.addresses import PAIRED
from tests.client import address_of, link_of, mcc_of, text_of, zip_of


def scored_file(n=3000):
    rng = np.random.default_rng(0)
    truth = rng.random(n) < 0.3
    a, b = (1 / (1 + np.exp(rng.normal(1 - gap * truth))) for gap in (2, 1))
    return pd.DataFrame({"site": rng.integers(1, 12, n), "truth": truth, "pred": a, "other": b})


def test_compare_states_a_conclusion(client):
    text = text_of(client.get("/compare", design="paired"))
    assert "95% interval: −0.024 to 0.334" in text
    assert "do not show which model" in text
    assert "McNemar" in text
    sides = {"a_tp": 60, "a_fn": 40, "a_fp": 40, "a_tn": 60, "b_tp": 90, "b_fn": 10, "b_fp": 10}
    text = text_of(client.get("/compare", **sides, b_tn=90, b="new"))
    assert "“new” has a higher MCC than “Model A”" in text
    assert client.get("/compare", **sides).status_code == 422


def test_the_grid_grows_shrinks_and_keeps_a_refused_cell(client):
    grid = {"cell": ["3", "0", "1", "2"], "label": ["x", "y"]}
    assert (
        address_of(client.live("/multiclass", **grid))
        == "/multiclass?matrix=3-0_1-2&label=x&label=y"
    )
    assert "matrix=3-0-0_1-2-0_0-0-0" in address_of(
        client.live("/multiclass", **grid, apply="grow")
    )
    assert "matrix=0-1_3-4" in address_of(
        client.live("/multiclass", cell=[*"012345678"], apply="shrink")
    )
    refused = client.live("/multiclass", cell=["3", "-1", "1", "2"])
    assert refused.status_code == 422
    assert 'value="-1"' in client.get(address_of(refused)).text


def test_each_class_links_to_the_calculator(client):
    page = client.get("/multiclass?matrix=3-0-0_0-1-2_2-1-3&label=a&label=b&label=c")
    assert mcc_of(page) == pytest.approx(0.366667, abs=1e-6)
    assert "/?tp=3&amp;tn=7&amp;fp=2&amp;fn=0&amp;positive=a" in page.text
    assert "2 “b” cases were taken for “c”." in text_of(page)


def test_a_matrix_too_large_for_a_link_is_shown_with_downloads(client):
    rows = np.random.default_rng(0).integers(0, 9, (25, 25)) + 50 * np.eye(25, dtype=int)
    fields = {"apply": "paste", "paste": str(rows.tolist()), "show": "export"}
    reply = client.post("/multiclass", data=fields)
    assert reply.status_code == 200
    assert (
        mcc_of(reply)
        == client.post("/api/v1/multiclass", json={"matrix": rows.tolist()}).json()["mcc"]
    )
    assert 'href="data:text/csv;base64,' in reply.text


def test_a_generated_file_agrees_with_scikit_learn(client):
    frame = scored_file()
    found = client.upload(
        frame.to_csv(), group="site", second="other", second_threshold="0.4"
    ).json()
    mcc = metrics.matthews_corrcoef
    assert found["mcc"] == pytest.approx(mcc(frame.truth, frame.pred >= 0.5))
    assert found["comparison"]["b"]["mcc"] == pytest.approx(mcc(frame.truth, frame.other >= 0.4))
    assert found["scores"]["roc_auc"] == pytest.approx(
        metrics.roc_auc_score(frame.truth, frame.pred)
    )
    best = found["scores"]["best_threshold"]
    assert found["scores"]["best_mcc"] == pytest.approx(mcc(frame.truth, frame.pred >= best))
    each = {str(site): mcc(rows.truth, rows.pred >= 0.5) for site, rows in frame.groupby("site")}
    assert [group["name"] for group in found["groups"]] == list(each)
    assert [group["mcc"] for group in found["groups"]] == pytest.approx(list(each.values()))
    assert found["group_sd"] == pytest.approx(np.std(list(each.values()), ddof=1))


def test_a_generated_multiclass_file_agrees_with_scikit_learn(client):
    rng = np.random.default_rng(1)
    truth = rng.integers(0, 40, 4000)
    predicted = np.where(rng.random(4000) < 0.6, truth, rng.integers(0, 41, 4000))
    file = pd.DataFrame({"truth": truth, "pred": predicted}).map("class {}".format).to_csv()
    expected = pytest.approx(metrics.matthews_corrcoef(truth, predicted))
    assert client.upload(file).json()["mcc"] == expected
    assert mcc_of(client.upload(file, "/predictions")) == expected


def test_folds_are_pooled_and_averaged(client):
    folds = {"one": (1, 0, 0, 9), "two": (1, 4, 1, 4)}
    file = "truth,pred,fold\n" + "".join(
        f"{cell},{name}\n" * count
        for name, counts in folds.items()
        for cell, count in zip(("1,1", "1,0", "0,1", "0,0"), counts, strict=True)
    )
    found = client.upload(file, group="fold").json()
    assert (found["mcc"], found["group_mean"]) == pytest.approx((0.336123, 0.5), abs=1e-6)


def test_the_page_guesses_columns_and_links_to_counts_only(client):
    page = client.upload(scored_file().drop(columns="other").to_csv(), "/predictions")
    assert "Columns not used: 1, site." in text_of(page)
    link = link_of(page, "Open these counts in the calculator")
    assert re.fullmatch(
        r"/\?tp=\d+&tn=\d+&fp=\d+&fn=\d+&positive=True&negative=False&threshold=0.5", link
    )
    assert mcc_of(client.get(link)) == mcc_of(page)
    stops = json.loads(html.unescape(re.search('data-stops="([^"]+)"', page.text)[1]))
    assert 900 < len(stops) <= 1001


def test_the_best_threshold_carries_the_tuned_flag(client):
    file = scored_file().drop(columns="other").to_csv()
    best = str(client.upload(file).json()["scores"]["best_threshold"])
    found = client.upload(file, threshold=best).json()
    assert (found["tuned"], found["p_value"]) == (True, None)
    page = client.upload(file, "/predictions", threshold=best)
    assert "tuned=1" in link_of(page, "Open these counts in the calculator")


def test_scores_that_run_the_wrong_way_can_be_reversed(client):
    frame = scored_file().drop(columns="other")
    file = frame.assign(pred=1 - frame.pred).to_csv()
    assert "seem to be low for “True”" in client.upload(file, "/predictions").text
    assert "Reverse the scores" in client.upload(file, "/predictions", direction="higher").text
    reversed_back = client.upload(file, direction="lower").json()
    assert reversed_back["counts"] == client.upload(frame.to_csv()).json()["counts"]


def test_scores_outside_0_to_1_show_curves_and_ask(client):
    frame = scored_file().drop(columns="other")
    page = client.upload(frame.assign(pred=frame.pred * 40).to_csv(), "/predictions")
    assert mcc_of(page) is None
    assert "Choose a threshold." in page.text
    assert 'id="chart-roc"' in page.text


def test_the_sample_is_credited(client):
    page = client.get("/predictions", sample=1)
    assert "569 rows were used." in page.text
    assert "CC BY 4.0" in page.text


def test_a_toss_up_between_truth_columns_is_asked(client):
    file = "smoker,cancer,risk\nyes,no,0.2\nno,yes,0.9\nno,no,0.1\n"
    page = client.upload(file, "/predictions")
    assert (mcc_of(page), 'id="truth-error"' in page.text) == (None, True)
    assert mcc_of(client.upload(file, "/predictions", truth="cancer")) == 1


def test_a_comparison_has_a_sentence_for_a_paper(client):
    cells = dict(zip(PAIRED, (40, 10, 3, 2, 35, 5, 4, 6), strict=True))
    text = text_of(client.get("/compare", design="paired", show="export", **cells))
    assert "minus that of “Model B” was 0.154 (−0.024 to 0.334)" in text
    assert "paired by case" in text


def test_the_groups_are_in_the_zip(client):
    rows = zip_of(client, client.get("/predictions", sample="1"))["tables/groups.csv"]
    groups = (
        mcc.from_file(mcc.SAMPLE_FILE, group="fold").models["random_forest"].to_dict()["groups"]
    )
    for group, row in zip(groups, rows.splitlines()[1:], strict=False):
        assert row.startswith(f"{group['name']},{group['n']},")
        assert f"{group['mcc']:.3f}" in row


def test_the_groups_table_says_that_a_threshold_was_tuned(client):
    page = client.get("/predictions", sample="1", threshold="0.4", tuned="1")
    assert "The threshold was chosen on the same data." in zip_of(client, page)["tables/groups.csv"]
