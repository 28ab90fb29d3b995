"""The expert, and its judgement of others' moves."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine.levels import LEVELS
from engine.rules import play
from engine.views import knowledge_of
from tests.engine.position import Position
from tests.engine.test_beliefs import known_in
from tests.engine.test_high import contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC


def judged(name, game, move):
    return ALL_TITLES[name].game.coach.judge(known_in(game, game.table.to_move), move, seed=1)


def test_paying_10_pp_for_a_known_minus_2_is_flagged_and_folding_is_not():
    game = exam().play("bid 1")
    assert game.shown_to(1) == {0: "circle", 17: "square"}
    blunder = judged(PSYCHIC, game, "bid 10")
    assert blunder.is_flagged
    assert blunder.chances["bid 10"] < blunder.chances[blunder.best] / 2
    assert list(blunder.chances) == game.legal
    assert not judged(PSYCHIC, game, "fold").is_flagged


def test_returning_a_free_12_is_flagged_and_placing_it_is_not():
    game = contest((12,)).play("draw")
    assert [judged(HIGH, game, move).is_flagged for move in ("return", "place")] == [True, False]


def test_a_sure_win_is_seen_as_one():
    # The others have nothing, so seat 0 wins whatever the card is.
    game = exam(card=16, hands=(15, 0, 0)).arrange(phase="auction")
    assert judged(PSYCHIC, game, "bid 1").chances["bid 1"] == 1


@pytest.mark.parametrize(("name", "games"), [(PSYCHIC, 3), (HIGH, 12)])
def test_the_debrief_ranks_the_levels(name, games):
    game, chance = ALL_TITLES[name].game, Random(1)
    rules, coach = game.rules, replace(game.coach, samples=1000)
    given_away = dict.fromkeys(LEVELS, 0.0)
    for _ in range(games):
        levels, options = chance.sample(LEVELS, 3), rules.options_type()
        state, log = rules.start(3, options, rules.shuffle(3, options, chance))
        while (seat := state.table.to_move) is not None:
            known = knowledge_of(rules, state, log, seat)
            move = game.bots[levels[seat]](known, chance)
            if len(known.legal) > 1 and (found := coach.judge(known, move, len(log))).is_flagged:
                given_away[levels[seat]] += found.gap
            state, events = play(rules, state, seat, move)
            log += events
    assert given_away["easy"] > given_away["normal"] > given_away["expert"]


def test_the_experts_move_does_not_spell_out_its_card():
    expert = ALL_TITLES[PSYCHIC].game.bots["expert"]

    def openings(folded_cards):
        known = known_in(exam().play("fold, fold, " * folded_cards).arrange(to_move=0, leader=0), 0)
        return {expert(known, Random(seed)) for seed in range(20)}

    # For a circle mark, these cards are worth 2 and 1.
    best, fair = openings(0), openings(1)
    assert len(best) > 1
    assert best & fair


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

    def play_out(known, moves, dice, samples, among_equals):
        work.append((tuple(moves), samples))
        return np.zeros((len(moves), samples))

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
