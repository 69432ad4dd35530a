import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mcc_calculator.explain.language import CODES
from tests.browser.actions import PHONE, open_live
from tests.client import ALL_PANELS
from tests.site import ADDRESSES, LESSON_PATHS

HUGE = "tp=1000000000000000&tn=999999999999999&fp=3&fn=123456789012345"
EXTREMES = [
    f"/?{HUGE}&show={ALL_PANELS}&positive={'W' * 60}&population=0.1",
    "/?tp=1000000000000000&tn=1000000000000000&fp=1&fn=0",
    "/multiclass?matrix=" + "_".join(["-".join(["1000000000000000"] * 20)] * 20),
    f"/compare?a={'W' * 60}&a_tp=1000000000000000&a_fn=1&a_fp=0&a_tn=9&b_tp=1&b_fn=0&b_fp=0&b_tn=1",
]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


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
def test_no_sideways_scroll_on_a_phone(new_page, code):
    page = new_page(viewport=PHONE, locale=code)
    too_wide = []
    for address in [*ADDRESSES, *EXTREMES]:
        page.goto(address)
        too_wide += [address] * (overflow(page) > 0)
    assert too_wide == []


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
    for selector in (".matrix", "#mcc", ".answer .formula"):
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
    assert page.locator(".score p > b").evaluate(signs_lead) == [True, True]


@pytest.mark.parametrize("code", CODES)
def test_presenting_fits_a_projector(new_page, code):
    page = new_page(viewport={"width": 1280, "height": 720})
    for path in ("/", *LESSON_PATHS):
        page.goto(f"{path}?present=1&guess=1&lang={code}")
        for _ in range(5):
            page.keyboard.press("PageDown")
        assert page.evaluate("document.documentElement.scrollHeight") <= 720, path
        assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 21
