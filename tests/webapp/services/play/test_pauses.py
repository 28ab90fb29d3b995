"""Getting ready, and pausing."""

import pytest

from tests.support.games import example
from tests.support.site import DAY, HTMX, soup, text_of
from tests.support.tab import Tab
from webapp.services.admin.heartbeat import Heartbeat

pytestmark = pytest.mark.both_databases(thorough=True)


def seated(site, **fields):
    """Seat 0 is to move."""
    return site.sit_down(example("high-4", 0), **{"pace": "90s", **fields})


def left(site, table):
    deadline = site.info(table).deadline
    return deadline and deadline - site.clock.now


def stand_ins(site, table):
    return sum(bool(sitter.stand_in) for sitter in site.info(table).sitters)


def test_the_first_clock_waits_until_each_player_is_ready_or_has_moved(site):
    table, players = seated(site, ready=False)
    players[0].move(table, "leave")
    for player in players[1:3]:
        player.press(table, "ready")
    site.wait(DAY)
    assert (left(site, table), stand_ins(site, table)) == (None, 0)
    assert text_of(site.stranger().get(table), "#held") == f"1 not ready: {players[3].name}"
    players[3].press(table, "ready")
    assert left(site, table) == 90
    site.wait(30)
    players[3].post(f"{table}/ready")
    assert left(site, table) == 60


def test_only_the_host_can_start_it_sooner(site):
    table, players = seated(site, ready=False)
    players.sort(key=lambda player: player.id == site.info(table).maker_id)
    answers = [player.post(f"{table}/ready", all="").status_code for player in players]
    assert (answers, left(site, table)) == ([403, 403, 403, 303], 90)


def test_nobody_who_stays_away_holds_a_table_for_ever(site):
    table, (_, *others) = seated(site, ready=False)
    for player in others:
        player.press(table, "ready")
    site.wait(7 * DAY)
    others[0].press(table, "stand-in")
    site.run_bots()
    assert left(site, table) == 90


def test_a_slow_clock_starts_at_once_and_has_no_pause(site):
    table, players = seated(site, ready=False, pace="1d")
    assert (left(site, table), players[1].post(f"{table}/pause").status_code) == (DAY, 409)


def test_a_pause_shows_to_all_and_neither_costs_nor_refills_time(site):
    table, players = seated(site)
    for remaining in (70, 50, 30):
        site.wait(20)
        players[1].press(table, "pause")
        site.wait(600)
        said = text_of(site.stranger().get(table), "#held")
        assert said == f"{remaining} s left, paused by {players[1].name}"
        assert players[2].post(f"{table}/pause").status_code == 409
        players[2].press(table, "resume")
        assert left(site, table) == remaining
    assert not soup(players[1].get(table)).select(".pause")
    assert "used your 3 pauses" in text_of(players[1].post(f"{table}/pause"), "#notice")
    site.wait(30)
    assert stand_ins(site, table) == 1


@pytest.mark.parametrize(("meanwhile", "remaining"), [(None, 70), ("move", 90), ("restart", 70)])
def test_a_pause_lapses_after_an_hour(site, meanwhile, remaining):
    table, players = seated(site)
    site.wait(20)
    Heartbeat(site.site).beat()
    players[0].press(table, "pause")
    site.wait(3000)
    if meanwhile == "move":
        players[0].move(table, "leave")
    elif meanwhile == "restart":
        Heartbeat(site.site).beat()
    poll = players[2].poll_address(table)
    site.wait(599)
    assert (left(site, table), players[2].get(poll).status_code) == (None, 204)
    site.wait(1)
    assert left(site, table) == remaining
    assert soup(players[2].get(poll, headers=HTMX)).select("[data-deadline]")


def test_after_two_minutes_any_ready_player_can_start_the_clock(site):
    table, players = site.sit_down(example("high-4", 0), ready=False, pace="90s")
    guest = next(one for one in players if one.id != site.info(table).maker_id)
    guest.press(table, "ready")
    tab = Tab(guest, table)
    site.wait(119)
    assert guest.post(f"{table}/ready", all="on").status_code == 403
    site.wait(1)
    tab.poll()
    assert tab.send("ready", all="on").status_code == 200
    assert site.info(table).deadline == site.clock.now + 90
