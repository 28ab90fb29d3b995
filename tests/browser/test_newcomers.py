"""Arriving for the first time; playing by keyboard, and by ear."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import next_to_move, seat_friends
from tests.support.games import HIGH, PSYCHIC
from tests.support.site import PASSWORD


def learning(arrive, game, **options):
    """Two clicks from the home page."""
    zoe = arrive("Zoe", **options)
    zoe.page.goto("/")
    zoe.page.click(f".{game} >> text=Learn by playing")
    zoe.page.fill("#username", "Zoe")
    zoe.page.click("main .primary")
    expect(zoe.page.locator(".tip")).to_be_visible()
    return zoe


@pytest.mark.parametrize(("game", "move"), [(PSYCHIC, "bid 9"), (HIGH, "draw")])
def test_from_the_home_page_to_a_first_move_in_four_clicks(arrive, game, move):
    zoe = learning(arrive, game)
    zoe.move(move)
    expect(zoe.page.locator("#log")).to_contain_text("Zoe bid 9" if game == PSYCHIC else "Zoe drew")


def test_a_screen_reader_hears_each_move_and_each_turn_once(arrive):
    players = [arrive(name) for name in ("Aki", "Ben", "Chie")]
    seat_friends(players, game=HIGH)
    first = next_to_move(players)
    for player in players:
        player.page.reload()
    first.move("leave")
    second = next_to_move(players)
    first.page.keyboard.press("t")
    first.page.keyboard.type("hi\n")
    second.poll()
    expect(second.page.locator("#chat-lines")).to_contain_text("hi")
    heard = second.page.locator("#announcer p").all_text_contents()
    assert heard == [f"{first.name} left the round with the 6 tile. Your turn"]
    assert second.page.locator(".moved bdi, #log .fresh").all_text_contents() == [
        first.name,
        f"{first.name} left the round with the 6 tile.",
    ]


@pytest.mark.parametrize(("wish", "moving"), [("no-preference", "turn-over"), ("reduce", "none")])
def test_cards_turn_unless_reduced_motion_is_asked_for(arrive, wish, moving):
    page = learning(arrive, PSYCHIC, reduced_motion=wish).page
    expect(page.locator(".turns-over")).to_have_css("animation-name", moving)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_from_a_link_to_a_seat_with_one_field_and_one_tap(arrive, script):
    link = arrive("Aki").register().open_table()
    size = {"width": 360, "height": 640}
    page = arrive("Mio", viewport=size, has_touch=True, java_script_enabled=script).page
    page.goto(link)
    field, button = page.locator("main input:visible"), page.locator("main button:visible")
    expect(button).to_be_in_viewport(ratio=1)
    field.fill("Mio")
    button.tap()
    expect(page.locator("#sitters")).to_contain_text("Mio you")


def test_what_a_visitor_typed_outlasts_polls_refusals_and_the_table_filling(arrive):
    aki, mio = arrive("Aki").register(), arrive("Mio")
    link, page = aki.open_table(), mio.page
    page.goto(link)
    page.fill("#username", "aki")
    page.click("#newcomer summary")
    page.fill("#password", PASSWORD)
    arrive("Ben").accept(link)
    expect(page.locator("#sitters")).to_contain_text("Ben")
    page.click("#newcomer .primary")
    expect(page.locator("#username-error")).to_contain_text("taken")
    assert (page.input_value("#username"), page.input_value("#password")) == ("aki", PASSWORD)
    page.fill("#username", "Mio")
    page.fill("#password", "short")
    page.click("#newcomer summary")
    page.click("#newcomer .primary")
    expect(page.locator("#password")).to_be_focused()
    page.fill("#password", "")
    arrive("Chie").accept(link)
    expect(page.locator("#username-error")).to_contain_text("There is no seat")
    assert page.input_value("#username") == "Mio"
