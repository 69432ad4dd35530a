import pytest
from playwright.sync_api import expect

from mcc_calculator.teaching.lessons import LESSONS
from tests.browser.actions import PHONE, open_live, press_button, settled, shows
from tests.browser.lessons import do_the_task, middle, right_choice


@pytest.mark.parametrize("way", ["live", "no-javascript", "offline"])
@pytest.mark.parametrize("name", LESSONS)
def test_predict_then_try_then_learn(new_page, name, way, tmp_path):
    page = new_page(java_script_enabled=way != "no-javascript", viewport=PHONE)
    page.goto(f"/lessons/{name}?show=export")
    if way == "offline":
        page.goto(f"/lessons/{name}?show=export&guess=1&seen=1")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the lesson").click()
        download.value.save_as(tmp_path / "lesson.html")
        page.context.set_offline(True)
        page.goto((tmp_path / "lesson.html").as_uri())
    guess = f"#guess-{LESSONS[name].answer + 1}"
    page.click(guess)
    expect(page.locator(guess)).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".takeaway:visible")).to_have_count(0)
    picture = page.inner_html(".picture")
    do_the_task(page, name, way != "no-javascript")
    expect(page.locator(".takeaway:visible")).to_contain_text("You predicted correctly")
    expect(page.locator("#guess-1")).to_be_disabled()
    assert page.inner_html(".picture") != picture
    page.press(f"#pick-{right_choice(name)}", "Enter")
    expect(page.locator(".outcome:visible")).to_contain_text("Right.")
    expect(page.locator("#pick-1")).to_be_disabled()
    if way == "live":
        expect(page.locator(".onward a")).to_be_focused()
        expect(page.locator(".onward a")).to_be_in_viewport()


def test_the_grip_sits_on_the_threshold_and_follows_the_slider(new_page):
    page = new_page(reduced_motion="reduce")
    open_live(page, "/lessons/threshold?value=70")
    for key in ("Enter", "Home", "End"):
        page.press("#field-value", key)
        settled(page)
        assert middle(page, ".grip")[0] == pytest.approx(middle(page, ".frame")[0], abs=2)


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_a_label_moves_with_its_mark(new_page, motion, slides):
    page = new_page(reduced_motion=motion)
    open_live(page, "/lessons/threshold")
    page.evaluate("() => { SVGTextElement.prototype.animate = () => (window.slid = true); }")
    page.press("#field-value", "End")
    settled(page)
    assert page.evaluate("Boolean(window.slid)") == slides


def test_enter_on_the_slider_predicts_nothing(page):
    open_live(page, "/lessons/prevalence")
    page.press("#field-value", "Enter")
    settled(page)
    expect(page.locator("[aria-pressed=true], .takeaway")).to_have_count(0)


@pytest.mark.parametrize(("motion", "seconds"), [("no-preference", "0.35s"), ("reduce", "0s")])
def test_marks_keep_their_identity_and_glide(new_page, motion, seconds):
    page = new_page(reduced_motion=motion)
    open_live(page, "/lessons/accuracy-trap")
    dot = page.locator(".picture .dot").last.element_handle()
    page.press("#field-value", "Home")
    expect(page.locator(".dot.fn")).to_have_count(100)
    assert dot.evaluate("dot => dot.isConnected && dot.matches('.fn')")
    assert dot.evaluate("dot => getComputedStyle(dot).transitionDuration").startswith(seconds)


def test_a_drag_ends_on_its_last_position(page):
    open_live(page, "/lessons/prevalence")
    slider = page.locator("#field-value").bounding_box()
    page.mouse.move(slider["x"] + slider["width"] - 6, slider["y"] + 16)
    page.mouse.down()
    page.mouse.move(slider["x"] - 20, slider["y"] + 16, steps=40)
    page.mouse.up()
    shows(page, "0.256")


def test_drawing_again_and_swapping(page):
    open_live(page, "/lessons/small-samples")
    for drawn in (2, 3):
        page.click("#lesson-button")
        expect(page.locator(".picture .point")).to_have_count(drawn)
    open_live(page, "/lessons/f1-blind-spot")
    for f1 in ("0.952", "0.900"):
        page.click("#lesson-button")
        expect(page.locator(".contrast b").first).to_have_text(f1)


def test_presenting_reveals_one_step_at_a_time(page):
    open_live(page, "/?present=1&show=none")
    visible = page.locator("[data-step]:visible")
    expect(page.locator("nav")).to_have_count(0)
    expect(visible).to_have_count(1)
    for key, count in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect(visible).to_have_count(count)
    for _ in range(3):
        press_button(page, "Next step")
    page.fill("#tp", "150")
    settled(page)
    expect(page.get_by_text("0.797").locator("visible=true")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator("#mcc")).to_be_visible()


def test_a_wrong_then_a_right_attempt(page):
    def attempt(**answers):
        for name, text in answers.items():
            page.fill(f"[name=answer_{name}]", text)
        page.click("#check")

    open_live(page, "/practice?seed=1")
    attempt(tp="33", fn="18", fp="13", tn="51", numerator="-1449", denominator="10359936")
    expect(page.locator("#mark-matrix")).to_contain_text("FP and FN are swapped")
    expect(page.locator("#mark-numerator")).to_contain_text("sign")
    expect(page.locator("#mark-denominator")).to_contain_text("root was forgotten")
    expect(page.locator(".steps")).to_have_count(0)
    attempt(fn="13", fp="18", numerator="1,449", denominator="3218,7", result=".45")
    expect(page.locator("#solved")).to_be_visible()
    assert "answer" not in page.input_value("#copy-link")


def test_unchecked_answers_survive_a_change_of_theme(page):
    open_live(page, "/practice?seed=3")
    page.fill("#field-answer_numerator", "12")
    page.click("[data-sets=theme][href*=dark]")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#field-answer_numerator")).to_have_value("12")
    expect(page.locator("h1")).to_have_text("Exercise 3")


def test_a_clicker_runs_a_presented_lesson(page):
    open_live(page, "/lessons/prevalence?present=1")
    expect(page.locator(".picture")).to_be_visible()
    expect(page.locator(".takeaway")).to_be_hidden()
    page.keyboard.press("PageDown")
    shows(page, "0.256")
    expect(page.locator(".takeaway")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.locator("#field-value")).to_have_value("50")
    expect(page.locator(".takeaway")).to_be_hidden()


@pytest.mark.parametrize("name", LESSONS)
def test_a_presented_answer_comes_with_its_picture_and_fits_its_card(page, name):
    open_live(page, f"/lessons/{name}?present=1")
    before = page.inner_html(".stage")
    page.keyboard.press("PageDown")
    expect(page.locator(".takeaway")).to_be_visible()
    assert page.inner_html(".stage") != before
    page.goto(page.url.replace("present=1", ""))
    spills = "all => all.filter(x => x.scrollWidth > x.clientWidth + 1).length"
    assert page.locator(".contrast, .contrast b").evaluate_all(spills) == 0
