from random import Random

import pytest

from engine.rules import play
from engine.views import knowledge_of
from tests.engine.test_high import contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC

GAMES = 250


def at_random(known, chance):
    return chance.choice(known.legal)


def win_share(rules, hero, rival):
    chance, options, wins = Random(1), rules.options_type(), 0
    for _ in range(GAMES):
        state, _ = rules.start(4, options, rules.shuffle(4, options, chance))
        while (seat := state.table.to_move) is not None:
            move = (rival if seat else hero)(knowledge_of(rules, state, (), seat), chance)
            state, _ = play(rules, state, seat, move)
        ranks = state.table.result.ranks
        wins += (ranks[0] == 1) / ranks.count(1)
    return wins / GAMES


@pytest.mark.parametrize("name", [PSYCHIC, HIGH])
def test_each_level_wins_more_than_its_share_against_the_one_below(name):
    game = ALL_TITLES[name].game
    assert win_share(game.rules, game.bots["easy"], at_random) > 0.32
    assert win_share(game.rules, game.bots["normal"], game.bots["easy"]) > 0.32


def choices(name, level, game):
    known = knowledge_of(game.rules, game.state, game.log, game.table.to_move)
    return {ALL_TITLES[name].game.bots[level](known, Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_psychic_bots_bid_for_their_own_symbol_and_not_for_a_loss(level):
    assert choices(PSYCHIC, level, exam()) == {"bid 1"}
    assert choices(PSYCHIC, level, exam().play("bid 1")) == {"fold"}


def test_the_normal_high_bot_returns_a_number_that_it_saw_a_rival_take():
    def holding_a_12(rivals_move):
        # Seat 0 returns a 12, sees it come round to seat 2, and then draws another.
        game = contest((12, 12)).play("draw, return, " * 20)
        return game.play(f"draw, {rivals_move}, draw")

    assert "place" in holding_a_12("place").legal
    assert choices(HIGH, "normal", holding_a_12("return")) == {"place"}
    assert choices(HIGH, "normal", holding_a_12("place")) == {"return"}
