"""Infer the rivals' marks and the hidden cards in Psychic Academy from the bidding.

Each rival is assumed to have a mark and a manner, and to bid up to a noisy price for what they
know.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.basics import Card, Move
from engine.bots.psychic.beliefs import Known, own_mark, piles
from engine.bots.psychic.plan import Market, plan_for, worth_index
from engine.games.psychic import events
from engine.games.psychic.model import (
    BID_AMOUNTS,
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

# A manner is the PP that a rival pays for a point, and those that it adds whatever the card is.
# After the sober ones come a bluffer, one who always raises, one who never bids, and one who heeds
# the card only half of the time. The last three stand for raising or folding at the toss of a
# coin, for following the plan, and for bidding any amount at random.
RATES = np.array([2.5, 4.0, 5.5, 7.5, 2.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0], np.float32)
EXTRAS = np.array([0, 0, 0, 0, 4, 30, -30, 0, 0, 0, 0], np.float32)
_LOOSE, HEEDLESS, PLANNING, ERRATIC = range(len(RATES) - 4, len(RATES))
# Careless players tend to sit together, so there are two kinds of table.
_MANNER_ODDS = np.array(
    [
        [0.13, 0.18, 0.2, 0.17, 0.02, 0.015, 0.015, 0.03, 0.02, 0.13, 0.09],
        [0.02, 0.02, 0.02, 0.01, 0.01, 0.01, 0.01, 0.1, 0.6, 0.0, 0.2],
    ]
)
_TABLE_ODDS = np.array([0.85, 0.15])
# How often bidding has nothing to do with the card, and how often a bid jumps.
_BLUFFS, _JUMPS = 0.03, 0.2


@dataclass(frozen=True)
class Worlds:
    """Sampled deals and the seats' manners, one in each column."""

    cards: Array
    marks: Array
    manners: Array
    has_seen: Array
    """Whether a seat has peeked at or won a card, by seat and card. The same in every deal."""
    peek_rates: Array
    """How often a seat peeks, by seat and fatigue. The same in every deal."""


class _Conduct(NamedTuple):
    """One seat's bidding for one card."""

    hand: int = 0
    fatigue: int = 0
    offered: float = -np.inf
    refused: float = np.inf
    odds_if_steady: float = 1.0
    odds_if_erratic: float = 1.0
    odds_if_heedless: float = 1.0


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
        so_far = self.bidding.get(card, _Conduct(self.hand, self.fatigue))
        raises, of_this_size = max(self.hand - high_bid, 0), 1.0
        if amount is not None and raises > 1:
            of_this_size = 1 - _JUMPS if amount == high_bid + 1 else _JUMPS / (raises - 1)
        self.bidding[card] = so_far._replace(
            offered=so_far.offered if amount is None else amount,
            refused=high_bid + 1 if amount is None and raises else np.inf,
            odds_if_steady=so_far.odds_if_steady * of_this_size,
            odds_if_erratic=so_far.odds_if_erratic / (raises + 1),
            odds_if_heedless=so_far.odds_if_heedless / (2 if raises else 1),
        )


def wobble(price: Array) -> Array:
    """Return how far a rival's bidding limit tends to stray from their usual price."""
    return 0.5 + 0.1 * np.abs(price)


def sample(known: Known, dice: Dice, count: int) -> Worlds:
    """Draw `count` deals, favouring those that best explain the rivals' bids."""
    watches = _watch(known)
    likelihoods = np.array([_likelihoods(known, watch) for watch in watches])
    # Marks are drawn as if the cards were independent, and the weights then mend that.
    overall = (likelihoods * _priors(known)).sum(axis=-1)
    marks, manners = _draw_seats(known, overall.prod(axis=-1), dice, count)
    likelihoods[known.seat] = overall[known.seat] = 1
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


def exposure(known: Known, moves: Sequence[Move]) -> Array:
    """Return the chance that an onlooker would give to the seat's true mark, after each move."""
    hall, mine = known.table, SYMBOLS.index(own_mark(known))
    face_up = {card: face for card, face in known.faces.items() if card < FACE_UP_ROUNDS}
    priors, watches = _priors(replace(known, faces=face_up)), _watch(known)

    def fit(watch: _Watch) -> Array:
        by_manner = (_likelihoods(known, watch) * priors).sum(axis=-1).prod(axis=-1)
        by_mark: Array = _TABLE_ODDS @ _MANNER_ODDS @ by_manner
        return by_mark

    fits, ways, found = np.array([*map(fit, watches)]), _ways(len(watches)), []
    for move in moves:
        if hall.phase == "auction":
            after = copy(watches[known.seat])
            after.bidding = dict(after.bidding)
            after.act(hall.card, hall.high_bid, BID_AMOUNTS.get(move))
            fits[known.seat] = fit(after)
        odds = fits[np.arange(len(fits)), ways].prod(axis=1)
        found.append(odds[ways[:, known.seat] == mine].sum() / odds.sum())
    return np.array(found)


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


def _likelihoods(known: Known, watch: _Watch) -> Array:
    """Return the chance of the watched seat's bidding, by manner, mark, card and face."""
    rounds, by_card = known.table.rounds, []
    for card in map(Card, range(rounds)):
        knew = card < FACE_UP_ROUNDS or card in watch.peeked
        by_card.append(_explained(rounds, card, knew, watch.bidding.get(card, _Conduct())))
    return np.stack(by_card, axis=2)


@lru_cache(20_000)
def _explained(rounds: int, card: Card, knew: bool, conduct: _Conduct) -> Array:
    """Return the chance of one seat's bidding for one card, by manner, mark and face."""
    points = np.where(knew, WORTH, BLIND_WORTH)
    price, fee = RATES[:, None, None] * points, min(conduct.hand, conduct.fatigue)
    planned = plan_for(rounds, Market()).limits[card, worth_index(points)]
    price[PLANNING] = planned[:, :, conduct.hand, conduct.fatigue] + 0.5 - fee

    def would_pay(amount: float) -> Array:
        return logistic((fee + EXTRAS[:, None, None] + price - amount) / wobble(price))

    in_between = would_pay(conduct.offered) - would_pay(conduct.refused)
    likelihoods: Array = (_BLUFFS + (1 - _BLUFFS) * in_between) * conduct.odds_if_steady
    likelihoods[HEEDLESS] = conduct.odds_if_heedless * conduct.odds_if_steady
    likelihoods[_LOOSE] = (likelihoods[_LOOSE] + likelihoods[HEEDLESS]) / 2
    likelihoods[ERRATIC] = conduct.odds_if_erratic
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


@cache
def _ways(seats: int) -> Array:
    """List every way to give the seats their marks."""
    return np.array([*permutations(range(len(SYMBOLS)), seats)])


def _draw_seats(known: Known, fit: Array, dice: Dice, count: int) -> tuple[Array, Array]:
    """Draw each seat's mark and manner, in proportion to `fit`: by seat, manner and mark."""
    seats, mine = np.arange(len(fit)), SYMBOLS.index(own_mark(known))
    fit = fit * _MANNER_ODDS[:, None, :, None]
    ways = _ways(len(seats))
    ways = ways[ways[:, known.seat] == mine]
    odds = fit.sum(axis=2)[:, seats, ways].prod(axis=2) * _TABLE_ODDS[:, None]
    tables, drawn = np.divmod(resample(odds.ravel(), dice, count), len(ways))
    marks = ways[drawn].T
    return marks, np.array([pick(fit[tables, seat, :, marks[seat]].T, dice) for seat in seats])
