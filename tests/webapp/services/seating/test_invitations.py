import pytest

from tests.support.circles import everyone_leaves
from tests.support.games import HIGH, example
from tests.support.site import soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def test_a_past_opponent_is_invited_by_name(site, aki, ben):
    table = aki.open_table()
    assert "not played with" in text_of(aki.post(f"{table}/invite", opponent="Ben"), ".error")
    site.sit_down(example("high-4", 0))
    poll = ben.poll_address("/", "#lists")
    aki.press(table, "invite", opponent="ｂｅｎ")
    assert soup(ben.get(poll)).select_one("#invitations a")["href"] == table
    ben.press(table, "decline")
    aki.post(f"{table}/invite", opponent="Ben")
    assert not soup(ben.get("/")).select("#invitations")
    assert text_of(aki.get(table), "#invited") == "Ben declined"


def test_all_who_press_rematch_sit_at_one_table(site):
    old, players = site.sit_down(example("high-boxed-3"), pace="1d")
    poll = players[1].poll_address(old, "#afterwards")
    new = players[0].press(old, "rematch").location
    assert "Go to the rematch" in players[1].get(poll).text
    assert new not in site.stranger().get(old).text
    assert site.person("Zoe").post(f"{old}/rematch").status_code == 403
    assert soup(players[2].get("/")).select_one("#invitations a")["href"] == new
    assert {player.post(f"{old}/rematch").location for player in players} == {new}
    assert site.info(new).status == "playing"
    assert text_of(players[0].get(new), ".facts") == text_of(players[0].get(old), ".facts")


def test_a_rematch_against_bots_starts_at_once(site, aki):
    old = aki.open_table(seats=4, bots=3, level="easy")
    assert aki.post(f"{old}/rematch").status_code == 409
    aki.press(old, "abandon", sure="on")
    new = site.info(aki.press(old, "rematch").location)
    assert (new.status, [one.bot_level for one in new.sitters].count("easy")) == ("playing", 3)


def finished_with_bots(site, aki, ben):
    table = aki.open_table(HIGH, seats=5, bots=3)
    ben.post(f"{table}/join")
    everyone_leaves(site, table)
    return table


@pytest.mark.parametrize("bots", [{}, {"bots": 2}])
@pytest.mark.parametrize("when", ["at once", "afterwards"])
def test_in_a_smaller_rematch_people_keep_their_seats_before_bots(site, aki, ben, bots, when):
    old = finished_with_bots(site, aki, ben)
    if when == "at once":
        table = aki.post(f"{old}/rematch", seats=3, **bots).location
    else:
        table = aki.post(f"{old}/rematch").location
        aki.post(f"{table}/settings", seats=3, **bots)
    assert (site.info(table).seat_count, site.info(table).free_seats) == (3, 1)
    assert ben.post(f"{old}/rematch").location == table
    assert site.info(table).people == 2


@pytest.mark.parametrize("change", [{"pace": "5m"}, {"level": "easy"}, {"bots": 1}])
def test_a_rematch_form_that_comes_after_an_offer_is_refused_in_words(site, aki, ben, change):
    old = finished_with_bots(site, aki, ben)
    aki.post(f"{old}/rematch")
    assert "already offered" in text_of(aki.post(f"{old}/rematch", **change), "#notice")
    assert "Someone else" in text_of(ben.post(f"{old}/rematch", **change), "#notice")
