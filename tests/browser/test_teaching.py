import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE, open_live, press_button, settled, shows
from tests.site import LESSON_PATHS


@pytest.mark.parametrize("scripts", [True, False], ids=["live", "no-javascript"])
@pytest.mark.parametrize("path", LESSON_PATHS)
def test_the_control_moves_picture_and_numbers_together(new_page, path, scripts):
    page = new_page(java_script_enabled=scripts, viewport=PHONE)
    open_live(page, path) if scripts else page.goto(path)
    expect(page.locator(".takeaway")).to_have_count(0)
    page.click("#guess-2")
    expect(page.locator(".takeaway")).to_be_visible()
    picture, steps = page.inner_html(".experiment svg"), page.locator(".steps").text_content()
    page.press("#field-value", "Home" if "accuracy" in path else "End")
    if not scripts:
        press_button(page, "Calculate")
    expect(page.locator(".steps")).not_to_have_text(steps)
    assert page.inner_html(".experiment svg") != picture
    expect(page.locator("#guess-2")).to_have_attribute("aria-pressed", "true")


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
        expect(page.locator(".experiment .point")).to_have_count(drawn)
    open_live(page, "/lessons/f1-blind-spot")
    for f1 in ("0.952", "0.900"):
        page.click("#lesson-button")
        expect(page.locator(".figures dd").first).to_have_text(f1)


def test_presenting_reveals_one_step_at_a_time(page):
    open_live(page, "/?present=1")
    visible = page.locator("[data-step]:visible")
    expect(page.locator("nav")).to_have_count(0)
    expect(visible).to_have_count(0)
    for key, count in (("PageDown", 1), ("ArrowRight", 2), ("PageUp", 1), ("ArrowLeft", 0)):
        page.keyboard.press(key)
        expect(visible).to_have_count(count)
    for _ in range(4):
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
