"""Infer the rivals' marks and the hidden cards in Psychic Academy from the bidding.

Each rival is assumed to have a mark and a manner, and to bid up to a noisy price for what they
know.
"""

from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from engine.basics import Card
from engine.bots.psychic.beliefs import Known, own_mark, piles
from engine.bots.psychic.plan import Market, plan_for, worth_index
from engine.games.psychic import events
from engine.games.psychic.model import (
    BREAK,
    FACE_UP_ROUNDS,
    FULL_PP,
    MAX_FATIGUE,
    MIN_FATIGUE,
    SYMBOLS,
    Face,
)
from engine.games.psychic.scoring import worth
from engine.lookahead import Array, Dice, logistic, pick, resample

FACES: tuple[Face, ...] = (*SYMBOLS, BREAK)
WORTH = np.array([[worth(mark, face) for face in FACES] for mark in SYMBOLS], np.int16)
BLIND_WORTH = 0.36

# A manner is the PP that a rival pays for a point. Two more stand for following the plan, and for
# bidding at random.
RATES = np.array([2.5, 4.0, 5.5, 7.5, 0.0, 0.0], np.float32)
PLANNING, ERRATIC = len(RATES) - 2, len(RATES) - 1
_MANNER_ODDS = np.array([0.16, 0.22, 0.22, 0.16, 0.2, 0.04])
# How often bidding has nothing to do with the card, and how often a bid jumps.
BLUFFS, BLUFFS_AMONG_EQUALS, _JUMPS = 0.03, 0.15, 0.2


@dataclass(frozen=True)
class Worlds:
    """Sampled deals and rivals' manners, one in each column."""

    cards: Array
    marks: Array
    manners: Array
    has_seen: Array
    """Whether a seat has peeked at or won a card, by seat and card. The same in every deal."""
    peek_rates: Array
    """How often a seat peeks, by seat and fatigue. The same in every deal."""


@dataclass
class _Conduct:
    """One seat's bidding for one card."""

    hand: int = 0
    fatigue: int = 0
    offered: float = -np.inf
    refused: float = np.inf
    odds_if_steady: float = 1.0
    odds_if_erratic: float = 1.0


@dataclass
class _Watch:
    """All that one seat was seen to do."""

    hand: int = FULL_PP
    fatigue: int = MIN_FATIGUE
    bidding: dict[Card, _Conduct] = field(default_factory=dict)
    peeked: list[Card] = field(default_factory=list)
    # By fatigue, starting from what most players do.
    peeks: Array = field(default_factory=lambda: np.array([0, 0.8, 0.35, 0.15, 0.1, 0.1, 0.1]))
    looks: Array = field(default_factory=lambda: np.ones(MAX_FATIGUE + 1))

    def act(self, card: Card, high_bid: int, amount: int | None) -> None:
        conduct = self.bidding.setdefault(card, _Conduct(self.hand, self.fatigue))
        raises = max(self.hand - high_bid, 0)
        conduct.odds_if_erratic /= raises + 1
        if amount is not None:
            conduct.offered = amount
            if raises > 1:
                conduct.odds_if_steady *= (
                    1 - _JUMPS if amount == high_bid + 1 else _JUMPS / (raises - 1)
                )
        elif raises:
            conduct.refused = high_bid + 1


def wobble(price: Array) -> Array:
    """Return how far a rival's bidding limit tends to stray from their usual price."""
    return 0.5 + 0.1 * np.abs(price)


def sample(known: Known, dice: Dice, count: int, bluffs: float = BLUFFS) -> Worlds:
    """Draw `count` deals, favouring those that best explain the rivals' bids."""
    watches = _watch(known)
    likelihoods = np.array([_likelihoods(known, watch, bluffs) for watch in watches])
    likelihoods[known.seat] = 1
    # Marks are drawn as if the cards were independent, and the weights then mend that.
    overall = (likelihoods * _priors(known)).sum(axis=-1)
    marks, manners = _draw_rivals(known, overall.prod(axis=-1), dice, count)
    cards = np.empty((known.table.rounds, count), np.intp)
    weights, seats = np.ones(count), np.arange(len(watches))[:, None]
    for card, face in known.faces.items():
        if card < len(cards):
            cards[card] = FACES.index(face)
    for places, faces in piles(known)[:2]:
        left = np.repeat([[float(faces.count(face))] for face in FACES], count, axis=1)
        for card in places:
            odds = left
            if card <= known.table.card:
                odds = left * likelihoods[seats, manners, marks, card].prod(axis=0).T
                weights *= odds.sum(axis=0) / overall[seats, manners, marks, card].prod(axis=0)
            cards[card] = pick(odds, dice)
            left[cards[card], np.arange(count)] -= 1
    kept = resample(weights, dice, count)
    has_seen = np.zeros((len(watches), len(cards)), bool)
    for seen, watch, student in zip(has_seen, watches, known.table.students, strict=True):
        seen[[*watch.peeked, *student.won]] = True
    peek_rates = np.array([watch.peeks / watch.looks for watch in watches], np.float32)
    return Worlds(cards[:, kept], marks[:, kept], manners[:, kept], has_seen, peek_rates)


def _watch(known: Known) -> list[_Watch]:
    watches, card, high_bid = [_Watch() for _ in known.table.students], Card(0), 0
    for event in known.log:
        match event:
            case events.CardCameUp():
                card, high_bid = event.card, 0
            case events.Peeked(seat, _, cost):
                watch = watches[seat]
                watch.peeked.append(card)
                watch.peeks[cost] += 1
                watch.looks[cost] += 1
                watch.hand, watch.fatigue = watch.hand - cost, min(cost + 1, MAX_FATIGUE)
            case events.Rested(seat):
                watch = watches[seat]
                watch.looks[watch.fatigue] += watch.hand > watch.fatigue + 2
                watch.fatigue = max(watch.fatigue - 2, MIN_FATIGUE)
            case events.Revealed():
                for watch in watches:
                    watch.fatigue = MIN_FATIGUE
            case events.Bid(seat, amount):
                watches[seat].act(card, high_bid, amount)
                high_bid = amount
            case events.Folded(seat, fee):
                watches[seat].act(card, high_bid, None)
                watches[seat].hand -= fee
            case events.Took(seat, _, price):
                watches[seat].hand -= price
            case events.Recovered(amounts):
                for watch, amount in zip(watches, amounts, strict=True):
                    watch.hand += amount
    return watches


def _likelihoods(known: Known, watch: _Watch, bluffs: float) -> Array:
    """Return the chance of the watched seat's bidding, by manner, mark, card and face."""
    cards = range(known.table.rounds)
    conducts = [watch.bidding.get(Card(card), _Conduct()) for card in cards]
    hand, fatigue, offered, refused, if_steady, if_erratic = np.array(
        [[*vars(conduct).values()] for conduct in conducts]
    ).T[:, :, None]
    knew = np.array([[card < FACE_UP_ROUNDS or card in watch.peeked] for card in cards])
    points = np.where(knew, WORTH[:, None, :], BLIND_WORTH)
    price, fee = RATES[:, None, None, None] * points, np.minimum(hand, fatigue)
    planned = plan_for(len(cards), Market()).limits
    at = (np.c_[cards], worth_index(points), hand.astype(int), fatigue.astype(int))
    price[PLANNING] = planned[at] + 0.5 - fee

    def would_pay(amount: Array) -> Array:
        return logistic((fee + price - amount) / wobble(price))

    in_between = would_pay(offered) - would_pay(refused)
    likelihoods: Array = (bluffs + (1 - bluffs) * in_between) * if_steady
    likelihoods[ERRATIC] = if_erratic
    return likelihoods


def _priors(known: Known) -> Array:
    """Return the chance of each face before any bids are considered, by card and face."""
    priors = np.zeros((known.table.rounds, len(FACES)))
    for card, face in known.faces.items():
        if card < len(priors):
            priors[card, FACES.index(face)] = 1
    for places, faces in piles(known)[:2]:
        priors[places] = [faces.count(face) / max(len(faces), 1) for face in FACES]
    return priors


def _draw_rivals(known: Known, fit: Array, dice: Dice, count: int) -> tuple[Array, Array]:
    """Draw each seat's mark and manner, in proportion to `fit`: by seat, manner and mark."""
    seats, mine = np.arange(len(fit)), SYMBOLS.index(own_mark(known))
    fit = fit * _MANNER_ODDS[:, None]
    ways = np.array(
        [way for way in permutations(range(len(SYMBOLS)), len(fit)) if way[known.seat] == mine]
    )
    odds = fit.sum(axis=1)[seats, ways].prod(axis=1)
    marks = ways[resample(odds, dice, count)].T
    return marks, np.array([pick(fit[seat][:, marks[seat]], dice) for seat in seats])
