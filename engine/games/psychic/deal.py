"""Shuffle and validate deals for Psychic Academy."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from engine.basics import Seat
from engine.games.psychic.model import FACE_UP_ROUNDS, SYMBOLS, Face, Options
from engine.refusal import N_
from engine.rules import ImpossibleDeal, check_first_seat


class Deal(Struct, frozen=True):
    """All the chance in one game: who starts, each seat's secret mark, and the cards in order."""

    first: Seat
    marks: tuple[Face, ...]
    cards: tuple[Face, ...]


def shuffle(seats: int, options: Options, chance: Random) -> Deal:
    """Draw a random deal. The face-up and face-down cards are shuffled separately."""
    face_up, face_down = list(options.pack[:FACE_UP_ROUNDS]), list(options.pack[FACE_UP_ROUNDS:])
    chance.shuffle(face_up)
    chance.shuffle(face_down)
    marks = chance.sample(SYMBOLS, seats)
    return Deal(Seat(chance.randrange(seats)), tuple(marks), (*face_up, *face_down))


def restack(deal: Deal, faces: Sequence[Face]) -> Deal:
    """Return a deal with the same first seat and these faces: the cards, then the marks."""
    return Deal(deal.first, tuple(faces[len(deal.cards) :]), tuple(faces[: len(deal.cards)]))


def check(seats: int, options: Options, deal: Deal) -> None:
    """Raise ImpossibleDeal unless the deal fits these seats and options."""
    check_first_seat(deal.first, seats)
    if not len(deal.marks) == len(set(deal.marks) & set(SYMBOLS)) == seats:
        raise ImpossibleDeal(
            N_("The deal's marks must be %(seats)s different symbols, one for each seat."),
            seats=seats,
        )
    if Counter(deal.cards) != Counter(options.pack):
        raise ImpossibleDeal(
            N_("The deal must have %(cards)s cards: %(copies)s of each symbol, the rest breaks."),
            cards=len(options.pack),
            copies=options.pack.count(SYMBOLS[0]),
        )
    if set(deal.cards[:FACE_UP_ROUNDS]) != set(SYMBOLS):
        raise ImpossibleDeal(N_("The deal's first five cards must be one of each symbol."))
