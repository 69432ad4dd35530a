"""The main journeys in Firefox and WebKit. Run by scripts/test-engines, and not by plain pytest."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait

from tests.folder import exported, hosting
from tests.server import serving, serving_folder

# Selenium warns about its own call for WebKitGTK, and leaves that driver's refusals unclosed.
pytestmark = pytest.mark.filterwarnings(
    "ignore:setting remote_server_addr", "ignore:Implicitly cleaning up <HTTPError"
)
# The room, in pixels, that the counts above and the root below leave for the fraction bar.
ROOM_FOR_THE_BAR = """
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const formula = ".formula:not(.general) mfrac";
    return box(`${formula} msqrt`).top - box(`${formula} mn.tp`).bottom;
"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.set_preference("network.dns.disabled", True)  # so that only loopback can be reached
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="module")
def site():
    with serving("--no-cdn") as server:
        yield server.url


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(1366, 900)
        yield started


def until(driver, condition):
    wait = WebDriverWait(driver, 30, 0.05, ignored_exceptions=[StaleElementReferenceException])
    return wait.until(lambda _: condition())


def find(driver, selector):
    return until(driver, lambda: driver.find_element("css selector", selector))


def shows(driver, value):
    assert until(driver, lambda: find(driver, "#mcc").text == value)


def open_live(driver, address):
    driver.get(address)
    find(driver, "html[data-live]")


def click_and_type(driver, selector, text):
    find(driver, selector).click()
    ActionChains(driver).send_keys(text).perform()


def is_styled(driver):
    return find(driver, ".cell.tp").value_of_css_property("background-color").count("11, 83, 148")


def test_the_calculator(driver, site):
    open_live(driver, site)
    assert is_styled(driver)
    assert driver.execute_script(ROOM_FOR_THE_BAR) >= 2
    assert find(driver, ".whisker").value_of_css_property("stroke") != "none"
    click_and_type(driver, "#tp", "7")
    shows(driver, "0.339")
    assert find(driver, "#tp").get_property("value") == "7"
    find(driver, "[value=perfect]").click()
    shows(driver, "1.000")


def test_a_lesson(driver, site):
    open_live(driver, f"{site}/lessons/prevalence")
    find(driver, "#guess-3").click()
    find(driver, "#field-value").send_keys(Keys.HOME)
    shows(driver, "0.256")
    assert "You predicted correctly" in find(driver, ".takeaway").text


def test_an_upload(driver, site, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text("truth,pred\n1,1\n0,0\n1,0\n")
    open_live(driver, f"{site}/predictions")
    find(driver, "#file").send_keys(str(path))
    shows(driver, "0.500")


def test_a_sandboxed_embed(driver, site, tmp_path):
    frame = f'<iframe sandbox="allow-scripts" src="{site}/embed" width="900" height="700"></iframe>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{frame}")
    with serving_folder(tmp_path) as host:
        driver.get(host.url)
        driver.switch_to.frame(find(driver, "iframe"))
        find(driver, "html[data-live]")
        assert is_styled(driver)
        click_and_type(driver, "#tp", "150")
        shows(driver, "0.797")
        driver.switch_to.default_content()


def test_the_exported_site_with_no_server(driver):
    with hosting(exported()) as host:
        driver.get(f"{host}/?tp=7&tn=40&fp=10&fn=5&lang=de")
        shows(driver, "0,339")
        find(driver, "html[data-live]")
        click_and_type(driver, "#tp", "150")
        shows(driver, "0,797")
        driver.execute_script("window.isTheSameWindow = true")
        find(driver, "nav a[href*=multiclass]").click()
        shows(driver, "0,727")
        driver.back()
        shows(driver, "0,797")
        assert is_styled(driver) and driver.execute_script("return window.isTheSameWindow")


def test_a_lessons_picture_is_dragged(driver, site):
    open_live(driver, f"{site}/lessons/threshold")
    ActionChains(driver).drag_and_drop_by_offset(find(driver, ".grip"), 180, 0).perform()
    assert "more misses" in find(driver, ".takeaway").text
