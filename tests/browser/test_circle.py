"""Seven friends and one link."""

from collections import Counter

from playwright.sync_api import expect

from engine.records import read_record, replay
from tests.browser.player import SKIP_ANIMATIONS, SKIP_ENDING, next_to_move
from tests.support.circles import FRIENDS
from tests.support.games import ALL_RULES, HIGH


def tap(player, selector):
    player.page.evaluate(f"{SKIP_ENDING}; {SKIP_ANIMATIONS}")
    with player.page.expect_navigation():
        player.page.click(selector)


def points_in(record, scores):
    """Count by the formula, from a record's players and its replayed scores."""
    rivals = len(scores) - 1
    return {
        name: 12 * (sum(one < own for one in scores) + (scores.count(own) - 1) / 2) / rivals
        for name, own in zip(record.players, scores, strict=True)
    }


def test_seven_come_by_one_link_are_dealt_4_and_3_and_see_true_standings(arrive):
    aki, *guests = players = [arrive(name, reduced_motion="reduce") for name in FRIENDS]
    aki.register().page.goto("/")
    tap(aki, "text=Start a circle")
    aki.page.fill("#name", "Fridays")
    tap(aki, "main .primary")
    link = aki.page.input_value("#invitation")
    aki.page.fill("#message", "half typed")
    for guest in guests:
        guest.page.goto(link)
        guest.page.fill("#username", guest.name)
        tap(guest, "main .primary")
        tap(guest, "#hand button")
    expect(aki.page.locator("#hands-up")).to_contain_text("Gen")
    assert aki.page.input_value("#message") == "half typed"
    tap(aki, "#hand button")
    aki.page.check(f"[name=game][value={HIGH}]")
    aki.page.click("#deal .primary")
    for player in players:
        player.page.wait_for_url("**/t/*")
    tables = Counter(player.page.url for player in players)
    assert sorted(tables.values()) == [3, 4]

    counted = {}
    for table in tables:
        seated = [player for player in players if player.page.url == table]
        while mover := next_to_move(seated):
            mover.move("leave")
        record = read_record(aki.page.request.get(f"{table}/record.json").body(), ALL_RULES)
        counted |= points_in(record, replay(record)[0].table.result.scores)
    for player in (aki, guests[-1]):
        tap(player, "#to-circle")
        rows = [
            row.split("\t") for row in player.page.locator("#standings tbody tr").all_inner_texts()
        ]
        assert {name.strip(): float(points) for _, name, points, *_ in rows} == counted
        assert player.fits_its_screen()
