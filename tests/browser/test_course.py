"""The exported course: from a disk, on a static host, and in a real SCORM 1.2 runtime."""

import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from mcc_calculator.cli import main
from mcc_calculator.teaching.lessons import LESSONS
from tests.browser.actions import PHONE, open_live
from tests.browser.layout import overflow
from tests.browser.lessons import do_the_task, drag_the_task, right_choice
from tests.server import serving_folder

RUNTIME = Path(__file__).parents[2] / "node_modules/scorm-again/dist/scorm12.js"
# What is committed outlives the page, as it would on a course system's server.
PLAYER = """<!doctype html><script src="scorm12.js"></script><script>
  window.API = new Scorm12API({ logLevel: 5 });
  if (sessionStorage.saved) API.loadFromJSON(JSON.parse(sessionStorage.saved));
  window.faults = [];
  for (const call of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const real = API[call].bind(API);
    API[call] = (...given) => {
      if (call === "LMSCommit" && window.isDown) return "false";
      const reply = real(...given);
      if (API.LMSGetLastError() !== "0") faults.push([call, ...given, API.LMSGetLastError()]);
      const { cmi } = API.renderCMIToJSONObject();
      if (call === "LMSCommit") sessionStorage.saved = JSON.stringify(cmi);
      if (call === "LMSFinish") window.finished = true;
      return reply;
    };
  }
</script><iframe src="%s" width="680" height="666"></iframe>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    shutil.copy(RUNTIME, folder)
    for code in ("en", "ar"):
        package = folder / f"{code}.zip"
        assert main(["export", "course", str(package), "--lang", code]) == 0
        assert package.stat().st_size < 2e6
        zipfile.ZipFile(package).extractall(folder / code)
        resource = ElementTree.parse(folder / code / "imsmanifest.xml").find(".//{*}resource")
        assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
        (folder / f"{code}.html").write_text(PLAYER % f"{code}/{resource.get('href')}")
    return folder


@pytest.fixture(scope="module")
def host(folder):
    with serving_folder(folder) as server:
        yield server.url


def finish(page, name, rightly=True):
    expect(page.locator("#live")).to_have_attribute("data-slug", name)
    do_the_task(page, name)
    page.click(".takeaway:visible [data-to-check]")
    page.click(f"#pick-{right_choice(name) if rightly else right_choice(name) % 3 + 1}")
    page.click(".outcome:visible a")


def saved(page):
    return page.evaluate("JSON.parse(sessionStorage.saved).core")


@pytest.mark.parametrize("code", ["en", "ar"])
def test_a_course_system_gets_the_score_and_resumes(page, host, code):
    names = [*LESSONS]
    page.goto(f"{host}/{code}.html")
    course = page.frames[1]
    expect(course.locator("html")).to_have_attribute("dir", "rtl" if code == "ar" else "ltr")
    assert (saved(page)["lesson_status"], saved(page)["score"]["raw"]) == ("incomplete", "")
    course.click("#continue")
    for name in names[:3]:
        finish(course, name, rightly=name != names[1])
    assert saved(page)["score"]["raw"] == "25"
    assert page.evaluate("faults") == []

    page.goto("about:blank")
    page.goto(f"{host}/{code}.html")
    course = page.frames[1]
    assert saved(page)["score"]["raw"] == "25"
    for name in names[3:]:
        finish(course, name)
    assert (saved(page)["lesson_status"], saved(page)["score"]["raw"]) == ("completed", "87.5")
    expect(course.locator(".lesson-list [data-standing=right]")).to_have_count(7)
    expect(course.locator("[name=forget]")).to_be_hidden()

    course.click(f".progress [data-of={names[1]}] a")  # The first answer stands.
    expect(course.locator("#pick-1")).to_be_disabled()
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("window.finished")
    assert page.evaluate("[faults, localStorage.length]") == [[], 0]


def test_a_score_that_was_not_saved_is_said_and_sent_again(page, host):
    page.clock.install()
    page.goto(f"{host}/en.html")
    course = page.frames[1]
    course.click("#continue")
    page.evaluate("window.isDown = true")
    finish(course, "four-boxes")
    expect(course.locator("#unsaved")).to_be_visible()
    page.evaluate("window.isDown = false")
    page.clock.fast_forward(6000)
    expect(course.locator("#unsaved")).to_be_hidden()
    assert saved(page)["score"]["raw"] == "12.5"


@pytest.mark.parametrize("place", ["disk", "host"])
def test_with_no_course_system_the_browser_keeps_the_progress(page, folder, host, place):
    address = (folder / "en/index.html").as_uri() if place == "disk" else f"{host}/en/"
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address)
    page.click("#continue")
    finish(page, "four-boxes")
    page.go_back()
    expect(page.locator(".outcome:visible")).to_contain_text("Right.")
    page.goto("about:blank")
    page.goto(address)
    page.get_by_role("link", name="Contents").click()
    expect(page.locator(".tally:visible")).to_have_text("Right answers: 1 of 8")
    expect(page.locator("#continue")).to_have_attribute("href", address + "#why-this-formula")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("[name=forget]")
    expect(page.locator("#continue")).to_have_text("Start")
    assert set(fetched) == {address}


def test_progress_that_was_saved_by_this_format_opens(page, host):
    page.goto(f"{host}/en/")
    page.evaluate("localStorage['mcc-course /en/'] = 'at=contents&four-boxes=2&threshold=1'")
    page.reload()
    expect(page.locator(".lesson-list [data-standing=right]")).to_contain_text("Four boxes")
    expect(page.locator(".lesson-list [data-standing=wrong]")).to_contain_text("threshold")


@pytest.mark.parametrize("hand", ["mouse", "finger"])
@pytest.mark.parametrize(("way", "code"), [("live", "en"), ("course", "en"), ("course", "ar")])
def test_every_picture_is_its_own_control(new_page, host, way, code, hand):
    phone = {"viewport": PHONE, "has_touch": True} if hand == "finger" else {}
    page = new_page(reduced_motion="reduce", **phone)
    for name in LESSONS:
        open_live(page, f"/lessons/{name}" if way == "live" else f"{host}/{code}/#{name}")
        expect(page.locator(".takeaway:visible")).to_have_count(0)
        drag_the_task(page, name, hand)
        expect(page.locator(".takeaway:visible")).to_have_count(1)


@pytest.mark.parametrize(("code", "theme"), [("en", "light"), ("ar", "dark")])
def test_it_is_accessible_and_fits_a_phone(new_page, host, code, theme):
    page = new_page(viewport=PHONE, color_scheme=theme, reduced_motion="reduce")
    page.goto(f"{host}/{code}/#accuracy-trap")
    finish(page, "accuracy-trap", rightly=False)
    finish(page, "f1-blind-spot")
    for name in ("contents", "accuracy-trap", "four-boxes"):
        page.click(f".progress a[href='#{name}']")
        assert [x["id"] for x in Axe().run(page).response["violations"]] == []
        assert not overflow(page)
