"""Changing the pace of a running game, and the speed of bots."""

from dataclasses import replace

import pytest

from tests.support.games import HIGH, example
from tests.support.programs import Program
from tests.support.site import DAY, quick_soup, text_of

pytestmark = pytest.mark.both_databases(thorough=True)


def game(site, pace):
    """Seat 0 is to move, then seat 1."""
    return site.sit_down(example("high-4", 0), pace=pace)


def left(site, table):
    return site.info(table).deadline - site.clock.now


def test_a_slower_pace_needs_one_more_yes_and_the_others_see_it_at_once(site):
    table, players = game(site, "90s")
    poll = players[3].poll_address(table)
    for _ in range(2):
        players[1].post(f"{table}/pace", pace="3d")
    assert site.info(table).pace == 90
    assert f"New pace, 3 days. In favour: {players[1].name}" in text_of(players[3].get(poll))
    assert "new pace proposed" in text_of(players[3].get("/"))
    players[2].post(f"{table}/pause")
    assert players[3].press(table, "pace").status_code == 303
    info = site.info(table)
    assert (info.pace, info.pause, info.proposed_pace) == (3 * DAY, None, None)
    assert left(site, table) == 3 * DAY
    assert all(quick_soup(player.get(table)).css(".asking") for player in players)
    assert "Time for each move 3 days" in text_of(players[0].get(table), "#log-sheet")
    site.wait(DAY)
    assert not any(one.stand_in for one in site.info(table).sitters)


def test_a_faster_pace_needs_everyone_and_never_brings_the_deadline_nearer(site):
    table, players = game(site, "3d")
    site.wait(DAY)
    for player in players:
        assert site.info(table).pace == 3 * DAY
        player.post(f"{table}/pace", pace="90s")
    assert (site.info(table).pace, left(site, table)) == (90, 2 * DAY)
    assert not quick_soup(players[1].get(table)).css(".asking")
    assert "Memory aid Off" in text_of(players[0].get(table), "#log-sheet")
    site.wait(DAY)
    players[0].move(table, "leave")
    assert left(site, table) == 90


def test_a_yes_to_minutes_lapses_and_a_timeout_is_no_yes(site):
    table, players = game(site, "12h")
    players[1].post(f"{table}/pace", pace="5m")
    site.wait(3601)
    for seat in (0, 2, 3):
        players[seat].post(f"{table}/pace", pace="5m")
    assert [one.agrees_to_pace for one in site.info(table).sitters] == [True, False, True, True]
    site.wait(DAY / 2 - 3600)
    assert (site.info(table).pace, site.info(table).proposed_pace) == (DAY / 2, None)
    for player in players[1:]:
        player.post(f"{table}/pace", pace="5m")
    assert site.info(table).pace == 300, "someone with a stand-in is not waited for"


def test_a_no_ends_only_the_proposal_that_it_saw(site):
    table, players = game(site, "1d")
    players[0].post(f"{table}/pace", pace="90s")
    old = players[1].form_with(table, "#pace-vote button")
    players[2].post(f"{table}/pace", pace="5m")
    players[1].post(f"{table}/pace", agree="false", **old)
    assert site.info(table).proposed_pace == "5m"
    players[1].press(table, "pace", agree="false")
    assert site.info(table).proposed_pace is None


def test_withdrawing_takes_back_one_yes_and_a_seat_handed_over_needs_none(site):
    table, players = game(site, "1d")
    for player in players[:2]:
        player.post(f"{table}/pace", pace="90s")
    for _ in range(2):
        players[1].post(f"{table}/pace", pace="90s", withdraw="on")
    assert [one.agrees_to_pace for one in site.info(table).sitters][:2] == [True, False]
    for player in players[1:-1]:
        player.post(f"{table}/pace", pace="90s")
    assert "In favour" in text_of(players[0].get(table), "#pace-1d")
    players[-1].post(f"{table}/hand-over", sure="on")
    assert site.info(table).pace == 90


def test_someone_alone_decides_and_a_program_bars_a_faster_pace(site, aki, ben):
    alone = aki.open_table(bots=2)
    aki.post(f"{alone}/pace", pace="5m")
    assert site.info(alone).pace == 300
    assert aki.post(f"{alone}/pace", pace="soon").status_code == 422
    assert ben.post(f"{alone}/pace", pace="1d").status_code == 403
    table, program = aki.open_table(bots=1, pace="1d"), Program(site, aki)
    aki.post(f"{table}/invite", opponent=program.name)
    program.join(table)
    assert "while a program is seated" in text_of(aki.post(f"{table}/pace", pace="90s"), "#notice")
    aki.post(f"{table}/pace", pace="7d")
    assert site.info(table).pace == 7 * DAY


@pytest.mark.parametrize("settings_for_site", [{"bot_delay": 10}])
def test_against_one_person_bots_are_brisk_put_back_at_once_and_hurry_once_i_am_out(site, aki):
    table, pauses = aki.open_table(HIGH, seats=4, bots=3), set()
    for _ in range(40):
        if legal := aki.legal(table):
            aki.move(
                table,
                "leave"
                if site.info(table).move_count > 8 and "leave" in legal
                else legal[-1]
                if "return" in legal
                else "draw",
            )
        elif jobs := site.sql("SELECT due_at FROM jobs WHERE kind = 'bot'"):
            pauses.add(pause := round(jobs[0][0] - site.clock.now, 3))
            site.clock.now += pause
            site.worker.step()
    assert pauses == {3, 0.5, 0}


@pytest.mark.parametrize(
    ("is_break", "then", "made"),
    [
        (True, "reveal,return", ["peek", "reveal"]),
        (True, "return", ["peek", "return"]),
        (False, "reveal,return", ["peek", "return"]),
        (False, "", ["peek"]),
    ],
)
def test_a_peek_can_say_beforehand_what_to_do_with_a_break(site, is_break, then, made):
    record = example("psychic-holding-a-break")
    record = replace(record, moves=record.moves[: -1 if is_break else 56])
    table, players = site.sit_down(record)
    count, mover = len(record.moves), players[site.info(table).to_move]
    mover.post(f"{table}/move", version=count, move="peek", then=then)
    stored = site.sql("SELECT move FROM moves WHERE number > ? ORDER BY number", count)
    assert [move for (move,) in stored][: len(made) + (not then)] == made
