"""Measure how many random moves a second one core plays, with shuffling and scoring included.

Usage: python benchmarks/engine_speed.py
"""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from engine.rules import AnyRules, legal_moves, play
from webapp.games import TITLES

MOVES = 100_000
RUNS = 7


class Counter(Struct, frozen=True):
    total: int


def baseline(chance: Random) -> int:
    """Make MOVES minimal moves, each one choice and one copy, and return their count.

    No immutable engine can do less, so this shows how fast the machine is.
    """
    state = Counter(0)
    for _ in range(MOVES):
        state = replace(state, total=state.total + chance.choice((1, 2)))
    return MOVES


def random_games(rules: AnyRules, seats: int, chance: Random) -> int:
    """Play random games until at least MOVES moves are made, and return their count."""
    options, moves = rules.options_type(), 0
    while moves < MOVES:
        state, _ = rules.start(seats, options, rules.shuffle(seats, options, chance))
        while legal := legal_moves(rules, state):
            state, _ = play(rules, state, state.table.to_move, chance.choice(legal))
            moves += 1
    return moves


def rate(run: Callable[[Random], int], seed: int) -> float:
    """Time one run, and return its moves for each second of CPU time."""
    began = time.process_time()
    return run(Random(seed)) / (time.process_time() - began)


def main() -> None:
    print("| Game | Players | Moves a second | Of the baseline |\n|---|---|---|---|")
    for name, title in TITLES.items():
        for seats in title.game.rules.seats:
            games = partial(random_games, title.game.rules, seats)
            pairs = [(rate(games, seed), rate(baseline, seed)) for seed in range(RUNS)]
            speed, ratio = (
                median(own for own, _ in pairs),
                median(own / base for own, base in pairs),
            )
            print(f"| {name} | {seats} | {round(speed, -3):,.0f} | {ratio:.3f} |")


if __name__ == "__main__":
    main()
