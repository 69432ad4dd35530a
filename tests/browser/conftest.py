import re

import pytest
from playwright.sync_api import sync_playwright

from tests.chromium import launch
from tests.server import serving

BREACH = re.compile("^(?!Framing).*Content Security Policy")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def site():
    with serving("--no-cdn") as server:
        yield server.url


@pytest.fixture
def new_page(browser, site):
    """Opens pages, and fails the test on a script error or a breach of the CSP."""
    contexts, faults = [], []

    def open_one(**options):
        defaults = {"base_url": site, "viewport": {"width": 1366, "height": 768}, "locale": "en-US"}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: BREACH.search(line.text) and faults.append(line.text))
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
