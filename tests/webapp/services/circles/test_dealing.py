import threading

import pytest

from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.games import HIGH
from tests.support.site import HTMX, soup, text_of
from webapp.services.circles import dealing

pytestmark = pytest.mark.both_databases(thorough=True)


def names_at(site, table):
    return {sitter.name for sitter in site.info(table).sitters}


@pytest.mark.both_databases
def test_seven_become_4_and_3_and_are_told_and_taken_to_their_tables(site):
    circle, people = circle_of(site, 8, hands_up=True)
    people[7].post(f"{circle}/ready", ready="false")
    site.sql("UPDATE users SET webhook = 'never sent'")
    polls = [person.poll_address(circle, "#circle") for person in people]
    assert people[1].get(polls[1], headers=HTMX).status_code == 204
    own = people[1].post(f"{circle}/deal", game=HIGH, pace="90s", rounds=2).location
    tables = tables_of(people[1], circle)
    assert (own, sorted(len(names_at(site, one)) for one in tables)) == (tables[0], [3, 4])
    assert all(site.info(one).deadline == site.clock.now + 90 for one in tables)
    assert site.sql("SELECT count(*) FROM outbox WHERE kind = 'started'") == [(6,)]
    for person, poll in zip(people[:7], polls, strict=False):
        assert person.name in names_at(site, person.get(poll, headers=HTMX).headers["HX-Redirect"])
    assert "Nobody has a hand up" in people[7].get(polls[7], headers=HTMX).text
    # Back on the circle's page, a player stays there.
    poll = people[0].poll_address(circle, "#circle")
    people[2].post(f"{circle}/chat", message="Good luck")
    assert "Good luck" in people[0].get(poll, headers=HTMX).text


@pytest.mark.parametrize(
    ("hands", "fields", "status", "said"),
    [
        (2, {}, 409, "at least 3 hands"),
        (3, {"games": 0}, 422, "1 to 30 games"),
        (3, {"games": 31}, 422, "1 to 30 games"),
        (3, {"games": "many"}, 422, "1 to 30 games"),
        (3, {"seats": 6}, 422, "3 to 5"),
        (3, {"game": "chess"}, 422, "no game"),
    ],
)
def test_a_deal_that_cannot_be_seated_gets_one_sentence(site, hands, fields, status, said):
    circle, people = circle_of(site, hands, hands_up=True)
    before, answer = site.everything_stored(), people[0].post(f"{circle}/deal", **fields)
    [error] = soup(answer).select(".error")
    assert (answer.status_code, said in error.text) == (status, True)
    assert site.everything_stored() == before


@pytest.mark.both_databases
def test_of_deals_at_the_same_moment_one_is_made(site):
    circle, people = circle_of(site, 4, hands_up=True)
    statuses = []
    threads = [
        threading.Thread(
            target=lambda one=one: statuses.append(one.post(f"{circle}/deal").status_code)
        )
        for one in people
    ]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert (sorted(statuses), len(tables_of(people[0], circle))) == ([303, 409, 409, 409], 1)


def test_a_league_starts_each_game_when_its_players_are_free(site):
    circle, people = dealt(site, 14, games="２")
    played = []
    assert "4 games to come" in text_of(people[0].get(circle), "#to-come")
    while tables := tables_of(people[0], circle):
        seated = [name for one in tables for name in names_at(site, one)]
        assert len(seated) == len(set(seated))
        played.append(names_at(site, tables[0]))
        everyone_leaves(site, tables[0])
        site.run_bots()
    assert [sum(one.name in names for names in played) for one in people] == [2] * 14
    assert all(len(one & other) < 2 for one in played for other in played if one is not other)


def test_all_at_once_the_worker_starts_what_one_transaction_should_not(site, monkeypatch):
    monkeypatch.setattr(dealing, "TABLES_AT_ONCE", 2)
    circle, people = dealt(site, 3, games=5, at_once="true")
    assert len(tables_of(people[0], circle)) == 2
    site.run_bots()
    assert len(tables_of(people[0], circle)) == 5


def test_a_bot_sits_in_for_someone_who_left_a_league(site):
    circle, people = dealt(site, 3, pace="1d", games=2)
    people[2].post(f"{circle}/leave", sure="on")
    everyone_leaves(site, *tables_of(people[0], circle))
    site.run_bots()
    [second] = tables_of(people[0], circle)
    assert names_at(site, second) == {"Aki", "Ben", None}


def test_a_later_game_is_offered_at_the_last_result_and_leaves_time_for_its_ending(site):
    circle, people = dealt(site, 3, games=2, pace="90s")
    [first] = tables_of(people[0], circle)
    everyone_leaves(site, first)
    poll = people[0].poll_address(first, "#next-game")
    assert people[0].get(poll).status_code == 204
    site.run_bots()
    [second] = tables_of(people[0], circle)
    assert soup(people[0].get(poll)).a["href"] == second
    assert site.info(second).deadline == site.clock.now + 150


def test_with_no_time_limit_a_stand_in_comes_after_a_week(site):
    circle, people = dealt(site, 3, pace="none")
    site.wait(7 * 86_400)
    assert site.info(*tables_of(people[0], circle)).move_count > 0
