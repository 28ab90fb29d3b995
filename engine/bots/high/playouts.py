"""Simulate the rest of a round of High!High?High!! on thousands of deals at once.

Arrays are by seat, first move and sampled deal. Every first move meets the same deals and the same
luck. This seat follows its plan, and each rival the style inferred from their moves.
"""

from collections.abc import Sequence

import numpy as np

from engine.basics import Move
from engine.bots.high import reading
from engine.bots.high.beliefs import Known, first_card
from engine.bots.high.plan import BAND_INDEX, LONGER, ROWS, Guesses, plan_for
from engine.games.high.model import BAND_OF, BANDS, DRAW, LAPS, LEAVE, PLACE, RETURN
from engine.lookahead import Array, Dice, lead_of

# The standard deviation of a seat's score in a round, for the rounds that are not played out.
ROUND_SPREAD = 8.0

_BITS = np.array([sum(1 << number for number in row) for row in ROWS], np.int16)
_SUMS = np.array(
    [sum(n for n in BAND_OF if bits >> n & 1) for bits in range(2 << len(BAND_OF))], np.int16
)


def shortlist(known: Known) -> Sequence[Move]:
    """Return the moves for the expert to simulate.

    Placing is listed even if the card does not fit, so that thinking time gives nothing away.
    """
    return known.legal if known.table.held is None else (PLACE, RETURN)


def play_out(
    known: Known, moves: Sequence[Move], dice: Dice, samples: int, among_equals: bool
) -> Array:
    """Simulate each move, and return the seat's final lead by move and sampled deal.

    With `among_equals`, rivals follow a plan as this seat does, instead of their inferred style.
    """
    layout, seats = known.table, len(known.table.players)
    rounds = _Rounds(known, moves, dice, samples, among_equals)
    rounds.first_turn(moves)
    now = layout.laps * seats + (known.seat - layout.starter) % seats
    for turn in range(now + 1, LAPS * seats):
        seat = (layout.starter + turn) % seats
        if not layout.players[seat].left:
            rounds.turn(seat, LAPS - 1 - turn // seats)
    to_come = ROUND_SPREAD * np.sqrt(layout.options.rounds - layout.round)
    elsewhere = np.array(layout.totals)[:, None, None] + dice.normal(
        0, to_come, (seats, 1, samples)
    )
    return lead_of(known.seat, card_points(rounds.rows) + rounds.tiles + elsewhere)


def card_points(rows: Array) -> Array:
    """Score the cards of many rounds at once. `rows` holds indices into ROWS, by seat."""
    kept = _BITS.take(rows)
    for numbers in BANDS.values():
        shown = kept & sum(1 << number for number in numbers)
        once, twice = np.zeros_like(shown[0]), np.zeros_like(shown[0])
        for bits in shown:
            twice |= once & bits
            once |= bits
        clashes = shown & twice
        kept &= (clashes & -clashes) - 1
    return _SUMS.take(kept)


class _Rounds:
    """Many simulated rounds, played in step: one for each first move and sampled deal."""

    def __init__(
        self, known: Known, moves: Sequence[Move], dice: Dice, samples: int, among_equals: bool
    ) -> None:
        layout, players = known.table, known.table.players
        self._layout, self._me, self._dice = layout, known.seat, dice
        self._worlds = worlds = reading.sample(known, dice, samples)
        self._guesses = Guesses()
        self._plan = plan_for(known, self._guesses, LAPS - layout.laps)
        self._among_equals = among_equals
        self._rivals_plan = (
            reading.public_plan(known, self._guesses) if among_equals else worlds.plan
        )
        lanes = np.zeros((len(moves), samples), np.int32)

        self.rows = worlds.rows[:, None] + lanes
        self.tiles = np.array([player.tile + lanes for player in players])
        self._is_in = np.array([lanes == player.left for player in players])
        self._stock, self._tiles_taken = (
            np.array([*layout.tiles, *[0] * (len(players) + 1)]),
            lanes.copy(),
        )

        # Each game's deck is a queue, in a column with room for every card that may be returned.
        pile = [back.card - first_card(layout) for back in (layout.held, *layout.deck) if back]
        deck = np.zeros((len(pile) + LAPS * len(players) + 1, *lanes.shape), np.int8)
        deck[: len(pile)] = worlds.faces[pile][:, None]
        self._deck, self._step = deck.reshape(-1), np.int32(lanes.size)
        self._top = np.arange(lanes.size, dtype=np.int32).reshape(lanes.shape)
        self._bottom = self._top + len(pile) * self._step

    def first_turn(self, moves: Sequence[Move]) -> None:
        chosen, me = np.array(moves)[:, None], self._me
        number = self._deck.take(self._top).astype(np.int32)
        if self._layout.held is None:
            self._leave(me, self._is_in[me] & (chosen == LEAVE))
            wanted = self._plan.placing[-1].take(number * len(ROWS) + self.rows[me]) > 0
            self._draw(me, number, chosen == DRAW, wanted)
        else:
            self._draw(me, number, self._is_in[me], chosen == PLACE)

    def turn(self, seat: int, laps_after: int) -> None:
        worlds, row = self._worlds, self.rows[seat]
        plan = self._plan if seat == self._me else self._rivals_plan
        to_plan = self._among_equals or seat == self._me
        share = self._guesses.tile_at_stake if to_plan else worlds.tile_at_stake[seat]
        number = self._deck.take(self._top).astype(np.int32)
        at_stake = self._stock.take(self._tiles_taken) * (share if laps_after else 1)
        staying = (
            plan.drawing[laps_after].take(BAND_INDEX.take(number) * len(ROWS) + row) - at_stake
        )
        placing = plan.placing[laps_after].take(number * len(ROWS) + row)
        if not to_plan:
            staying += reading.DRAWING_ZEAL
            placing += reading.PLACING_ZEAL
            luck = self._dice.random((2, row.shape[1]), np.float32)
            stray = np.log((luck + 0.01) / (1.01 - luck)) * (1 + 1000 * worlds.is_erratic[seat])
            staying += stray[0] * reading.DRAWING_WOBBLE
            placing += stray[1] * reading.PLACING_WOBBLE
        stays = (staying > 0) & (self._top < self._bottom)
        self._leave(seat, self._is_in[seat] & ~stays)
        self._draw(seat, number, self._is_in[seat], placing > 0)

    def _leave(self, seat: int, leaves: Array) -> None:
        self.tiles[seat] += self._stock.take(self._tiles_taken) * leaves
        self._tiles_taken += leaves
        self._is_in[seat] &= ~leaves

    def _draw(self, seat: int, number: Array, draws: Array, wanted: Array) -> None:
        row = self.rows[seat]
        longer = LONGER.take(number * (draws & wanted) * len(ROWS) + row)
        self._deck[self._bottom] = number
        self._bottom += (draws & (longer == row)) * self._step
        self._top += draws * self._step
        self.rows[seat] = longer
