from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}


def open_live(page, address="/"):
    page.goto(address)
    page.wait_for_selector("html[data-live]")


def shows(page, value):
    expect(page.locator("#mcc")).to_have_text(value)


def settled(page):
    expect(page.locator("#live.waiting")).to_have_count(0)


def press_button(page, name):
    page.get_by_role("button", name=name).first.click()


def paste_into(page, selector, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(selector).press("ControlOrMeta+v")
