"""The odds panel and hints."""

import pytest

from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import HTMX, soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def my_turn(site, person, game=PSYCHIC, **fields):
    table = person.open_table(game, seats=3, bots=2, **fields)
    site.run_bots()
    return table


def rows(response, selector):
    return [[cell.text for cell in row.select("td")] for row in soup(response).select(selector)]


@pytest.mark.parametrize(
    ("game", "fields", "panel", "hint"),
    [
        (PSYCHIC, {}, True, True),
        (PSYCHIC, {"odds": "false"}, False, True),
        (HIGH, {"memory_aid": "true"}, True, True),
        (HIGH, {"odds": "true"}, True, True),
        (HIGH, {"memory_aid": "false", "odds": "true"}, False, False),
    ],
)
def test_what_someone_alone_is_offered(site, aki, game, fields, panel, hint):
    table = my_turn(site, aki, game, **fields)
    page = soup(aki.get(table))
    assert bool(page.select("#odds")) == panel
    assert bool(page.select("[action$=hint]")) == hint
    assert aki.post(f"{table}/hint").status_code == (303 if hint else 403)
    assert not soup(site.stranger().get(table)).select("#odds, #advice, [action$=hint]")


@pytest.mark.parametrize(("odds", "panel"), [("", False), ("true", True)])
def test_among_people_the_panel_is_an_option_and_there_are_no_hints(site, odds, panel):
    table, players = site.sit_down(example("psychic-short-4", 3), odds=odds)
    mover = players[site.info(table).to_move]
    assert bool(soup(mover.get(table)).select("#odds")) == panel
    assert mover.post(f"{table}/hint").status_code == 403


def test_the_panel_counts_the_cards(site):
    table, players = site.sit_down(example("psychic-short-4", 0), odds="true")
    unseen, chances, _ = rows(players[0].get(table), "#odds tbody tr")
    assert (sorted(unseen), sorted(chances)) == ([*"123333"], ["0%", "0%", *["25%"] * 4])


def test_a_hint_is_a_legal_move_that_stays_until_the_next_one_and_tells_nobody_else(site, aki):
    table, stranger = my_turn(site, aki), site.stranger()
    watching = stranger.poll_address(table)
    advice = text_of(aki.press(table, "hint", HTMX), "#advice")
    move = advice.removeprefix("The expert says: ").removesuffix(" PP").lower()
    assert " for you, " in text_of(aki.get(table), "#why.private")
    aki.post(f"{table}/hint")
    assert text_of(aki.get(table), "#advice") == advice
    assert stranger.get(watching).status_code == 204
    assert aki.move(table, move).status_code == 303
    assert aki.post(f"{table}/hint").status_code == 409
    site.run_bots()
    assert not soup(aki.get(table)).select("#advice, #why")
