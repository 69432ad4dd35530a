import json
import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.actions import PHONE, open_live, paste_into, press_button, settled, shows
from tests.client import files_in
from tests.files import SCORES, TRUTH, table
from tests.reading.test_cases import CASES

PETS = "id;species;guess;chance\n" + "".join(
    f"{number};{row}\n"
    for number, row in enumerate(
        ["cat;cat;0,9", "cat;cat;0,8", "cat;dog;0,4", "dog;dog;0,3", "dog;dog;0,2", "dog;cat;0,1"]
    )
)
FILE = {"name": "pets.csv", "mimeType": "text/csv", "buffer": PETS.encode()}


def open_fold(page, name):
    page.locator(f"#{name}").evaluate("fold => fold.open = true")


def give_role(page, column, role):
    page.get_by_label(f"Role of “{column}”").select_option(role)


def use_the_scores(page):
    open_fold(page, "reading")
    page.select_option("#role-chance", "predicted")
    expect(page.locator("#ranking")).to_be_visible()
    page.select_option("#role-guess", "")
    expect(page.locator("#ranking")).to_have_count(0)
    open_fold(page, "thresholds")


def as_file(text, name="results.csv"):
    return FILE | {"name": name, "buffer": text.encode()}


def test_choices_change_without_picking_the_file_again(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", FILE)
    expect(page.locator("#positive-error")).to_contain_text("cat, dog")
    page.select_option("#field-positive", "cat")
    shows(page, "0.333")
    open_fold(page, "intervals")
    page.select_option("#field-level", "0.99")
    expect(page.locator(".answer")).to_contain_text("99% interval")
    use_the_scores(page)
    shows(page, "0.707")
    press_button(page, "Use this threshold")
    shows(page, "1.000")
    for said in ("at or above 0.4", "optimistic", "99% interval"):
        expect(page.locator(".answer")).to_contain_text(said)
    page.press("#slider", "End")
    shows(page, "0.447")
    open_fold(page, "export")
    with page.expect_download() as download:
        press_button(page, "With every table")
    result = files_in(download.value.path().read_bytes())["result.json"]
    assert json.loads(result)["mcc"] == pytest.approx(0.447214)

    page.select_option("#field-positive", "dog")
    expect(page.locator("#direction-error")).to_be_visible()
    press_button(page, "Accept and calculate")
    expect(page.locator("#result")).to_contain_text("Scores at or below 0.9")
    expect(page.locator("#direction-0")).to_have_value("lower")
    expect(page.locator("#threshold-0")).to_have_value("0.9")


def test_a_proposal_is_accepted_by_one_button_or_by_enter(page):
    for accept in (lambda: press_button(page, "Accept"), lambda: page.press("#accept", "Enter")):
        open_live(page, "/predictions")
        page.set_input_files("#file", CASES / "model_order.csv")
        expect(page.get_by_label("Role of “radiologist”")).to_have_value("predicted")
        expect(page.locator("#mcc")).to_have_count(0)
        accept()
        shows(page, "0.600")
        expect(page.locator("#reading > summary")).to_contain_text("Predictions: radiologist, ai")


def test_several_roles_are_changed_before_the_result(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", CASES / "model_order.csv")
    for column, role in (("radiologist", "truth"), ("biopsy", "group")):
        give_role(page, column, role)
        expect(page.locator("#report.stale")).to_have_count(0)
        expect(page.locator("#mcc")).to_have_count(0)
    press_button(page, "Accept and calculate")
    shows(page, "0.348")
    expect(page.locator("#reading > summary")).to_contain_text("Subgroup or fold: biopsy")


def test_another_level_or_language_accepts_nothing(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", CASES / "free_text_answers.jsonl")
    open_fold(page, "intervals")
    page.select_option("#field-level", "0.99")
    page.click(".languages summary")
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("#report.stale")).to_have_count(0)
    expect(page.locator("#mcc")).to_have_count(0)
    page.click("#accept")
    shows(page, "0,649")


def test_settings_stay_with_their_model(page):
    falling = [1 - score for score in SCORES]
    content = table(
        TRUTH, SCORES, [x**2 for x in falling], SCORES, header="y_true,lr_prob,rf_prob,xgb_prob"
    )
    open_live(page, "/predictions")
    page.set_input_files("#file", as_file(content))
    page.fill("#threshold-1", "0.25")
    press_button(page, "Accept and calculate")
    shows(page, "0.600")
    open_fold(page, "reading")
    for column, role, place in (
        ("lr_prob", "", 0),
        ("rf_prob", "", None),
        ("rf_prob", "predicted", 0),
    ):
        give_role(page, column, role)
        expect(page.locator("#report.stale")).to_have_count(0)
        if place is not None:
            expect(page.locator(f"#threshold-{place}")).to_have_value("0.25")
            expect(page.locator(f"#direction-{place}")).to_have_value("lower")
    page.set_input_files("#file", as_file(content + "1,0.9,0.1,0.9\n"))
    expect(page.locator("#result")).to_contain_text("11 rows were used")
    expect(page.locator("#threshold-0")).to_have_value("0.25")


def test_a_proposal_without_javascript_on_a_phone(new_page):
    page = new_page(java_script_enabled=False, viewport=PHONE)
    page.goto("/predictions")
    page.set_input_files("#file", CASES / "model_order.csv")
    press_button(page, "Calculate")
    give_role(page, "ai", "")
    press_button(page, "Accept and calculate")  # the browser asks for the file first
    expect(page.get_by_label("Role of “ai”")).to_have_value("")
    page.set_input_files("#file", CASES / "model_order.csv")
    press_button(page, "Accept and calculate")
    shows(page, "0.416")


@pytest.mark.parametrize("name", ["free_text_answers.jsonl", "two_truths.csv", "knime.csv"])
def test_the_screen_of_roles_fits_a_phone_and_passes_axe(new_page, name):
    page = new_page(viewport=PHONE, locale="de")
    open_live(page, "/predictions")
    page.set_input_files("#file", CASES / name)
    open_fold(page, "reading")
    page.locator("#reading details").evaluate_all("all => all.forEach(x => x.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
    assert Axe().run(page).response["violations"] == []


def test_a_corrected_file_of_the_same_name_is_read_again(page, tmp_path):
    path = tmp_path / "results.csv"
    open_live(page, "/predictions?sample=1")
    for last_row, value in (("1,0", "0.500"), ("1,1", "1.000")):
        path.write_text(f"truth,pred\n1,1\n0,0\n{last_row}\n")
        page.set_input_files("#file", path)
        shows(page, value)
    assert "sample" not in page.url
    path.write_text("truth,pred\n1,1\n0,0\n0,0\n0,1\n")
    os.utime(path, (0, path.stat().st_mtime + 60))
    open_fold(page, "intervals")
    page.select_option("#field-level", "0.99")
    expect(page.locator("#trouble")).to_contain_text("has changed or moved")


def test_the_truth_in_a_second_file(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", as_file("id,prediction\n1,1\n2,0\n3,0\n9,1\n"))
    expect(page.locator("#questions")).to_be_visible()
    page.set_input_files("#truth_file", as_file("id,truth\n3,1\n2,0\n1,1\n"))
    shows(page, "0.500")


def test_dropping_a_file_and_pasting_columns(page):
    open_live(page, "/predictions")
    dropped = page.evaluate_handle(
        """() => {
            const transfer = new DataTransfer();
            transfer.items.add(new File(["y,yhat\\n1,1\\n0,0\\n1,0\\n"], "a.csv"));
            return transfer;
        }"""
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    shows(page, "0.500")
    open_fold(page, "pasting")
    page.fill("#columns", "yes\tno\nno\tyes\n")
    shows(page, "−1.000")


def test_scores_with_no_threshold_get_one_from_the_slider(page):
    open_live(page, "/predictions")
    open_fold(page, "pasting")
    page.fill("#columns", "truth,logit\n1,2.5\n1,1.5\n0,-3.5\n0,0.5\n")
    expect(page.locator("#threshold-error")).to_be_visible()
    press_button(page, "Use this threshold")
    shows(page, "1.000")


def test_the_sample_answers_on_the_first_screen_and_opens_each_model(page):
    page.goto("/predictions")
    page.get_by_role("link", name="Try a real sample").click()
    page.wait_for_selector("html[data-live]")
    expect(page.locator("#ranking table")).to_be_in_viewport(ratio=1)
    shows(page, "0.955")
    open_fold(page, "thresholds")
    press_button(page, "Use this threshold")
    shows(page, "0.959")
    expect(page.locator("#chart-groups svg")).to_contain_text("0.959")
    press_button(page, "random_forest")
    shows(page, "0.928")
    with page.expect_download() as download:
        page.locator("#chart-roc button").click()
    assert download.value.path().read_text().startswith("<svg xmlns")


def test_a_file_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/predictions")
    page.set_input_files("#file", FILE)
    press_button(page, "Calculate")
    page.select_option("#field-positive", "cat")
    page.set_input_files("#file", FILE)
    press_button(page, "Calculate")
    shows(page, "0.333")


def test_the_grid_takes_a_paste_edits_and_another_class(page):
    open_live(page, "/multiclass")
    paste_into(page, "#cell-0-0", "[[3,0,0],[0,1,2],[2,1,3]]")
    shows(page, "0.367")
    expect(page.locator("#label-0")).to_have_value("")
    press_button(page, "Add a class")
    page.fill("#cell-3-3", "9")
    settled(page)
    value = page.inner_text("#mcc")
    assert value != "0.367"
    page.reload()
    shows(page, value)


def test_comparing_two_models(page):
    open_live(page, "/compare")
    page.fill("#b_fn", "60")
    expect(page.locator("#a_tp-error, [data-missing], .stale").first).to_be_attached()
    for name, count in {
        "a_tp": 50,
        "a_fn": 5,
        "a_fp": 10,
        "a_tn": 40,
        "b_tp": 50,
        "b_fp": 10,
        "b_tn": 40,
    }.items():
        page.fill(f"#{name}", str(count))
    expect(page.locator(".answer")).to_contain_text("“Model A” has a higher MCC")


def test_another_language_or_theme_keeps_the_file_and_the_choices(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", FILE)
    page.select_option("#field-positive", "cat")
    shows(page, "0.333")
    page.click(".languages summary")
    page.get_by_role("link", name="Français").click()
    shows(page, "0,333")
    page.click("[data-sets=theme][href*=dark]")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#report.stale")).to_have_count(0)
    shows(page, "0,333")
    use_the_scores(page)
    page.click("#use-1")
    shows(page, "1,000")
