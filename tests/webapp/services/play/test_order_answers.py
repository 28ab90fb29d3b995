"""What the page says of an order: the one in force, what it did, and what it drew."""

import re

import pytest

from tests.support.games import example
from tests.support.site import soup, text_of, titles_in


def test_an_order_saved_with_a_card_in_hand_leaves_it_to_me_and_starts_next_turn(site):
    table, players = site.sit_down(example("high-4", 1))
    assert "stays yours to decide" in text_of(players[0].get(table), "#order")
    players[0].press(table, "order", leave_for="6")
    assert players[0].legal(table) == ["place", "return"]
    players[0].move(table, "place")
    for rival in players[1:]:
        rival.move(table, "draw")
        rival.move(table, "return")
    assert f"{players[0].name} left the round with the 6" in text_of(players[0].get(table), "#log")


def test_cancelling_an_order_that_has_been_played_says_what_it_did(site):
    table, players = site.sit_down(example("high-4", 0))
    players[1].press(table, "order", keep="12")
    form = players[1].form_with(table, "[name=cancel]")
    players[0].move(table, "leave")
    answer = players[1].post(f"{table}/order", cancel="cancel", **form)
    assert "already been played" in text_of(answer, "#order-error")
    assert re.search(rf"{players[1].name} drew a \w+ \d+", text_of(answer, "#order-did"))


@pytest.mark.parametrize("then", ["another order", "a move under the cover"])
def test_a_number_that_has_not_been_shown_is_not_cleared(site, then):
    table, players = site.sit_down(example("high-4", 0))
    me, form = players[0], players[0].form_with(table, "#save-order")
    me.post(f"{table}/order", keep="11", **form)
    if then == "another order":
        me.post(f"{table}/order", keep="3", **form | {"scope": "1"})
    else:
        for rival in players[1:]:
            rival.move(table, "leave")
        me.post("/cover", covered="true")
        me.move(table, "draw")
    assert titles_in(me.get(table), ".drawn") == ["11"]


def test_a_card_that_was_drawn_for_me_is_a_band_again_when_a_rival_draws_it(site):
    table, players = site.sit_down(example("high-4", 0))
    me, rival = players[:2]
    me.press(table, "order", span="all")
    for player in players[2:]:
        player.press(table, "order", span="all")
    while rival.legal(table) and site.info(table).move_count < 70:
        rival.move(table, rival.legal(table)[-1] if "return" in rival.legal(table) else "draw")
    page = me.get(table)
    told = [" ".join(line.text.split()) for line in soup(page).select(".recap p, #log p")]
    numbered = {line.split()[0] for line in told if re.search(r"a (blue|yellow|pink) \d", line)}
    assert numbered == {me.name}
    assert not [title for title in titles_in(page, "#felt") if re.match(r"\d+, face down", title)]


@pytest.mark.parametrize(
    "fields", [{"preset": "steady"}, {"look": "peek", "limit_star": "6", "limit": "5"}]
)
def test_the_form_shows_the_order_in_force_so_that_changing_one_field_keeps_the_rest(site, fields):
    table, players = site.sit_down(example("psychic-holding-a-break", 60))
    me = players[site.info(table).to_move - 1]
    me.press(table, "order", span="all", **fields)
    before, form = (
        text_of(me.get(table), "#my-order"),
        soup(me.get(table)).select_one("#order form"),
    )
    shown = {one["name"]: one["value"] for one in form.select("[inputmode], [checked]")}
    me.press(table, "order", **shown | {"beyond": "ask"})
    assert text_of(me.get(table), "#my-order") == before.replace("fold", "ask me")


def test_a_game_that_my_order_finished_has_a_recap(site):
    table, players = site.sit_down(example("high-4", 0))
    players[3].press(table, "order", leave_for="0")
    for player in players[:3]:
        player.move(table, "leave")
    assert "left the round with no tile. my plan" in text_of(players[3].get(table), ".recap")
    assert not soup(players[0].get(table)).select(".recap")
