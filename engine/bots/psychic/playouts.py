"""Simulate the rest of a game of Psychic Academy on thousands of deals at once.

Arrays are by seat, first move and sampled deal. Every first move meets the same deals and the same
luck. This seat follows its plan, and each rival the manner inferred from their bids.
"""

from collections.abc import Sequence

import numpy as np

from engine.basics import Card, Move
from engine.bots.psychic import reading
from engine.bots.psychic.beliefs import Known, expected_worth, own
from engine.bots.psychic.plan import RECOVERED, Market, plan_for, worth_index
from engine.games.psychic.model import (
    BID_AMOUNTS,
    BIDS,
    BREAK,
    FACE_UP_ROUNDS,
    FOLD,
    FULL_PP,
    MAX_FATIGUE,
    MIN_FATIGUE,
    PEEK,
    RETURN,
    REVEAL,
    Face,
)
from engine.games.psychic.scoring import PP_PER_POINT
from engine.lookahead import Array, Dice, Futures, logistic, margins_of

RAISES_WEIGHED = 2
# What a hidden mark is worth at the start of a game, as a chance to win.
SECRECY = 0.06
# People fold less predictably than the manners do. So for each PP that it bids for a card that it
# knows to be a loss, a seat is taken to have this much more chance of being left with it.
BLUFF_RISK = 0.04
# The points that each manner gives away on a card, beside the plan.
SLIPS = np.array([0.1, 0.15, 0.1, 0.15, 0.1, 0.42, 0.2, 0.2, 0.27, 0.1, 0.36])
# How far a game strays from its simulation, in points, over one card.
DRIFT = 0.2


def shortlist(known: Known) -> Sequence[Move]:
    """Return the moves for the expert to simulate.

    In an auction, those are to fold, the lowest raises, and the least bid that nobody can beat.
    Revealing is listed even if the card is no break, so that thinking time gives nothing away.
    """
    hall = known.table
    if hall.phase != "auction":
        return (RETURN, REVEAL) if hall.phase == "holding" else known.legal
    rivals = [one for seat, one in enumerate(hall.students) if seat != known.seat]
    lowest, richest = hall.high_bid + 1, max(one.hand for one in rivals if not one.folded)
    amounts = sorted({*range(lowest, lowest + RAISES_WEIGHED), max(richest, lowest)})
    return (FOLD, *(BIDS[amount] for amount in amounts if amount <= own(known).hand))


def disguise(known: Known, moves: Sequence[Move]) -> Array:
    """Charge each move for what it shows of the seat's mark, the more so early in the game."""
    return -SECRECY * (1 - known.table.round / known.table.rounds) * reading.exposure(known, moves)


def play_out(
    known: Known, moves: Sequence[Move], dice: Dice, samples: int, as_played: bool
) -> Futures:
    """Simulate each move. With `as_played`, allow for the slips of the seat's own manner."""
    hall, worlds = known.table, reading.sample(known, dice, samples)
    games, cards_left = _Games(known, moves, dice, worlds), hall.rounds - hall.round
    games.finish_card()
    for card in range(hall.round, hall.rounds):
        games.play_card(card)
    # PP in hand break ties.
    scores = games.points + games.hand // PP_PER_POINT + games.hand / 20
    lead = scores[known.seat] - np.delete(scores, known.seat, axis=0).max(axis=0)
    if as_played:
        lead -= SLIPS[worlds.manners[known.seat]] * cards_left

    def has_face(card: Card, face: Face) -> Array | None:
        return worlds.cards[card] == reading.FACES.index(face) if card < hall.rounds else None

    wins = logistic(lead / (0.005 + DRIFT * np.sqrt(cards_left)))
    return Futures(wins, margins_of(scores)[known.seat], has_face)


class _Games:
    """Many simulated games, played in step: one for each first move and sampled deal."""

    def __init__(
        self, known: Known, moves: Sequence[Move], dice: Dice, worlds: reading.Worlds
    ) -> None:
        hall, students = known.table, known.table.students
        self._hall, self._me, self._moves, self._dice = hall, known.seat, moves, dice
        self._plan = plan_for(hall.rounds, Market())
        self._worlds = worlds
        self._is_a_loss = hall.card in known.faces and expected_worth(known) < 0
        self._seats = np.arange(len(students), dtype=np.int16)[:, None, None]
        self._shape = (len(students), len(moves), worlds.cards.shape[1])
        self._rate = reading.RATES[worlds.manners][:, None]
        self._extra = reading.EXTRAS[worlds.manners][:, None]
        self._heedless = worlds.manners[:, None] == reading.HEEDLESS
        self._erratic = worlds.manners[:, None] == reading.ERRATIC
        self._planning = (worlds.manners[:, None] == reading.PLANNING) | (self._seats == known.seat)
        self._worth = reading.WORTH[worlds.marks, worlds.cards[:, None]][:, :, None]

        self.hand = self._each([student.hand for student in students])
        self.fatigue = self._each([student.fatigue for student in students])
        self.points = self._each([0] * len(students))
        self._leader: Array = np.full(self._shape[1:], hall.leader, np.int16)
        self._unseen_worth, self._unseen = self.points.copy(), self.points.copy()
        for seat, student in enumerate(students):
            self.points[seat] = self._worth[list(student.won), seat].sum(axis=0)
            unseen = [
                card
                for card in range(FACE_UP_ROUNDS, hall.rounds)
                if card >= hall.card or not worlds.has_seen[seat, card]
            ]
            self._unseen_worth[seat] = self._worth[unseen, seat].sum(axis=0)
            self._unseen[seat] = len(unseen)

    def finish_card(self) -> None:
        hall, card = self._hall, self._hall.card
        peeked = self._each([student.look == "peeked" for student in hall.students]) > 0
        if hall.phase == "auction":
            knows = peeked | (card < FACE_UP_ROUNDS)
            self._sell(card, knows, *self._bid_in_turn(self._limits(card, knows)))
            return
        looks = self._each([student.look is None for student in hall.students]) > 0
        peeks = looks & self._wish_to_peek(card)
        if hall.phase == "looking":
            peeks[self._me] = self._chose(PEEK)
        self._look(looks, peeks)
        revealed = self._is_revealed(card, peeks)
        if hall.phase == "holding":
            revealed |= self._chose(REVEAL)
        self._auction_unless(revealed, card, peeked | peeks)

    def play_card(self, card: int) -> None:
        if card < FACE_UP_ROUNDS:
            self._sell(card, True, *self._bid_at_once(self._limits(card, True)))
        else:
            peeks = self._wish_to_peek(card)
            self._look(True, peeks)
            self._auction_unless(self._is_revealed(card, peeks), card, peeks)

    def _wish_to_peek(self, card: int) -> Array:
        rates = self._worlds.peek_rates
        at_rest, tired = rates[:, 1, None, None], rates[:, 2, None, None]
        luck = self._luck()
        keen = np.where(self.fatigue == 1, luck < at_rest, luck * (self.fatigue - 1) < tired)
        planned = self._plan.peeks[card].take(self._states())
        wish: Array = (planned & self._planning) | (
            keen & (self.hand > self.fatigue + 2) & ~self._planning
        )
        return wish

    def _look(self, looks: Array | bool, peeks: Array) -> None:
        self.hand -= self.fatigue * peeks
        self.fatigue += peeks * np.int16(3) - looks * np.int16(2)
        self.fatigue.clip(MIN_FATIGUE, MAX_FATIGUE, out=self.fatigue)

    def _is_revealed(self, card: int, peeks: Array) -> Array:
        is_poor = self.hand * len(self.hand) <= self.hand.sum(axis=0, dtype=np.int16)
        is_break = self._worlds.cards[card] == reading.FACES.index(BREAK)
        revealed: Array = is_break & (peeks & is_poor).any(axis=0)
        return revealed

    def _auction_unless(self, revealed: Array, card: int, knows: Array) -> None:
        refreshed, leader = self.hand + (FULL_PP - self.hand) // 2, self._leader
        buyer, price = self._bid_at_once(self._limits(card, knows))
        self._sell(card, knows, buyer & ~revealed, price)
        np.copyto(self.hand, refreshed, where=revealed)
        np.copyto(self.fatigue, MIN_FATIGUE, where=revealed)
        np.copyto(self._leader, leader, where=revealed)

    def _limits(self, card: int, knows: Array | bool) -> Array:
        blind = self._unseen_worth / self._unseen.astype(np.float32)
        points = blind + (self._worth[card] - blind) * knows
        price, luck = points * self._rate, self._luck()
        stray = np.log((luck + 0.01) / (1.01 - luck))
        wish = self.fatigue + self._extra + price + reading.wobble(price) * stray
        np.copyto(wish, self.hand * (luck + 0.35), where=self._erratic)
        np.copyto(wish, -3 * np.log(luck + 0.01), where=self._heedless)
        by_rate = np.minimum(wish.astype(np.int16).clip(0), self.hand)
        table = self._plan.limits[card]
        planned = table.take(worth_index(points) * table[0].size + self._states())
        limits: Array = by_rate + (planned - by_rate) * self._planning
        return limits

    def _bid_at_once(self, limits: Array) -> tuple[Array, Array]:
        """Return the buyer and the price, when everyone raises by one up to their limit."""
        seats = len(limits)
        # With no bid at all, the last to speak must take the card.
        place = self._seats - self._leader
        place += (place < 0) * np.int16(seats)
        keys = limits * 8 + place
        best = keys.max(axis=0)
        buyer = keys == best
        top, second = best >> 3, (limits * ~buyer).max(axis=0)
        must_raise = np.where(second == 0, best & 7 != seats - 1, self._luck()[0] < 0.5)
        jumps = (buyer & self._erratic & ~self._planning).any(axis=0)
        return buyer, np.where(jumps, top, np.minimum(top, second + must_raise))

    def _bid_in_turn(self, limits: Array) -> tuple[Array, Array]:
        """Finish the auction under way, bid by bid, and return the buyer and the price."""
        hall, me, seats = self._hall, self._me, len(limits)
        bids = self._each([student.bid for student in hall.students])
        # A rival who has already gone past the limit drawn for them may well go further.
        further = np.minimum(bids + (self._luck() * 3).astype(np.int16), self.hand)
        limits = np.where((limits < bids) & (self._seats != me), further, limits)
        is_in = self._each([not student.folded for student in hall.students]) > 0
        is_in[me] = ~self._chose(FOLD)
        offers = [[BID_AMOUNTS.get(move, hall.high_bid)] for move in self._moves]
        price = np.array(offers, np.int16).repeat(self._shape[2], axis=1)
        if self._is_a_loss:
            is_called = self._luck()[0] < BLUFF_RISK * price * is_in[me]
            limits = np.where(is_called & (self._seats != me), 0, limits)
        bidders = is_in.sum(axis=0, dtype=np.int16)
        for turn in range(1, seats * ((FULL_PP - hall.high_bid) // 2 + 2) + 1):
            seat = (me + turn) % seats
            speaks = is_in[seat] & (bidders > 1)
            folds = speaks & (limits[seat] <= price)
            price += speaks & ~folds
            is_in[seat] &= ~folds
            bidders -= folds
        return is_in, price

    def _sell(self, card: int, knows: Array | bool, buyer: Array, price: Array) -> None:
        paid = self.fatigue + (price - self.fatigue) * buyer
        self.hand = RECOVERED.take(self.hand - paid, mode="clip")
        self.points += self._worth[card] * buyer
        self._leader = (self._seats * buyer).max(axis=0)
        if card >= FACE_UP_ROUNDS:
            saw = knows | buyer
            self._unseen_worth -= self._worth[card] * saw
            self._unseen -= saw

    def _states(self) -> Array:
        """Combine hand and fatigue into one index into the plan."""
        states: Array = self.hand * (MAX_FATIGUE + 1) + self.fatigue
        return states

    def _chose(self, move: Move) -> Array:
        return np.array([[first == move] for first in self._moves])

    def _each(self, values: Sequence[int]) -> Array:
        return np.broadcast_to(np.array(values, np.int16)[:, None, None], self._shape).copy()

    def _luck(self) -> Array:
        return self._dice.random((self._shape[0], 1, self._shape[2]), np.float32)
