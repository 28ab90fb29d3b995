from random import Random

import pytest

from engine.arena import Match, play_deal, summarise
from engine.views import knowledge_of
from tests.engine.test_high import contest
from tests.engine.test_psychic import exam
from tests.support.games import ALL_TITLES, HIGH, PSYCHIC


def win_share(name, hero, rival, deals):
    game = ALL_TITLES[name].game
    entrants = [game.entrants[player] for player in (hero, rival, rival, rival)]
    match = Match(game.rules, game.rules.options_type(), entrants, seed=1)
    return summarise([play_deal(match, float, number)[0] for number in range(deals)]).wins


@pytest.mark.parametrize("name", [PSYCHIC, HIGH])
def test_each_level_wins_more_than_its_share_against_the_one_below(name):
    assert win_share(name, "easy", "random", deals=30) > 0.32
    assert win_share(name, "casual", "easy", deals=40) > 0.28


def test_casual_holds_its_own_against_sound_players_in_psychic_academy():
    assert 0.2 < win_share(PSYCHIC, "casual", "sound", deals=80) < 0.35


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "deals"), [(PSYCHIC, 6), (HIGH, 120)])
def test_and_so_do_the_levels_that_take_longer_to_tell_apart(name, deals):
    assert win_share(name, "normal", "casual", deals=200) > 0.28
    assert win_share(name, "expert", "normal", deals) > 0.28


@pytest.mark.thorough
@pytest.mark.parametrize("trick", ["always-raising", "never-bidding"])
def test_the_psychic_expert_falls_to_no_simple_trick(trick):
    assert win_share(PSYCHIC, "expert", trick, deals=3) > 0.7


def test_equal_players_share_each_deal_exactly_since_the_seats_rotate():
    assert win_share(HIGH, "leaving-at-once", "leaving-at-once", deals=3) == 0.25


def choices(name, level, game):
    known = knowledge_of(game.rules, game.state, game.log, game.table.to_move)
    return {ALL_TITLES[name].game.bots[level](known, Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("level", ["easy", "casual", "normal"])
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
