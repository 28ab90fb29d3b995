"""The players of simulated rounds: strong ones, card counters of many habits, and careless ones."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.bots.high.features import POINTS, chances_held
from engine.bots.high.rounds import BITS, FITS, IN_A_BAND, NUMBERS, Rounds
from engine.games.high.model import LAPS
from engine.lookahead import Array, Dice

STRONG, COUNTING, CARELESS = range(3)

_NUMBERS = np.arange(NUMBERS)
_APPETITE = np.repeat(np.array([0.3, 0.45, 0.6], np.float32), IN_A_BAND)[:, None]


@dataclass(frozen=True)
class Crowd:
    """Who sits in each seat of many rounds. All fields are by seat and round."""

    kinds: Array
    foresight: Array
    """How much a counter makes of the draw after next."""
    tile_at_stake: Array
    fear: Array
    """How much it expects cards that are still in the deck to end up in rivals' rows."""
    reads_backs: Array

    @classmethod
    def of(cls, kinds: Array, dice: Dice) -> Self:
        """Draw habits for players of these kinds."""
        foresight, tile, fear, reads = dice.random((4, *kinds.shape), np.float32)
        return cls(
            kinds, (foresight * 2 - 0.4).clip(0), 0.05 + 0.6 * tile, fear * 0.7, reads < 0.35
        )

    def count(self, rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
        """Decide as a card counter would: by each number's safety, one or two draws ahead."""
        unseen = rounds.unseen[seat][:, among].astype(np.float32)
        still_in = (rounds.is_in[:, among].sum(axis=0, dtype=np.float32) - 1) / (rounds.seats - 1)
        to_come = (1 - self.fear[seat, among] * still_in * _APPETITE) ** unseen
        safety = (1 - chances_held(rounds, seat, among)[1:]).prod(axis=0) * to_come
        supply, laps = (unseen + 0.01) / (unseen + 0.01).sum(axis=0), LAPS - rounds.laps - holding
        row, number = rounds.rows[seat, among], rounds.deck[rounds.top[among], among]
        foresight = self.foresight[seat, among] * (laps > 1)

        def prospect(row: Array, first: Array) -> tuple[Array, Array]:
            points, gains = _outlook(row, safety, supply)
            return points, ((gains[0] + foresight * (gains[1] - gains[0])) * first).sum(axis=0)

        if holding:
            placed, kept = (prospect(one, supply * (laps > 0)) for one in (row | 1 << number, row))
            places: Array = placed[0] + placed[1] > kept[0] + kept[1]
            return places
        in_band = supply * (_NUMBERS[:, None] // IN_A_BAND == number // IN_A_BAND)
        first = np.where(self.reads_backs[seat, among], in_band / in_band.sum(axis=0), supply)
        at_stake = rounds.tile(among) * (self.tile_at_stake[seat, among] if laps > 1 else 1)
        draws: Array = prospect(row, first)[1] > at_stake
        return draws


def _outlook(row: Array, safety: Array, supply: Array) -> tuple[Array, tuple[Array, Array]]:
    """Estimate a row's points, and what drawing each number adds: alone, and with one more draw."""
    held = BITS.take(row, axis=1)
    standing = (1 - held * (1 - safety)).cumprod(axis=0)
    points = (held * standing * POINTS).sum(axis=0)
    is_high, fits = held[::-1].cumsum(axis=0)[::-1] == 0, FITS.take(row, axis=1)
    added = np.where(is_high, standing[-1] * safety * POINTS, safety * (POINTS + points) - points)
    now = np.maximum(added, 0) * fits
    # By the second number and the first.
    is_above = (_NUMBERS[:, None] > _NUMBERS)[:, :, None]
    longer, (safe, worth) = points + added, (safety[:, None], POINTS[:, None])
    second = np.where(
        is_above, standing[-1] * safety * safe * worth, safe * (worth + longer) - longer
    )
    second *= FITS.take(row | 1 << _NUMBERS[:, None], axis=1)
    later = (np.maximum(second, 0) * supply[:, None]).sum(axis=0)
    unchanged = (now * supply).sum(axis=0)
    return points, (now, np.maximum((added + later) * fits, unchanged))
