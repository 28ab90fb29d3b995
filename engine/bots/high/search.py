"""Score a seat's move in High!High?High!! on many deals at once, to the end of the round."""

from copy import deepcopy

import numpy as np

from engine.basics import Move
from engine.bots.high import POINT_WORTH, network
from engine.bots.high.crowd import COUNTING, Crowd
from engine.bots.high.features import describe
from engine.bots.high.rounds import FITS, IN_A_BAND, NUMBERS, Chooser, Rounds
from engine.games.high.model import DRAW, LAPS, LEAVE, PLACE, RETURN
from engine.lookahead import Array, Dice, logistic, margins_of

SEARCHED_LAPS = 2
"""In a round's last laps, every way to go on is tried, and the network is not asked."""
# The standard deviation of a seat's score in a round, for the rounds that are not played out.
ROUND_SPREAD = 8.0


class Search:
    """The rest of a round for one seat. Each move meets the same rivals and the same luck.

    An outcome is an array of two rows: the seat's share of the win in each deal, and its margin.
    """

    def __init__(self, seat: int, kinds: Array, dice: Dice, *, stops_early: bool) -> None:
        """With `stops_early`, the network values the seat's next turn, which is quicker."""
        self._me, self._stops_early, self._crowd = seat, stops_early, Crowd.of(kinds, dice)
        self._coins = dice.random((LAPS, 2, *kinds.shape), np.float32) < 0.5
        self._later = dice.normal(0, ROUND_SPREAD, kinds.shape)

    def after(self, before: Rounds, move: Move) -> Array:
        """Give the outcome of a move on the seat's turn. Place and return include their draw."""
        me, is_searched = self._me, LAPS - before.laps <= SEARCHED_LAPS
        if move == DRAW and is_searched:
            known = before.rows[me].astype(np.int64) * NUMBERS + before.on_top()
            return better(self.after(before, PLACE), self.after(before, RETURN), known)
        rounds, turn, end = deepcopy(before), before.laps * before.seats + me, LAPS * before.seats
        among = np.flatnonzero(rounds.is_in[me])
        draws = (rounds.top < rounds.bottom)[among] & (move != LEAVE)
        rounds.leave(me, among[~draws])
        rounds.draw(me, among[draws], self._choose if move == DRAW else always(move == PLACE))
        rounds.end_turn(me)
        next_turn = min(turn + rounds.seats, end)
        rounds.play(turn + 1, next_turn, self._choose)
        if move != LEAVE and is_searched and next_turn < end:
            return better(self.after(rounds, DRAW), self.after(rounds, LEAVE), self._seen(rounds))
        if self._stops_early and move != LEAVE:
            return self._estimated(rounds)
        rounds.play(next_turn, end, self._choose)
        return outcome(rounds, self._later)[:, me]

    def _estimated(self, rounds: Rounds) -> Array:
        """Give the network's outcome at the seat's turn, or the real one if the round has ended."""
        ends, going_on = outcome(rounds, self._later)[:, self._me], rounds.is_in[self._me]
        values = ask(rounds, self._me, np.flatnonzero(going_on), False)
        ends[0, going_on] = logistic(values[network.WIN])
        ends[1, going_on] = values[network.MARGIN] * network.MARGIN_UNIT
        return ends

    def _choose(self, rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
        if seat == self._me:
            return self._choose_for_me(rounds, among, holding)
        yes: Array = self._coins[rounds.laps, int(holding), seat, among]
        counts = self._crowd.kinds[seat, among] == COUNTING
        if counts.any():
            yes[counts] = self._crowd.count(rounds, seat, among[counts], holding)
        return yes

    def _choose_for_me(self, rounds: Rounds, among: Array, holding: bool) -> Array:
        """Choose as the network does, except where the rules alone give the answer."""
        if holding:
            return np.asarray(ask(rounds, self._me, among, True)[network.YES] > 0)
        fits, is_last = FITS.take(rounds.rows[self._me, among], axis=1), rounds.laps == LAPS - 1
        if is_last:
            fits &= np.arange(NUMBERS)[:, None] // IN_A_BAND == rounds.on_top()[among] // IN_A_BAND
        draws: Array = fits.any(axis=0)
        # Alone, the seat loses nothing by one more lap.
        asked = draws & (is_last or rounds.is_in[:, among].sum(axis=0) > 1)
        draws[asked] = ask(rounds, self._me, among[asked], False)[network.YES] > 0
        return draws

    def _seen(self, rounds: Rounds) -> Array:
        """Number what the seat can tell of each deal: its row, the tile and the top card."""
        every, top = np.arange(len(rounds.top)), rounds.on_top()
        has_seen_top = rounds.seen_by[rounds.top, every] >> self._me & 1
        card = np.where(has_seen_top, top, NUMBERS + top // IN_A_BAND)
        seen: Array = rounds.rows[self._me].astype(np.int64) << 8 | card << 4 | rounds.tile(every)
        return seen


def better(one: Array, other: Array, seen: Array) -> Array:
    """Choose between two outcomes, alike in all deals in which the seat has seen the same."""
    groups = np.unique(seen, return_inverse=True)[1]
    wins, margins = one - other
    return np.where(np.bincount(groups, wins + POINT_WORTH * margins)[groups] > 0, one, other)


def outcome(rounds: Rounds, later: Array) -> Array:
    """Return each seat's share of the win and its margin. `later` is its luck in a later round."""
    totals = rounds.scores() + rounds.totals
    ends = totals + later * np.sqrt(rounds.rounds_to_come)
    is_best = ends == ends.max(axis=0)
    return np.array([is_best / is_best.sum(axis=0), margins_of(totals)])


def ask(rounds: Rounds, seat: int, among: Array, holding: bool) -> Array:
    """Return the network's outputs for a seat's decision."""
    return network.activations(network.trained(), describe(rounds, seat, among, holding))[-1]


def always(answer: bool) -> Chooser:
    return lambda rounds, seat, among, holding: np.full(len(among), answer)
