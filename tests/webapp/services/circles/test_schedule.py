from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from webapp.services.circles import schedule
from webapp.services.circles.schedule import rounds_of, table_sizes

SEATS = range(3, 6)


def meetings(rounds):
    return Counter(pair for tables in rounds for one in tables for pair in combinations(one, 2))


@pytest.mark.parametrize("preferred", SEATS)
def test_every_count_is_seated_at_3_to_5_with_equally_many_games(preferred, monkeypatch):
    monkeypatch.setattr(schedule, "MOST_SWAPS", 40)
    dice = np.random.default_rng(preferred)
    for players in range(3, 201):
        sizes, games = table_sizes(players, preferred, SEATS), int(dice.integers(1, 4))
        assert sum(abs(size - preferred) for size in sizes) <= min(players % preferred * 4, 4)
        rounds = rounds_of(sizes, games, dice)
        assert len(rounds) == games
        for tables in rounds:
            assert all(len(one) in SEATS for one in tables)
            assert sorted(player for one in tables for player in one) == list(range(players))


@pytest.mark.parametrize(
    ("players", "preferred", "sizes"),
    [(7, 4, [4, 3]), (6, 4, [3, 3]), (5, 3, [5]), (9, 4, [5, 4]), (14, 4, [4, 4, 3, 3])],
)
def test_tables_are_as_near_the_preferred_size_as_can_be(players, preferred, sizes):
    assert table_sizes(players, preferred, SEATS) == sizes


@pytest.mark.parametrize(
    ("players", "preferred", "games", "seeds"),
    [(14, 4, 2, 50), (9, 3, 4, 5), (16, 4, 3, 5), (24, 4, 4, 5), (200, 4, 20, 1)],
)
def test_nobody_meets_twice_where_that_can_be_avoided(players, preferred, games, seeds):
    for seed in range(seeds):
        sizes = table_sizes(players, preferred, SEATS)
        assert max(meetings(rounds_of(sizes, games, np.random.default_rng(seed))).values()) == 1
