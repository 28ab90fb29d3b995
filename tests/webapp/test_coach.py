"""The odds panel, hints, the debrief and dealing afresh, through the site."""

from dataclasses import replace

import pytest

from engine.records import write_record
from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import HTMX, Inline, soup, text_of
from tests.webapp.test_review import uploaded
from webapp.worker import Worker

pytestmark = pytest.mark.both_databases(thorough=True)


def my_turn(site, person, game=PSYCHIC, **fields):
    table = person.open_table(game, seats=3, bots=2, **fields)
    site.run_bots()
    return table


def rows(response, selector):
    return [[cell.text for cell in row.select("td")] for row in soup(response).select(selector)]


@pytest.mark.parametrize(
    ("game", "fields", "panel", "hint"),
    [
        (PSYCHIC, {}, True, True),
        (PSYCHIC, {"odds": "false"}, False, True),
        (HIGH, {"memory_aid": "true"}, True, True),
        (HIGH, {"odds": "true"}, True, True),
        (HIGH, {"memory_aid": "false", "odds": "true"}, False, False),
    ],
)
def test_what_someone_alone_is_offered(site, aki, game, fields, panel, hint):
    table = my_turn(site, aki, game, **fields)
    page = soup(aki.get(table))
    assert bool(page.select("#odds")) == panel
    assert bool(page.select("[action$=hint]")) == hint
    assert aki.post(f"{table}/hint").status_code == (303 if hint else 403)
    assert not soup(site.stranger().get(table)).select("#odds, #advice, [action$=hint]")


@pytest.mark.parametrize(("odds", "panel"), [("", False), ("true", True)])
def test_among_people_the_panel_is_an_option_and_there_are_no_hints(site, odds, panel):
    table, players = site.sit_down(example("psychic-short-4", 3), odds=odds)
    mover = players[site.info(table).to_move]
    assert bool(soup(mover.get(table)).select("#odds")) == panel
    assert mover.post(f"{table}/hint").status_code == 403


def test_the_panel_counts_the_cards(site):
    table, players = site.sit_down(example("psychic-short-4", 0), odds="true")
    unseen, chances, _ = rows(players[0].get(table), "#odds tbody tr")
    assert (sorted(unseen), sorted(chances)) == ([*"123333"], ["0%", "0%", *["25%"] * 4])


def test_a_hint_is_a_legal_move_that_stays_until_the_next_one_and_tells_nobody_else(site, aki):
    table, stranger = my_turn(site, aki), site.stranger()
    watching = stranger.poll_address(table)
    advice = text_of(aki.press(table, "hint", HTMX), "#advice")
    move = advice.removeprefix("The expert says: ").removesuffix(" PP").lower()
    aki.post(f"{table}/hint")
    assert text_of(aki.get(table), "#advice") == advice
    assert stranger.get(watching).status_code == 204
    assert aki.move(table, move).status_code == 303
    assert aki.post(f"{table}/hint").status_code == 409
    site.run_bots()
    assert not soup(aki.get(table)).select("#advice")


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
    assert moment.p.text.startswith("“Bid 10 PP” left a ")
    there = aki.get(moment.a["href"])
    assert len(soup(there).select("#decision li")) == 16
    assert "Bid 10 PP played, and flagged" in text_of(there, "#decision")
    another = aki.get(f"{review}?move=0&seat={(seat + 1) % 3}")
    assert not soup(another).select("#decision, #debrief")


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
