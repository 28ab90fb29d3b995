"""Bots for Psychic Academy."""

from collections import Counter
from random import Random
from typing import TypeAlias

from engine.basics import Move
from engine.games.psychic.events import Happening
from engine.games.psychic.model import (
    BIDS,
    FOLD,
    PEEK,
    REST,
    RETURN,
    REVEAL,
    Face,
    Hall,
    Student,
)
from engine.games.psychic.scoring import PP_PER_POINT, worth
from engine.views import Knowledge

Known: TypeAlias = Knowledge[Hall, Face, Happening]

# A peek pays only while it is cheap, and while enough is left to buy what it finds.
DEAREST_PEEK = 1
LEAST_HAND_TO_PEEK = 6
# What a card must beat, in points: a typical use of the same PP on a later card.
PATIENCE = 0.25


def easy(known: Known, chance: Random) -> Move:
    """Peeks on a whim, and pays a little for whatever looks good."""
    if known.table.phase == "looking":
        return PEEK if PEEK in known.legal and chance.random() < 0.4 else REST
    if known.table.phase == "holding":
        return REVEAL if REVEAL in known.legal else RETURN
    face = known.faces.get(known.table.card)
    points = 0.5 if face is None else worth(known.faces[_own(known).mark], face)
    return _bid_up_to(known, points * chance.uniform(1.5, 4))


def normal(known: Known, chance: Random) -> Move:
    """Prices each card by its expected points, and by the fee that winning it saves."""
    hall, own = known.table, _own(known)
    if hall.phase == "looking":
        return PEEK if own.fatigue <= DEAREST_PEEK and own.hand >= LEAST_HAND_TO_PEEK else REST
    if hall.phase == "holding":
        return REVEAL if REVEAL in known.legal and _gains_from_break(hall, own) else RETURN
    points = _expected_points(known) - (PATIENCE if hall.round < hall.rounds else 0)
    # A little noise, so that the last bid does not spell out the card.
    return _bid_up_to(known, own.fold_fee + points * PP_PER_POINT * chance.uniform(0.9, 1.1))


def _own(known: Known) -> Student:
    return known.table.students[known.seat]


def _expected_points(known: Known) -> float:
    hall = known.table
    mark = known.faces[_own(known).mark]
    if hall.card in known.faces:
        return worth(mark, known.faces[hall.card])
    gone = Counter(face for card, face in known.faces.items() if card < hall.card)
    unseen = Counter(hall.options.pack) - gone
    return sum(worth(mark, face) * count for face, count in unseen.items()) / unseen.total()


def _gains_from_break(hall: Hall, own: Student) -> bool:
    def relief(student: Student) -> int:
        return student.break_refund + student.fatigue

    return relief(own) * len(hall.students) >= sum(map(relief, hall.students))


def _bid_up_to(known: Known, limit: float) -> Move:
    lowest = known.table.high_bid + 1
    return BIDS[lowest] if lowest <= min(limit, _own(known).hand) else FOLD


BOTS = {"easy": easy, "normal": normal}
