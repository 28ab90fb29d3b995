"""What must hold on every page and in every phase."""

import re
import sqlite3
from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.player import DESKTOP, SKIP_ANIMATIONS, SMALL_PHONE
from webapp.paths import STATIC

# In one process, so that the stage is set once.
pytestmark = pytest.mark.xdist_group("scenes")

# A long log is more of the same, and would take axe most of its time.
LAY_OPEN = """() => {
    for (const one of document.querySelectorAll("details:not(.by-hand)")) one.open = true;
    for (const one of document.getAnimations()) one.finish();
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
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest(".unseen")) continue;
        for (const { 0: word, index } of text.data.matchAll(/[A-Za-z0-9]{2,20}|ポイント/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""
IN_FULL_VIEW = """(selector) => [...document.querySelectorAll(selector)].map((one) => {
    const { left, right, top, bottom } = one.getBoundingClientRect();
    return bottom <= innerHeight && [top + 2, bottom - 2]
        .map((y) => document.elementFromPoint((left + right) / 2, y))
        .every((there) => there && (one.contains(there) || there.contains(one)));
})"""
CUT_TEXT = """() => [...document.querySelectorAll("body :not(svg, svg *, input, select, textarea)")]
    .filter((one) => one.checkVisibility() && one.innerText && !one.closest(".unseen"))
    .filter((one) => {
        const style = getComputedStyle(one);
        const isWider = one.scrollWidth > one.clientWidth + 2 && style.textOverflow !== "ellipsis";
        const isTaller = one.scrollHeight > one.clientHeight + 6 && style.webkitLineClamp == "none";
        return /hidden|clip/.test(style.overflowX) && (isWider || isTaller);
    })
    .map((one) => one.outerHTML)"""
CHOICES = ".move:not(.by-hand *), .asking .plan :is(.save, .pick)"


# Most scenes are met once by default, and all in each language, theme and size if thorough.
@pytest.mark.parametrize(
    ("locale", "scheme", "size", "scenes"),
    [
        ("en", "light", DESKTOP, slice(0, None, 4)),
        ("ja", "dark", SMALL_PHONE, slice(1, None, 2)),
        pytest.param("en", "light", DESKTOP, slice(1, None, 2), marks=pytest.mark.thorough),
        pytest.param("en", "light", DESKTOP, slice(2, None, 4), marks=pytest.mark.thorough),
        pytest.param("ja", "dark", SMALL_PHONE, slice(0, None, 2), marks=pytest.mark.thorough),
        pytest.param("ja", "light", DESKTOP, slice(None), marks=pytest.mark.thorough),
        pytest.param("en", "dark", SMALL_PHONE, slice(None), marks=pytest.mark.thorough),
    ],
)
def test_axe_finds_nothing_and_nothing_scrolls_sideways_breaks_or_is_too_small(
    stage, visit, locale, scheme, size, scenes
):
    page, faults = visit(size, locale=locale, color_scheme=scheme), []
    # Once for all pages, which saves sending and compiling it for each.
    page.add_init_script(f"if (location.host) {{ {Axe().axe_script} }}")
    for name in list(stage.scenes)[scenes]:
        stage.show(name, page)
        page.evaluate(LAY_OPEN)
        found = page.evaluate(AXE)
        faults += [
            (name, rule["id"], node["html"][:150]) for rule in found for node in rule["nodes"][:2]
        ]
        faults += [(name, "sideways", one) for one in page.evaluate(SIDEWAYS)]
        faults += [(name, "broken", word) for word in page.evaluate(BROKEN_WORDS)]
        faults += [(name, "small", one[:150]) for one in page.evaluate(SMALL_TARGETS)]
    assert not faults, "\n".join(map(str, faults))


@pytest.fixture
def longest_names(stage):
    """Every account's name gets 40 characters, wide ones or a surname with no space to break at."""
    longer = "substr(name || iif(id % 2, ?, ?), 1, 40)"
    with closing(sqlite3.connect(stage.database, timeout=10)) as database:
        names = database.execute("SELECT name, id FROM users").fetchall()
        with database:
            database.execute(f"UPDATE users SET name = {longer}", ("Montgomery" * 4, "寿限無" * 13))
            database.execute("UPDATE tables SET revision = revision + 1")
        yield
        with database:
            database.executemany("UPDATE users SET name = ? WHERE id = ?", names)
            database.execute("UPDATE tables SET revision = revision + 1")


@pytest.mark.parametrize(
    ("locale", "scenes"),
    [
        ("ja", slice(2, None, 4)),
        ("en", slice(1, None, 4)),
        pytest.param("ja", slice(None), marks=pytest.mark.thorough),
        pytest.param("en", slice(None), marks=pytest.mark.thorough),
    ],
)
@pytest.mark.usefixtures("longest_names")
def test_with_long_names_and_big_text_nothing_is_too_wide_or_cut(stage, visit, locale, scenes):
    page, faults = visit(SMALL_PHONE, locale=locale), []
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 21}})
    for name in list(stage.scenes)[scenes]:
        stage.show(name, page)
        page.evaluate(LAY_OPEN)
        faults += [(name, "sideways", one) for one in page.evaluate(SIDEWAYS)]
        faults += [(name, "cut", one[:120]) for one in page.evaluate(CUT_TEXT)[:3]]
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "21px"
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_with_five_players_a_phone_shows_the_stake_my_secrets_and_my_choices(stage, visit, locale):
    page = visit(SMALL_PHONE, locale=locale, has_touch=True, is_mobile=True)
    psychic, high = (".stake", ".desk", CHOICES), (".deck", ".own .row", CHOICES)
    for names, parts in (
        (("psychic first bid", "psychic looking", "psychic holding", "psychic auction"), psychic),
        (("high drawing", "high holding", "high guided"), high),
        (("psychic guided", "psychic getting ready", "psychic paused"), psychic),
        (("high host is ready",), (".deck", ".own .row", ".status button")),
    ):
        for name in names:
            stage.show(name, page)
            page.evaluate(SKIP_ANIMATIONS)
            for part in parts:
                assert set(page.evaluate(IN_FULL_VIEW, part)) == {True}, (name, part)


def test_a_desktop_shows_the_table_the_log_and_the_chat_together(stage, visit):
    page = visit(DESKTOP)
    for name in ("psychic auction", "high holding"):
        stage.show(name, page)
        assert page.evaluate(IN_FULL_VIEW, ".seats, #dock, #log, #message") == [True] * 5, name


def test_with_help_open_my_secrets_stay_in_view(stage, visit):
    page = visit(SMALL_PHONE, has_touch=True, is_mobile=True)
    for name, part in (("psychic first bid", ".desk"), ("high holding", ".own .row")):
        stage.show(name, page)
        page.evaluate(SKIP_ANIMATIONS)
        place = page.locator(".help summary").bounding_box()
        page.click(".help summary")
        assert page.evaluate(IN_FULL_VIEW, f"{part}, .tip") == [True, True]
        assert page.locator(".help summary").bounding_box() == place


@pytest.mark.parametrize(
    ("width", "height", "name", "parts"),
    [
        (1366, 650, "high holding", ".own .row, " + CHOICES),
        (375, 553, "psychic guided", ".mark, .stake, .tip, " + CHOICES),
        (375, 553, "high guided", ".deck, .own .row, .tip, " + CHOICES),
        (360, 640, "psychic example", ".desk, .stake, .steps"),
        (360, 640, "high example", ".own .row, .deck, .steps"),
        (360, 640, "psychic review, from a seat", ".desk, .stake, .steps"),
        (360, 640, "high review, from a seat", ".own .row, .deck, .steps"),
    ],
)
def test_nothing_covers_what_a_player_must_see(stage, visit, width, height, name, parts):
    for locale in ("en", "ja"):
        page = visit({"width": width, "height": height}, locale=locale, has_touch=width < 500)
        stage.show(name, page)
        page.evaluate(SKIP_ANIMATIONS)
        assert set(page.evaluate(IN_FULL_VIEW, parts)) == {True}, locale


def test_the_narrowest_phone_shows_the_whole_fan_and_the_whole_filter(stage, visit):
    page = visit({"width": 320, "height": 568})
    stage.show("welcome", page)
    for box in page.locator(".box").all():
        frame, cards = (
            box.bounding_box(),
            [one.bounding_box() for one in box.locator(".card").all()],
        )
        assert frame["x"] <= cards[0]["x"]
        assert cards[-1]["x"] + cards[-1]["width"] <= frame["x"] + frame["width"]
    stage.show("/history", page)
    widths = """(one) => {
        const laidOut = one.offsetWidth;
        one.style.flex = "none";
        return laidOut >= one.offsetWidth;
    }"""
    assert page.locator("[name=opponent]").evaluate(widths)


def test_every_choice_of_a_decision_is_in_sight_and_the_log_is_one_tab_stop(stage, visit):
    page = visit(SMALL_PHONE)
    stage.show("debrief", page)
    assert page.locator("#decision > .choices").evaluate(
        "(one) => one.scrollHeight === one.clientHeight"
    )
    page.focus("#log")
    page.keyboard.press("Tab")
    assert page.locator("#log :focus").count() == 0


@pytest.mark.parametrize(("scheme", "paper"), [("light", "244, 239, 228"), ("dark", "23, 24, 28")])
def test_themes_need_nothing_that_a_phone_of_2022_lacks(stage, visit, scheme, paper):
    page = visit(SMALL_PHONE, color_scheme=scheme)
    stage.show("welcome", page)
    expect(page.locator("body")).to_have_css("background-color", f"rgb({paper})")
    styles = "".join(file.read_text() for file in STATIC.rglob("*.css"))
    assert not re.findall(r"light-dark\(#|color-mix\(|\(scripting", styles)


@pytest.mark.parametrize(
    ("locale", "form"),
    [("en-GB", r"\d+ \w+\.?,? (at )?\d+:\d\d$"), ("en-US", r"\w+ \d+, .* [AP]M$")],
)
def test_a_deadline_is_in_the_form_of_my_region(stage, visit, locale, form):
    page = visit(SMALL_PHONE, locale=locale)
    stage.show("high drawing", page)
    assert re.match(form, " ".join(page.inner_text("#countdown time").split()))


@pytest.mark.parametrize(("locale", "scheme"), [("en", "light"), ("ja", "dark")])
def test_an_ending_fits_a_phone_and_axe_finds_nothing(stage, visit, locale, scheme):
    page = visit(SMALL_PHONE, locale=locale, color_scheme=scheme)
    page.add_init_script(f"if (location.host) {{ {Axe().axe_script} }}")
    page.clock.install()
    for name in ("psychic result", "high result"):
        stage.show(name, page)
        page.click("[data-replays]")
        steps = page.get_attribute("#ending .ending", "data-steps").split()
        page.clock.run_for(sum(map(int, steps[:-1])))
        assert page.evaluate(IN_FULL_VIEW, "#ending :is(li, h2, button)") == [True] * 7, name
        assert page.evaluate(AXE) == []
