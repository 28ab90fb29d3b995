"""Deal again the cards of a game that some of its seats have not seen."""

from collections.abc import Collection
from typing import Any

from engine.basics import Card, Seat
from engine.coach import Coach
from engine.lookahead import Dice
from engine.rules import AnyState
from engine.views import Knowledge


def other_faces(
    coach: Coach, state: AnyState, log: list[object], seats: Collection[Seat], dice: Dice
) -> tuple[Any, ...]:
    """Draw faces for all cards, such that these seats together could not tell the difference."""
    dealer = state.dealer
    seen = dealer.face_up.union(*(dealer.seen[seat] for seat in seats))
    faces = {card: dealer.faces[card] for card in sorted(seen)}
    imagined = coach.imagine(Knowledge(state.table, faces, tuple(log), (), min(seats)), dice)
    return tuple(imagined.get(Card(card), face) for card, face in enumerate(dealer.faces))
