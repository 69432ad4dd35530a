"""What the file page does without sending the file again."""

import gzip
import hashlib

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import mcc_calculator as mcc
from tests.browser.actions import PHONE, open_live, press_button, shows
from tests.browser.test_files import open_fold
from tests.reading.test_cases import CASES


def scores_file(folder, models=("score",), rows=300, **more):
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, rows)
    columns = {name: rng.beta(2 + 2 * truth, 3).round(2) for name in models}
    pd.DataFrame({"y_true": truth, **columns, **more}).to_csv(folder / "data.csv", index=False)
    return folder / "data.csv"


def opened(page, path):
    """It notes the size of the file in each request, and holds those back while `holding`."""
    page.add_init_script("""
        const send = XMLHttpRequest.prototype.send;
        window.sent = [];
        XMLHttpRequest.prototype.send = function (data) {
            sent.push(data.get("file")?.size ?? 0);
            return window.holding && data.has("file") ? undefined : send.call(this, data);
        };""")
    open_live(page, "/predictions")
    page.set_input_files("#file", path)
    page.wait_for_selector("#result")


def files_sent(page):
    return [size for size in page.evaluate("sent") if size]


def downloaded(page, name):
    open_fold(page, "export")
    with page.expect_download() as download:
        press_button(page, name)
    return download.value.path()


def step_the_threshold(page):
    open_fold(page, "thresholds")
    page.locator("#slider").press("ArrowRight")
    return float(page.input_value("#threshold-0"))


def test_one_plain_model_never_needs_its_file_again(page, tmp_path):
    opened(page, path := scores_file(tmp_path))
    for _ in range(3):
        expected = mcc.from_file(path, threshold=step_the_threshold(page), tuned=True)
        shows(page, f"{expected.mcc:.3f}")
        expect(page.locator("#report.stale")).to_have_count(0)
    report = downloaded(page, "Download the report").read_text()
    assert expected.summary in report
    assert "tuned=[True]" in report
    expect(page.locator("#tuning select")).to_be_visible()
    assert len(files_sent(page)) == 1


@pytest.mark.parametrize("more", [{}, {"patient_id": np.arange(300) // 2}])
def test_what_needs_the_rows_waits_for_them(page, tmp_path, more):
    opened(page, path := scores_file(tmp_path, ("a_score", "b_score"), **more))
    page.click("#model-a_score")
    expect(page.locator("#report.stale")).to_have_count(0)
    expect(page.locator("#result .whose")).to_have_text("a_score")
    page.evaluate("holding = true")
    assert len(files_sent(page)) == 1
    expected = mcc.from_file(path, threshold=[step_the_threshold(page), None], tuned=[True, None])
    shows(page, f"{expected.mcc:.3f}")
    expect(page.locator("#waiting")).to_be_visible()
    expect(page.locator("#ranking")).to_have_attribute("inert", "")
    assert (f"{expected.interval.low:.3f}" in page.inner_text("#result")) == (not more)
    page.evaluate("holding = false")
    expected = mcc.from_file(path, threshold=[step_the_threshold(page), None], tuned=[True, None])
    expect(page.locator("#report.stale")).to_have_count(0)
    expect(page.locator("#ranking")).to_contain_text(f"{expected.interval.low:.3f}")


def test_back_and_reload_find_the_analysis(page, tmp_path):
    opened(page, path := scores_file(tmp_path))
    value = f"{mcc.from_file(path).mcc:.3f}"
    with page.context.expect_page() as other:
        page.get_by_text("Open these counts in the calculator").click()
    shows(other.value, value)
    page.get_by_role("link", name="Guide").first.click()
    page.go_back()
    shows(page, value)
    page.reload()
    shows(page, value)
    expect(page.locator("#file-name")).to_have_text("data.csv")
    open_fold(page, "intervals")
    page.select_option("#field-level", "0.9")
    expect(page.locator("#trouble")).to_contain_text("choose this file again: data.csv")
    page.set_input_files("#file", path)
    expect(page.locator("#result")).to_contain_text("90% interval")


def test_a_slow_link_gets_the_file_gzipped_and_the_report_its_own_fingerprint(page, tmp_path):
    path = scores_file(tmp_path, rows=150_000, note="a remark that is the same in every row")
    link = page.context.new_cdp_session(page)
    speeds = {"downloadThroughput": -1, "uploadThroughput": 1e6, "latency": 0, "offline": False}
    link.send("Network.emulateNetworkConditions", speeds)
    opened(page, path)
    plain, packed = files_sent(page)
    assert packed < 1.2 * len(gzip.compress(path.read_bytes())) < plain == path.stat().st_size
    assert (
        hashlib.sha256(path.read_bytes()).hexdigest()
        in downloaded(page, "Download the report").read_text()
    )


def test_the_report_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/predictions?sample=1")
    page.click("#export summary")
    with page.expect_download() as download:
        press_button(page, "With every table and figure")
    assert download.value.suggested_filename == "mcc-report.zip"


@pytest.mark.parametrize("lang", ["en", "ar"])
@pytest.mark.parametrize("name", ["seeds.csv", "datasets.csv", "validation_and_test.csv"])
def test_the_page_and_its_report_fit_a_phone_and_pass_axe(new_page, tmp_path, name, lang):
    page = new_page(viewport=PHONE, locale=lang)
    opened(page, CASES / name)
    page.evaluate("document.querySelectorAll('#outcomes details').forEach(x => x.open = true)")
    report = mcc.from_file(CASES / name, lang=lang).save(tmp_path / "report.html")
    for address in (None, report.as_uri()):
        if address:
            page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert [x["id"] for x in Axe().run(page).response["violations"]] == []


def test_a_data_set_and_a_rule_are_chosen_on_the_page(page):
    opened(page, CASES / "datasets.csv")
    press_button(page, "set_c")
    expect(page.locator("#one-dataset")).to_contain_text("set_c")
    assert len(files_sent(page)) == 1
    page.set_input_files("#file", CASES / "validation_and_test.csv")
    page.wait_for_selector("#thresholds")
    open_fold(page, "thresholds")
    page.select_option("#field-tune_rule", "mcc")
    shows(page, "0.414")
    page.select_option("#field-tune_on", "none")
    expect(page.locator("#held-out")).to_be_visible()


def test_arabic_keeps_each_estimate_before_its_lower_limit(page):
    result = mcc.from_counts(tp=50, tn=40, fp=10, fn=5, lang="ar")
    title = page.request.get("/files/scale.svg?tp=50&tn=40&fp=10&fn=5&lang=ar").text()
    cell = result.to_markdown().splitlines()[3].split("|")[2]
    for markup in (result.tables["results"].html(), title, f"<p>{cell}</p>"):
        page.set_content(markup)
        lefts = page.evaluate("""["0.716", "0.557", "0.830"].map(number => {
            const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) {
                const node = texts.currentNode, at = node.data.indexOf(number), range = new Range();
                if (at < 0 || node.parentNode.tagName === "title") continue;
                range.setStart(node, at);
                range.setEnd(node, at + 5);
                return range.getBoundingClientRect().left;
            }
        })""")
        assert lefts == sorted(lefts, reverse=True)
