import re
from dataclasses import replace

import pytest
from msgspec import structs

from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import soup, text_of, titles_in


def labels(response):
    return [" ".join(button.text.split()) for button in soup(response).select("button.move")]


def test_seats_are_in_playing_order_ending_with_mine(site):
    table, players = site.sit_down(example("psychic-short-4", moves=0))

    def seats(visitor):
        return [seat["id"][-1] for seat in soup(visitor.get(table)).select(".seat")]

    assert (seats(players[1]), seats(site.stranger())) == (list("2301"), list("0123"))


def test_psychic_academy_shows_the_public_table_and_my_secrets(site):
    table, players = site.sit_down(example("psychic-holding-a-break", moves=60))
    page = players[1].get(table)
    assert titles_in(page, "#at-stake") == ["star, face down"]
    assert "Worth to me: +1" in text_of(page, ".stake")
    assert titles_in(page, ".desk .mark") == ["square"]
    assert [value.text for value in soup(page).select(".desk .worth")] == [
        "−2",
        "+2",
        "+1",
        "+1",
        "0",
    ]
    assert text_of(page, ".running") == "My score 3 2 + 1 for PP"
    assert titles_in(page, "#seat-3 .won") == ["circle", "star"]
    assert "peeked" in text_of(page, "#seat-1")
    assert titles_in(players[0].get(table), "#at-stake") == ["face-down card"]


def test_each_button_says_what_it_costs_and_a_bid_is_confirmed(site):
    table, players = site.sit_down(example("psychic-holding-a-break", moves=58))
    assert labels(players[1].get(table)) == [
        "Peek, pay 1 PP fatigue 1 → 2",
        "Rest, free fatigue 1 → 1",
    ]
    table, players = site.sit_down(example("psychic-holding-a-break", moves=63))
    page = players[1].get(table)
    assert labels(page) == [
        "Confirm bid paid only if you win",
        "Fold, pay 2 PP out of this auction",
    ]
    assert {bid["type"] for bid in soup(page).select("[value^=bid]")} == {"radio"}


def test_the_psychic_result_goes_card_by_card(site):
    table, _ = site.sit_down(example("psychic-short-4"))
    page = site.stranger().get(table)
    rows = soup(page).select(".standings > li")
    sums = [sum(int(w.text.replace("−", "-")) for w in row.select(".worth")) for row in rows]
    assert sums == [7, 5, 5, 5]
    assert ["Top of the class" in row.text for row in rows] == [True, False, False, False]
    assert ["Repeats the year" in row.text for row in rows] == [False, False, False, True]
    assert not re.search(r"face down(?! \()|face-down", text_of(page, "#log"))


@pytest.mark.parametrize("aid", [False, True])
def test_a_number_is_shown_in_hand_and_afterwards_only_with_the_memory_aid(site, aid):
    record = example("high-holding-a-card")
    record = replace(record, options=structs.replace(record.options, memory_aid=aid))
    table, players = site.sit_down(record)
    page, name = players[3].get(table), players[3].name
    assert titles_in(page, ".in-hand") == ["1"]
    assert titles_in(page, "#seat-3 .row") == ["11, face down" if aid else "pink 9–12, face down"]
    assert (f"{name} drew a pink 11." in text_of(page, "#log")) == aid
    assert (f"{name} drew a blue 1." in text_of(page, "#log")) == aid
    assert page.headers["Cache-Control"] == "no-store"


def test_high_shows_the_face_up_cards_clock_deck_and_tiles(site):
    table, _ = site.sit_down(example("high-holding-a-card"))
    page = site.stranger().get(table)
    assert titles_in(page, ".face-up") == ["2", "6", "10", "11", "12", "12"]
    assert titles_in(page, ".clock")[:2] == ["4", "yellow 5–8, face down"]
    assert titles_in(page, ".deck") == titles_in(page, "#seat-3 .held") == ["blue 1–4, face down"]
    assert len(titles_in(page, ".tiles")) == 3


def test_the_high_result_goes_band_by_band_and_the_log_is_filled_in(site):
    table, players = site.sit_down(example("high-4"))
    page = site.stranger().get(table)
    bands = [" ".join(band.div.text.split()) for band in soup(page).select(".bands li:has(.card)")]
    assert f"Clash on 6: {players[2].name}, {players[3].name}." in bands[1]
    assert [band.count("Clash on") for band in bands] == [0, 1, 0]
    assert not re.search("(blue|yellow|pink) card", text_of(page, "#log"))


def test_a_rounds_score_does_not_push_the_next_round_out_of_sight(site):
    table, players = site.sit_down(example("high-three-rounds-5", moves=80))
    assert "Round 2 of 3" in text_of(players[0].get(table), ".clock")
    page = soup(players[1].get(table))
    assert page.select(".round-score") == page.select("#side .round-score:not([open])") != []


@pytest.mark.parametrize(
    ("game", "rulings", "credit"), [(PSYCHIC, 10, "knightofdawn"), (HIGH, 8, "Mishima")]
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_rules_page_has_pictures_rulings_and_credit(site, game, rulings, credit, language):
    response = site.stranger().get(f"/rules/{game}", headers={"Accept-Language": language})
    assert len(soup(response).select(".rulings li")) == rulings
    assert soup(response).select("figure svg")
    assert credit in response.text


def test_a_name_stays_text_everywhere(site):
    name = '<img src=x>"%(name)s{{7*7}}'
    record = example("high-4", moves=-1)
    table, players = site.sit_down(replace(record, players=(name, "B", "C", "D")))
    visitor = site.person(name)
    pages = [visitor.get(page) for page in (table, "/", "/account", visitor.open_table())]
    players[2].move(table, "return")
    for page in (*pages, visitor.get(table), visitor.get(table, headers={"Accept-Language": "ja"})):
        assert name in text_of(page, "main")
        assert not soup(page).select("main img")
