"""Work out a budget for a whole game of Psychic Academy, back from the last card.

It takes each auction's price as a draw from one distribution, and maximises the seat's own score.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.games.psychic.model import (
    FACE_UP_ROUNDS,
    FULL_PP,
    MAX_FATIGUE,
    MIN_FATIGUE,
    SYMBOLS,
)
from engine.games.psychic.scoring import pp_points, worth
from engine.games.psychic.turns import recovery
from engine.lookahead import Array

WORTH_STEP = 0.125
WORTHS = np.arange(-2, 2 + WORTH_STEP, WORTH_STEP)
RECOVERED = np.array([hand + recovery(FULL_PP - hand) for hand in range(FULL_PP + 1)], np.int16)

_HAND, _FATIGUE = np.ogrid[: FULL_PP + 1, : MAX_FATIGUE + 1]
_PRICES = np.arange(1, FULL_PP + 1)[:, None, None]


@dataclass(frozen=True)
class Market:
    """The plan's assumptions about the rivals. `benchmarks/tune_bots.py` tunes them."""

    open_price: float = 12.0
    hidden_price: float = 5.0
    spread: float = 3.5
    spite: float = 0.25
    """What it is worth, in points, that no rival gets the card."""
    blind_worth: float = 0.35


@dataclass(frozen=True)
class Plan:
    """Tables of how high to bid and when to peek, for every position."""

    limits: Array
    """The most to bid, by card, `worth_index`, hand and fatigue."""
    peeks: Array
    """Whether to peek, by card, hand and fatigue."""


def worth_index(points: Array | float) -> Array:
    """Return the index of the entry in WORTHS that is nearest to `points`."""
    index: Array = np.asarray((points - WORTHS[0]) / WORTH_STEP + 0.5).astype(np.int16)
    return index


@cache
def plan_for(rounds: int, market: Market) -> Plan:
    """Compute the plan for a game of `rounds` cards, by dynamic programming."""
    seen = worth_index(np.array([worth(SYMBOLS[0], face) for face in SYMBOLS]))
    # PP in hand break ties.
    prospects = np.array([[pp_points(hand) + hand / 100] * _FATIGUE.size for hand in _HAND.flat])
    limits, peeks = [], []
    for card in reversed(range(rounds)):
        is_open = card < FACE_UP_ROUNDS
        price = market.open_price if is_open else market.hidden_price
        limit, outlook = _auction(prospects[RECOVERED], price, market)
        knowing = outlook[seen].mean(axis=0)
        peeking = knowing[_HAND - _FATIGUE, np.minimum(_FATIGUE + 1, MAX_FATIGUE)]
        resting = outlook[worth_index(market.blind_worth)][
            :, np.maximum(_FATIGUE[0] - 2, MIN_FATIGUE)
        ]
        peek = (peeking > resting) & (_HAND >= _FATIGUE)
        prospects = knowing if is_open else np.where(peek, peeking, resting)
        limits.append(limit)
        peeks.append(peek)
    return Plan(np.array(limits[::-1], np.int16), np.array(peeks[::-1]))


def _auction(afterwards: Array, usual_price: float, market: Market) -> tuple[Array, Array]:
    """Return the most to bid and the final score to expect, each by worth, hand and fatigue."""
    likelihood = np.exp(-(((_PRICES - usual_price) / market.spread) ** 2) / 2)
    folding = afterwards[np.maximum(_HAND - _FATIGUE, 0), _FATIGUE]
    paying = np.where(_PRICES <= _HAND, afterwards[_HAND - _PRICES, _FATIGUE], -np.inf)
    gains = np.maximum(WORTHS[:, None, None, None] + market.spite + paying - folding, 0)
    return (gains > 0).sum(axis=1), folding + (gains * likelihood).sum(axis=1) / likelihood.sum()
