"""Score a game of Psychic Academy."""

from collections.abc import Sequence

from engine.games.psychic.model import BREAK, SYMBOLS, Face, Report, Student
from engine.state import Result, ranks_of

PP_PER_POINT = 5

# Every mark's row of the score table is this one, starting at the mark's own symbol.
_POINTS_FROM_OWN_SYMBOL = (2, 1, 1, 0, -2)


def worth(mark: Face, card: Face) -> int:
    """Return the points that a card scores for a student with this mark."""
    if card == BREAK:
        return 0
    return _POINTS_FROM_OWN_SYMBOL[SYMBOLS.index(card) - SYMBOLS.index(mark)]


def pp_points(hand: int) -> int:
    """Return the points scored by PP left in hand at the end."""
    return hand // PP_PER_POINT


def grade(students: Sequence[Student], faces: Sequence[Face]) -> tuple[Result, tuple[Report, ...]]:
    """Score and rank the students, and return the result and each one's breakdown.

    A tie on points goes to the student with more PP in hand.
    """
    marked = [
        tuple((faces[card], worth(faces[student.mark], faces[card])) for card in student.won)
        for student in students
    ]
    scores = tuple(
        sum(points for _, points in cards) + pp_points(student.hand)
        for student, cards in zip(students, marked, strict=True)
    )
    ranks = ranks_of([(score, one.hand) for score, one in zip(scores, students, strict=True)])
    reports = tuple(
        Report(faces[student.mark], cards, pp_points(student.hand), 1 < rank == max(ranks))
        for student, cards, rank in zip(students, marked, ranks, strict=True)
    )
    return Result(scores, ranks), reports
