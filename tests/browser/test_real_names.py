"""Layout on a phone with names and counts as people have them, and their order in Arabic."""

from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.actions import PHONE
from tests.browser.layout import BROKEN_NUMBERS, CLIPPED_VALUES, OFF_SCREEN, REORDERED, overflow
from tests.client import ALL_PANELS

PAIRS = [("Kreditkartenbetrug", "Ordnungsgemäße Zahlung"), ("-1", "+1"), (">50K", "HER2+")]
MODELS = ["-gbm", "svm+", "score_Gradientenverstärkung"]
SIGNED = ["-1", "+1", ">50K", "HER2+", "-gbm", "svm+", "-gbm − svm+"]
COUNTS = {"tp": 284205, "fn": 112345, "fp": 198765, "tn": 888888}
each_language = pytest.mark.parametrize("code", ["en", "de", "ar"])


def faults_of(page):
    page.evaluate("document.querySelectorAll('main details').forEach(fold => fold.open = true)")
    found = [
        *(f"clipped: {x}" for x in page.evaluate(CLIPPED_VALUES)),
        *(f"broken: {x}" for x in page.evaluate(BROKEN_NUMBERS)),
        *(f"off screen: {x}" for x in page.evaluate(OFF_SCREEN)),
        *(f"reordered: {x}" for x in page.evaluate(REORDERED, SIGNED)),
    ]
    return sorted({*found, *["scrolls sideways"] * (overflow(page) > 0)})


def addresses():
    four = "_".join(["284205-112345-3-198765"] * 4)
    for positive, negative in PAIRS:
        names = {"positive": positive, "negative": negative}
        yield "/?" + urlencode(COUNTS | names | {"show": ALL_PANELS})
        both = {f"{model}_{cell}": count for model in "ab" for cell, count in COUNTS.items()}
        yield "/compare?" + urlencode(both | {"a": positive, "b": negative, "b_tp": 5})
        labels = [positive, negative, "svm+", "Zahlungsausfallversicherung"]
        shown = "confusions,classes,export"
        yield "/multiclass?" + urlencode({"matrix": four, "label": labels, "show": shown}, True)
    yield "/?show=more,intervals"
    yield "/?tp=500005&fn=500005&fp=3&tn=4&present=1"
    yield "/reconstruct?positives=396550&negatives=1087653&recall=0.716694&specificity=0.8172533"
    yield "/docs"


@each_language
def test_typed_names_and_large_counts(new_page, code):
    page, faults = new_page(viewport=PHONE, locale=code), {}
    for address in addresses():
        page.goto(address)
        faults[address] = faults_of(page)
    assert {address: found for address, found in faults.items() if found} == {}


def predictions(positive, negative):
    """Two models give labels and one gives scores that need a threshold."""
    rows = [f"actual,{MODELS[0]},{MODELS[1]},{MODELS[2]},count"]
    for number in range(40):
        classes = (positive, negative)[:: 1 if number % 2 else -1]
        guesses = (classes[number % every == 0] for every in (5, 3))
        score = number % 2 * 30 + number * 1.5 - 20
        rows.append(f"{classes[0]},{','.join(guesses)},{score},{28_420 + number % 7}")
    return {"name": "p.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode()}


@each_language
@pytest.mark.parametrize("names", PAIRS)
def test_an_uploaded_file_at_each_of_its_steps(new_page, code, names):
    page = new_page(viewport=PHONE, locale=code)
    page.goto("/predictions")
    assert faults_of(page) == []
    page.set_input_files("[name=file]", predictions(*names))
    page.wait_for_selector("#reading")
    assert faults_of(page) == []
    for column, role in (("count", "count"), (MODELS[2], "predicted")):
        with page.expect_response("**/predictions"):
            page.select_option(f"[id='role-{quote(column)}']", role)
        page.wait_for_selector("#report:not(.stale)")
        assert faults_of(page) == []
    page.locator("input[name=threshold]:not([type])").fill("25")
    page.keyboard.press("Enter")
    expect(page.locator("#differences tbody tr")).to_have_count(3)
    assert faults_of(page) == []
    page.locator("[name=chosen]").last.click()
    expect(page.locator("#ranking tbody tr").last).to_have_class("chosen")
    assert faults_of(page) == []


def test_on_a_phone_the_meaning_comes_before_the_formulas(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    meaning, formula = (page.locator(x).first.bounding_box() for x in (".findings", ".formula"))
    assert meaning["y"] < formula["y"]


def test_a_grid_too_wide_for_a_phone_says_so(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/multiclass?matrix=" + "_".join(["1-2-3-4-5-6"] * 6))
    expect(page.locator(".more-classes")).to_be_visible()
