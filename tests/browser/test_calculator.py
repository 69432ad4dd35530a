import re

import pytest
from playwright.sync_api import expect

from mcc_calculator.exports.bundles import bundle
from mcc_calculator.web import assets
from tests.browser.actions import open_live, paste_into, press_button, settled, shows
from tests.server import free_port, serving


def test_typing_updates_the_result_and_keeps_focus_and_caret(page):
    open_live(page)
    entries = page.evaluate("history.length")
    page.locator("#tp").press("Home")
    for key, value in (("1", "0.797"), ("2", "0.837")):
        page.keyboard.press(key)
        shows(page, value)
    expect(page.locator("#tp")).to_be_focused()
    expect(page.locator("#tp")).to_have_value("1250")
    expect(page.locator(".total.row").first).to_have_text("1,255")
    assert page.evaluate("history.length") == entries


def test_reload_back_and_language_keep_the_counts(page):
    open_live(page)
    page.fill("#tp", "150")
    shows(page, "0.797")
    page.reload()
    shows(page, "0.797")
    page.get_by_role("link", name="Guide").click()
    page.go_back()
    shows(page, "0.797")
    page.fill("#fn", "6")
    expect(page).to_have_url(re.compile("fn=6"))
    page.click(".languages summary")
    page.get_by_role("link", name="Français").click()
    shows(page, "0,784")


def test_a_slow_reply_never_leaves_a_stale_answer(page):
    held = []
    page.route(
        "**/calculate",
        lambda r: held.append(r) if "tp=1&" in r.request.post_data else r.continue_(),
    )
    open_live(page)
    page.fill("#tp", "1")
    expect(page.locator(".answer")).to_have_css("opacity", "0.3")
    page.fill("#tp", "150")
    held[0].continue_()
    shows(page, "0.797")
    expect(page.locator("#tp")).to_have_value("150")


def test_an_error_dims_the_old_result_until_it_is_mended(page):
    open_live(page, "/?show=whatif&cost_fn=7")
    page.fill("#fp", "0.5")
    expect(page.locator("#fp-error")).to_contain_text("not a rate")
    expect(page.locator("#result")).to_have_attribute("inert", "")
    expect(page.locator(".answer")).to_have_css("opacity", "0.3")
    expect(page.locator("#mcc")).to_have_count(0)
    expect(page.locator("#fp")).to_be_focused()
    page.fill("#fp", "10")
    shows(page, "0.716")
    expect(page.locator(".answer")).to_have_css("opacity", "1")
    expect(page.locator("#field-cost_fn")).to_have_value("7")


def test_the_server_going_away_and_coming_back(page):
    port = free_port()
    with serving("--no-cdn", port=port) as server:
        open_live(page, server.url)
    page.fill("#tp", "150")
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    expect(page.locator("#result")).to_have_attribute("inert", "")
    with serving("--no-cdn", port=port):
        shows(page, "0.797")
        expect(page.locator("#trouble")).to_be_hidden()


def test_a_proxy_error_page_is_not_swapped_in(page):
    open_live(page)
    page.route("**/calculate", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    page.fill("#tp", "150")
    expect(page.locator("#trouble")).to_be_visible()
    expect(page.locator("#tp")).to_have_value("150")


@pytest.fixture(scope="module")
def site_with_cdn():
    with serving() as server:
        yield server.url


@pytest.mark.parametrize("cdn", ["up", "hanging", "refusing", "tampered"])
def test_htmx_arrives_whatever_the_cdn_does(page, site_with_cdn, cdn):
    held = []

    def answer(route):
        body = bundle("vendor/htmx.min.js") + b";throw 1" * (cdn == "tampered")
        if cdn == "hanging":
            held.append(route)
        elif cdn == "refusing":
            route.abort()
        else:
            route.fulfill(
                body=body,
                content_type="text/javascript",
                headers={"Access-Control-Allow-Origin": "*"},
            )

    page.route(assets.HTMX_CDN, answer)
    page.goto(site_with_cdn, wait_until="domcontentloaded")
    page.fill("#tp", "150")  # while the CDN hangs, this comes before htmx
    shows(page, "0.797")
    sources = page.locator("script[src*=htmx]").evaluate_all("all => all.map(s => s.src)")
    assert [source == assets.HTMX_CDN for source in sources] == [cdn == "up"]
    for route in held:
        route.abort()


def test_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.fill("#tp", "x")
    page.press("#tp", "Enter")
    expect(page.locator("#tp-error")).to_be_visible()
    page.fill("#tp", "150")
    press_button(page, "Calculate")
    shows(page, "0.797")
    press_button(page, "How sure?")
    page.select_option("#field-level", "0.99")
    page.locator("#intervals .primary").click()
    expect(page.locator(".answer")).to_contain_text("99% interval")
    press_button(page, "Paste a matrix")
    page.fill("#field-paste", "[[180 32] [48 96]]")
    press_button(page, "Use this matrix")
    expect(page.locator("#tp")).to_have_value("96")


def test_with_the_keyboard_alone(page):
    open_live(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")  # the skip link
    page.keyboard.press("Tab")  # past the link to the first lesson
    for count in ("68", "30", "13", "150"):
        page.keyboard.press("Tab")
        page.keyboard.type(count)
    shows(page, "0.643")
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.id") == "toggle-intervals":
            break
    page.keyboard.press("Enter")
    expect(page.locator("#field-level")).to_be_visible()
    expect(page.locator("#toggle-intervals")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".answer")).to_contain_text("99% interval")
    expect(page.locator("#field-level")).to_be_focused()


def test_focusing_a_metric_lights_up_its_cells(page):
    page.goto("/")
    page.locator('[data-cells="tp fp"]').focus()
    expect(page.locator(".cell.tn")).to_have_css("opacity", "0.15")
    expect(page.locator(".cell.fp")).to_have_css("opacity", "1")


def test_pasting_a_matrix_and_typing_rates_fill_the_cells(page):
    open_live(page)
    page.fill("#fn", "77")
    paste_into(page, "#tp", "[[180 32] [48 96]]")
    expect(page.locator("#tp")).to_have_value("96")
    expect(page.locator("#fn")).to_have_value("48")
    expect(page.locator(".input .notice")).to_contain_text("actual classes in its rows")
    press_button(page, "Start from rates")
    for name, text in {
        "sensitivity": "90%",
        "specificity": "0,8",
        "prevalence": ".1",
        "n": "250",
    }.items():
        page.fill(f"#field-{name}", text)
    expect(page.locator("#tp")).to_have_value("23")
    expect(page.locator("#rates")).to_contain_text("22.5")


def test_copying_downloading_and_printing(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_live(page, "/?show=steps,export")
    page.fill("#tp", "150")
    settled(page)
    page.click("[data-copy=copy-sentence]")
    assert "was 0.797" in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("link", name="metrics.csv").click()
    assert "150/155" in download.value.path().read_text()
    page.emulate_media(media="print")
    for selector in ("header", ".tools", "#export", "#whatif"):
        expect(page.locator(selector)).to_be_hidden()
    expect(page.locator(".steps")).to_be_visible()


def test_the_api_reference_sends_requests(page):
    page.goto("/docs")
    for index in (0, 4):
        route = page.locator("details.card").nth(index)
        route.evaluate("details => details.open = true")
        route.get_by_role("button").click()
        expect(route.locator("pre")).to_contain_text('"mcc": 0.')


def test_tapping_a_count_replaces_it(new_page):
    page = new_page(has_touch=True)
    open_live(page)
    page.tap("#tp")
    page.keyboard.type("150")
    shows(page, "0.797")


def test_a_refused_paste_is_brought_into_view(page):
    open_live(page)
    paste_into(page, "#tp", "[[3,0,0],[0,1,2],[2,1,3]]")
    expect(page.locator("#paste-error")).to_be_in_viewport(ratio=0.95)


def test_a_paste_fills_one_model_of_a_comparison(page):
    open_live(page, "/compare")
    paste_into(page, "#b_fn", "TP=10, FN=2, FP=3, TN=40")
    for cell, count in {"b_tp": "10", "b_fn": "2", "b_fp": "3", "b_tn": "40", "a_tp": ""}.items():
        expect(page.locator(f"#{cell}")).to_have_value(count)
    paste_into(page, "#a_tp", "[[3,0,0],[0,1,2],[2,1,3]]")
    expect(page.locator("#paste-error")).to_contain_text("more than two classes")


def test_rates_say_when_the_counts_have_left_them(page):
    open_live(page, "/?sensitivity=0.9&specificity=0.8&prevalence=0.1&n=1000")
    expect(page.locator("#rates")).not_to_contain_text("no longer apply")
    press_button(page, "Swap the classes")
    expect(page.locator("#rates")).to_contain_text("no longer apply")
