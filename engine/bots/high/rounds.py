"""Many rounds of High!High?High!!, played in step in NumPy.

Every array has one round in each place of its last axis. Seats count from the round's starter, and
numbers from 0, so a row is a set of twelve bits.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from engine.games.high.model import BAND_OF, BANDS, FULL_ROW, LAPS, PACK
from engine.lookahead import Array

NUMBERS = len(BAND_OF)
IN_A_BAND = NUMBERS // len(BANDS)
DECK_ROOM = len(PACK) + 6 * LAPS
"""Room for the deck, and for every card that five seats can return."""

BITS = (np.arange(1 << NUMBERS) >> np.arange(NUMBERS)[:, None] & 1).astype(bool)
"""Whether a number is in a row, by number and row."""
SIZE = BITS.sum(axis=0)
IS_BELOW = BITS.cumsum(axis=0) == 0
FITS = (IS_BELOW | (BITS[::-1].cumsum(axis=0) == 0)[::-1]) & (SIZE < FULL_ROW)
"""Whether a number can be placed, by number and row."""
_SUMS = np.arange(1, NUMBERS + 1) @ BITS

Chooser: TypeAlias = Callable[["Rounds", int, Array, bool], Array]
"""Says whether a seat draws in each of some rounds or, if it holds a card, whether it places it."""


@dataclass
class Rounds:
    """The state of many rounds, which are all at the same turn."""

    laps: int
    stock: tuple[int, ...]
    """The tiles that a round begins with."""
    rows: Array
    is_in: Array
    tiles: Array
    returns: Array
    """How many cards a seat has returned, by seat and band."""
    lows: Array
    """How many cards a seat has placed at the low end."""
    unseen: Array
    """The copies that a seat has not seen, by seat and number."""
    noticed: Array
    """The part of a row that a seat has seen, by that seat and the row's."""
    clock: Array
    deck: Array
    """A queue from `top` to `bottom`. A card that is held is still on top."""
    seen_by: Array
    """The seats that have drawn each card of the deck, as bits."""
    top: Array
    bottom: Array
    totals: Array
    """Each seat's points from earlier rounds."""
    rounds_to_come: Array

    @property
    def seats(self) -> int:
        return len(self.rows)

    def tile(self, among: Array, skip: int = 0) -> Array:
        """Return the best tile that is left, or a later one."""
        taken = (self.tiles[:, among] > 0).sum(axis=0)
        tiles: Array = np.array([*self.stock, 0, 0]).take(taken + skip)
        return tiles

    def on_top(self) -> Array:
        """Return the number of each deck's first card."""
        numbers: Array = self.deck[self.top, np.arange(len(self.top))]
        return numbers

    def play(self, turn: int, until: int, choose: Chooser) -> None:
        """Play the turns from `turn` to just before `until`, which count from the round's first."""
        for now in range(turn, until):
            seat = now % self.seats
            among = np.flatnonzero(self.is_in[seat])
            if len(among):
                draws = self.top[among] < self.bottom[among]
                draws[draws] = choose(self, seat, among[draws], False)
                self.leave(seat, among[~draws])
                self.draw(seat, among[draws], choose)
            self.end_turn(seat)

    def leave(self, seat: int, among: Array) -> None:
        self.tiles[seat, among] = self.tile(among)
        self.is_in[seat, among] = False

    def look(self, seat: int, among: Array) -> Array:
        """Show a seat the top card, and return its number."""
        top = self.top[among]
        number: Array = self.deck[top, among]
        self.unseen[seat, number, among] -= ~self.seen_by[top, among] >> seat & 1
        self.seen_by[top, among] |= 1 << seat
        return number

    def draw(self, seat: int, among: Array, choose: Chooser) -> None:
        """Draw the top card, and place or return it."""
        number = self.look(seat, among)
        places = FITS[number, self.rows[seat, among]]
        places[places] = choose(self, seat, among[places], True)
        self._place(seat, among[places])
        self._return(seat, among[~places])
        self.top[among] += 1

    def end_turn(self, seat: int) -> None:
        """Turn a clock card if the lap is over."""
        if seat == self.seats - 1:
            self.unseen[:, self.clock[self.laps], np.arange(len(self.top))] -= 1
            self.laps += 1

    def scores(self) -> Array:
        """Score the rounds as they stand, by seat."""
        kept = self.rows.copy()
        for first in range(0, NUMBERS, IN_A_BAND):
            shown = kept & ((1 << IN_A_BAND) - 1) << first
            once, twice = np.zeros_like(shown[0]), np.zeros_like(shown[0])
            for bits in shown:
                twice |= once & bits
                once |= bits
            clashes = shown & twice
            kept &= (clashes & -clashes) - 1
        scores: Array = _SUMS.take(kept) + self.tiles
        return scores

    def _place(self, seat: int, among: Array) -> None:
        top, row = self.top[among], self.rows[seat, among]
        number = self.deck[top, among]
        self.lows[seat, among] += IS_BELOW[number, row] & (row > 0)
        self.rows[seat, among] = row | 1 << number
        witnesses = self.seen_by[top, among] >> np.arange(self.seats)[:, None] & 1
        self.noticed[:, seat, among] |= witnesses << number
        self.is_in[:, among] &= (SIZE.take(self.rows[:, among]) < FULL_ROW).any(axis=0)

    def _return(self, seat: int, among: Array) -> None:
        top, bottom = self.top[among], self.bottom[among]
        number = self.deck[bottom, among] = self.deck[top, among]
        self.seen_by[bottom, among] = self.seen_by[top, among]
        self.returns[seat, number // IN_A_BAND, among] += 1
        self.bottom[among] += 1


def dealt(packs: Array, seats: int, face_up: int, stock: tuple[int, ...]) -> Rounds:
    """Lay out one round for each column of `packs`, which holds numbers in the order of a deal."""
    count = packs.shape[1]

    def zeros(*shape: int) -> Array:
        return np.zeros((*shape, count), np.int16)

    shown = (packs[:face_up, None] == np.arange(NUMBERS)[:, None]).sum(axis=0, dtype=np.int16)
    deck, pile = zeros(DECK_ROOM), packs[face_up + LAPS :]
    deck[: len(pile)] = pile
    return Rounds(
        laps=0,
        stock=stock,
        rows=zeros(seats),
        is_in=zeros(seats) == 0,
        tiles=zeros(seats),
        returns=zeros(seats, len(BANDS)),
        lows=zeros(seats),
        unseen=zeros(seats, NUMBERS) + len(PACK) // NUMBERS - shown,
        noticed=zeros(seats, seats),
        clock=packs[face_up : face_up + LAPS],
        deck=deck,
        seen_by=zeros(DECK_ROOM),
        top=zeros(),
        bottom=zeros() + len(pile),
        totals=zeros(seats),
        rounds_to_come=zeros(),
    )
