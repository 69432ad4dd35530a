import pytest
from playwright.sync_api import expect

from tests.browser.actions import open_live, paste_into, press_button, settled, shows

PETS = "id;species;guess;chance\n" + "".join(
    f"{number};{row}\n"
    for number, row in enumerate(
        ["cat;cat;0,9", "cat;cat;0,8", "cat;dog;0,4", "dog;dog;0,3", "dog;dog;0,2", "dog;cat;0,1"]
    )
)
FILE = {"name": "pets.csv", "mimeType": "text/csv", "buffer": PETS.encode()}


@pytest.fixture
def uploads(page):
    sent = []
    page.on(
        "request",
        lambda r: r.method == "POST" and r.url.endswith("/predictions") and sent.append(r),
    )
    return sent


def test_choices_change_without_picking_the_file_again(page, uploads):
    open_live(page, "/predictions")
    page.set_input_files("#file", FILE)
    expect(page.locator("#positive-error")).to_contain_text("cat, dog")
    page.select_option("#field-positive", "cat")
    shows(page, "0.333")
    page.select_option("#field-predicted", "chance")
    shows(page, "0.707")
    expect(page.locator("#reading")).to_contain_text("“chance” was read as scores")

    sent = len(uploads)
    press_button(page, "Use this threshold")
    shows(page, "1.000")
    expect(page.locator(".answer")).to_contain_text("at or above 0.4")
    expect(page.locator(".answer")).to_contain_text("optimistic")
    press_button(page, "Take it away")
    assert "tuned=1" in page.input_value("#copy-link")
    page.press("#slider", "End")
    shows(page, "0.447")
    assert len(uploads) == sent

    page.select_option("#field-positive", "dog")
    press_button(page, "Reverse the scores")
    expect(page.locator("#field-direction")).to_have_value("lower")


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
    page.fill("#columns", "yes\tno\nno\tyes\n")
    shows(page, "−1.000")


def test_scores_with_no_threshold_get_one_from_the_slider(page):
    open_live(page, "/predictions")
    page.fill("#columns", "truth,logit\n1,2.5\n1,1.5\n0,-3.5\n0,0.5\n")
    expect(page.locator("#threshold-error")).to_be_visible()
    press_button(page, "Use this threshold")
    shows(page, "1.000")


def test_the_sample_and_a_later_threshold_for_its_groups(page):
    page.goto("/predictions")
    page.get_by_role("link", name="Try a real sample").click()
    page.wait_for_selector("html[data-live]")
    shows(page, "0.955")
    press_button(page, "Use this threshold")
    shows(page, "0.959")
    press_button(page, "Update them")
    expect(page.locator("#chart-groups svg")).to_contain_text("Pooled0.959")
    with page.expect_download() as download:
        page.locator("#chart-roc a").click()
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
    expect(page.locator(".answer")).to_contain_text("“Model A” has a higher MCC")


def test_another_language_or_theme_keeps_the_file_and_the_choices(page):
    open_live(page, "/predictions")
    page.set_input_files("#file", FILE)
    page.select_option("#field-positive", "cat")
    shows(page, "0.333")
    page.click(".menu summary")
    page.get_by_role("link", name="Français").click()
    shows(page, "0,333")
    page.click("[data-sets=theme][href*=dark]")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    shows(page, "0,333")
    page.select_option("#field-predicted", "chance")
    press_button(page, "seuil")
    shows(page, "1,000")
