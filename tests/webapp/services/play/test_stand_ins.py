from dataclasses import replace

import pytest

from engine.records import replay
from tests.support.games import example
from tests.support.site import DAY, soup, text_of
from webapp.services.play import clocks

pytestmark = pytest.mark.both_databases(thorough=True)


def seated(site, **fields):
    """Seat 0 is to move, and the others follow in order."""
    return site.sit_down(example("high-4", 0), **fields)


def stand_ins(site, table):
    return [sitter.stand_in for sitter in site.info(table).sitters]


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
    clocks.run_job(site.site, *clocks.claim(site.site))
    players[2].press(table, "take-back")
    site.run_bots()
    assert site.sql("SELECT count(standing_order) FROM seats") == [(0,)]
    assert site.info(table).move_count == 1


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
    players[1].press(table, "abandon", sure="on")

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


def test_a_missed_deadline_is_no_vote_and_ends_the_proposal(site, aki, ben):
    table = aki.open_table(bots=1, pace="90s")
    ben.post(f"{table}/join")
    aki.post(f"{table}/ready", all="on")
    site.run_bots()
    proposer = ben if aki.legal(table) else aki
    proposer.press(table, "abandon")
    site.wait(90)
    assert site.info(table).status == "playing"
    assert "For abandoning" not in proposer.get(table).text


def test_the_deciding_vote_says_so_and_asks_and_the_result_names_who_agreed(site):
    table, players = seated(site, pace="90s")
    site.wait(90)
    stale = players[3].form_with(table, "[value=propose]")
    for player in players[1:3]:
        player.press(table, "abandon")
    assert "Agree, and end it" in text_of(players[3].get(table), "#dock")
    asked = players[3].post(f"{table}/abandon", pressed="propose", **stale)
    assert "deciding vote" in text_of(asked, "#question-text")
    assert site.info(table).status == "playing"
    hidden = {one["name"]: one["value"] for one in soup(asked).select("main [type=hidden]")}
    players[3].post(f"{table}/abandon", **hidden)
    names = ", ".join(player.name for player in players[1:])
    assert text_of(players[0].get(table), "#agreed") == f"Agreed to abandon it: {names}."


def test_no_ends_a_proposal_and_a_late_yes_does_not_make_another(site):
    table, players = seated(site)
    players[0].press(table, "abandon")
    players[1].post(f"{table}/abandon", agree="false")
    assert f"{players[1].name} said no" in text_of(players[0].get(table), "#dock")
    assert players[2].post(f"{table}/abandon", agree="true", pressed="agree").status_code == 409
    assert not any(sitter.would_abandon for sitter in site.info(table).sitters)


def test_a_seat_handed_over_says_so_and_wins_its_owner_nothing(site):
    record = example("high-4")
    table, players = site.sit_down(replace(record, moves=record.moves[:-1]))
    winner = players[replay(record)[0].table.result.ranks.index(1)]
    winner.press(table, "hand-over", sure="on")
    seat, last = record.moves[-1]
    players[seat].move(table, last)
    assert site.info(table).sitters[players.index(winner)].place == 4
    assert text_of(winner.get("/standings"), "#high-high-high tbody tr:last-child").startswith(
        winner.name
    )
    profile = soup(winner.get(f"/players/{winner.id}"))
    assert [cell.text for cell in profile.select("#among-people td")] == ["1", "0", "4.00"]
    assert {row.td.text for row in profile.select("#head-to-head tbody tr")} == {"0"}
    assert "Handed to a bot" in text_of(winner.get("/"), "#finished-games")

    table, players = seated(site)
    players[1].press(table, "hand-over", sure="on")
    assert "Handed to a bot" in text_of(players[1].get("/"), "#my-tables")


def test_a_player_can_abandon_a_game_that_cannot_be_read(site):
    table, players = seated(site)
    site.sql("UPDATE moves SET snapshot = '{'")
    assert not soup(site.stranger().get(table)).select("main form")
    form = players[0].form_with(table, "[value=propose]") | {"pressed": "propose"}
    assert soup(players[0].post(f"{table}/abandon", **form)).select("#question-text")
    assert players[0].post(f"{table}/abandon", sure="on", **form).location == "/"
    assert players[0].get("/next").location == "/"
    assert "Abandoned" in text_of(players[1].get("/"), "#finished-games")
