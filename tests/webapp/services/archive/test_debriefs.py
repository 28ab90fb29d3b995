"""The debrief, and dealing afresh."""

import json
import re
from dataclasses import replace

import pytest

from engine.records import write_record
from tests.support.games import HIGH, PSYCHIC, example
from tests.support.site import Inline, soup, text_of
from tests.webapp.services.archive.test_review import uploaded
from webapp.cli import main
from webapp.presenters.words import estimate
from webapp.worker.jobs import Worker

pytestmark = pytest.mark.both_databases(thorough=True)


def my_turn(site, person, game=PSYCHIC, **fields):
    table = person.open_table(game, seats=3, bots=2, **fields)
    site.run_bots()
    return table


@pytest.fixture(autouse=True)
def _fewer_samples(site):
    for name in (HIGH, PSYCHIC):
        game = site.site.games[name]
        site.site.games[name] = replace(game, coach=replace(game.coach, samples=100))


def debriefed(site, person, record):
    review = person.upload(write_record(record)).location
    person.post(review.replace("review", "debrief"))
    site.run_bots()
    return review


def chart(page):
    steps = soup(page).select("#chances tbody tr")
    return {row.th.text: [cell.text for cell in row.select("td")] for row in steps}


def rows(response, selector):
    return [[cell.text for cell in row.select("td")] for row in soup(response).select(selector)]


@pytest.mark.both_databases
def test_the_debrief_is_worked_out_once_by_the_worker_and_kept(site, aki):
    table = uploaded(aki, "high-4")
    review = f"{table}/review"
    assert site.stranger().post(f"{table}/debrief").location.startswith("/login")
    assert aki.post(f"{table}/debrief").status_code == 303
    site.worker.step()
    assert "Weighing move 7 of 43" in text_of(aki.get(review), "#debrief")
    aki.post(f"{table}/debrief")
    while Worker(site.site, Inline()).step():
        pass
    assert site.sql("SELECT * FROM jobs") == []

    site.change_rules(HIGH, start=None, legal=None, apply=None)
    page = site.stranger().get(review)
    assert "These are estimates" in text_of(page, "#reports")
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
    assert moment.details.p.text.startswith("“Bid 10 PP” gave away ")
    assert f"A {first} is −2 for you" in moment.details.p.text
    there = aki.get(moment.a["href"])
    assert len(soup(there).select("#decision tbody tr")) == 16
    assert len(soup(there).select("#decision > table tbody tr")) == 3
    assert moment.a.text.startswith("Move 1 · ")
    assert "Bid 10 PP played, and flagged" in text_of(there, "#decision")
    another = aki.get(f"{review}?move=0&seat={(seat + 1) % 3}")
    assert not soup(another).select("#decision, #given-away, .moments")


def test_two_blunders_are_put_down_to_judgement_and_can_be_tried_again(site, aki):
    page = aki.get(debriefed(site, aki, example("psychic-two-blunders")))
    given = [int(row[2]) for row in rows(page, "#given-away tbody tr")]
    assert given[0] == max(given)
    assert "choices did more than luck" in text_of(page, "#moments-0 .verdict")
    costliest = text_of(page, "#verdict li:nth-last-child(2)")
    assert re.match(r"\S+'s costliest decision was on card \d+: “Bid", costliest)

    again = soup(page).select_one("#moments-0 a.button")["href"]
    asked = aki.get(again)
    assert not soup(asked).select("#decision, #reason, .steps, #given-away")
    offered = [button["value"] for button in soup(asked).select("[name=retry]")]
    assert offered == [*(f"bid {amount}" for amount in range(1, 16)), "fold"]
    assert re.search("best move|fair choice", text_of(aki.get(again + "fold"), "#comparison"))
    assert "gives away" in text_of(aki.get(again + "bid 15"), "#comparison")
    assert soup(aki.get(again + "nonsense")).select("[name=retry]")


@pytest.mark.parametrize(
    ("name", "whole", "cut", "last"),
    [("high-two-rounds", None, 44, "1·"), ("psychic-short-4", 60, 45, "")],
)
def test_a_point_of_the_chart_is_the_same_when_the_game_is_cut_off_there(
    site, aki, name, whole, cut, last
):
    long, short = (chart(aki.get(debriefed(site, aki, example(name, at)))) for at in (whole, cut))
    assert 2 < len(short) < len(long)
    assert short == {label: long[label] for label in short}
    assert [*short] == ["0", *(f"{last}{step}" for step in range(1, len(short)))]
    assert ("2·1" in long) == bool(last)


def test_the_command_gives_what_the_site_shows(site, aki, tmp_path, capsys):
    site.change_rules(PSYCHIC)
    record = example("psychic-careless-5", 9)
    (tmp_path / "game.json").write_bytes(write_record(record))
    assert main(["debrief", "--json", str(tmp_path / "game.json")]) == 0
    weighed = {one["move"]: one for one in json.loads(capsys.readouterr().out)}
    review = debriefed(site, aki, record)
    assert weighed[8]["flagged"]
    for number, one in weighed.items():
        page = aki.get(f"{review}?move={number - 1}&seat={one['seat']}")
        played = soup(page).select_one("#decision tr:-soup-contains(played)")
        assert text_of(page, "#reason") == one["reason"]
        assert bool(played.select(".flag")) == one["flagged"]
        assert played.td.text == estimate(one["chance"])


def test_a_debrief_by_the_earlier_coach_opens_and_is_made_again_when_asked_for(site, aki):
    review = debriefed(site, aki, example("high-4", 1))
    old = '{"made":"draw","best":"leave","chances":{"draw":0.2,"leave":0.23},"noise":0.001}'
    site.sql("UPDATE judgements SET judgement = ?", old)
    page = aki.get(review)
    assert rows(page, "#decision tbody tr") == [["23%", "0"], ["20%", "3"]]
    assert len(soup(page).select("#outdated, #log .flag")) == 2
    aki.post(review.replace("review", "debrief"))
    site.run_bots()
    page = aki.get(review)
    assert [one["id"] for one in soup(page).select("#outdated, #reason")] == ["reason"]


def test_a_debrief_that_fails_says_so_and_can_be_asked_for_again(site, aki):
    game = site.site.games[HIGH]
    site.site.games[HIGH] = replace(game, coach=replace(game.coach, play_out=None))
    review = debriefed(site, aki, example("high-4", 2))
    for _ in range(3):
        site.wait(10)
    assert "could not be worked out" in text_of(aki.get(review), "#debrief")
    assert not soup(aki.get(review)).select("#debrief[hx-get]")
    site.site.games[HIGH] = game
    aki.post(review.replace("review", "debrief"))
    site.run_bots()
    assert soup(aki.get(review)).select("#given-away")


def test_my_profile_shows_my_judgement_to_me_alone(site):
    table, players = site.sit_down(example("high-4"))
    profile = f"/players/{players[0].id}"
    assert not soup(players[0].get(profile)).select("#judgement")
    before = players[1].get(profile).data
    players[1].post(f"{table}/debrief")
    site.run_bots()
    decisions, _, given = rows(players[0].get(f"{table}/review"), "#given-away tbody tr")[0]
    expected = str(round(10 * int(given) / int(decisions)))
    assert rows(players[0].get(profile), "#judgement tbody tr") == [[expected]]
    assert players[1].get(profile).data == before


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
