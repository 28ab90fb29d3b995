"""What a seat can deduce in Psychic Academy from the cards that it has seen, and nothing else."""

from collections import Counter
from typing import TypeAlias

from engine.basics import Card
from engine.games.psychic.events import Happening
from engine.games.psychic.model import FACE_UP_ROUNDS, SYMBOLS, Face, Hall, Student
from engine.games.psychic.scoring import worth
from engine.lookahead import Dice
from engine.views import Knowledge

Known: TypeAlias = Knowledge[Hall, Face, Happening]


def own(known: Known) -> Student:
    """Return this seat's student."""
    return known.table.students[known.seat]


def own_mark(known: Known) -> Face:
    return known.faces[own(known).mark]


def piles(known: Known) -> list[tuple[list[Card], list[Face]]]:
    """Return the unseen cards and the unseen faces of each pile: face-up, face-down and marks.

    Each pile is shuffled separately, and a seat's legal moves never depend on a card that it has
    not seen. So within a pile, any unseen face can be on any unseen card.
    """
    hall, pack = known.table, known.table.options.pack
    cards = [Card(card) for card in range(hall.rounds)]
    whole = (
        (cards[:FACE_UP_ROUNDS], pack[:FACE_UP_ROUNDS]),
        (cards[FACE_UP_ROUNDS:], pack[FACE_UP_ROUNDS:]),
        ([student.mark for student in hall.students], SYMBOLS),
    )
    return [
        (
            [card for card in places if card not in known.faces],
            [
                *(
                    Counter(faces)
                    - Counter(known.faces[card] for card in places if card in known.faces)
                ).elements()
            ],
        )
        for places, faces in whole
    ]


def chances(known: Known, card: Card) -> dict[Face, float]:
    """Return the chance of each face that a card could have."""
    if card in known.faces:
        return {known.faces[card]: 1.0}
    faces = next(faces for places, faces in piles(known) if card in places)
    return {face: count / len(faces) for face, count in Counter(faces).items()}


def expected_worth(known: Known) -> float:
    """Return the points that this seat can expect from the card at stake."""
    mark, odds = own_mark(known), chances(known, known.table.card)
    return sum(worth(mark, face) * chance for face, chance in odds.items())


def imagine(known: Known, dice: Dice) -> dict[Card, Face]:
    """Draw a face for every card and mark, to fit what the seat has seen."""
    found = dict(known.faces)
    for places, faces in piles(known):
        found |= {
            card: faces[at] for card, at in zip(places, dice.permutation(len(faces)), strict=False)
        }
    return found
