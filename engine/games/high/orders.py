"""A standing order in High!High?High!!, which covers one turn or several, within a round."""

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Move, Seat
from engine.games.high.events import Happening
from engine.games.high.model import DRAW, LAPS, LEAVE, PLACE, RETURN, Layout
from engine.views import Knowledge


class Order(Struct, frozen=True):
    """A player's instructions for each turn: when to leave, and which numbers to keep."""

    leave_for: int | None = None
    """Leave if the best tile left is worth at least this."""
    keep: frozenset[int] = frozenset()
    span: int | None = 1
    """How many of the seat's turns it lasts, or None for the rest of the round."""
    leave_with: int | None = None
    """Also leave once the row has this many cards."""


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


def starts_with(layout: Layout, seat: Seat) -> int | None:
    """Return the lap with which a new order starts. A card in hand stays its player's to decide."""
    now = scope(layout, seat)
    if now is None or layout.held is None or layout.to_move != seat:
        return now
    return now + 1 if (now + 1) % LAPS else None


def is_open(layout: Layout, seat: Seat) -> bool:
    """Return whether the seat has yet to begin its turn in this lap."""
    return starts_with(layout, seat) == (layout.round - 1) * LAPS + layout.laps


def remainder(order: Order, saved_at: int, now: int) -> Order | None:
    """Return an order less the turns that have gone by, or None once they or the round are over."""
    if now // LAPS != saved_at // LAPS:
        return None
    if order.span is None:
        return order
    left = order.span - (now - saved_at)
    return replace(order, span=left) if left > 0 else None


def next_move(order: Order, known: Knowledge[Layout, int, Happening]) -> Move:
    """Return the move that the order makes on its seat's turn."""
    layout = known.table
    if layout.held is not None:
        wanted = known.faces[layout.held.card] in order.keep
        return PLACE if wanted and PLACE in known.legal else RETURN
    tempted = order.leave_for is not None and layout.next_tile >= order.leave_for
    cards = len(layout.players[known.seat].row)
    content = order.leave_with is not None and cards >= order.leave_with
    return LEAVE if tempted or content or DRAW not in known.legal else DRAW
