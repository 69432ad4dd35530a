"""The exported site in Chromium, beside the same with nothing precompiled or trimmed."""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.exploring import WATCH
from mcc_calculator.folder.site import write_site
from tests.chromium import launch
from tests.folder import PREFIX, hosting
from tests.server import serving

LINK = "/?tp=7&tn=40&fp=10&fn=5"
ANSWERED = "html:not([data-python=loading], .awaiting)[data-live] #mcc"
ROUNDS = 3


def cold_answer(browser: Browser, host: str) -> tuple[float, Page, set[str]]:
    page, fetched = browser.new_context().new_page(), set()
    page.context.on("request", lambda request: fetched.add(request.url))
    start = time.perf_counter()
    page.goto(host + LINK)
    page.wait_for_selector(ANSWERED, timeout=60_000)
    return time.perf_counter() - start, page, fetched


def megabytes(fetched: set[str], host: str, site: Path) -> tuple[float, float]:
    """As stored, and from a host that compresses."""
    paths = {site / address.removeprefix(host + "/").partition("?")[0] for address in fetched}
    contents = [path.read_bytes() for path in paths if path.is_file()]
    return sum(map(len, contents)) / 1e6, sum(len(gzip.compress(x, 6)) for x in contents) / 1e6


def keystroke(page: Page) -> float:
    page.evaluate(WATCH, "#mcc")
    page.press("#tp", "1" if len(page.input_value("#tp")) < 2 else "Backspace")
    return page.evaluate("took")


def next_page(page: Page, name: str) -> float:
    start = time.perf_counter()
    page.get_by_role("link", name=name).first.click()
    page.wait_for_selector(f"header [aria-current=page]:text('{name}')", state="attached")
    page.wait_for_selector("html[data-live]")
    return time.perf_counter() - start


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as tuned,
        tempfile.TemporaryDirectory() as plain,
        hosting(tuned) as tuned_host,
        hosting(plain) as plain_host,
        serving("--no-cdn") as server,
        sync_playwright() as playwright,
    ):
        sites = {tuned_host: Path(tuned + PREFIX), plain_host: Path(plain + PREFIX)}
        for host, site in sites.items():
            write_site(site, ["en"], is_tuned=host == tuned_host)
        browser, times, sizes = launch(playwright), {host: [] for host in sites}, {}
        for host in [*sites] * ROUNDS:
            seconds, page, fetched = cold_answer(browser, host)
            times[host].append(seconds)
            sizes[host] = megabytes(fetched, host, sites[host])
            page.context.close()
        for name, host in (("Exported", tuned_host), ("Untuned", plain_host)):
            stored, sent = sizes[host]
            print(f"{name}: {median(times[host]):.1f} s, {stored:.1f} MB, {sent:.1f} MB compressed")
        print(f"Ratio: {median(times[tuned_host]) / median(times[plain_host]):.2f}")

        pages = [cold_answer(browser, host)[1] for host in (tuned_host, server.url)]
        for page in pages:
            page.press("#tp", "End")
        strokes = [[*map(keystroke, pages)] for _ in range(60)]
        own, served = map(median, zip(*strokes, strict=True))
        print(f"Keystroke to result: {own:.0f} ms, and {served:.0f} ms served on loopback")
        turns = [next_page(pages[0], name) for name in ("Compare", "Multiclass") * 3]
        print(f"To another page: {median(turns):.2f} s")


if __name__ == "__main__":
    main()
