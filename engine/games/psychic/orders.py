"""A standing order in Psychic Academy, which covers one card."""

from typing import Literal

from msgspec import Struct

from engine.basics import Move, Seat
from engine.game import Orders
from engine.games.psychic.events import Happening
from engine.games.psychic.model import BIDS, FOLD, PEEK, REST, RETURN, REVEAL, Face, Hall
from engine.views import Knowledge


class Order(Struct, frozen=True):
    """A player's instructions for one card: whether to peek, and how high to bid."""

    look: Literal["peek", "rest"] = "rest"
    reveal: bool = False
    limits: dict[Face, int] = {}
    limit: int = 0
    """The most to bid for a card that the seat has not seen, or whose face is not in `limits`."""
    beyond: Literal["fold", "ask"] = "fold"
    """What to do past the limit. It is the same for all faces, or a pause would reveal the card."""

    def limit_for(self, face: Face | None) -> int:
        """Return the most to bid for this face, or for an unseen card if `face` is None."""
        return self.limit if face is None else self.limits.get(face, self.limit)


def scope(hall: Hall, seat: Seat) -> int | None:
    """Return the round that an order would cover, or None after a fold or the game's end."""
    return None if hall.phase == "over" or hall.students[seat].folded else hall.round


def next_move(order: Order, known: Knowledge[Hall, Face, Happening]) -> Move | None:
    """Return the move that the order makes on its seat's turn, or None to ask the player."""
    hall = known.table
    if hall.phase == "looking":
        return PEEK if order.look == "peek" and PEEK in known.legal else REST
    if hall.phase == "holding":
        return REVEAL if order.reveal and REVEAL in known.legal else RETURN
    lowest = hall.high_bid + 1
    if lowest <= min(order.limit_for(known.faces.get(hall.card)), hall.students[known.seat].hand):
        return BIDS[lowest]
    return FOLD if order.beyond == "fold" else None


ORDERS = Orders(order_type=Order, scope=scope, next_move=next_move)
