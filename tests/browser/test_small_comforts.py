"""What a hurried person meets: pastes, double clicks, Escape, and replies that come late."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, open_live, paste_into, press_button, settled, shows


@pytest.mark.parametrize(
    ("address", "field", "text"),
    [
        *(
            ("/reconstruct", "#field-accuracy", x)
            for x in ("92.7% (88.7–98.4)", "92.7 ± 1.2", "0·927", "92.7%\n(88.7–98.4)")
        ),
        ("/multiclass", "#label-0", "18-25"),
    ],
)
def test_one_pasted_value_stays_in_its_field(page, address, field, text):
    open_live(page, address)
    page.fill(field, "")
    paste_into(page, field, text)
    settled(page)
    expect(page.locator(field)).to_have_value(text.replace("\n", " "))
    expect(page.locator("#paste")).to_have_count(0)


def test_enter_marks_a_blank_count_in_a_comparison(page):
    open_live(page, "/compare")
    page.fill("#a_tp", "5")
    page.keyboard.press("Enter")
    expect(page.locator("#a_fn-error")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "edits", "result"),
    [
        ("/multiclass?matrix=1-1_1-1", {"#cell-0-0": "3", "#cell-1-1": "3"}, "0.500"),
        (
            "/?show=rates",
            {
                "#field-sensitivity": "90%",
                "#field-specificity": "0.9",
                "#field-prevalence": "0.5",
                "#field-n": "100",
            },
            "0.800",
        ),
    ],
)
def test_a_reload_before_the_reply_keeps_rates_and_grid_edits(page, address, edits, result):
    open_live(page, address)
    page.route("**/*", lambda route: route.request.method == "POST" or route.continue_())
    for field, text in edits.items():
        page.fill(field, text)
    page.reload()
    shows(page, result)


def test_a_copy_that_the_browser_refuses_says_so(page):
    open_live(page, "/?show=export")
    button = page.locator("[data-copy=copy-link]")
    page.evaluate("() => { document.execCommand = () => false; }")
    button.click()
    expect(button).to_have_text("Not copied: press again")
    page.evaluate("delete document.execCommand")
    button.click()
    expect(button).to_have_text("Copied")
    expect(button).to_have_text("Copy")


def test_escape_closes_the_language_menu(page):
    page.goto("/guide")
    page.click(".languages summary")
    page.keyboard.press("Escape")
    expect(page.locator(".languages a").first).to_be_hidden()


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1366, "height": 768}])
@pytest.mark.parametrize(
    ("address", "field"),
    [("/reconstruct", "#field-precision"), ("/?show=whatif", "#field-cost_fn")],
)
def test_a_half_typed_value_leaves_its_field_in_place(new_page, viewport, address, field):
    page = new_page(viewport=viewport)
    open_live(page, address)
    place = "x => [x.offsetLeft, x.offsetTop, x.offsetWidth]"
    before = page.locator(field).evaluate(place)
    page.fill(field, "1e")
    expect(page.locator(field)).to_have_attribute("aria-invalid", "true")
    assert page.locator(field).evaluate(place) == before


def test_the_cases_needed_are_dimmed_with_the_rest(page):
    open_live(page, "/?show=whatif&cost_fp=x")
    expect(page.get_by_text("You need about")).to_have_css("opacity", "0.3")


def test_a_field_that_takes_a_percentage_has_a_keyboard_with_the_sign(page):
    page.goto("/?show=rates,whatif")
    for name in ("sensitivity", "specificity", "prevalence", "population"):
        expect(page.locator(f"#field-{name}")).to_have_attribute("inputmode", "text")


def test_practice_keeps_ticks_and_crosses_for_marking(page):
    page.goto("/practice")
    signs = "all => all.map(x => getComputedStyle(x, '::before').content)"
    assert page.locator(".cell > span").evaluate_all(signs) == ["none"] * 4


def test_presenting_shows_a_lessons_caption(page):
    page.goto("/lessons/prevalence?present=1")
    expect(page.locator("figcaption")).to_be_visible()


def test_a_double_click_answers_one_email(page):
    open_live(page, "/lessons/four-boxes")
    page.dblclick("#box-tp")
    settled(page)
    expect(page.locator(".letter")).to_contain_text("Email 2 of")
    expect(page.locator(".letter .error")).to_be_empty()


def test_a_downloaded_lesson_starts_again(page, tmp_path):
    saved = tmp_path / "lesson.html"
    page.goto("/")
    saved.write_bytes(page.request.get("/lessons/accuracy-trap/files/lesson.html").body())
    page.goto(saved.as_uri())
    start = page.input_value("#field-value")
    page.click("#guess-1")
    page.fill("#field-value", "0")
    press_button(page, "Start again")
    expect(page.locator("#field-value")).to_have_value(start)
    expect(page.locator("#guess-1")).to_be_enabled()
    expect(page.locator(".takeaway:visible, [name=commit][aria-pressed=true]")).to_have_count(0)


def test_the_api_reference_repeats_a_field_and_shows_its_reply(page):
    page.goto("/docs")
    assert "`" not in page.locator("main").text_content()
    form = page.locator("form[action$=predictions]")
    form.locator("xpath=../summary").click()
    content = b"y,a,b\n1,1,0\n0,0,0\n1,1,1\n0,1,0\n"
    form.locator("[name=file]").set_input_files(
        {"name": "p.csv", "mimeType": "text/csv", "buffer": content}
    )
    form.locator("[name=truth]").fill("y")
    form.locator("[name=predicted]").fill("a")
    press_button(page, "Add another predicted")
    page.keyboard.type("b")
    page.keyboard.press("Enter")
    expect(form.locator("pre")).to_contain_text('"name": "b"')
    expect(form.locator("pre")).to_be_in_viewport(ratio=0.9)
