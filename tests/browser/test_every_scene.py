"""What must hold on every page and in every phase."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.player import DESKTOP, Player
from tests.browser.scenes import Stage

# In one process, so that the stage is set once.
pytestmark = pytest.mark.xdist_group("scenes")

SMALL_PHONE = {"width": 360, "height": 640}

# A long log is more of the same, and would take axe most of its time.
LAY_OPEN = """() => {
    for (const one of document.getAnimations()) one.finish();
    for (const one of document.querySelectorAll("details")) one.open = true;
    const repeats = `.log > :nth-child(n + 4):not([aria-current]), .log > * > :nth-child(n + 9),
        #story tr:nth-child(n + 7)`;
    for (const one of document.querySelectorAll(repeats)) one.remove();
}"""
AXE = "axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)"
SIDEWAYS = """() => [...document.querySelectorAll("html, body *")]
    .filter((one) => one.tagName === "HTML" || /auto|scroll/.test(getComputedStyle(one).overflowX))
    .filter((one) => one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.id || one.tagName)"""
SMALL_TARGETS = """() => [
        ...document.querySelectorAll("button, summary, .button, nav a, .pick input")]
    .filter((one) => one.checkVisibility({ visibilityProperty: true }))
    .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map((one) => one.outerHTML)"""
IN_FULL_VIEW = """(selector) => [...document.querySelectorAll(selector)].map((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return bottom <= innerHeight && [top + 2, bottom - 2]
        .map((y) => document.elementFromPoint((left + right) / 2, y))
        .every((there) => there && (one.contains(there) || there.contains(one)));
})"""


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with Stage(tmp_path_factory.mktemp("stage")) as running:
        yield running


@pytest.fixture
def visit(browser, stage):
    players = []

    def open_page(viewport, **options):
        players.append(
            Player(browser, stage.address, None, viewport, reduced_motion="reduce", **options)
        )
        return players[-1].page

    yield open_page
    for player in players:
        player.page.context.close()
    assert [fault for player in players for fault in player.faults] == []


# Language and theme each meet both sizes.
@pytest.mark.parametrize(
    ("locale", "scheme", "size"),
    [
        ("en", "light", DESKTOP),
        ("ja", "dark", SMALL_PHONE),
        pytest.param("ja", "light", DESKTOP, marks=pytest.mark.thorough),
        pytest.param("en", "dark", SMALL_PHONE, marks=pytest.mark.thorough),
    ],
    ids=["en-light-desktop", "ja-dark-phone", "ja-light-desktop", "en-dark-phone"],
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways_or_is_too_small(
    stage, visit, locale, scheme, size
):
    page, faults = visit(size, locale=locale, color_scheme=scheme), []
    # Once for all pages, which saves sending and compiling it for each.
    page.add_init_script(f"if (location.host) {{ {Axe().axe_script} }}")
    for name in stage.scenes:
        stage.show(name, page)
        page.evaluate(LAY_OPEN)
        found = page.evaluate(AXE)
        faults += [
            (name, rule["id"], node["html"][:150]) for rule in found for node in rule["nodes"][:2]
        ]
        faults += [(name, "sideways", one) for one in page.evaluate(SIDEWAYS)]
        faults += [(name, "small", one[:150]) for one in page.evaluate(SMALL_TARGETS)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_with_five_players_a_phone_shows_the_stake_my_secrets_and_my_choices(stage, visit, locale):
    page = visit(SMALL_PHONE, locale=locale, has_touch=True, is_mobile=True)
    psychic, high = (".stake", ".desk", ".move"), (".deck", ".own .row", ".move")
    for names, parts in (
        (("psychic first bid", "psychic looking", "psychic holding", "psychic auction"), psychic),
        (("high drawing", "high holding", "high guided"), high),
        (("psychic guided",), psychic),
    ):
        for name in names:
            stage.show(name, page)
            page.evaluate("for (const one of document.getAnimations()) one.finish()")
            for part in parts:
                assert set(page.evaluate(IN_FULL_VIEW, part)) == {True}, (name, part)


def test_a_desktop_shows_the_table_the_log_and_the_chat_together(stage, visit):
    page = visit(DESKTOP)
    for name in ("psychic auction", "high holding"):
        stage.show(name, page)
        assert page.evaluate(IN_FULL_VIEW, ".seats, .moves, #log, #message") == [True] * 5, name


def test_the_cover_hides_my_secrets_and_outlasts_a_reload(stage, visit):
    page = visit(SMALL_PHONE)
    for name, secrets in (
        ("psychic holding", ".desk .card, .stake .worth, .move, #log p, #odds td"),
        ("high holding", ".in-hand .card, .known, .move, #log p, #odds td"),
    ):
        stage.show(name, page)
        shown = page.locator(secrets).filter(visible=True)
        assert shown.count() > 10
        page.keyboard.press("c")
        assert shown.count() == 0
        page.reload()
        assert shown.count() == 0
        page.click("#veil input")
        assert shown.count() > 10


def test_with_help_open_my_secrets_stay_in_view(stage, visit):
    page = visit(SMALL_PHONE, has_touch=True, is_mobile=True)
    for name, part in (("psychic first bid", ".desk"), ("high holding", ".own .row")):
        stage.show(name, page)
        place = page.locator(".help summary").bounding_box()
        page.click(".help summary")
        assert page.evaluate(IN_FULL_VIEW, f"{part}, .help p:first-of-type") == [True, True]
        assert page.locator(".help summary").bounding_box() == place


@pytest.mark.parametrize("game", ["psychic", "high"])
def test_the_cover_hides_whether_my_card_leaves_me_a_choice(stage, visit, game):
    page, pictures = visit(SMALL_PHONE), []
    for name in (f"{game} alone, with a choice", f"{game} alone, with none"):
        stage.show(name, page)
        page.keyboard.press("c")
        # Painted afresh, since repainting a part can smooth its corners differently.
        page.reload()
        page.evaluate("document.querySelector('.help').open = true")
        pictures.append(page.screenshot(animations="disabled"))
    assert pictures[0] == pictures[1]
