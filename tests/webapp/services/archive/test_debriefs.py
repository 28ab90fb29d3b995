"""The debrief, and dealing afresh."""

from dataclasses import replace

import pytest

from engine.records import write_record
from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import Inline, soup, text_of
from tests.webapp.services.archive.test_review import uploaded
from webapp.worker.jobs import Worker

pytestmark = pytest.mark.both_databases(thorough=True)


def my_turn(site, person, game=PSYCHIC, **fields):
    table = person.open_table(game, seats=3, bots=2, **fields)
    site.run_bots()
    return table


def rows(response, selector):
    return [[cell.text for cell in row.select("td")] for row in soup(response).select(selector)]


@pytest.mark.both_databases
def test_the_debrief_is_worked_out_once_by_the_worker_and_kept(site, aki):
    table = uploaded(aki, "high-4")
    review = f"{table}/review"
    assert site.stranger().post(f"{table}/debrief").location.startswith("/login")
    assert aki.post(f"{table}/debrief").status_code == 303
    site.worker.step()
    assert "Weighing move 4 of 43" in text_of(aki.get(review), "#debrief")
    aki.post(f"{table}/debrief")
    while Worker(site.site, Inline()).step():
        pass
    assert site.sql("SELECT * FROM jobs") == []

    site.change_rules(HIGH, start=None, legal=None, apply=None)
    page = site.stranger().get(review)
    assert "These are estimates" in text_of(page, "#debrief")
    decisions = sum(int(row[0]) for row in rows(page, "#given-away tbody tr"))
    assert [(decisions,)] == site.sql("SELECT count(*) FROM judgements")
    assert rows(page, "#chances tbody tr")[-1] == ["0", "100", "0", "0"]
    assert [len(one.select("li")) for one in soup(page).select(".moments")] == [3] * 4


def test_a_planted_blunder_comes_first_and_links_to_its_position(site, aki):
    record = example("psychic-holding-a-break", 0)
    seat, first = record.deal.first, record.deal.cards[0]
    symbols = ["circle", "square", "star", "cross", "wave"]
    hates_it = symbols[(symbols.index(first) + 1) % 5]
    others = [symbol for symbol in symbols if symbol != hates_it]
    marks = tuple(hates_it if at == seat else others[at] for at in range(len(record.players)))
    deal = type(record.deal)(seat, marks, record.deal.cards)
    review = aki.upload(
        write_record(replace(record, deal=deal, moves=((seat, "bid 10"),)))
    ).location
    aki.post(review.replace("review", "debrief"))
    site.run_bots()
    moment = soup(aki.get(review)).select_one(f"#moments-{seat} li")
    assert moment.select(".flag")
    assert moment.p.text.startswith("“Bid 10 PP” left a winning chance of ")
    there = aki.get(moment.a["href"])
    assert len(soup(there).select("#decision li")) == 16
    assert "Bid 10 PP played, and flagged" in text_of(there, "#decision")
    another = aki.get(f"{review}?move=0&seat={(seat + 1) % 3}")
    assert not soup(another).select("#decision, #given-away, .moments")


def test_a_running_game_has_no_debrief(site, aki):
    assert aki.post(f"{my_turn(site, aki)}/debrief").status_code == 403
    assert site.sql("SELECT * FROM jobs") == []


@pytest.mark.parametrize("name", ["psychic-short-4", "high-three-rounds-5"])
def test_playing_on_afresh_changes_the_deal_and_nothing_that_the_seat_knew(site, aki, name):
    old, number = uploaded(aki, name), 90
    seat = example(name).moves[number][0]
    same, afresh = (
        aki.post(f"{old}/practice", number=number, seat=seat, deal=deal).location
        for deal in ("same", "afresh")
    )
    for part in ("#felt", "#log", "#dock"):
        assert text_of(aki.get(afresh), part) == text_of(aki.get(same), part)
    assert len({deal for (deal,) in site.sql("SELECT deal FROM tables")}) == 2
    assert aki.move(afresh, aki.legal(afresh)[0]).status_code == 303
