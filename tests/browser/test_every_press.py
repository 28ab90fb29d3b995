"""What must hold of every button that sends a form, in every scene, with scripts on."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import SKIP_ANIMATIONS, SMALL_PHONE

pytestmark = [pytest.mark.xdist_group("scenes"), pytest.mark.thorough]

# The cover's switch sends nothing, and the browser itself answers the button for pushes.
BUTTONS = "form[method=post]:not(.push *) button:not([type=button])"
KINDS = """(buttons) => buttons.map((one) => [
    one.form.getAttribute("action").replace(/\\w{20,}.*?(?=\\/|$)|\\?.*/g, ""), one.name,
].join())"""
MAKE_READY = """(button) => {
    for (const one of document.querySelectorAll("details:not(.help)")) one.open = true;
    button.form.noValidate = true;
    button.scrollIntoView({ block: "center" });
}"""


def each_button(stage, page):
    """Yield a name and a button for each different press, on a page that has just loaded."""
    met = set()
    for scene in stage.scenes:
        stage.show(scene, page)
        for at, kind in enumerate(page.locator(BUTTONS).evaluate_all(KINDS)):
            button = page.locator(BUTTONS).nth(at)
            if kind not in met:
                button.evaluate(MAKE_READY)
                if button.is_visible():
                    met.add(kind)
                    page.evaluate(SKIP_ANIMATIONS)
                    yield f"{scene}: {kind}", button
                    stage.show(scene, page)
    assert len(met) > 40


def centre(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_however_often_it_is_pressed_before_its_answer_it_is_sent_once(stage, visit):
    page, sent = visit(SMALL_PHONE), []

    def intercept(route):
        if route.request.method != "POST":
            return route.fallback()
        sent.append(route)
        # With 204 a page stays as it is, as it does until a slow answer comes.
        return route.request.is_navigation_request() and route.fulfill(status=204)

    page.route("**/*", intercept)
    for name, button in each_button(stage, page):
        sent.clear()
        button.dblclick()
        page.evaluate("fetch('/healthz')")
        assert len(sent) == 1, name
        # And again once the shield has gone, by pointer and by key.
        page.evaluate(SKIP_ANIMATIONS)
        page.mouse.click(*centre(button))
        button.press("Enter")
        page.evaluate("fetch('/healthz')")
        assert len(sent) == 1, name
        if not sent[0].request.is_navigation_request():
            sent[0].abort()


def test_pressed_offline_it_says_so_and_goes_on_saying_so(stage, visit):
    page = visit(SMALL_PHONE)
    for name, button in each_button(stage, page):
        address = page.url
        page.context.set_offline(True)
        button.click()
        expect(page.locator("#undone"), name).to_contain_text("this was not done")
        page.context.set_offline(False)
        expect(page.locator("#offline")).to_be_hidden()
        expect(page.locator("#undone .notice"), name).to_be_in_viewport()
        assert page.url == address
