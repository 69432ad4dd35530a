"""A learner's hands: each lesson's task by keyboard, mouse or finger."""

from contextlib import nullcontext

from playwright.sync_api import expect

from mcc_calculator.explain.formatter import Formatter
from mcc_calculator.explain.language import language
from mcc_calculator.teaching.emails import EMAILS
from mcc_calculator.teaching.lessons import LESSONS


def right_choice(name):
    return LESSONS[name].check(Formatter(language("en"))).answer + 1


def do_the_task(page, name, scripts=True):
    """By keyboard, as far as the lesson asks."""
    if name == "four-boxes":
        for email in EMAILS:
            with nullcontext() if scripts else page.expect_navigation():
                page.press(f"#box-{email.cell}", "Enter")
    elif name == "small-samples":
        for _ in range(5):
            with nullcontext() if scripts else page.expect_navigation():
                page.press("#lesson-button", "Enter")
    else:
        page.locator("#field-value").fill(str(LESSONS[name].goal.value))
        page.press("#field-value", "Enter")


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, hand):
    if hand == "mouse":
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=6)
        page.mouse.up()
        return
    finger = page.context.new_cdp_session(page)
    path = [[a + (b - a) * k / 6 for a, b in zip(start, end, strict=True)] for k in range(7)]
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 6, path, strict=True):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    finger.detach()


def drag_grip_to(page, name, value, hand):
    page.locator(".canvas").scroll_into_view_if_needed()
    values, box = LESSONS[name].values, page.locator(".canvas").bounding_box()
    x0, y0, x1, y1 = map(float, page.get_attribute(".grip", "data-track").split())
    share = (value - values[0]) / (values[-1] - values[0])
    x, y = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
    end = box["x"] + x * box["width"], box["y"] + y * box["height"]
    drag(page, middle(page, ".grip"), end, hand)
    expect(page.locator("#field-value")).to_have_attribute("value", str(value))


def drag_the_task(page, name, hand):
    if name == "four-boxes":
        page.locator(".boxes").scroll_into_view_if_needed()
        for number, email in enumerate(EMAILS):
            drag(page, middle(page, ".envelope"), middle(page, f"#box-{email.cell}"), hand)
            expect(page.locator(".pile i")).to_have_count(number + 1)
    elif name == "small-samples":
        drag_grip_to(page, name, 20, hand)
        for _ in range(5):
            (page.click if hand == "mouse" else page.tap)("#lesson-button")
    else:
        drag_grip_to(page, name, LESSONS[name].goal.value, hand)
