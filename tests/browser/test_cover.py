"""What is hidden stays hidden: under the cover, in other tabs, and after Back."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.player import SMALL_PHONE, alone
from tests.support.games import HIGH, PSYCHIC

SCRIPT_OR_NONE = pytest.mark.parametrize(
    "script", [True, pytest.param(False, marks=pytest.mark.thorough)], ids=["script", "no script"]
)
TOOLTIPS = """() => [...document.querySelectorAll("#table :is(svg:has(title), [title])")]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .map((one) => one.title || one.textContent)"""


@pytest.mark.xdist_group("scenes")
def test_the_cover_hides_my_secrets_says_so_and_outlasts_a_reload(stage, visit):
    page = visit(SMALL_PHONE)
    for name, secrets in (
        ("psychic holding", ".desk .card, .secret, .stake .worth, .move, #log p, #odds td"),
        ("high holding", ".in-hand .card, .known, .move, #log p, #odds td"),
    ):
        stage.show(name, page)
        shown = page.locator(secrets).filter(visible=True)
        assert shown.count() > 10
        # The C key, on a Russian layout.
        page.dispatch_event("body", "keydown", {"key": "с", "code": "KeyC"})
        assert shown.count() == 0
        page.reload()
        assert shown.count() == 0
        expect(page.get_by_text("Covered: tap the eye")).to_be_in_viewport()
        page.click("#veil")
        assert shown.count() > 10


@pytest.mark.xdist_group("scenes")
@pytest.mark.parametrize("colours", ["none", "active"])
@pytest.mark.parametrize("game", ["psychic", "high"])
def test_covered_twins_are_equal_in_pixels_tooltips_and_names(stage, visit, game, colours):
    page, twins = visit(SMALL_PHONE, forced_colors=colours), []
    for name in (f"{game} alone, with a choice", f"{game} alone, with none"):
        stage.show(name, page)
        page.keyboard.press("c")
        # Painted afresh, since repainting a part can smooth its corners differently.
        page.reload()
        page.evaluate("document.querySelector('.help').open = true")
        nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        heard = [node.get("name", {}).get("value") for node in nodes if not node["ignored"]]
        twins.append(
            (page.evaluate(TOOLTIPS), heard, page.screenshot(animations="disabled", full_page=True))
        )
    for one, other in zip(*twins, strict=True):
        assert one == other


def test_the_cover_can_be_on_before_the_deal_and_is_on_in_every_tab(arrive):
    aki = arrive("Aki").register()
    link = aki.open_table(game=PSYCHIC, bots=1)
    other_tab = aki.another_tab()
    aki.page.click("#veil")
    expect(other_tab.locator("#veil")).to_be_checked()
    arrive("Ben").accept(link)
    for tab in (aki.page, other_tab):
        expect(tab.locator("#felt")).to_be_visible()
        expect(tab.locator(".mark")).to_be_hidden()


def go_back(page):
    """Playwright's own way cannot tell when a page from the browser's cache has come back."""
    # The page can be gone before it has answered.
    with suppress(Error):
        page.evaluate("history.back()")
    page.wait_for_timeout(500)


@pytest.mark.usefixtures("whole_browser")
@SCRIPT_OR_NONE
def test_back_does_not_take_the_cover_off_and_it_can_be_lifted(arrive, script):
    aki = alone(arrive, PSYCHIC, java_script_enabled=script)
    page = aki.page
    page.click(".brand")
    page.click("#my-tables a")
    page.click("#veil")
    expect(page.locator(".mark")).to_be_hidden()
    for _ in range(2 if script else 3):
        go_back(page)
        expect(page.locator(".mark")).to_be_hidden(timeout=1)
    page.click("#veil")
    expect(page.locator(".mark")).to_be_visible()


@pytest.mark.usefixtures("whole_browser")
@SCRIPT_OR_NONE
def test_back_does_not_bring_up_a_card_that_was_put_down(arrive, script):
    aki = alone(arrive, HIGH, java_script_enabled=script)
    page = aki.page
    aki.move("draw")
    expect(page.locator(".in-hand")).to_be_visible()
    for link in (".table-bar a", ".brand", "#my-tables a"):
        page.click(link)
    aki.move("place")
    for _ in range(3 if script else 4):
        go_back(page)
        assert not aki.has(".in-hand")
    expect(page.locator(".own .row .card")).to_have_count(1)
