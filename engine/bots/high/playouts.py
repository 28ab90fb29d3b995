"""Weigh a seat's moves in High!High?High!! on deals that fit what it has seen."""

from collections.abc import Sequence

import numpy as np

from engine.basics import Card, Move
from engine.bots.high import beliefs, facts, network, reading
from engine.bots.high.beliefs import Known, first_card
from engine.bots.high.crowd import CARELESS, COUNTING
from engine.bots.high.rounds import Rounds, dealt
from engine.bots.high.search import SEARCHED_LAPS, Search, always, ask, better
from engine.games.high import events
from engine.games.high.model import DRAW, FULL_ROW, LAPS, LEAVE, PACK, PLACE, RETURN
from engine.lookahead import Array, Dice, Futures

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
    """Favour leaving if no card can fit, and in an open round the network's own choice."""
    seat, only, holding = _place_of(known, known.seat), np.arange(1), known.table.held is not None
    is_stuck, eagerness = facts.is_stuck(known), 0.0
    if _is_open(known):
        # The network reads only what the seat knows, so any deal that fits will do.
        rounds = replayed(known, beliefs.sample(known, np.random.default_rng(0), 1))
        if holding:
            rounds.look(seat, only)
        eagerness = INSTINCT * ask(rounds, seat, only, holding)[network.YES, 0]
    return np.array(
        [eagerness if one in (DRAW, PLACE) else is_stuck and one == LEAVE for one in moves], float
    )


def play_out(
    known: Known, moves: Sequence[Move], dice: Dice, samples: int, as_played: bool
) -> Futures:
    """Simulate each move. With `as_played`, allow for the slips of an ordinary player."""
    layout, worlds = known.table, reading.sample(known, dice, samples)
    kinds = np.roll(np.where(worlds.is_erratic, CARELESS, COUNTING), -layout.starter, axis=0)
    # The network cannot value a seat that has left, so a debrief weighs leaving by the rules alone.
    stops_early = _is_open(known) and not (as_played and LEAVE in moves)
    search = Search(_place_of(known, known.seat), kinds, dice, stops_early=stops_early)
    rounds = replayed(known, worlds.faces)
    ends = {move: search.after(rounds, move) for move in moves}
    if DRAW in ends and not facts.rivals_in(known) and layout.laps < LAPS - 1:
        # With nobody else in, to return the card and then leave is the same as to leave now.
        ends[DRAW] = better(ends[DRAW], ends[LEAVE], rounds.on_top())
    wins, margins = np.stack([*ends.values()], axis=1)
    if as_played and _is_open(known):
        wins = _with_slips(wins, (LAPS - 1 - layout.laps) / LAPS)

    def has_face(card: Card, number: int) -> Array | None:
        at = card - first_card(layout)
        return worlds.faces[at] == number if 0 <= at < len(PACK) else None

    return Futures(wins, margins, has_face)


def _is_open(known: Known) -> bool:
    """Say, from public facts, whether the seat has many turns with rivals, and room in its row."""
    has_room = len(known.table.players[known.seat].row) < FULL_ROW
    return has_room and facts.rivals_in(known) > 0 and LAPS - known.table.laps > SEARCHED_LAPS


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
                places = always(isinstance(event, events.Placed))
                rounds.draw(_place_of(known, seat), everywhere, places)
            case events.ClockTurned():
                rounds.end_turn(seats - 1)
    return rounds


def _place_of(known: Known, seat: int) -> int:
    return (seat - known.table.starter) % len(known.table.players)


def _with_slips(wins: Array, share_left: float) -> Array:
    """Lower each move's odds by the same factor, which keeps the moves in their order."""
    chances, kept = wins.mean(axis=1, keepdims=True), np.exp(-SLIPS * share_left)
    lowered: Array = wins * kept / (1 - chances + chances * kept)
    return lowered
