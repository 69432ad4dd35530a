"""What a user waits for after the first reply, and what an abandoned upload costs the server."""

import socket
import tempfile
import time
from pathlib import Path
from statistics import median

import httpx
import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks import costs
from benchmarks.data import write_predictions
from tests.chromium import launch
from tests.server import Server, serving

TEN_MBIT = {"downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6, "latency": 40}
WATCH = """(selector) => { window.took = new Promise((done, fail) => {
  setTimeout(fail, 20_000, "Nothing changed.");
  const text = () => document.querySelector(selector)?.textContent, before = text();
  let start;
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => (start ??= performance.now()), { once: true, capture: true });
  }
  const look = () => {
    if (start && text() && text() !== before) done(performance.now() - start);
    else requestAnimationFrame(look);
  };
  look();
}); }"""


def opened(page: Page, server: Server, path: Path) -> None:
    page.goto(f"{server.url}/predictions")
    page.set_input_files("#file", path)
    page.wait_for_selector("#mcc", timeout=30_000)


def slow_down(page: Page) -> None:
    link = page.context.new_cdp_session(page)
    link.send("Network.emulateNetworkConditions", TEN_MBIT | {"offline": False})


def threshold_steps(page: Page, server: Server, path: Path) -> None:
    opened(page, server, path)
    page.click("#thresholds > summary")
    slow_down(page)
    times = []
    for _ in range(7):
        page.evaluate(WATCH, "#mcc")
        page.press("#slider", "PageUp" if len(times) % 2 else "PageDown")
        times.append(page.evaluate("took") / 1000)
        page.wait_for_timeout(1000)
    size = path.stat().st_size / 1e6
    print(f"A threshold step, {size:.0f} MB: {median(times):.2f} s, at worst {max(times):.2f} s")


def opening_models(page: Page, server: Server, path: Path) -> None:
    opened(page, server, path)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    page.select_option("#role-region", "group")
    page.wait_for_selector("#groups", timeout=30_000)
    times = []
    for name in page.locator("[name=chosen][aria-pressed=false]").all_inner_texts()[:5]:
        page.evaluate(WATCH, "#result .whose")
        page.click(f"#model-{name}")
        times.append(page.evaluate("took") / 1000)
        page.wait_for_timeout(1000)
    print(f"Opening one of 50 models with 200 groups, on loopback: {median(times):.2f} s")


def abandoned_upload(server: Server, path: Path) -> None:
    url = f"{server.url}/api/v1/predictions"
    request = httpx.Request("POST", url, files={"file": path.read_bytes()})
    headers = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    children = psutil.Process(server.process.pid).children()
    worker = max(children, key=lambda child: child.memory_info().rss)
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"POST {request.url.path} HTTP/1.1\r\n{headers}\r\n".encode())
        connection.sendall(request.read())
        time.sleep(0.5)
        assert worker.cpu_percent(0.1) > 50
    start = time.perf_counter()
    while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.005)
    print(f"An abandoned job has ended after {time.perf_counter() - start:.2f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving("--no-cdn") as server:
        scores, models, long = (Path(folder, f"{x}.csv") for x in ("scores", "models", "long"))
        write_predictions(scores, 2_150_000, "scores")
        next(costs.models_and_groups())[1].write_csv(models)
        next(costs.long_format())[1].write_csv(long)
        with sync_playwright() as playwright:
            browser = launch(playwright)
            threshold_steps(browser.new_page(), server, scores)
            opening_models(browser.new_page(), server, models)
        abandoned_upload(server, long)


if __name__ == "__main__":
    main()
