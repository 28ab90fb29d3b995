"""The way to a game on a phone, and how much each screen asks of its visitor."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL_PHONE, next_to_move
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import wait_for

ON_A_PHONE = {"viewport": SMALL_PHONE, "reduced_motion": "reduce"}
SIZE = """() => [
    [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary)")]
        .filter((one) => one.checkVisibility()).length,
    document.documentElement.scrollHeight,
]"""
REFUSING_CLIPBOARD = """navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
    document.execCommand = () => false;
    window.prompt = (_, text) => (window.offered = text);"""


def tap(player, selector):
    """Press something that is in sight without scrolling."""
    target = player.page.locator(selector).first
    expect(target).to_be_in_viewport(ratio=1)
    assert player.page.evaluate("scrollY") == 0
    target.click()


@pytest.mark.parametrize(
    ("locale", "game", "way", "goal"),
    [("en", HIGH, "play", ".my-turn .move"), ("ja", PSYCHIC, "tables", "#send-link")],
)
def test_a_visitor_needs_one_field_and_three_taps(arrive, locale, game, way, goal):
    mio = arrive("Mio", locale=locale, **ON_A_PHONE)
    mio.page.goto("/")
    tap(mio, f".box.{game} [href^='/{way}']")
    tap(mio, "#username")
    mio.page.keyboard.type("Mio")
    tap(mio, "main .primary")
    expect(mio.page.locator(goal).first).to_be_in_viewport(ratio=1)


def test_five_phones_accept_every_default_go_on_over_days_and_come_back_to_minutes(arrive):
    host, *guests = players = [arrive(f"P{at}", **ON_A_PHONE) for at in range(5)]
    host.page.goto("/tables/new")
    host.page.fill("#username", host.name)
    host.page.click("main .primary")
    link, sent_at = host.page.input_value("#invitation"), time.monotonic()
    for guest in guests:
        guest.accept(link)
    for player in players:
        player.poll()
        player.page.click("text=I am ready")
    mover = next_to_move(players)
    expect(mover.page.locator("#dock .hurry")).to_be_visible()
    assert time.monotonic() - sent_at < 60
    assert not mover.has("main > .notice")
    expect(mover.page.locator(".tip")).to_be_in_viewport()
    expect(mover.page.locator("#sound")).to_be_checked()
    mover.move("bid 1")
    for pace, voters, sign in (("3d", guests[:1], ".asking"), ("90s", guests, "#dock .hurry")):
        host.page.click("summary:has-text('Change the pace')")
        host.page.click(f"[name=pace][value='{pace}']")
        expect(host.page.locator("#pace-vote")).to_be_visible()
        for voter in voters:
            voter.poll()
            voter.page.click("#pace-vote >> text=Agree")
        for player in (host, guests[-1]):
            player.poll()
            expect(player.page.locator(sign)).to_be_attached()


@pytest.mark.xdist_group("scenes")
@pytest.mark.parametrize("locale", ["en", "ja"])
def test_screens_are_calm(stage, visit, locale):
    page, too_much = visit(SMALL_PHONE, locale=locale), {}
    for name, most in {
        "/tables/new": (9, 900),
        "new table, signed out": (9, 900),
        "waiting room": (12, 1100),
        "four have sat down": (12, 1100),
        "just seated": (12, 1100),
        "home with three tables": (16, 1100),
        "/account": (14, 1100),
        "account with no password": (14, 1100),
        "psychic result": (14, 1920),
        "high result": (14, 1920),
    }.items():
        stage.show(name, page)
        size = page.evaluate(SIZE)
        if size[0] > most[0] or size[1] > most[1]:
            too_much[name] = size
    assert not too_much


def test_what_i_chose_outlasts_a_hand_going_up_and_back_brings_a_tables_name(arrive):
    aki = arrive("Aki").register()
    page = aki.page
    page.goto(aki.post("/circles/new", name="Fridays"))
    page.click("#too-few > summary")
    page.check(f"[name=game][value={HIGH}]")
    page.fill("#message", "half a")
    with page.expect_navigation():
        page.click("#hand button")
    expect(page.locator(f"[name=game][value={HIGH}]")).to_be_checked()
    expect(page.locator("#message")).to_have_value("half a")
    with page.expect_navigation():
        page.press("#message", "Enter")
    expect(page.locator("#message")).to_have_value("")

    page.goto("/tables/new")
    page.click("#more > summary")
    page.fill("#name", "Supper")
    page.click("main .primary")
    page.wait_for_url("**/t/*")
    page.evaluate(f"() => {{ {REFUSING_CLIPBOARD} }}")
    for button in ("#copy-invitation", "#send-link"):
        page.evaluate("window.offered = null")
        page.click(button)
        assert wait_for(lambda: page.evaluate("offered")) == page.url
    page.go_back()
    expect(page.locator("#name")).to_have_value("Supper")
    page.goto("/tables/new")
    expect(page.locator("#name")).to_have_value("")
