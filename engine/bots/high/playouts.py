"""Simulate the rest of a round of High!High?High!! on many deals at once.

Every first move meets the same deals and the same rivals. Where the seat has another turn, the
network values that position. Where it has none, the round is played to its end.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.basics import Card, Move
from engine.bots.high import beliefs, network, reading
from engine.bots.high.beliefs import Known, first_card
from engine.bots.high.crowd import CARELESS, COUNTING, Crowd
from engine.bots.high.features import describe
from engine.bots.high.rounds import Chooser, Rounds, dealt
from engine.games.high import events
from engine.games.high.model import DRAW, LAPS, LEAVE, PACK, PLACE, RETURN
from engine.lookahead import Array, Dice, Futures, logistic, margins_of

# The standard deviation of a seat's score in a round, for the rounds that are not played out.
ROUND_SPREAD = 8.0
# The log-odds of winning that an ordinary player gives away over a round, beside the network.
SLIPS = 0.35
# The network's own choice steadies the noise of the search: its log-odds count at this rate.
INSTINCT = 0.01


def shortlist(known: Known) -> Sequence[Move]:
    """Return the moves for the expert to simulate.

    Placing is listed even if the card does not fit, so that thinking time gives nothing away.
    """
    return known.legal if known.table.held is None else (PLACE, RETURN)


def instinct(known: Known, moves: Sequence[Move]) -> Array:
    """Favour the move that the network would make with no search."""
    seat, only, holding = _place_of(known, known.seat), np.arange(1), known.table.held is not None
    # The network reads only what the seat knows, so any deal that fits will do.
    rounds = replayed(known, beliefs.sample(known, np.random.default_rng(0), 1))
    if holding:
        rounds.look(seat, only)
    eagerness = _ask(rounds, seat, only, holding)[network.YES, 0]
    return np.array([INSTINCT * eagerness * (move in (DRAW, PLACE)) for move in moves])


def play_out(
    known: Known, moves: Sequence[Move], dice: Dice, samples: int, as_played: bool
) -> Futures:
    """Simulate each move. With `as_played`, allow for the slips of an ordinary player."""
    layout, me = known.table, _place_of(known, known.seat)
    worlds, seats = reading.sample(known, dice, samples), len(layout.players)
    rounds = _copies(replayed(known, worlds.faces), len(moves))
    kinds = np.roll(np.where(worlds.is_erratic, CARELESS, COUNTING), -layout.starter, axis=0)
    crowd = Crowd(*(np.tile(one, len(moves)) for one in vars(Crowd.of(kinds, dice)).values()))

    def as_rivals(rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
        yes: Array = dice.random(samples)[among % samples] < 0.5
        counts = crowd.kinds[seat, among] == COUNTING
        if counts.any():
            yes[counts] = crowd.count(rounds, seat, among[counts], holding)
        return yes

    def as_chosen(rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
        if layout.held:
            return np.asarray(first[among] == PLACE)
        return np.asarray(_ask(rounds, seat, among, True)[network.YES] > 0)

    first, turn = np.repeat(moves, samples), layout.laps * seats + me
    rounds.leave(me, np.flatnonzero(first == LEAVE))
    rounds.draw(me, np.flatnonzero(first != LEAVE), as_chosen)
    rounds.end_turn(me)
    rounds.play(turn + 1, min(turn + seats, LAPS * seats), as_rivals)
    going_on = np.flatnonzero(rounds.is_in[me] & (rounds.laps < LAPS))
    values = _ask(rounds, me, going_on, False)
    rounds.is_in[:, going_on] = False
    rounds.play(turn + seats, LAPS * seats, as_rivals)
    wins, margins = (by_seat[me] for by_seat in outcome(rounds, dice))
    wins[going_on] = logistic(values[network.WIN])
    margins[going_on] = values[network.MARGIN] * network.MARGIN_UNIT
    wins = wins.reshape(len(moves), samples)
    if as_played:
        wins = _with_slips(wins, (LAPS - 1 - layout.laps) / LAPS)

    def has_face(card: Card, number: int) -> Array | None:
        at = card - first_card(layout)
        return worlds.faces[at] == number if 0 <= at < len(PACK) else None

    return Futures(wins, margins.reshape(wins.shape), has_face)


def outcome(rounds: Rounds, dice: Dice) -> tuple[Array, Array]:
    """Return each seat's share of the win and its margin. Later rounds are left to chance."""
    totals = rounds.scores() + rounds.totals
    ends = totals + dice.normal(0, ROUND_SPREAD, totals.shape) * np.sqrt(rounds.rounds_to_come)
    is_best = ends == ends.max(axis=0)
    return is_best / is_best.sum(axis=0), margins_of(totals)


def replayed(known: Known, faces: Array) -> Rounds:
    """Bring sampled deals of this round to the present turn, before any card is drawn in it."""
    layout, seats, everywhere = known.table, len(known.table.players), np.arange(faces.shape[1])
    face_up, tiles = layout.options.face_up_count(seats), layout.options.tiles(seats)
    rounds = dealt(faces.astype(np.int16) - 1, seats, face_up, tiles)
    rounds.totals += np.roll(np.array(layout.totals, np.int16), -layout.starter)[:, None]
    rounds.rounds_to_come += layout.options.rounds - layout.round
    for event in reading.this_round(known):
        match event:
            case events.Left(seat):
                rounds.leave(_place_of(known, seat), everywhere)
            case events.Placed(seat) | events.Returned(seat):
                places = _always(isinstance(event, events.Placed))
                rounds.draw(_place_of(known, seat), everywhere, places)
            case events.ClockTurned():
                rounds.end_turn(seats - 1)
    return rounds


def _place_of(known: Known, seat: int) -> int:
    return (seat - known.table.starter) % len(known.table.players)


def _always(answer: bool) -> Chooser:
    return lambda rounds, seat, among, holding: np.full(len(among), answer)


def _ask(rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
    return network.activations(network.trained(), describe(rounds, seat, among, holding))[-1]


def _copies(rounds: Rounds, count: int) -> Rounds:
    arrays = {name: one for name, one in vars(rounds).items() if isinstance(one, np.ndarray)}
    tiled: dict[str, Any] = {name: np.tile(one, count) for name, one in arrays.items()}
    return replace(rounds, **tiled)


def _with_slips(wins: Array, share_left: float) -> Array:
    """Lower each move's odds by the same factor, which keeps the moves in their order."""
    chances, kept = wins.mean(axis=1, keepdims=True), np.exp(-SLIPS * share_left)
    lowered: Array = wins * kept / (1 - chances + chances * kept)
    return lowered
