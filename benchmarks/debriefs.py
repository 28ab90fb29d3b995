"""Debrief many games, and hold the coach's chances and flags against what happened.

Usage: python benchmarks/debriefs.py GAME [GAMES] [GAMES_WITH_LEVELS] [SEED] [JOBS]

The first games have three to five seats, each drawn from `sound`, `mixed` and `random`. The others
seat `random`, `casual`, `expert` and one `sound` player.
"""

import multiprocessing
import os
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean

from engine.arena import ERRORS_IN_INTERVAL
from engine.debrief import judge_record
from engine.games.psychic.model import BID_AMOUNTS
from engine.judgement import Judgement, given_away
from engine.records import Record
from engine.rules import play
from engine.views import knowledge_of
from webapp.games import TITLES

LEVELS = ("random", "casual", "expert")


@dataclass(frozen=True)
class Outing:
    """One seat's game."""

    player: str
    par: float
    won: float
    came_last: bool
    judgements: list[Judgement]


def debriefed(name: str, players: Sequence[str] | None, seed: str) -> tuple[list[Outing], float]:
    """Play and debrief one game, and return the seconds that the debrief took as well."""
    game, chance = TITLES[name].game, Random(seed)
    assert game.coach
    players = (
        chance.sample(players, len(players))
        if players
        else chance.choices(("sound", "mixed", "random"), k=chance.choice(game.rules.seats))
    )
    rules, options, seats, moves = game.rules, game.rules.options_type(), len(players), []
    bots = [chance.choice(game.entrants[player]) for player in players]
    deal = rules.shuffle(seats, options, chance)
    state, log = rules.start(seats, options, deal)
    while (seat := state.table.to_move) is not None:
        moves.append((seat, bots[seat](knowledge_of(rules, state, log, seat), chance)))
        state, events = play(rules, state, *moves[-1])
        log += events
    began, ranks = time.process_time(), state.table.result.ranks
    judged = judge_record(game.coach, Record(rules, tuple(players), options, deal, tuple(moves)))
    return [
        Outing(
            player=player,
            par=1 / seats,
            won=(ranks[seat] == 1) / ranks.count(1),
            came_last=ranks[seat] == max(ranks),
            judgements=[one for number, one in judged.items() if moves[number - 1][0] == seat],
        )
        for seat, player in enumerate(players)
    ], time.process_time() - began


def print_band(label: str, outings: Sequence[Outing], low: float, high: float) -> None:
    """Print one band of chances. Its interval is over seats, whose decisions share one result."""
    groups = [
        (one.won, chances)
        for one in outings
        if (chances := [chance for chance in _chances(one) if low <= chance < high])
    ]
    count = sum(len(chances) for _, chances in groups) or 1
    said = sum(sum(chances) for _, chances in groups) / count
    won = sum(won * len(chances) for won, chances in groups) / count
    error = sqrt(sum(((one - won) * len(chances)) ** 2 for one, chances in groups)) / count
    print(f"| {label} | {count} | {said:.1%} | {won:.1%} ±{ERRORS_IN_INTERVAL * error * 100:.1f} |")


def print_chances(outings: Sequence[Outing]) -> None:
    print("| Chance given | Decisions | Said | Won |\n|---|---|---|---|")
    print_band("2% or less", outings, 0, 0.02001)
    for low in range(0, 100, 10):
        print_band(f"{low} to {low + 10}%", outings, low / 100, (low + 10) / 100 + (low == 90))
    pairs = [(chance, one) for one in outings for chance in _chances(one)]
    error = fmean((chance - one.won) ** 2 for chance, one in pairs)
    at_par = fmean((one.par - one.won) ** 2 for _, one in pairs)
    print(f"Squared error {error:.4f}, which is {1 - error / at_par:.0%} below par's {at_par:.4f}.")
    bad_bids = [
        judged.is_flagged
        for one in outings
        for judged in one.judgements
        if BID_AMOUNTS.get(judged.made, 0) >= 5 and judged.facts.get("loss") == 1
    ]
    if bad_bids:
        print(
            f"Bids of 5 or more for a known −2: {fmean(bad_bids):.1%} of {len(bad_bids)} flagged."
        )


def print_levels(outings: Sequence[Outing]) -> None:
    by_player = defaultdict(list)
    for one in outings:
        by_player[one.player].append(one)
    print("| Player | Flagged | Given away | When last (games) | Luck |\n|---|---|---|---|---|")
    for player in LEVELS:
        own = by_player[player]
        flagged = fmean(judged.is_flagged for one in own for judged in one.judgements)
        given = [given_away(one.judgements) for one in own]
        last = [points for points, one in zip(given, own, strict=True) if one.came_last]
        luck = fmean(sum(j.luck for j in one.judgements) * 100 for one in own)
        when_last = f"{fmean(last):.0f} ({len(last)})" if last else "never"
        print(f"| `{player}` | {flagged:.1%} | {fmean(given):.0f} | {when_last} | {luck:+.0f} |")


def _chances(outing: Outing) -> list[float]:
    return [one.chances[one.made] for one in outing.judgements]


def main(
    name: str, games: str = "200", with_levels: str = "60", seed: str = "1", jobs: str = "0"
) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(int(jobs) or None, multiprocessing.get_context("spawn")) as pool:
        for players, count, report in (
            (None, games, print_chances),
            ((*LEVELS, "sound"), with_levels, print_levels),
        ):
            seeds = [f"{seed} {number}" for number in range(int(count))]
            if played := list(pool.map(partial(debriefed, name, players), seeds)):
                report([one for outings, _ in played for one in outings])
                seconds = [seconds for _, seconds in played]
                print(f"A debrief took {fmean(seconds):.1f} s, and at most {max(seconds):.1f}.\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
