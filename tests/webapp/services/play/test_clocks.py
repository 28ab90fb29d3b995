from functools import partial

import pytest

from tests.support.games import HIGH, example
from tests.support.races import at_once
from tests.support.site import DAY, soup, text_of
from webapp.presenters.clock import time_left
from webapp.presenters.words import words_in
from webapp.services.play import clocks

pytestmark = pytest.mark.both_databases(thorough=True)


def seated(site, **fields):
    """Seat 0 is to move, and the others follow in order."""
    return site.sit_down(example("high-4", 0), **fields)


def stand_ins(site, table):
    return [sitter.stand_in for sitter in site.info(table).sitters]


@pytest.mark.parametrize(
    ("fields", "pace", "aid"),
    [
        ({}, "3 days", "On"),
        ({"bots": 2}, "No limit", "Off"),
        ({"pace": "90s"}, "90 seconds", "Off"),
        ({"pace": "5m"}, "5 minutes", "Off"),
        ({"pace": "12h"}, "12 hours", "On"),
        ({"pace": "1d", "bots": 2}, "1 day", "On"),
        ({"pace": "7d", "memory_aid": "false"}, "7 days", "Off"),
    ],
)
def test_the_default_pace_and_memory_aid(aki, fields, pace, aid):
    facts = text_of(aki.get(aki.open_table(HIGH, **fields)), ".facts")
    assert facts.endswith(f"Memory aid {aid} Time for each move {pace}")


def test_filling_the_table_with_bots_drops_only_a_default_limit(site, aki):
    tables = [aki.open_table(), aki.open_table(pace="3d")]
    for table in tables:
        aki.post(f"{table}/fill")
    assert [site.info(table).pace for table in tables] == [None, 3 * DAY]
    assert aki.post("/tables/new", pace="2d").status_code == 422


def test_time_left_is_shown_with_its_exact_time(site):
    table, players = seated(site)
    site.wait(2.5 * DAY)
    clock = soup(players[1].get(table)).select_one("#countdown")
    assert (clock.b.text, clock.time["datetime"]) == ("12 hours left", "2027-01-18T08:00:00+00:00")


def test_saving_an_order_that_asks_does_not_refill_the_clock(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 1))
    before = site.info(table)
    site.wait(DAY)
    players[2].press(table, "order", beyond="ask")
    assert site.info(table) == before


def test_any_rival_can_give_more_time_and_a_double_click_gives_it_once(site):
    table, players = seated(site, pace="1d")
    form = players[2].form_with(table, "#countdown button")
    assert players[0].post(f"{table}/more-time", deadline=form["deadline"]).status_code == 403
    assert [players[2].post(f"{table}/more-time", **form).status_code for _ in "12"] == [303, 409]
    site.wait(2 * DAY - 1)
    assert stand_ins(site, table) == [None] * 4
    site.wait(1)
    assert stand_ins(site, table)[0] == "for now"


def test_time_given_after_the_deadline_was_claimed_still_counts(site):
    table, players = seated(site, pace="90s")
    site.clock.now += 90
    [claimed] = clocks.claim(site.site)
    players[1].press(table, "more-time")
    clocks.run_job(site.site, claimed)
    assert stand_ins(site, table) == [None] * 4


@pytest.mark.parametrize("first", ["deadline", "move", "either"])
def test_a_deadline_that_races_a_move_gives_exactly_one_move(site, first):
    table, players = seated(site, pace="90s")
    site.clock.now += 90
    ring = partial(clocks.run_job, site.site, *clocks.claim(site.site))
    move = partial(players[0].post, f"{table}/move", version=0, move="leave")
    if first == "either":
        answer, _ = at_once(move, lambda: (ring(), site.run_bots()))
    else:
        answer = (ring(), move())[1] if first == "deadline" else (move(), ring())[0]
        assert answer.status_code == 303
    site.run_bots()
    turn = site.sql("SELECT move, source FROM moves WHERE number > 0 AND move != 'draw'")
    assert len(turn) == 1
    assert (turn[0][1], answer.status_code) in (("player", 303), ("stand-in", 409))
    assert stand_ins(site, table)[0] == (None if answer.status_code == 303 else "for now")


@pytest.mark.parametrize(
    ("hours", "said"),
    [(60.1, "60 hours left"), (2.51, "2 hours left"), (119, "4 days left"), (0.08, "4 min left")],
)
def test_the_time_left_is_never_more_than_there_is(hours, said):
    assert time_left(hours * 3600, words_in("en")) == said
