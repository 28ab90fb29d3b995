"""Move labels and the odds panel's data for Psychic Academy."""

from collections import Counter
from dataclasses import dataclass

from engine.basics import Card, Move
from engine.bots.psychic.beliefs import Known, chances, own_mark, piles
from engine.games.psychic.model import BID_AMOUNTS, BREAK, FACE_UP_ROUNDS, SYMBOLS, Face
from engine.games.psychic.scoring import worth
from engine.refusal import N_
from webapp.games.psychic.course import course
from webapp.games.psychic.reasons import reason
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words

_MOVES = {
    "peek": N_("Peek"),
    "rest": N_("Rest"),
    "return": N_("Put it back"),
    "reveal": N_("Reveal the break"),
    "fold": N_("Fold"),
}


@dataclass(frozen=True)
class FaceOdds:
    """One row of the odds panel: a face's unseen copies, its chance, and its worth to the seat."""

    face: Face
    unseen: int
    chance: float
    worth: int


@dataclass(frozen=True)
class Odds:
    """The odds panel's data: what the card may be, and the points to expect from it."""

    faces: list[FaceOdds]
    is_next_card: bool
    """Whether the chances are for the next card, because the seat has seen this one."""
    is_face_up_pile: bool
    gone_unseen: int
    expected: float | None


def say_move(_: Words, move: Move) -> str:
    """Return a move's label in the viewer's language."""
    if move in BID_AMOUNTS:
        return _("Bid %(amount)s PP", amount=BID_AMOUNTS[move])
    return _(_MOVES[move])


def odds(known: Known) -> Odds:
    """Compute the odds for the card at stake, or for the next if the seat has seen this one."""
    hall, mark = known.table, own_mark(known)
    card = Card(hall.card + (hall.card in known.faces))
    chance = chances(known, card) if card < hall.rounds else {}
    unseen = Counter(face for _, faces in piles(known)[:2] for face in faces)
    faces = [
        FaceOdds(face, unseen[face], chance.get(face, 0), worth(mark, face))
        for face in (*SYMBOLS, BREAK)
    ]
    return Odds(
        faces=faces,
        is_next_card=card != hall.card,
        is_face_up_pile=card < FACE_UP_ROUNDS,
        gone_unseen=sum(earlier not in known.faces for earlier in range(hall.card)),
        expected=sum(one.chance * one.worth for one in faces) if chance else None,
    )


COACHING = CoachWords(
    say_move, odds, reason, course, stretch=N_("Card"), close=1, counts_in_points=True
)
