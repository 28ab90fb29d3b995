"""Play bots against one another, rotating the seats over the same deals."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev

from msgspec import Struct

from engine.basics import Move
from engine.game import Bot
from engine.rules import AnyRules, play
from engine.views import AnyView, knowledge_of, view_of

ERRORS_IN_INTERVAL = 1.96


class Forfeit(Exception):
    """A guest cannot go on with a game. The message says why."""


@dataclass(frozen=True)
class Turn:
    """What a guest is told of a decision. Like a person, it gets a view, and must remember."""

    game_id: str
    moves_made: int
    view: AnyView
    options: Struct


class Guest(ABC):
    """A player from outside the engine, which can fail."""

    @abstractmethod
    def choose(self, turn: Turn) -> Move:
        """Return a legal move, or raise Forfeit."""

    @abstractmethod
    def close(self) -> None:
        """Let go of whatever it holds. It may be asked to choose again later."""


@dataclass(frozen=True)
class Match:
    """The setup of an arena run: the game, its options, the entrants and the seed."""

    rules: AnyRules
    options: Struct
    entrants: Sequence[Sequence[Bot | Guest]]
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
    forfeits: list[str] = field(default_factory=list)
    """The reason for each game that it forfeited."""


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
    seats, chance = len(match.entrants), Random(f"{match.seed} {number}")
    deal = match.rules.shuffle(seats, match.options, chance)
    players = [(chance.choice(entrant), Showing()) for entrant in match.entrants]
    with ExitStack() as guests:
        for player, _ in players:
            if isinstance(player, Guest):
                guests.callback(player.close)
        for shift in range(seats):
            seated = players[-shift:] + players[:-shift]
            _play_game(match, deal, seated, f"{number}-{shift}", chance, clock)
    return [showing for _, showing in players]


def _play_game(
    match: Match,
    deal: Struct,
    seated: Sequence[tuple[Bot | Guest, Showing]],
    game_id: str,
    chance: Random,
    clock: Callable[[], float],
) -> None:
    """Play one game. A seat that forfeits is played on at random, and neither wins nor scores."""
    rules, seats, out, made = match.rules, len(seated), set(), 0
    state, log = rules.start(seats, match.options, deal)
    while (seat := state.table.to_move) is not None:
        (player, showing), move = seated[seat], rules.forced(state.table, seat)
        if move is None and seat in out:
            move = chance.choice(rules.legal(state, seat))
        elif move is None:
            began = clock()
            try:
                if isinstance(player, Guest):
                    move = player.choose(
                        Turn(game_id, made, view_of(rules, state, log, seat), match.options)
                    )
                else:
                    move = player(knowledge_of(rules, state, log, seat), chance)
            except Forfeit as forfeit:
                out.add(seat)
                showing.forfeits.append(str(forfeit))
                continue
            _add_thought(showing, clock() - began)
        state, events = play(rules, state, seat, move)
        log, made = log + events, made + 1
    result = state.table.result
    ranks = {seat: rank for seat, rank in enumerate(result.ranks) if seat not in out}
    winners = [seat for seat, rank in ranks.items() if rank == min(ranks.values())]
    for seat in ranks:
        seated[seat][1].wins += (seat in winners) / len(winners) / seats
        seated[seat][1].score += result.scores[seat] / seats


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
