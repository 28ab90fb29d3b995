"""Describe what a seat knows in many rounds at once, as numbers for the network to read."""

from functools import cache
from itertools import product

import numpy as np

from engine.bots.high.rounds import BITS, FITS, IN_A_BAND, NUMBERS, SIZE, Rounds
from engine.games.high.model import BANDS, COPIES, FULL_ROW, LAPS
from engine.lookahead import Array

MOST_SEATS = 5
POINTS = np.arange(1, NUMBERS + 1, dtype=np.float32)[:, None]

_EACH_NUMBER = np.arange(NUMBERS)[:, None]
_EACH_BAND = np.arange(len(BANDS))[:, None]
_BAND_BITS = (1 << IN_A_BAND) - 1
_DIGITS = (COPIES + 1) ** np.arange(IN_A_BAND, dtype=np.int16)[::-1, None]


def chances_held(rounds: Rounds, seat: int, among: Array) -> Array:
    """Estimate the chance that each row holds each number, by row and number. The seat's is first.

    Each row is estimated alone, from the backs of its cards and what the seat has seen.
    """
    order = np.roll(np.arange(rounds.seats), -seat)
    rows, noticed = rounds.rows[:, among][order], rounds.noticed[seat][:, among][order]
    unseen = rounds.unseen[seat][:, among].reshape(len(BANDS), IN_A_BAND, len(among))
    shifts = _EACH_BAND * IN_A_BAND
    at = SIZE.take(rows[:, None] >> shifts & _BAND_BITS) << IN_A_BAND
    at |= noticed[:, None] >> shifts & _BAND_BITS
    at = at * (COPIES + 1) ** IN_A_BAND + (unseen * _DIGITS).sum(axis=1)
    held: Array = _band_chances().take(at, axis=1).transpose(1, 2, 0, 3)
    return held.reshape(rounds.seats, NUMBERS, len(among))


def describe(rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
    """Return the network's inputs for a seat's decision, with a column for each round."""
    count, order = len(among), np.roll(np.arange(rounds.seats), -seat)
    held, row = chances_held(rounds, seat, among), rounds.rows[seat, among]
    unseen, is_in = rounds.unseen[seat][:, among], rounds.is_in[:, among][order]
    loose = np.maximum(unseen - held[1:].sum(axis=0) * (unseen > 0) / 2, 0) + np.float32(1e-3)
    players_in = is_in.sum(axis=0)
    card, following, mine, mine_after = (
        _card_chances(rounds, seat, among, depth, loose, in_sight)
        for depth, in_sight in (
            (0, True),
            (1, holding),
            (players_in, False),
            (2 * players_in, False),
        )
    )
    fits, safety = FITS.take(row, axis=1), (1 - held[1:]).prod(axis=0)
    banked = (rounds.tiles[:, among] + rounds.totals[:, among])[order].astype(np.float32)
    points = _expected_points(held)
    held[0] += card * fits
    changes = _expected_points(held) - points
    held[0] = BITS.take(row, axis=1)
    lead = points + banked - (points + banked)[0]
    gains = _gains(held[0], safety) * fits
    waiting = np.maximum(gains, 0)
    clock = rounds.clock[rounds.laps :, among] // IN_A_BAND
    rivals = np.concatenate(
        [
            held,
            np.stack([is_in, points / 10, changes / 5, lead / 10], axis=1),
            np.stack([SIZE.take(rounds.rows[:, among]), rounds.lows[:, among]], axis=1)[order] / 2,
            SIZE.take(rounds.noticed[:, seat, among])[order, None],
            rounds.returns[:, :, among][order] / 2,
        ],
        axis=1,
        dtype=np.float32,
    )
    turn = [
        *(np.arange(LAPS) == rounds.laps),
        *(np.arange(MOST_SEATS) == rounds.seats - 1 - seat),
        *(np.arange(3, MOST_SEATS + 1) == rounds.seats),
        rounds.laps / 5,
        holding,
    ]
    absent = (MOST_SEATS - rounds.seats) * rivals.shape[1]
    return np.concatenate(
        [
            rivals.reshape(rounds.seats * rivals.shape[1], count),
            np.broadcast_to(np.array([0] * absent + turn)[:, None], (absent + len(turn), count)),
            *(card, following, mine, fits, safety, unseen / 2, gains / 8),
            SIZE.take(row) == np.arange(FULL_ROW + 1)[:, None],
            (clock[:, None] == _EACH_BAND).sum(axis=0) / 3,
            [
                *((one * waiting).sum(axis=0) / 4 for one in (card, mine, mine_after)),
                (loose * waiting).sum(axis=0) / loose.sum(axis=0) / 4,
                *(rounds.tile(among, skip) / 3 for skip in (0, 1)),
                lead[1:].max(axis=0) / 10,
                (lead + changes - changes[0])[1:].max(axis=0) / 10,
                players_in / 2,
                (rounds.bottom[among] - rounds.top[among]) / 10,
                (rounds.seen_by[rounds.top[among], among] & ~(1 << seat)) > 0,
                np.sqrt(rounds.rounds_to_come[among]),
            ],
        ],
        dtype=np.float32,
    )


def _card_chances(
    rounds: Rounds, seat: int, among: Array, depth: Array | int, loose: Array, in_sight: bool
) -> Array:
    """Estimate the chance of each number for the card at some depth of the deck."""
    at: Array = rounds.top[among] + depth
    number, seen_by = rounds.deck[at, among], rounds.seen_by[at, among]
    is_there = at < rounds.bottom[among]
    shows_band = is_there & ((seen_by > 0) | in_sight)
    is_known = is_there & (seen_by >> seat & 1 > 0)
    could_be = (number // IN_A_BAND == _EACH_NUMBER // IN_A_BAND) | ~shows_band
    odds = loose * (could_be & ((number == _EACH_NUMBER) | ~is_known))
    chances: Array = odds / odds.sum(axis=0)
    return chances


def _expected_points(held: Array) -> Array:
    """Estimate each row's score as it stands, taking the numbers to be independent."""
    absent = 1.001 - held
    alone = absent.prod(axis=0) / absent
    lasts, points = 1 - held * (1 - alone), np.zeros_like(held[:, 0])
    for number in reversed(range(NUMBERS)):
        points *= lasts[:, number]
        points += held[:, number] * alone[:, number] * (number + 1)
    return points


def _gains(row: Array, safety: Array) -> Array:
    """Estimate what each number would add to a row, at whichever end it would go."""
    standing = (1 - row * (1 - safety)).cumprod(axis=0)
    scoring = row * standing * POINTS
    above = scoring.sum(axis=0) - scoring.cumsum(axis=0)
    gains: Array = standing * safety * POINTS - (1 - safety) * above
    return gains


@cache
def _band_chances() -> Array:
    """Tabulate the chance that a row holds each number of one band.

    A column is for the row's count of cards in the band, those of them that the seat has seen, and
    the unseen copies of each number.
    """
    sets = BITS[:IN_A_BAND, : 1 << IN_A_BAND].T
    unseen = np.array([*product(range(COPIES + 1), repeat=IN_A_BAND)])
    columns = []
    for size, known in product(range(IN_A_BAND + 1), sets):
        ways = np.where(sets & ~known, unseen[:, None], 1).prod(axis=2)
        ways *= (sets.sum(axis=1) == size) & (sets >= known).all(axis=1)
        columns.append(ways @ sets / np.maximum(ways.sum(axis=1, keepdims=True), 1))
    return np.ascontiguousarray(np.concatenate(columns).T, np.float32)
