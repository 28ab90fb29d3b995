"""Starting short, changing a table, and a rematch with changes."""

from functools import partial

import pytest

from tests.support.games import HIGH, PSYCHIC, example
from tests.support.races import at_once
from tests.support.site import HTMX, soup, text_of
from tests.support.tab import Tab, difference

pytestmark = pytest.mark.both_databases(thorough=True)


def gathering(site, people, **fields):
    host, *guests = (site.person(f"P{at}") for at in range(people))
    table = host.open_table(**{"seats": 5, **fields})
    for guest in guests:
        guest.post(f"{table}/join")
    return table, host, guests


def test_the_host_starts_with_those_who_came(site):
    table, host, _ = gathering(site, 4)
    assert host.press(table, "start").status_code == 303
    assert (site.info(table).status, site.info(table).seat_count) == ("playing", 4)
    assert site.person("Zoe").post(f"{table}/join").status_code == 409


@pytest.mark.parametrize(
    ("people", "action", "fields", "sentence"),
    [
        (2, "start", {}, "at least 3 players"),
        (4, "settings", {"seats": 3}, "4 people are seated"),
        (4, "settings", {"bots": 2}, "at most 1 bots"),
        (2, "settings", {"seats": 9}, "3 to 5 players"),
        (2, "settings", {"game": "chess"}, "no game"),
        (2, "settings", {"first": 999}, "no longer at the table"),
        (2, "settings", {"first": "me"}, "no longer at the table"),
        (2, "settings", {"length": "endless"}, "cannot be"),
    ],
)
def test_a_refusal_is_one_sentence_and_changes_nothing(site, people, action, fields, sentence):
    table, host, _ = gathering(site, people)
    before = site.everything_stored()
    [refusal] = soup(host.post(f"{table}/{action}", **fields)).select(".error, #notice")
    assert sentence in refusal.text
    assert site.everything_stored() == before


def test_a_change_keeps_the_link_and_the_rest_and_a_guest_sees_what_it_was(site):
    table, host, (guest,) = gathering(site, 2, pace="1d", name="Friday", bots=1)
    tab = Tab(guest, table)
    assert host.post(f"{table}/settings", game=HIGH, seats=4, rounds=2).location == table
    info = site.info(table)
    assert (info.game, info.pace, info.name, len(info.sitters)) == (HIGH, 86_400, "Friday", 3)
    tab.poll()
    assert not difference(tab.table, tab.fresh())
    told = text_of(guest.get(table), "#changes")
    assert all(part in told for part in ("High!High?High!!", "Rounds 2", "Players in all 4"))
    assert "Time for each move" not in told
    assert not soup(host.get(table)).select("#changes")


def test_bots_make_room_and_a_table_with_no_free_seat_starts(site):
    table, host, _ = gathering(site, 3, bots=1)
    host.post(f"{table}/settings", seats=3)
    assert (site.info(table).status, site.info(table).people) == ("playing", 3)


def test_an_older_form_changes_only_what_its_sender_did(site):
    table, host, _ = gathering(site, 2)
    older = host.form_with(f"{table}/settings", "[name=first]")
    host.post(f"{table}/settings", pace="5m")
    host.post(f"{table}/settings", pace="", game=PSYCHIC, seats=4, **older)
    assert (site.info(table).pace, site.info(table).seat_count) == (300, 4)


@pytest.mark.parametrize("game", [HIGH, PSYCHIC])
def test_whoever_is_chosen_starts(site, game):
    for chosen in [0, 1, 2, 3] * 2:
        table, host, _ = gathering(site, 4, game=game)
        sitter = site.info(table).sitters[chosen]
        assert "dreamt most recently" in text_of(host.get(f"{table}/settings"))
        host.post(f"{table}/settings", first=sitter.id)
        host.press(table, "start")
        assert site.info(table).needs(sitter.user_id)


@pytest.mark.both_databases
def test_a_change_that_races_the_last_join_costs_nobody_a_seat(site):
    for _ in range(5):
        table, host, _ = gathering(site, 3, seats=4)
        changed, joined = at_once(
            partial(host.post, f"{table}/settings", seats=3, game=HIGH),
            partial(site.person("Zoe").post, f"{table}/join"),
        )
        info = site.info(table)
        outcome = changed.status_code, joined.status_code, info.people, info.game
        assert outcome in ((303, 409, 3, HIGH), (409, 303, 4, PSYCHIC))


def test_a_rematch_can_differ_and_its_host_can_show_it_to_those_who_watched(site):
    old, (host, rival, _) = site.sit_down(example("high-boxed-3"))
    watcher = site.stranger()
    poll = watcher.poll_address(old, "#afterwards")
    assert "3 to 5 players" in text_of(host.post(f"{old}/rematch", seats=2), ".error")
    new = host.post(f"{old}/rematch", game=PSYCHIC, seats=5).location
    assert (site.info(new).game, site.info(new).seat_count) == (PSYCHIC, 5)
    assert "Someone else" in text_of(rival.post(f"{old}/rematch", seats=4), "#notice")
    assert new not in watcher.get(old).text
    host.post(f"{new}/settings", show_link="true")
    assert new in watcher.get(poll, headers=HTMX).text
    host.post(f"{new}/settings", show_link="false")
    assert new not in watcher.get(old).text


def test_a_change_that_starts_the_game_is_still_shown_to_a_guest(site, aki, ben):
    table = aki.open_table(seats=5, bots=1)
    ben.post(f"{table}/join")
    aki.post(f"{table}/settings", seats=3, pace="90s")
    assert site.info(table).status == "playing"
    assert "90 seconds" in text_of(ben.get(table), "#changes")
