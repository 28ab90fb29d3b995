"""A game has one result, the same everywhere."""

from dataclasses import replace

import pytest

from engine.records import replay
from tests.support.circles import circle_of, dealt, everyone_leaves, tables_of
from tests.support.games import HIGH, example
from tests.support.programs import Program
from tests.support.site import DAY, soup, text_of
from webapp.services.admin import tidying

pytestmark = pytest.mark.both_databases(thorough=True)


def by_turn(site, table):
    info = site.info(table)
    count = len(info.sitters)
    return [site.person(info.sitters[(info.to_move + at) % count].name) for at in range(count)]


def figures(person):
    return [
        cell.text for cell in soup(person.get(f"/players/{person.id}")).select("#among-people td")
    ]


def has_counted(site):
    stored = site.everything_stored()
    return [bool(stored[name]) for name in ("tallies", "rivalries", "ratings", "circle_results")]


def test_whoever_stays_is_first_everywhere_and_the_record_keeps_the_scores(site):
    circle, _ = dealt(site, 3)
    [table] = tables_of(site.person("Aki"), circle)
    *quitters, last = by_turn(site, table)
    for one in quitters:
        one.move(table, "leave")
        one.press(table, "hand-over", sure="on")
    last.move(table, "leave")
    seat, wins = site.info(table).seat_of(last.id), f"{last.name} wins"
    assert site.info(table).sitters[seat].score == 1
    page = last.get(table)
    assert text_of(page, "#headline") == wins
    assert wins in soup(page).select_one("[property='og:description']")["content"]
    assert last.name in text_of(page, ".standings .first")
    assert last.name in text_of(page, ".ending [data-wins]")
    assert len(soup(page).select(".standings .forfeit")) == 2
    assert text_of(last.get(f"{table}/review?move=3"), "#headline") == wins
    assert "Won, 1 point" in text_of(last.get("/history"), ".listings")
    assert f"Won by {last.name}" in text_of(last.get(circle), "#results")
    assert text_of(last.get("/standings"), f"#{HIGH} tbody tr").startswith(last.name)
    assert [*map(figures, (last, *quitters))] == [["1", "1", "1.00"], *[["1", "0", "2.00"]] * 2]
    assert Program(site, last).get(table).json["result"]["ranks"][seat] == 1
    assert f"{quitters[0].name} wins" in last.get(f"{table}/log.txt").text
    assert "The site placed these last" in last.get(f"{table}/log.txt").text


def test_a_seat_whose_stand_in_made_most_choices_is_last_and_was_warned(site):
    circle, _ = dealt(site, 3, pace="90s")
    [table] = tables_of(site.person("Aki"), circle)
    absent, *others = by_turn(site, table)
    assert "placed last" in text_of(absent.get(table), "#countdown")
    site.wait(90)
    assert "placed last" in text_of(absent.get(table), "#dock")
    everyone_leaves(site, table)
    own = site.info(table).sitters[site.info(table).seat_of(absent.id)]
    assert own.score == max(one.score for one in site.info(table).sitters)
    assert [*map(figures, (absent, *others))] == [
        ["1", "0", "3.00"],
        ["1", "1", "1.00"],
        ["1", "0", "2.00"],
    ]


def test_a_few_moves_by_a_stand_in_cost_no_place(site):
    record = example("high-4")
    table, players = site.sit_down(replace(record, moves=record.moves[:-1]))
    winner = replay(record)[0].table.result.ranks.index(1)
    stood_in = "UPDATE seats SET stand_in_moves = own_moves, stand_in = 'for now' WHERE number = ?"
    site.sql(stood_in, winner)
    seat, move = record.moves[-1]
    players[seat].post(f"{table}/move", version=len(record.moves) - 1, move=move)
    assert text_of(players[0].get(table), "#headline") == f"{players[winner].name} wins"


@pytest.mark.parametrize("movers", [0, 1])
def test_a_game_in_which_fewer_than_two_people_moved_counts_nowhere(site, movers):
    circle, people = dealt(site, 3, pace="90s")
    [table] = tables_of(people[0], circle)
    for one in by_turn(site, table)[:movers]:
        one.move(table, "leave")
    for _ in range(3):
        site.wait(90)
    assert (site.info(table).status, has_counted(site)) == ("finished", [False] * 4)
    assert "counts in no standings" in text_of(people[0].get(table), "#uncounted")
    assert ("No winner" in text_of(people[0].get(circle), "#results")) == (movers == 0)
    assert "not counted" in text_of(people[0].get("/history"), ".listings")


def test_a_hand_comes_down_after_twelve_hours(site):
    circle, people = circle_of(site, 3, hands_up=True)
    site.wait(DAY / 2 - 1)
    poll = people[0].poll_address(circle, "#circle")
    site.wait(1)
    assert "Nobody has a hand up" in people[0].get(poll).text
    assert people[0].post(f"{circle}/deal", game=HIGH).status_code == 409


def test_one_player_cannot_void_a_game_whose_rivals_ran_out_of_time(site, monkeypatch):
    table, (me, *rivals) = site.sit_down(example("high-4", 8))
    site.sql("UPDATE seats SET stand_in = 'for now' WHERE user_id != ?", me.id)
    assert me.post(f"{table}/abandon", agree="true", sure="on").status_code == 303
    assert site.info(table).status == "playing"
    rivals[0].press(table, "take-back")
    rivals[0].press(table, "abandon", sure="on")
    assert site.info(table).status == "abandoned"


def test_one_player_can_end_a_game_that_nobody_else_came_to(site):
    table, (me, *_) = site.sit_down(example("high-4", 1))
    site.sql("UPDATE seats SET stand_in = 'for now' WHERE user_id != ?", me.id)
    me.press(table, "abandon", sure="on")
    assert site.info(table).status == "abandoned"


def test_a_proposal_shows_at_home_and_its_end_is_told(site):
    table, (mover, proposer, rival, _) = site.sit_down(example("high-4", 0), pace="1d")
    proposer.press(table, "abandon")
    assert "proposal to abandon" in text_of(rival.get("/"), "#my-tables")
    site.wait(DAY)
    assert "proposal ended" in text_of(proposer.get("/"), "#my-tables")
    assert f"a bot took {mover.name}'s seat" in text_of(proposer.get(table), "#proposal-ended")
    proposer.move(table, "leave")
    assert not soup(proposer.get(table)).select("#proposal-ended")


def test_a_league_counts_in_the_season_that_dealt_it(site):
    def play():
        everyone_leaves(site, *tables_of(aki, circle))
        site.run_bots()
        return soup(aki.get(f"{circle}/standings?season=1"))

    circle, (aki, *_) = dealt(site, 3, games=3)
    play()
    assert aki.post(f"{circle}/season", name="Winter").status_code == 303
    page = play()
    assert (page.select("#champion"), "1 more game" in page.select_one("#unfinished").text) == (
        [],
        True,
    )
    assert play().select("#champion")
    assert site.sql("SELECT DISTINCT season FROM circle_results") == [(1,)]
    site.sit_down(example("high-boxed-3"), circle=circle[3:])
    assert "has that name" in text_of(aki.post(f"{circle}/season", name="ｗinter"), "#name-error")


def test_rebuilding_mends_totals_and_writes_nothing_if_they_are_right(site, monkeypatch):
    site.sit_down(example("high-4"))
    right = site.everything_stored()["tallies"]
    site.sql("UPDATE tallies SET wins = 7")
    assert (tidying.rate_again(site.site), site.everything_stored()["tallies"]) == (1, right)
    monkeypatch.setattr(site.site.database, "write", None)
    assert tidying.rate_again(site.site) == 1
