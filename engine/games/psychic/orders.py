"""A standing order in Psychic Academy, which covers one card or several."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Move, Seat
from engine.games.psychic.events import Happening
from engine.games.psychic.model import (
    BIDS,
    FOLD,
    MAX_FATIGUE,
    PEEK,
    REST,
    RETURN,
    REVEAL,
    Face,
    Hall,
    Student,
)
from engine.views import Knowledge


class Order(Struct, frozen=True):
    """A player's instructions for each card: whether to peek, and how high to bid."""

    look: Literal["peek", "rest"] = "rest"
    reveal: bool = False
    limits: dict[Face, int] = {}
    limit: int = 0
    """The most to bid for a card that the seat has not seen, or whose face is not in `limits`."""
    beyond: Literal["fold", "ask"] = "fold"
    """What to do past the limit. It is the same for all faces, or a pause would reveal the card."""
    span: int | None = 1
    """How many cards it lasts, or None for the rest of the game."""
    peek_up_to: int = MAX_FATIGUE
    """The most to pay for a peek."""
    reserve: int = 0
    """The PP that no peek or bid may touch."""
    jump: int = 0
    """The least to bid at once, as far as the limit allows."""
    heeds_peekers_above: int | None = None
    """Ask the player once a rival who peeked has bid more than this, and more than the seat."""

    def peeks(self, student: Student) -> bool:
        """Return whether to peek, at this student's fatigue and with their PP."""
        most = min(self.peek_up_to, student.hand - self.reserve)
        return self.look == "peek" and student.fatigue <= most

    def limit_for(self, face: Face | None) -> int:
        """Return the most to bid for this face, or for an unseen card if `face` is None."""
        return self.limit if face is None else self.limits.get(face, self.limit)


def scope(hall: Hall, seat: Seat) -> int | None:
    """Return the round with which an order would start: after a fold, the next, if there is one."""
    first = hall.round + hall.students[seat].folded
    return None if hall.phase == "over" or first > hall.rounds else first


def is_open(hall: Hall, seat: Seat) -> bool:
    """Return whether the seat can still look at this card, or bid for it."""
    student = hall.students[seat]
    is_holding = hall.phase == "holding" and hall.to_move == seat
    can_bid = hall.phase != "over" and not student.folded and student.hand > hall.high_bid
    return is_holding or can_bid


def remainder(order: Order, saved_at: int, now: int) -> Order | None:
    """Return an order less the cards that have gone by, or None if it has none left."""
    if order.span is None:
        return order
    left = order.span - (now - saved_at)
    return replace(order, span=left) if left > 0 else None


def peekers_who_bid(order: Order, hall: Hall, seat: Seat) -> list[Seat]:
    """List the rivals whose bids make the order stop. It reads only the public table."""
    if order.heeds_peekers_above is None:
        return []
    answered = max(order.heeds_peekers_above, hall.students[seat].bid)
    return [
        Seat(at)
        for at, rival in enumerate(hall.students)
        if rival.look == "peeked" and rival.bid > answered
    ]


def next_move(order: Order, known: Knowledge[Hall, Face, Happening]) -> Move | None:
    """Return the move that the order makes on its seat's turn, or None to ask the player."""
    hall, student = known.table, known.table.students[known.seat]
    if hall.phase == "looking":
        return PEEK if order.peeks(student) else REST
    if hall.phase == "holding":
        return REVEAL if order.reveal and REVEAL in known.legal else RETURN
    if peekers_who_bid(order, hall, known.seat):
        return None
    most = min(order.limit_for(known.faces.get(hall.card)), student.hand - order.reserve)
    if hall.high_bid < most:
        return BIDS[max(hall.high_bid + 1, min(order.jump, most))]
    return FOLD if order.beyond == "fold" else None
