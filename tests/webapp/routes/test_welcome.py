"""Guided games, examples, invitations and themes."""

from dataclasses import replace
from random import Random

import pytest
import segno

from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import soup, text_of


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
def test_a_guided_game_opens_its_lessons_and_counts_for_nothing(site, aki, game):
    table, chance, opened = aki.post(f"/learn/{game}").location, Random(4), []
    assert aki.post(f"/learn/{game}").location == table, "one that is running is taken up again"
    site.run_bots()
    while (page := soup(aki.get(table))).select(".moves"):
        opened += [lesson.p.text for lesson in page.select(".help[open]")]
        legal = [one["value"] for one in page.select("[name=move]")]
        is_keen = chance.random() < 0.75 or "leave" in legal
        aki.move(table, legal[0] if is_keen else legal[-1])
        site.run_bots()
    assert len(set(opened)) == len(opened) >= 5
    assert "No games yet" in text_of(aki.get(f"/players/{aki.id}"), "#against-bots")


def test_over_days_help_is_there_but_shut(site):
    table, players = site.sit_down(example("high-4", 0))
    assert not soup(players[0].get(table)).select_one(".help").has_attr("open")


@pytest.mark.parametrize("game", [PSYCHIC, HIGH])
def test_a_visitor_can_step_through_an_example_to_its_end(site, game):
    visitor, before = site.stranger(), site.everything_stored()
    start = soup(visitor.get("/")).select_one(f".{game} a[href^='/examples']")["href"]
    end = visitor.get(soup(visitor.get(start)).select(".steps a")[-1]["href"])
    assert text_of(end, "#headline").endswith("wins")
    assert not [one for one in soup(end).select("[href], [action]") if "/t/" in str(one.attrs)]
    assert visitor.get(f"{start}?move=999").status_code == 404
    assert site.everything_stored() == before


def test_an_invitation_has_a_preview_and_a_qr_code_of_its_link(site, aki):
    table = aki.open_table(HIGH)
    tags = {
        one["property"]: one["content"]
        for one in soup(site.stranger().get(table)).select("[property]")
    }
    assert tags["og:title"] == "Join a table of High!High?High!!"
    assert aki.get(tags["og:image"]).data.startswith(b"\x89PNG")
    page = soup(aki.get(table))
    link = page.select_one("#invitation")["value"]
    assert page.select(".qr path")[-1]["d"] in segno.make_qr(link, error="m").svg_inline()


def test_the_theme_follows_the_device_until_one_is_chosen(aki):
    assert soup(aki.get("/")).html["data-theme"] == "auto"
    assert aki.post("/theme", theme="dark", next="/account").location == "/account"
    assert soup(aki.get("/")).html["data-theme"] == "dark"
    assert aki.post("/theme", theme="plaid").status_code == 400


@pytest.mark.parametrize(("name", "shown"), [("あ" * 28, "あ" * 8 + "…"), ("W" * 16, "W" * 16)])
def test_a_long_name_leaves_room_for_whose_turn_it_is(site, name, shown):
    record = example("high-4", 0)
    table, players = site.sit_down(replace(record, players=(name, *record.players[1:])))
    for player in players[: players.index(site.person(name))]:
        player.move(table, "leave")
    assert text_of(site.stranger().get(table), "#headline") == f"{shown}'s turn"
