"""The site as a folder of files, on a plain file server and under a path."""

import html
import re
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mcc_calculator.cli import main
from mcc_calculator.explain.language import CODES
from mcc_calculator.folder import fetching
from mcc_calculator.teaching.lessons import LESSONS
from tests.browser.actions import PHONE, paste_into, shows
from tests.browser.layout import overflow
from tests.browser.lessons import do_the_task, right_choice
from tests.folder import PREFIX, Unhelpful, exported, hosting
from tests.server import serving_folder

COUNTS = "tp=3&fn=9&fp=12&tn=1"
LINKS = [
    f"/?{COUNTS}&show=steps,metrics,cases,more,intervals,whatif&population=0.02&digits=6",
    "/?tp=1000000000000000&fn=7&fp=3&tn=999999999999999&level=0.99"
    "&method=fisher_z&positive=%3Cb%3E",
    "/?tp=50&fn=5&fp=10&tn=40&method=bootstrap&seed=3&replicates=500",
    "/?sensitivity=0.9&specificity=0.8&prevalence=0.125&n=196&present=1",
    "/?tp=x&fn=&fp=0.5&tn=1",
    "/compare?a_tp=9&a_fn=2&a_fp=3&a_tn=30&b_tp=7&b_fn=4&b_fp=1&b_tn=32&a=old",
    "/compare?design=paired&pos_both=30&pos_a=9&pos_b=2&pos_none=4"
    "&neg_both=50&neg_a=7&neg_b=3&neg_none=1",
    "/multiclass?matrix=30-1-2_2-20-4_1-3-9&label=x&label=y&label=z",
    "/reconstruct?n=110&accuracy=92.7%25&precision=96.9%25&recall=95.0%25",
    "/lessons/f1-blind-spot?value=0&swapped=1&seen=1&check=2",
    "/practice?seed=12&answer_numerator=5",
    "/practice/meaning?seed=12&choice=1",
    "/practice/worksheet?seed=12&count=3&key=1",
    f"/embed?{COUNTS}&show=metrics",
    "/embed/multiclass?matrix=3-0_1-2",
    "/guide?digits=2",
]
# What is said, and the unrounded MCC. Addresses differ, and so does what this edition lacks.
SAID = """(html) => {
  const from = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const main = from.querySelector("main").cloneNode(true);
  main.querySelectorAll("textarea, noscript, option, .copyable").forEach((x) => x.remove());
  const words = main.textContent.replace(/\\s+/g, " ").trim();
  return [from.title, main.querySelector("#mcc")?.value, words];
}"""


@pytest.fixture(scope="module")
def host():
    with hosting(exported()) as address:
        yield address


@pytest.fixture
def page(new_page, host):
    """It fails the test if any other host is contacted."""
    page, elsewhere = new_page(), []
    page.set_default_timeout(20_000)
    page.context.on(
        "request",
        lambda x: re.match(r"http://127.0.0.1:|blob:|data:", x.url) or elsewhere.append(x.url),
    )
    yield page
    assert elsewhere == []


def ready(page):
    page.wait_for_selector("html[data-python=ready]:not(.awaiting) main", timeout=30_000)


def hold_python(page):
    """Returns the function that lets it load."""
    held = []
    page.context.route("**/packages.zip", lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()

    return release


def test_every_kind_of_link_says_what_the_server_says_in_every_language(page, host, site):
    page.goto(f"{host}/")
    ready(page)
    for code in CODES:
        for link in LINKS:
            path, _, query = link.partition("?")
            address = f"{host}/{code}{path.rstrip('/')}/index.html?{query}"
            page.evaluate("address => folderEdition.replace(address)", address)
            page.wait_for_load_state()
            served = page.request.get(f"{site}{link}&lang={code}").text()
            assert page.evaluate(SAID) == page.evaluate(SAID, served), address


@pytest.mark.parametrize(
    ("link", "browser_language", "expected"),
    [
        (f"/?{COUNTS}&lang=pt", "fr", "/pt-BR/index.html|−0,686"),
        (f"/?{COUNTS}&lang=es-MX&theme=dark", "en", "/es/index.html|−0.686"),
        ("/multiclass?matrix=3-9_12-1", "de-AT", "/de/multiclass/index.html|−0,686"),
    ],
)
def test_the_servers_links_open_and_never_show_the_example(
    new_page, host, link, browser_language, expected
):
    page, (path, value) = new_page(locale=browser_language), expected.split("|")
    page.set_default_timeout(20_000)
    release = hold_python(page)
    page.goto(host + link)
    expect(page.locator("#python .notice")).to_be_visible()
    expect(page.locator("#mcc")).to_be_hidden()
    release()
    ready(page)
    shows(page, value)
    assert page.url.startswith(host + path) and "lang=" not in page.url
    assert page.get_attribute("html", "data-theme") == ("dark" if "dark" in link else None)


def test_typing_is_kept_and_python_starts_once_on_a_host_like_moodle(page):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    with hosting(exported(), Unhelpful) as host:
        release = hold_python(page)
        page.goto(f"{host}/index.html?embed=1")
        shows(page, "0.716")
        page.fill("#tp", "150")
        expect(page.locator("#python .notice")).to_be_visible()
        expect(page.locator("#live.late")).to_have_count(1)
        release()
        ready(page)
        shows(page, "0.797")
        expect(page.locator("#python .notice")).to_be_hidden()

        page.click(".languages summary")
        page.get_by_role("link", name="Deutsch").click()
        shows(page, "0,797")
        page.click("nav a[href*=compare]")
        page.fill("[name=a_tp]", "1")
        expect(page).to_have_url(re.compile("/de/compare/index.html.a_tp=1$"))
        page.go_back()
        shows(page, "0,797")
        page.go_forward()
        expect(page.locator("[name=a_tp]")).to_have_value("1")
        page.click("nav a[href*=lessons]")
        for _ in range(2):  # Its script runs twice in the one window.
            page.click("[data-of=prevalence] a")
            page.wait_for_load_state()
            page.press("#field-value", "Home")
            shows(page, "0,256")
            page.go_back()
        page.go_back()
        expect(page.locator("[name=a_tp]")).to_have_value("1")
        assert len(workers) == 1
        page.context.unroute("**/packages.zip")
        page.reload()
        ready(page)
        expect(page.locator("[name=a_tp]")).to_have_value("1")


def test_lessons_and_reading_need_no_python(page, host):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{host}/lessons?theme=dark")
    page.get_by_role("link", name="Four boxes").click()
    for name in [*LESSONS][:-1]:
        expect(page.locator("#live")).to_have_attribute("data-slug", name)
        page.wait_for_load_state()
        do_the_task(page, name)
        page.click(f"#pick-{right_choice(name)}")
        page.click(".outcome:visible a")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.goto(f"{host}/lessons/prevalence?value=1&lang=fr")
    shows(page, "0,256")
    page.click(".languages summary")
    page.get_by_role("link", name="English").click()
    shows(page, "0.256")
    page.get_by_role("link", name="Guide").first.click()
    expect(page.locator("main h1")).to_have_text("Guide to the MCC")
    assert not [address for address in fetched if "python" in address]


def test_it_is_embedded_from_another_origin_by_its_own_code(page, host, tmp_path):
    page.goto(f"{host}/?{COUNTS}&show=embed&lang=de")
    ready(page)
    code = page.input_value("#copy-resizing")
    (tmp_path / "index.html").write_text(f"<!doctype html><meta charset=utf-8>{code}")
    with serving_folder(tmp_path) as other:
        page.goto(other.url)
        frame = page.frames[1]
        ready(frame)
        shows(frame, "−0,686")
        frame.fill("#tn", "100")
        shows(frame, "0,130")
        height = frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
        expect(page.locator("iframe")).to_have_attribute("height", str(height))


def test_downloads_pastes_and_what_is_lacking(page, host, site):
    def downloaded(press):
        with page.expect_download() as download:
            press()
        return download.value

    page.goto(f"{host}/?{COUNTS}&show=export,intervals")
    ready(page)
    assert page.input_value("#copy-link").startswith(f"{host}/en/index.html?tp=3")
    report = downloaded(page.get_by_role("link", name="Download the report").click)
    assert report.suggested_filename == "mcc-report.html"
    assert (
        report.path().read_text() == page.request.get(f"{site}/files/report.html?{COUNTS}").text()
    )
    page.select_option("#field-proportion", "clopper_pearson")
    expect(page.locator("#proportion-error")).to_contain_text("needs a server")
    page.select_option("#field-proportion", "wilson")
    paste_into(page, "#tp", "[[40, 10], [5, 50]]")
    shows(page, "0.716")

    page.get_by_role("link", name="From a file").first.click()
    expect(page.locator("main")).to_contain_text("cannot read files")
    page.get_by_role("link", name="Practice").first.click()
    expect(page.locator("#copy-link")).to_have_value(re.compile(f"^{re.escape(host)}/en/practice/"))
    page.get_by_role("link", name="Marked homework").click()
    page.fill("#field-count", "2")
    bank = downloaded(lambda: page.press("#field-count", "Enter"))
    assert (
        bank.path().read_text()
        == page.request.get(f"{site}/practice/homework/files/questions.xml?count=2").text()
    )
    page.get_by_role("link", name="Lessons").first.click()
    course = downloaded(page.get_by_role("link", name="Download the course").click)
    assert "imsmanifest.xml" in zipfile.ZipFile(course.path()).namelist()


def test_a_failure_is_said_and_typing_recovers_from_it(page, host):
    page.context.route("**/*.wasm", lambda route: route.abort())
    page.goto(f"{host}/")
    page.fill("#tp", "150")
    expect(page.locator("#python .error")).to_be_visible(timeout=30_000)
    page.context.unroute("**/*.wasm")
    ready(page)
    shows(page, "0.797")


def test_each_page_is_whole_without_scripts_and_its_links_lead_somewhere():
    root = exported() / PREFIX.lstrip("/")
    for code in CODES:
        assert (root / f"downloads/mcc-questions-{code}.xml").exists()
        assert 'id="mcc" value="0.7' in (root / code / "index.html").read_text()
    for path in root.glob("ja/**/index.html"):
        for address in re.findall(r'(?:href|src)="(?!https://doi)([^"#]+)"', path.read_text()):
            file = html.unescape(address).partition("?")[0]
            assert "/files/" in file or (path.parent / file).is_file(), (path, address)
            assert "lang=" not in address


@pytest.mark.parametrize(("code", "theme"), [("en", "light"), ("ar", "dark")])
def test_its_own_pages_are_accessible_and_fit_a_phone(new_page, host, code, theme):
    page = new_page(viewport=PHONE, color_scheme=theme, locale=code)
    hold_python(page)
    for path in ("/predictions", "/lessons/threshold", f"/?{COUNTS}", "/compare"):
        page.goto(host + path)
        page.wait_for_selector("header.site")
        assert [x["id"] for x in Axe().run(page).response["violations"]] == [], path
        assert not overflow(page)


def test_the_export_writes_over_nothing_else(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["export", "site", str(tmp_path)]) == 2
    assert "other files" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_runtime_with_another_hash_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(fetching, "PYODIDE_SHA512", "another")
    assert main(["export", "site", str(tmp_path)]) == 2
    assert "expected hash" in capsys.readouterr().err and not [*tmp_path.iterdir()]
