"""Play bots against one another, rotating the seats over the same deals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct

from engine.game import Bot
from engine.rules import AnyRules, play
from engine.views import knowledge_of

ERRORS_IN_INTERVAL = 1.96


@dataclass(frozen=True)
class Match:
    """The setup of an arena run: the game, its options, the entrants and the seed."""

    rules: AnyRules
    options: Struct
    entrants: Sequence[Sequence[Bot]]
    """One entrant for each seat. An entrant is a pool of bots, and one is drawn for each deal."""
    seed: int


@dataclass
class Showing:
    """One entrant's result on one deal: mean wins and score over all seats, and thinking time."""

    wins: float = 0
    score: float = 0
    decisions: int = 0
    seconds: float = 0
    slowest: float = 0


@dataclass(frozen=True)
class Summary:
    """One entrant's results over all deals. `wins` is a share, from 0 to 1."""

    wins: float
    margin: float
    """Half of the 95% confidence interval."""
    score: float
    mean_seconds: float
    slowest: float


def play_deal(match: Match, clock: Callable[[], float], number: int) -> list[Showing]:
    """Play one deal once for each rotation of the seats, and return each entrant's result.

    A shared win is split among the winners.
    """
    rules, seats = match.rules, len(match.entrants)
    chance = Random(f"{match.seed} {number}")
    deal = rules.shuffle(seats, match.options, chance)
    bots = [chance.choice(entrant) for entrant in match.entrants]
    showings = [Showing() for _ in bots]
    for shift in range(seats):
        state, opening = rules.start(seats, match.options, deal)
        log: list[Any] = [*opening]
        while (seat := state.table.to_move) is not None:
            move = rules.forced(state.table, seat)
            if move is None:
                known, began = knowledge_of(rules, state, log, seat), clock()
                move = bots[seat - shift](known, chance)
                _add_thought(showings[seat - shift], clock() - began)
            state, events = play(rules, state, seat, move)
            log += events
        result = state.table.result
        for at, (rank, score) in enumerate(zip(result.ranks, result.scores, strict=True)):
            showings[at - shift].wins += (rank == 1) / result.ranks.count(1) / seats
            showings[at - shift].score += score / seats
    return showings


def summarise(showings: Sequence[Showing]) -> Summary:
    """Average one entrant's results, and give a 95% confidence interval for its wins.

    Games on one deal are not independent, so the interval is taken over deals.
    """
    wins = [showing.wins for showing in showings]
    # With a won and a lost deal added, a few deals that happen to agree do not look certain.
    error = stdev([*wins, 0, 1]) / sqrt(len(wins))
    decisions = sum(showing.decisions for showing in showings)
    return Summary(
        wins=fmean(wins),
        margin=min(ERRORS_IN_INTERVAL * error, 1.0),
        score=fmean(showing.score for showing in showings),
        mean_seconds=sum(showing.seconds for showing in showings) / max(decisions, 1),
        slowest=max(showing.slowest for showing in showings),
    )


def _add_thought(showing: Showing, seconds: float) -> None:
    showing.decisions += 1
    showing.seconds += seconds
    showing.slowest = max(showing.slowest, seconds)
