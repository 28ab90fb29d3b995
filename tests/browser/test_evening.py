"""A group's evening, on phones."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.player import SMALL_PHONE, arrivals, next_to_move, three_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.server import Server
from webapp.settings import DATABASE_FILE

FLIGHTS = """() => {
    window.flights = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, how) {
        flights.push([this.id, frames[0].translate, how.duration]);
        return animate.call(this, frames, how);
    };
}"""


def bring_forward(folder, seconds):
    """Have that much time pass for every clock."""
    with closing(sqlite3.connect(folder / DATABASE_FILE, timeout=10)) as database, database:
        earlier = ("deadline", "turn_began_at", "paused_until")
        database.execute(
            f"UPDATE tables SET {', '.join(f'{one} = {one} - {seconds}' for one in earlier)}"
        )
        database.execute("UPDATE jobs SET due_at = due_at - ?", (seconds,))


@pytest.mark.thorough
def test_an_evening(browser, tmp_path):
    with Server(tmp_path) as server, arrivals(browser, server.address) as arrive:
        *players, eve = (
            arrive(name, viewport=SMALL_PHONE) for name in ("Aki", "Ben", "Chie", "Dara", "Eve")
        )
        aki, ben, chie, _ = players
        table = aki.register().open_table(game=PSYCHIC, seats=5, pace="90s")
        for guest in players[1:]:
            guest.accept(table)

        aki.page.click("#more > summary")
        aki.page.click("#change")
        aki.page.check(f"[name=game][value={HIGH}]")
        aki.page.get_by_label("Ben").check()
        aki.page.click("main .primary")
        expect(ben.page.locator("#changes")).to_contain_text("High!High?High!!")
        aki.page.click("text=Start with these 4")
        eve.page.goto(table)

        for player in players:
            expect(eve.page.locator("#held")).to_contain_text(player.name)
            player.page.click("text=I am ready")
        expect(ben.page.locator(".my-turn .hurry")).to_be_visible()
        chie.page.click(".pause")
        expect(eve.page.locator("#held")).to_contain_text("paused by Chie")
        bring_forward(tmp_path, 600)

        chie.page.type("#message", "Back in a minute\n")
        expect(ben.page.locator(".bubble")).to_be_in_viewport()
        bubble, seat = (
            ben.page.locator(one, has_text="Chie").bounding_box() for one in (".bubble", ".seat")
        )
        assert abs(bubble["y"] - seat["y"]) < 10
        aki.page.click("text=Resume")
        expect(ben.page.locator(".my-turn .hurry")).to_be_visible()
        assert not ben.has(".stand-in")

        for move in ("draw", "place"):
            ben.move(move)
        while mover := next_to_move(players):
            mover.move("leave")
        eve.poll()
        for player in (aki, ben, eve):
            expect(player.page.locator("#ending h2")).to_be_visible()
        expect(aki.page.locator("#ending h2")).to_contain_text("win", use_inner_text=True)
        expect(aki.page.locator("#ending")).to_be_hidden()
        aki.page.reload()
        expect(aki.page.locator("#ending")).to_be_hidden()
        aki.page.click("text=Watch it again")
        assert "win" not in aki.page.inner_text("#ending")
        aki.page.click("#ending >> text=Skip")

        aki.page.wait_for_timeout(700)
        aki.page.click("text=Rematch with another game")
        for name, value in (("game", PSYCHIC), ("seats", 5), ("show_link", "true")):
            aki.page.check(f"[name={name}][value='{value}']")
        aki.page.click("main .primary")
        for guest in (*players[1:], eve):
            guest.poll()
            guest.page.click("text=Go to the rematch")
            if guest is eve:
                eve.page.fill("#username", "Eve")
            guest.page.click("#table button.primary")
        expect(aki.page.locator(".psychic-academy .seat")).to_have_count(5)

        aki.page.click(".all-marks")
        expect(aki.page.locator("#marks")).to_be_in_viewport()
        aki.page.locator("#guesses button").first.click()
        expect(aki.page.locator("#guesses [aria-pressed=true]")).to_have_count(1)


def test_an_ending_waits_for_whoever_comes_back_and_with_no_script_the_result_shows(arrive):
    aki, ben, chie = three_friends(arrive, game=HIGH)
    table = aki.page.url
    aki.move("leave")
    aki.page.goto("/")
    for player in (ben, chie):
        player.page.reload()
        player.move("leave")
    plain = arrive("Aki", java_script_enabled=False, storage_state=aki.page.context.storage_state())
    plain.page.goto(table)
    plain.page.click("#result >> text=Review")
    aki.page.reload()
    aki.page.get_by_text("See how it ended").click()
    with aki.page.expect_response("**/saw-ending"):
        aki.page.click("#ending >> text=Skip")
    aki.page.reload()
    assert not aki.has("#ending[open], #curtain")


def test_pieces_fly_briefly_and_not_under_reduced_motion(arrive):
    mover, *watchers = three_friends(arrive, game=HIGH)
    watchers[1].page.emulate_media(reduced_motion="reduce")
    for watcher in watchers:
        watcher.page.evaluate(FLIGHTS)
    for move, piece in (("draw", ".held"), ("place", ".row [data-flies]")):
        mover.move(move)
        for watcher in watchers:
            expect(watcher.page.locator(piece)).to_be_visible()
    flown, still = (watcher.page.evaluate("flights") for watcher in watchers)
    assert (len(flown), still) == (2, [])
    assert all(start != "0px 0px" and duration <= 500 for _, start, duration in flown)
