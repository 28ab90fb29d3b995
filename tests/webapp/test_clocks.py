from functools import partial

import pytest

from tests.support.games import HIGH, example
from tests.support.races import at_once
from tests.support.site import DAY, soup, text_of
from webapp.services import clocks
from webapp.services.downtime import Heartbeat

pytestmark = pytest.mark.both_databases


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


def test_when_time_runs_out_a_bot_stands_in_until_one_click(site):
    table, players = seated(site, pace="90s")
    site.wait(89)
    assert site.info(table).move_count == 0
    site.wait(1)
    assert site.sql("SELECT DISTINCT seat, source FROM moves WHERE number > 0") == [(0, "stand-in")]
    assert "stand-in" in text_of(site.stranger().get(table), "#seat-0")
    assert "my stand-in" in text_of(players[0].get(table), ".recap")
    assert not soup(players[0].get(table)).select("#order")

    players[0].press(table, "take-back")
    for rival in players[1:]:
        rival.move(table, "leave")
    site.run_bots()
    assert players[0].legal(table) == ["draw", "leave"]


def test_a_stand_in_drops_the_order_and_taking_back_does_not_restore_it(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 1), pace="90s")
    players[2].press(table, "order", limit="1", beyond="ask")
    assert site.sql("SELECT count(standing_order) FROM seats") == [(1,)]
    site.clock.now += 90
    clocks.ring(site.site, *clocks.claim(site.site))
    players[2].press(table, "take-back")
    site.run_bots()
    assert site.sql("SELECT count(standing_order) FROM seats") == [(0,)]
    assert site.info(table).move_count == 1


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
    clocks.ring(site.site, claimed)
    assert stand_ins(site, table) == [None] * 4


@pytest.mark.parametrize("first", ["deadline", "move", "either"])
def test_a_deadline_that_races_a_move_gives_exactly_one_move(site, first):
    table, players = seated(site, pace="90s")
    site.clock.now += 90
    ring = partial(clocks.ring, site.site, *clocks.claim(site.site))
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


def test_downtime_neither_costs_time_nor_refills_it(site):
    table, _ = seated(site, pace="90s")
    heartbeat = Heartbeat(site.site)
    for _ in range(12):
        heartbeat.beat()
        site.wait(5)
    heartbeat.beat()
    for outage in (3600, 7, DAY):
        site.clock.now += outage
        heartbeat = Heartbeat(site.site)
        heartbeat.beat()
        assert site.info(table).deadline - site.clock.now == 30
    site.wait(29)
    assert stand_ins(site, table) == [None] * 4
    site.wait(1)
    assert stand_ins(site, table)[0] == "for now"


def test_a_suspended_worker_hands_back_only_what_each_turn_lost(site):
    table, players = seated(site, pace="90s")
    heartbeat = Heartbeat(site.site)
    heartbeat.beat()
    site.clock.now += 500
    players[0].move(table, "leave")
    site.clock.now += 500
    heartbeat.beat()
    assert site.info(table).deadline - site.clock.now == 90


def test_without_a_limit_a_stand_in_can_be_called_after_seven_idle_days(site):
    table, players = seated(site, pace="none")
    site.wait(7 * DAY - 1)
    poll = players[1].poll_address(table)
    assert players[1].post(f"{table}/stand-in").status_code == 409
    site.wait(1)
    assert stand_ins(site, table) == [None] * 4
    assert "Call a stand-in" in text_of(players[1].get(poll), "#board")
    players[1].press(table, "stand-in")
    site.run_bots()
    assert (stand_ins(site, table)[0], site.info(table).to_move) == ("for now", 1)


def test_a_seat_handed_over_cannot_be_taken_back(site):
    table, players = seated(site)
    assert players[0].post(f"{table}/hand-over").status_code == 422
    players[0].press(table, "hand-over", sure="on")
    assert players[0].post(f"{table}/take-back").status_code == 409
    assert players[0].post(f"{table}/move", version=0, move="draw").status_code == 422
    site.run_bots()
    assert site.info(table).to_move == 1


def test_a_table_is_abandoned_when_all_who_still_play_agree(site):
    table, players = seated(site, pace="90s")
    site.wait(90)
    players[1].press(table, "abandon")
    players[1].press(table, "abandon")
    for player in players[2:]:
        player.press(table, "abandon")
    assert site.info(table).status == "playing"
    assert site.stranger().get(f"{table}/record.json").status_code == 403
    players[1].press(table, "abandon")

    page = site.stranger().get(table)
    assert text_of(page, "#headline") == "Abandoned, with no winner"
    assert "drew a pink 11" in text_of(page, "#log")
    assert len(site.stranger().get(f"{table}/record.json").json["moves"]) == 2
    assert players[1].post(f"{table}/move", version=2, move="draw").status_code == 422
    assert "Abandoned" in text_of(players[1].get("/"), "#finished-games")
    assert site.sql("SELECT * FROM jobs") == []


def test_a_table_is_abandoned_when_nobody_is_left(site):
    table, players = site.sit_down(example("psychic-holding-a-break", 60))
    for player in players:
        assert site.info(table).status == "playing"
        player.press(table, "hand-over", sure="on")
    assert site.info(table).status == "abandoned"
    assert "Mark: wave" in text_of(players[1].get(table), "#seat-0")
