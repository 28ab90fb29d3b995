"""A standing order in High!High?High!!, which covers the seat's next turn."""

from msgspec import Struct

from engine.basics import Move, Seat
from engine.game import Orders
from engine.games.high.events import Happening
from engine.games.high.model import DRAW, LAPS, LEAVE, PLACE, RETURN, Layout
from engine.views import Knowledge


class Order(Struct, frozen=True):
    """A player's instructions for their next turn: when to leave, and which numbers to keep."""

    leave_for: int | None = None
    """Leave if the best tile left is worth at least this."""
    keep: frozenset[int] = frozenset()


def scope(layout: Layout, seat: Seat) -> int | None:
    """Return the lap of the seat's next turn, counted through all rounds.

    Returns None if the seat has no turn left in this round.
    """
    if layout.to_move is None or layout.players[seat].left:
        return None
    seats = len(layout.players)
    has_played = (seat - layout.starter) % seats < (layout.to_move - layout.starter) % seats
    lap = layout.laps + has_played
    return (layout.round - 1) * LAPS + lap if lap < LAPS else None


def next_move(order: Order, known: Knowledge[Layout, int, Happening]) -> Move:
    """Return the move that the order makes on its seat's turn."""
    layout = known.table
    if layout.held is not None:
        wanted = known.faces[layout.held.card] in order.keep
        return PLACE if wanted and PLACE in known.legal else RETURN
    tempted = order.leave_for is not None and layout.next_tile >= order.leave_for
    return LEAVE if tempted or DRAW not in known.legal else DRAW


ORDERS = Orders(order_type=Order, scope=scope, next_move=next_move)
