"""Move labels and the odds panel's data for High!High?High!!."""

from dataclasses import dataclass

from engine.basics import Move
from engine.bots.high.beliefs import Known, chances_held_by_rival, own_row, unseen_copies
from engine.refusal import N_
from webapp.games.high.course import course
from webapp.games.high.reasons import reason
from webapp.presenters.titles import CoachWords
from webapp.presenters.words import Words

_MOVES = {
    "draw": N_("Draw"),
    "place": N_("Place it"),
    "return": N_("Return it"),
    "leave": N_("Leave the round"),
}


@dataclass(frozen=True)
class NumberOdds:
    """One row of the odds panel. `clash` is the chance that a rival's row holds the number now."""

    number: int
    unseen: int
    clash: float
    is_mine: bool


def say_move(_: Words, move: Move) -> str:
    """Return a move's label in the viewer's language."""
    return _(_MOVES[move])


def odds(known: Known) -> list[NumberOdds]:
    """Compute the odds panel's row for each number, from what the seat knows."""
    held, mine = chances_held_by_rival(known), own_row(known)
    return [
        NumberOdds(number, copies, held[number], number in mine)
        for number, copies in unseen_copies(known).items()
    ]


COACHING = CoachWords(say_move, odds, reason, course, stretch=N_("Lap"), close=3)
