"""Embeds, driven from a host page on another loopback origin."""

import pytest
from playwright.sync_api import expect

from mcc_calculator.exports.snippets import iframe, resizing_iframe
from tests.browser.actions import open_live, press_button, shows
from tests.server import serving_folder


def sandboxed(url):
    return f'<iframe sandbox="allow-scripts" src="{url}" width="1000" height="600"></iframe>'


@pytest.fixture(scope="module")
def host_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    with serving_folder(folder) as server:
        yield folder, f"http://localhost:{server.port}/"


@pytest.fixture
def host(page, host_site):
    def show(markup):
        folder, address = host_site
        record = "<script>seen = []; onmessage = event => seen.push(event.data)</script>"
        (folder / "index.html").write_text(f"<!doctype html>{record}{markup}")
        page.goto(address)
        return page.main_frame.child_frames

    return show


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'], ids=["plain", "sandboxed"])
def test_an_embed_is_live_and_adds_nothing_to_the_hosts_history(page, host, site, sandbox):
    (frame,) = host(f'<iframe src="{site}/embed" width="720" height="900" {sandbox}></iframe>')
    entries = page.evaluate("history.length")
    frame.fill("#tp", "150")
    frame.press("#tp", "Enter")
    shows(frame, "0.797")
    press_button(frame, "Name the classes")
    frame.fill("#field-positive", "spam")
    expect(frame.locator(".answer")).to_contain_text("“spam”")
    frame.get_by_role("button", name="Perfect").click()
    shows(frame, "1.000")
    assert (
        frame.evaluate("document.fonts.load('1em \"MCC Math\"').then(fonts => fonts.length)") == 1
    )
    assert page.evaluate("history.length") == entries


def test_two_embeds_are_independent_and_each_fits_its_content(page, host, site):
    paths = "/embed?show=none", "/embed?show=steps,metrics,cases"
    frames = host(
        "".join(resizing_iframe(site + x, "t", 150, f"{site}/static/embed.js") for x in paths)
    )
    small, large = sorted(frames, key=lambda frame: frame.url)
    small.fill("#tp", "150")
    shows(small, "0.797")
    shows(large, "0.716")
    for width in (1366, 400):
        page.set_viewport_size({"width": width, "height": 4000})
        for frame in frames:
            frame.wait_for_selector("#mcc")
            page.wait_for_timeout(200)
            assert frame.evaluate("innerHeight - document.body.offsetHeight") in (0, 1)

    before = page.locator("iframe").first.get_attribute("height")
    page.evaluate("postMessage({subject: 'lti.frameResize', height: 7}, '*')")
    page.wait_for_function("seen.some(data => data.height === 7)")
    assert page.locator("iframe").first.get_attribute("height") == before


def test_canvas_and_wordpress_are_told_the_height(page, host, site):
    (frame,) = host(sandboxed(f"{site}/embed#?secret=aB3dE5gH7j"))
    page.wait_for_function(
        "seen.some(data => data.subject === 'lti.frameResize' && data.height > 500)"
    )
    page.evaluate("seen = []")
    frame.get_by_role("button", name="Inverted").click()
    shows(frame, "−0.704")
    page.wait_for_function(
        "seen.some(d => d.message === 'height' && d.value > 500 && d.secret === 'aB3dE5gH7j')"
    )


def test_other_pages_refuse_to_be_framed(host, site):
    (frame,) = host(iframe(f"{site}/predictions", "t", 300))
    expect(frame.locator("#upload")).to_have_count(0)


def test_lessons_practice_and_presenting_work_in_a_sandbox(page, host, site):
    paths = "lessons/prevalence?present=1", "practice?tp=50&fn=5&fp=10&tn=40"
    frames = host("".join(sandboxed(f"{site}/embed/{x}") for x in paths))
    lesson, practice = sorted(frames, key=lambda frame: frame.url)
    lesson.wait_for_selector("html[data-live]")
    lesson.press("#field-value", "Home")
    expect(lesson.locator(".takeaway")).to_be_visible()
    shows(lesson, "0.256")
    practice.fill("#field-answer_numerator", "1950")
    practice.press("#field-answer_numerator", "Enter")
    expect(practice.locator("#mark-numerator")).to_have_text("Right.")


def test_the_embed_dialog_previews_and_closes(page):
    open_live(page)
    page.fill("#tp", "150")
    shows(page, "0.797")
    press_button(page, "Embed")
    shows(page.frame_locator("dialog:modal iframe"), "0.797")
    assert "/embed?tp=150" in page.input_value("#copy-iframe")
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#toggle-embed")).to_be_focused()


def test_the_next_exercise_brings_its_frame_back_into_view(page, host, site):
    address = f"{site}/embed/practice?show=solution"
    below = '<p style="height: 3000px"></p>'
    (frame,) = host(resizing_iframe(address, "t", 150, f"{site}/static/embed.js") + below)
    expect(page.locator("iframe")).not_to_have_attribute("height", "150")
    link = frame.get_by_role("link", name="Next exercise")
    page.evaluate("y => scrollTo(0, y - 20)", link.bounding_box()["y"])
    link.click()
    expect(frame.locator("h1")).to_have_text("Exercise 2")
    assert frame.locator("h1").bounding_box()["y"] >= -1
