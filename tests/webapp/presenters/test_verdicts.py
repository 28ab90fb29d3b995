"""Where a game turned, its chart, and the three sentences of its review."""

import re
from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from engine.games.high.deal import Deal
from engine.judgement import EDITION, Judgement
from engine.records import Record
from engine.snapshots import dump
from engine.views import view_in_hindsight
from tests.engine.test_beliefs import known_in
from tests.engine.test_high import contest
from tests.support.games import ALL_TITLES, HIGH, NAMES, PSYCHIC, example, random_game, steps
from tests.support.site import soup, text_of
from webapp.presenters import verdict
from webapp.presenters.course import Claim, Course, lead
from webapp.presenters.scene import Scene
from webapp.presenters.words import words_in
from webapp.services import limits


def course_of(record, language="en"):
    positions = list(steps(record))
    moves = [events for _, events in positions]
    view = view_in_hindsight(positions[-1][0], [one for events in moves for one in events], None)
    scene = Scene(view, record.players, words_in(language))
    return ALL_TITLES[record.rules.name].coaching.course(scene, moves), positions


@pytest.mark.parametrize("name", [HIGH, PSYCHIC])
def test_the_chart_covers_every_move_and_ends_on_the_scores(name):
    for seed in range(25):
        record = random_game(ALL_TITLES[name].game.rules, seed)
        course, positions = course_of(record, "ja")
        assert tuple(course.stretches[-1].scores) == positions[-1][0].table.result.scores
        assert all(course.place_of(number) for number in range(1, len(positions)))
        assert not re.search("[%]", course.turning_point.text)
        cut, _ = course_of(replace(record, moves=record.moves[: len(record.moves) // 2]), "ja")
        assert cut.turning_point is None
        assert cut.stretches == course.stretches[: len(cut.stretches)]


def test_a_turning_point_of_high_tells_of_the_move_that_it_leads_to():
    met = set()
    for seed in range(60):
        record = random_game(ALL_TITLES[HIGH].game.rules, seed)
        course, positions = course_of(record)
        text, position = course.turning_point.text, course.turning_point.position
        found = re.search(r"lap (\d+).*, when (\S+) (placed|left with) the (\d+)(.*)", text)
        if "would have" in text:
            before, (seat, move) = positions[position][0].table, record.moves[position]
            scores = positions[-1][0].table.result.scores
            assert (before.laps, move) == (9, "draw")
            assert f"{NAMES[seat]} drew, and passed up the {before.next_tile} tile" in text
            assert scores[seat] + before.next_tile >= max(scores)
            continue
        if not found:
            assert positions[-1][0].table.result.ranks.count(1) > 1
            continue
        before, (seat, move) = positions[position - 1][0], record.moves[position - 1]
        table = before.table
        number = before.dealer.faces[table.held.card] if move == "place" else table.next_tile
        assert (found[1], found[4]) == (str(table.laps + 1), str(number))
        assert (found[2], found[3][:2]) == (NAMES[seat], move[:2])
        met.add((text.startswith("It turned"), move, "clashed" in text))
    assert len(met) >= 4


def test_a_last_tile_that_would_have_won_is_where_the_game_turned():
    game = contest((9, 12, 1, 2, 3, 4, 5))
    deal, moves = Deal(0, (game.state.dealer.faces,)), []
    script = (
        "draw place draw return draw place leave leave" + " draw place" * 4 + " draw return" * 5
    )
    for move in script.split():
        moves.append((game.table.to_move, move))
        game.play(move)
    assert game.table.result.scores == (15, 3, 15)
    course, _ = course_of(Record(game.rules, NAMES[:3], game.table.options, deal, tuple(moves)))
    assert course.turning_point == Claim(
        "It turned on lap 10, when ちえ drew, and passed up the 1 tile that would have won.", 24
    )


def test_a_turning_point_of_psychic_academy_tells_of_the_card_that_it_leads_to():
    met = set()
    for seed in range(25):
        course, positions = course_of(random_game(ALL_TITLES[PSYCHIC].game.rules, seed))
        text, end = course.turning_point.text, positions[-1][0]
        if found := re.search(r"card (\d+), when (\S+) .* a (\w+) \((\S+)\)", text):
            card, buyer = positions[course.turning_point.position - 1][0].table.card, found[2]
            assert (int(found[1]), found[3]) == (card + 1, end.dealer.faces[card])
            assert card in end.table.students[NAMES.index(buyer)].won
            has_won = end.table.result.ranks[NAMES.index(buyer)] == 1
            assert found[4].startswith("+" if has_won else "−")
            if not text.startswith("It came down"):
                winner = end.table.result.ranks.index(1)
                leads = [lead(one.scores, winner) for one in course.stretches]
                assert [0, *leads][card] <= 0 < min(leads[card:])
            met.add(text.startswith("It turned"))
    assert met == {True, False}


def judged(loss=0.0, luck=0.0):
    chances, margins = {"draw": 0.6 - loss, "leave": 0.6}, {"draw": 0, "leave": 0}
    return Judgement("draw", "leave", chances, 0, margins, clear_gap=0.04, luck=luck)


@pytest.mark.parametrize(
    ("loss", "luck", "said"),
    [
        (0.01, 0.02, "neither luck nor mistakes"),
        (
            0.3,
            -0.1,
            "choices did more than luck: mistakes cost about 30% of a win, and the cards cost",
        ),
        (
            0,
            0.4,
            "luck did more than choices: the cards gave about 40% of a win, and mistakes cost n",
        ),
        (0.55, 1.2, "luck did more than choices: the cards gave more than a whole win, added up"),
        (0.2, -0.2, "luck and choices did as much"),
    ],
)
def test_cards_are_weighed_against_choices(loss, luck, said):
    own, coaching = {1: judged(loss), 5: judged(luck=luck)}, ALL_TITLES[HIGH].coaching
    claim = verdict.cards_or_choices(coaching, words_in("en"), own, None)
    assert claim.text.startswith(f"For you, {said}")
    assert claim.position == 5


def test_a_stand_ins_costlier_miss_does_not_hide_its_players_own(site):
    table, players = site.sit_down(example("high-4"))
    query = "SELECT number FROM moves WHERE seat = 0 AND move = 'draw' ORDER BY number"
    [(own,), (stand_ins,)] = site.sql(query)[:2]
    site.sql("UPDATE moves SET source = 'stand-in' WHERE number = ?", stand_ins)
    facts = ALL_TITLES[HIGH].game.coach.facts(known_in(contest(()), 0))
    for number, loss in ((own, 0.2), (stand_ins, 0.6)):
        missed = changed(judged(loss), occasion="leaving", facts=facts, edition=EDITION)
        site.sql("INSERT INTO judgements VALUES (?, ?, ?)", table[3:], number, dump(missed))
    site.sql("UPDATE tables SET debriefed_to = move_count")
    claim = soup(players[0].get(f"{table}/review")).select("#verdict a")[1]
    assert "Your costliest decision" in claim.text
    assert f"move={own - 1}" in claim["href"]


def test_a_seat_that_was_handed_over_is_not_said_to_have_won(site):
    table, players = site.sit_down(example("high-4"))
    assert soup(players[0].get(table)).select("#turning-point")
    site.sql("UPDATE seats SET stand_in = 'for good' WHERE rank = 1")
    assert not soup(players[0].get(table)).select("#turning-point")


def test_a_close_game_with_no_mistake_says_so():
    facts = ALL_TITLES[HIGH].coaching, words_in("en"), Course((), (), None), {3: judged()}, None
    assert verdict.costliest(*facts, was_close=True).text.startswith("It was a close game, and")
    assert verdict.costliest(*facts, was_close=False).text.startswith("The coach found no clear")


@pytest.mark.parametrize("settings_for_site", [{"debriefs": "always"}])
def test_a_debrief_starts_by_itself_and_the_review_opens_on_its_verdict(site):
    game = site.site.games[HIGH]
    site.site.games[HIGH] = replace(game, coach=replace(game.coach, samples=60))
    table, players = site.sit_down(example("high-4"))
    me, review = players[0], f"{table}/review"
    turning_point = soup(me.get(table)).select_one("#turning-point a")
    assert "Weighing move 1 of" in text_of(me.get(review), "#debrief")
    assert text_of(me.get(review), "#so-far") == turning_point.text
    site.run_bots()

    page = soup(me.get(review))
    assert [one["id"] for one in page.select("#verdict, #scores, #board, #story, #reports")] == [
        *("verdict", "scores", "board", "story", "reports")
    ]
    claims = page.select("#verdict a")
    assert claims[0].text == turning_point.text
    assert claims[0]["href"].startswith(turning_point["href"] + "&")
    assert re.match("Your costliest|.* by you", claims[1].text)
    assert claims[2].text.startswith("For you, ")
    assert "For you" not in text_of(site.stranger().get(review), "#verdict")
    laps = page.select("#scores svg a")
    assert "lap 3 of 10" in text_of(me.get(laps[3]["href"]), "#felt")
    assert not soup(me.get(f"{review}?move=3&seat=1")).select("#verdict, #scores")


@pytest.mark.parametrize("settings_for_site", [{"debriefs": "always", "rate_limits": "on"}])
def test_a_debrief_that_is_over_the_limit_waits_to_be_asked_for(site, aki):
    for _ in range(limits.DEBRIEFS.most):
        site.site.spend(limits.DEBRIEFS, aki.id)
    table = aki.open_table(HIGH, seats=3, bots=2)
    site.run_bots()
    aki.move(table, "leave")
    site.run_bots()
    assert "Work out the debrief" in text_of(aki.get(f"{table}/review"), "#debrief")
