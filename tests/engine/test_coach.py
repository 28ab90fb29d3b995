"""The expert, and the coach's judgement of others' moves."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from engine.bots.psychic.reading import exposure
from engine.coach import Decision
from engine.debrief import judge_record
from engine.games.high.deal import Deal
from engine.games.high.model import PACK
from engine.judgement import Judgement, charged_once, given_away
from engine.lookahead import Futures
from engine.records import Record
from engine.rules import play
from engine.views import knowledge_of
from tests.engine.position import Position
from tests.engine.test_beliefs import known_in
from tests.engine.test_high import contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_TITLES, HIGH, NAMES, PSYCHIC, example, steps


def judged(name, game, move, learnt=None):
    decision = Decision(known_in(game, game.table.to_move), move, learnt or {})
    return ALL_TITLES[name].game.coach.judge(decision, seed=1)


@cache
def judged_in(name, number):
    """One move of an example, as its debrief has it."""
    record = example(name, number)
    positions = list(steps(record))[:-1]
    log = [event for _, events in positions for event in events]
    seat, move = record.moves[-1]
    known = knowledge_of(record.rules, positions[-1][0], log, seat)
    return ALL_TITLES[record.rules.name].game.coach.judge(Decision(known, move, {}), number)


def test_paying_10_pp_for_a_known_minus_2_is_flagged_and_folding_is_not():
    game = exam().play("bid 1")
    assert game.shown_to(1) == {0: "circle", 17: "square"}
    blunder = judged(PSYCHIC, game, "bid 10")
    assert blunder.is_flagged
    assert blunder.chances["bid 10"] < blunder.chances[blunder.best] * 0.75
    assert list(blunder.chances) == game.legal
    assert not judged(PSYCHIC, game, "fold").is_flagged


def test_returning_a_free_12_is_flagged_and_placing_it_is_not():
    # The other two are face up.
    rest = [number for number in PACK if number != 12]
    deal = Deal(0, ((12, 12, *rest[:14], 12, *rest[14:]),))
    rules = ALL_TITLES[HIGH].game.rules
    game = Position(rules, 3, rules.options_type(), deal).play("draw")
    assert [judged(HIGH, game, move).is_flagged for move in ("return", "place")] == [True, False]


def test_a_sure_win_is_seen_as_one_and_a_waste_is_still_flagged():
    # The others have nothing, so seat 0 wins whatever the card is.
    game = exam(card=16, hands=(15, 0, 0)).arrange(phase="auction")
    assert judged(PSYCHIC, game, "bid 1").chances["bid 1"] == 1
    assert judged(PSYCHIC, game, "bid 8").is_flagged


@pytest.mark.parametrize("number", [8, 73])
def test_5_pp_for_a_known_minus_2_is_flagged_among_careless_players(number):
    found = judged_in("psychic-careless-5", number)
    assert (found.made, found.facts["worth"], found.is_flagged) == ("bid 5", -2, True)


@pytest.mark.parametrize("card", [11, 15])
def test_among_careless_players_the_leader_is_given_a_chance(card):
    record, first = example("psychic-careless-5"), {}
    for number, (state, _) in enumerate(list(steps(record))[:-1], start=1):
        if state.table.round == card and len(record.rules.legal(state, state.table.to_move)) > 1:
            first.setdefault(state.table.to_move, number)
    # Seat 4 wins, because its rivals' cards turn out far worse than their bids suggest.
    found = judged_in("psychic-careless-5", first[4])
    assert found.chances[found.made] > 0.05


@pytest.mark.parametrize("number", [11, 24])
def test_the_verdict_follows_from_the_figures_beside_it(number):
    found = judged_in("high-4", number)
    assert min(map(found.cost, found.chances)) == found.cost(found.best) == 0
    assert found.chances[found.best] > max(found.chances.values()) - 0.02
    assert found.is_flagged == (found.gap > max(found.clear_gap, 3 * found.noise))


def test_a_chance_that_is_missed_again_and_again_is_charged_once():
    def missing(occasion, loss=0.2):
        chances, margins = {"draw": 0.3 - loss, "leave": 0.3}, {"draw": 0, "leave": 0}
        return Judgement("draw", "leave", chances, 0, margins, clear_gap=0.04, occasion=occasion)

    marked = charged_once(
        {1: missing("a", 0.01), 5: missing("a"), 9: missing("a"), 10: missing("b")}
    )
    assert [one.is_flagged for one in marked.values()] == [False, True, False, True]
    assert (marked[9].charged_at, given_away(marked.values())) == (5, 40)


def test_staying_in_with_a_full_row_is_flagged_on_one_lap():
    game = contest((8, 1, 1, 9, 1, 2, 10, 2, 2, 11, 3, 3, 12))
    script = ["draw", "place", "draw", "return", "draw", "return"] * 5 + ["draw", "return"] * 9
    moves, deal = [], Deal(0, (game.state.dealer.faces,))
    for move in script:
        moves.append((game.table.to_move, move))
        game.play(move)
    record = Record(game.rules, NAMES[:3], game.table.options, deal, tuple(moves))
    found = judge_record(replace(ALL_TITLES[HIGH].game.coach, samples=100), record)
    missed = [one for one in found.values() if one.occasion == "0 leaves round 1"]
    assert len(missed) >= 3
    assert sum(one.is_flagged for one in missed) <= 1


def test_luck_is_a_cards_effect_beside_the_others_that_it_could_have_been():
    game = exam(card=16)
    luck = {
        face: judged(PSYCHIC, game, "peek", {15: face}).luck
        for face in ("circle", "square", "star", "cross", "wave", "break")
    }
    # Seat 0's mark is the circle, and this is the last card.
    assert luck["circle"] > 0.03 > 0 > luck["wave"]
    # There are two of each symbol, and one break.
    assert abs(sum(luck.values()) * 2 - luck["break"]) < 0.05
    with_luck, without = judged(PSYCHIC, game, "peek", {15: "wave"}), judged(PSYCHIC, game, "peek")
    assert (with_luck.chances, with_luck.best) == (without.chances, without.best)


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "games"), [(PSYCHIC, 4), (HIGH, 24)])
def test_the_debrief_ranks_the_levels(name, games):
    game, chance = ALL_TITLES[name].game, Random(1)
    rules, lost = game.rules, dict.fromkeys(("random", "casual", "expert"), 0)
    for _ in range(games):
        levels, options, moves = chance.sample([*lost], 3), rules.options_type(), []
        deal = rules.shuffle(3, options, chance)
        state, log = rules.start(3, options, deal)
        while (seat := state.table.to_move) is not None:
            [bot] = game.entrants[levels[seat]]
            moves.append((seat, bot(knowledge_of(rules, state, log, seat), chance)))
            state, events = play(rules, state, *moves[-1])
            log += events
        record = Record(rules, NAMES[:3], options, deal, tuple(moves))
        for number, one in judge_record(game.coach, record).items():
            lost[levels[moves[number - 1][0]]] += given_away([one])
    assert lost["random"] > lost["casual"] > lost["expert"]


def test_the_experts_move_does_not_spell_out_its_card():
    expert = ALL_TITLES[PSYCHIC].game.bots["expert"]

    def openings(folded_cards):
        known = known_in(exam().play("fold, fold, " * folded_cards).arrange(to_move=0, leader=0), 0)
        return {expert(known, Random(seed)) for seed in range(12)}

    # For a circle mark, these cards are worth 2 and 1.
    best, fair = openings(0), openings(1)
    assert len(best) > 1
    assert best & fair


def test_a_bid_for_a_loss_hides_a_mark_and_a_fold_shows_it():
    folding, bluffing = exposure(known_in(exam().play("bid 1"), 1), ["fold", "bid 2"])
    assert folding > 0.25 > 0.2 > bluffing


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        (PSYCHIC, exam(card=6, break_at=6).play("peek"), exam(card=6).play("peek")),
        (
            HIGH,
            contest((6, 7)).play("draw, place, leave, leave, draw"),
            contest((6, 6)).play("draw, place, leave, leave, draw"),
        ),
    ],
)
def test_the_expert_does_the_same_work_whether_or_not_its_card_leaves_it_a_choice(name, one, other):
    coach, work = ALL_TITLES[name].game.coach, []

    def play_out(known, moves, dice, samples, as_played):
        work.append((tuple(moves), samples))
        return Futures(*np.zeros((2, len(moves), samples)), None)

    assert (len(one.legal), len(other.legal)) == (2, 1)
    for game in (one, other):
        assert replace(coach, play_out=play_out).expert(known_in(game, 0), Random(1)) in game.legal
    assert work[0] == work[1]


@pytest.mark.parametrize("name", [PSYCHIC, HIGH])
def test_at_the_start_the_chance_to_win_is_judged_to_be_about_par(name):
    rules, chance, found = ALL_TITLES[name].game.rules, Random(1), []
    for _ in range(8):
        options = rules.options_type()
        game = Position(rules, 4, options, rules.shuffle(4, options, chance))
        found.append(max(judged(name, game, game.legal[0]).chances.values()))
    assert 0.2 < np.mean(found) < 0.34
