"""Positions whose answer follows from the rules alone, and what the coach makes of them."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest

from engine.coach import Decision
from engine.judgement import Judgement, charged_once
from tests.engine.position import Position
from tests.engine.test_beliefs import known_in
from tests.engine.test_high import alone, contest
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC
from tests.support.reason_checker import HighSeat
from webapp.presenters.words import words_in

COACH = ALL_TITLES[HIGH].game.coach
PASS = "draw, return, "


def careless_positions(name):
    """Yield the positions of games in which seat 0 seldom stops, and the others often do."""
    rules = ALL_TITLES[name].game.rules
    for seed in count():
        chance, options = Random(seed), rules.options_type()
        seats = chance.choice(rules.seats)
        game = Position(rules, seats, options, rules.shuffle(seats, options, chance))
        while legal := game.legal:
            if len(legal) > 1:
                yield game
            stays = chance.random() < (0.98 if game.table.to_move == 0 else 0.7)
            game.play(legal[0] if stays else chance.choice(legal))


def by_the_rules(game):
    """Give a kind of position, a move that is no worse than the other, and the points it gains."""
    seat = HighSeat(game.state)
    is_last_move = seat.is_last_turn and not seat.is_followed
    if game.table.held:
        is_free = is_last_move and not seat.held(seat.number) and not any(map(seat.held, seat.row))
        return ("free card", "place", seat.number) if is_free else None
    if is_last_move and not seat.top_that_fits():
        return "last tile", "leave", seat.tile
    if seat.is_alone and not seat.is_last_turn:
        return ("stuck", "leave", 0) if seat.is_stuck() else ("alone", "draw", 0)
    return None


@pytest.mark.parametrize("each", [6, pytest.param(125, marks=pytest.mark.thorough)])
def test_no_best_move_is_marked_down_and_no_costly_one_is_let_off(each):
    met, positions = Counter(), careless_positions(HIGH)
    while met.total() < 4 * each:
        game = next(positions)
        kind, best, gain = by_the_rules(game) or (None, None, 0)
        if kind is None or met[kind] == each:
            continue
        met[kind] += 1
        known = known_in(game, game.table.to_move)
        judged = COACH.judge(Decision(known, best, {}), met.total())
        assert (judged.best, judged.gap) == (best, 0), kind
        if gain:
            [other] = set(known.legal) - {best}
            assert COACH.judge(Decision(known, other, {}), 1).is_flagged or gain == 1, (kind, gain)
            assert COACH.expert(known, Random(1)) == best


@pytest.mark.parametrize("many", [6, pytest.param(100, marks=pytest.mark.thorough)])
def test_on_the_last_card_the_least_bid_that_nobody_can_beat_is_no_worse_than_a_higher(many):
    coach, met = replace(ALL_TITLES[PSYCHIC].game.coach, samples=200), 0
    for game in careless_positions(PSYCHIC):
        hall, me = game.table, game.table.to_move
        if hall.round == hall.rounds and hall.phase == "auction":
            richest = max(one.hand for at, one in enumerate(hall.students) if at != me)
            sure = [move for move in game.legal[:-1] if int(move.split()[1]) >= richest]
            if sure[1:]:
                judged = coach.judge(Decision(known_in(game, me), sure[0], {}), met)
                assert judged.gap == min(map(judged.cost, sure))
                if (met := met + 1) == many:
                    break


def full_row():
    return alone(8, 9, 10, 11, 12).play("draw, place, " * 5)


def test_with_a_full_row_and_no_rival_to_draw_is_to_leave():
    judged = COACH.judge(Decision(known_in(full_row(), 2), "leave", {}), 1)
    assert [judged.cost(move) for move in ("draw", "leave")] == [0, 0]


def test_a_win_that_is_thrown_away_on_the_last_lap_is_flagged():
    # Seat 0 has a pink card and the 6 tile. Seat 2 has 15, and can pass a 9 with the last tile.
    game = contest((9, 12, 1, 2, 3, 4, 5)).play("draw, place, " + PASS + "draw, place")
    game.play("leave, leave, " + "draw, place, " * 4 + PASS * 4)
    judged = COACH.judge(Decision(known_in(game, 2), "draw", {}), 1)
    assert judged.is_flagged
    assert judged.margins["leave"] - judged.margins["draw"] == pytest.approx(1)


def test_no_small_slip_hides_a_large_one():
    def missing(loss):
        chances, margins = {"draw": 1 - loss, "leave": 1}, {"draw": 0, "leave": 0}
        return Judgement("draw", "leave", chances, 0, margins, clear_gap=0.04, occasion="leaving")

    marked = charged_once({5: missing(0.05), 10: missing(0.98), 12: missing(0.5)})
    assert [(one.is_flagged, one.charged_at) for one in marked.values()] == [
        (False, 10),
        (True, None),
        (False, 10),
    ]


def test_the_expert_leaves_with_a_tile_when_no_card_can_fit():
    game = contest((1, 5, 5, 12)).play("draw, place, " + PASS * 2 + "draw, place, " + PASS * 2)
    assert {COACH.expert(known_in(game, 0), Random(seed)) for seed in range(3)} == {"leave"}


def advice(game):
    """Give the moves that hints name, with the reason for the debrief's best move."""
    known = known_in(game, game.table.to_move)
    judged = COACH.judge(Decision(known, known.legal[0], {}), 1)
    said = ALL_TITLES[HIGH].coaching.reason(words_in("en"), judged.facts, judged.best, judged.made)
    return {judged.best, *(COACH.expert(known, Random(seed)) for seed in range(3))}, said


def test_on_the_last_lap_a_pink_card_is_the_reason_to_draw():
    moves, said = advice(alone(2, *[1, 3, 4, 5] * 2, 11).play("draw, place, " + PASS * 8))
    assert (moves, said[:41]) == ({"draw"}, "A pink card is worth more than the 1 tile")


def test_with_no_later_turn_and_a_top_card_that_cannot_fit_the_advice_is_to_leave():
    game = alone(3, 12, *[1, 2, 4, 5, 1, 2, 4], 11).play("draw, place, " * 2 + PASS * 7)
    said = "This is your last turn, the top card cannot fit, and leaving takes the 1 tile."
    assert advice(game) == ({"leave"}, said)


def test_with_a_row_from_1_to_12_advice_and_reason_agree():
    game = contest((1, 2, 2, 3, 4, 4, 6, 5, 5, 12)).play(("draw, place, " + PASS * 2) * 4)
    known = known_in(game.play(PASS * 6), 0)
    assert {COACH.expert(known, Random(seed)) for seed in range(3)} == {"leave"}
    reason = partial(ALL_TITLES[HIGH].coaching.reason, words_in("en"), COACH.facts(known))
    said = "No card that is left can fit your row, and leaving takes the 6 tile."
    assert (reason("leave", "draw"), reason("draw", "leave")) == (said, None)


def test_a_clash_that_is_opened_at_the_end_is_bad_luck_whatever_else_is_opened():
    game = contest((9, 9, 1, 11, 6, 2, 12, 5, 3)).play("draw, place, " * 9)
    known = known_in(game.play(PASS + "leave, leave"), 0)
    dealer = game.play("leave").state.dealer
    learnt = {card: dealer.faces[card] for card in dealer.face_up - known.faces.keys()}
    judged = COACH.judge(Decision(known, "leave", learnt), 1)
    assert judged.chances["leave"] > 0.5
    in_chances = judged.luck - judged.point_worth * judged.luck_in_points
    assert in_chances == pytest.approx(-judged.chances["leave"], abs=0.001)
