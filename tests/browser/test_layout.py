import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mcc_calculator.explain.language import CODES
from tests.browser.actions import PHONE, open_live
from tests.browser.layout import BROKEN_WORDS, CLIPPED_VALUES, overflow
from tests.client import ALL_PANELS
from tests.site import ADDRESSES, LESSON_PATHS

HUGE = "tp=1000000000000000&tn=999999999999999&fp=3&fn=123456789012345"
EXTREMES = [
    f"/?{HUGE}&show={ALL_PANELS}&positive={'W' * 60}&population=0.1",
    "/?tp=1000000000000000&tn=1000000000000000&fp=1&fn=0",
    "/multiclass?matrix=" + "_".join(["-".join(["1000000000000000"] * 20)] * 20),
    f"/compare?a={'W' * 60}&a_tp=1000000000000000&a_fn=1&a_fp=0&a_tn=9&b_tp=1&b_fn=0&b_fp=0&b_tn=1",
]


LONG_COUNTS = [
    "/reconstruct?n=110&npv=0.58",
    "/?tp=284195&fn=12345&fp=98765432&tn=8888888888",
    "/compare?a_tp=284195&a_fn=8888888&a_fp=1&a_tn=9&b_tp=1&b_fn=5&b_fp=5&b_tn=88888",
    "/multiclass?matrix=284195-3-1_5-8888888-2_1-1-9",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_no_axe_violation(new_page, theme):
    page = new_page(color_scheme=theme, **({"viewport": PHONE} if theme == "dark" else {}))
    found = {}
    for address in [*ADDRESSES, EXTREMES[0], "/?lang=ar"]:
        page.goto(address)
        for violation in Axe().run(page, options={"iframes": False}).response["violations"]:
            found[address, violation["id"]] = violation["nodes"][0]["html"]
    assert found == {}


@pytest.mark.parametrize("code", CODES)
def test_nothing_is_cut_off_on_a_phone(new_page, code):
    page = new_page(viewport=PHONE, locale=code)
    faults = {}
    for address in [*ADDRESSES, *LONG_COUNTS, *EXTREMES]:
        page.goto(address)
        found = page.evaluate(CLIPPED_VALUES)
        if address not in EXTREMES and code not in ("ja", "zh-Hans"):  # these break anywhere
            found += page.evaluate(BROKEN_WORDS)
        if overflow(page) > 0:
            found.append("scrolls sideways")
        if found:
            faults[address] = found
    assert faults == {}


@pytest.mark.parametrize("width", [900, 1024, 1366])
@pytest.mark.parametrize("code", ["en", "de", "ar"])
def test_model_names_stay_whole_on_a_wider_screen(new_page, code, width):
    page = new_page(viewport={"width": width, "height": 768}, locale=code)
    page.goto("/predictions?sample=1")
    assert (page.evaluate(BROKEN_WORDS), overflow(page)) == ([], 0)


@pytest.mark.parametrize(
    "address", [f"/embed?{HUGE}&lang=de", "/embed/lessons/threshold", "/embed/practice"]
)
def test_an_embed_fits_320_pixels(new_page, address):
    page = new_page(viewport={"width": 320, "height": 600})
    page.goto(address)
    assert overflow(page) <= 0


@pytest.mark.parametrize("code", CODES)
def test_the_first_screen_holds_input_result_and_formula(page, code):
    page.goto(f"/?lang={code}")
    for selector in (".matrix", "#mcc", ".answer .formula:not(.general)"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_steps_are_numbered(page):
    page.goto("/")
    numbers = "all => all.map(title => getComputedStyle(title, '::before').content)"
    assert page.locator(".steps h3").evaluate_all(numbers) == ['"1"', '"2"', '"3"', '"4"']


def test_on_a_phone_the_matrix_stays_square_with_the_result_under_it(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    tp, fn, tn = (page.locator(f"#{cell}").bounding_box() for cell in ("tp", "fn", "tn"))
    assert (tp["y"], fn["x"]) == (fn["y"], tn["x"])
    expect(page.locator("#mcc")).to_be_in_viewport(ratio=1)


def test_in_arabic_formulas_signs_and_the_scale_read_left_to_right(page):
    open_live(page, "/?tp=5&fn=45&fp=40&tn=10&lang=ar")

    def left(selector):
        return page.locator(selector).first.bounding_box()["x"]

    assert left("#tp") > left("#fn")
    assert left(".formula mn.tp") < left(".formula mn.fn")
    assert left(".answer text:has-text('−1')") < left(".answer text:has-text('+1')")
    signs_lead = """element => [...element.childNodes].flatMap(node =>
        [...node.data.matchAll(/−/g)].map(({index}) => {
            const at = i => {
                const range = new Range();
                range.setStart(node, i);
                range.setEnd(node, i + 1);
                return range.getBoundingClientRect().x;
            };
            return at(index) < at(index + 1);
        }))"""
    assert page.locator("#mcc").evaluate(signs_lead) == [True]
    page.goto("/?tp=5&fn=45&fp=40&tn=10&lang=ar&show=intervals")
    for label in page.locator("svg text", has_text="−").all():
        assert all(label.evaluate(signs_lead)), label.text_content()
    assert page.locator(".score p > b").evaluate(signs_lead) == [True, True]


@pytest.mark.parametrize("code", CODES)
def test_presenting_fits_a_projector(new_page, code):
    page = new_page(viewport={"width": 1280, "height": 720})
    for path in ("/?", "/?tp=84195&fn=12345&fp=23456&tn=98765&", *(f"{x}?" for x in LESSON_PATHS)):
        page.goto(f"{path}present=1&guess=1&lang={code}")
        for _ in range(5):
            page.keyboard.press("PageDown")
        assert page.evaluate("document.documentElement.scrollHeight") <= 720, path
        assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 16


def test_the_cells_stay_put_when_the_result_grows(page):
    open_live(page)
    before = page.locator("#tn").bounding_box()
    page.fill("#tn", "1")
    page.fill("#tp", "3")
    expect(page.locator(".findings li")).not_to_have_count(3)
    assert page.locator("#tn").bounding_box()["y"] == before["y"]


@pytest.mark.parametrize("code", CODES)
def test_on_a_phone_the_navigation_takes_one_row(new_page, code):
    page = new_page(viewport=PHONE, locale=code)
    page.goto("/")
    assert page.locator("header").bounding_box()["height"] < 50
    page.click(".narrow-only summary")
    expect(page.locator(".narrow-only a").last).to_be_in_viewport(ratio=1)
