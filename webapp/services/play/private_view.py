"""What only one player, or only the players, may see of a table."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from engine.basics import Card
from engine.game import Game
from engine.views import AnyView
from webapp.services.play import game_state, orders, votes
from webapp.services.play.orders import Fields
from webapp.services.play.past_moves import PastMove
from webapp.services.play.stored_table import StoredTable
from webapp.services.tables import guesses, stored_json
from webapp.services.tables.chat import LINES_AT_ONCE, ChatLine
from webapp.store import invitations
from webapp.store.models import SeatRow


class Private(Struct, frozen=True):
    revision: int
    order_scope: int | None
    is_asked: bool
    """Whether the table asks for a plan, which an order in force has already answered."""
    waits_for_turn: bool
    order: Struct | None
    """What is left of it."""
    order_digest: str
    order_draft: Fields
    moves_seen: int
    unseen: list[PastMove]
    drawn_in_absence: dict[Card, Any]
    """The faces of the cards that were seen for the player. The view does not have them, or they
    would show wherever those cards have gone since."""
    notes: str
    hint: str | None
    gets_tips: bool
    chat: list[ChatLine]
    has_earlier_chat: bool
    unread_chat: int | None
    has_new_comment: bool
    away: list[tuple[str, float]]
    """The name of each player who is away, and until when."""
    changes: frozenset[str]
    guesses: dict[int, str]
    ending_seen: int
    may_chat: bool
    may_call_off: bool
    has_deciding_vote: bool
    is_close_to_forfeit: bool
    """Whether one more move by a stand-in would make most of the seat's choices its."""
    ended_proposal: tuple[int, bool] | None
    """The seat that has just ended a proposal to abandon, and whether it did so by saying no."""
    invited: list[invitations.Invitation] = field(default_factory=list)
    could_invite: list[tuple[str, str | None]] = field(default_factory=list)
    """Each name, with its owner's if it is a program."""


def private_view(
    game: Game, stored: StoredTable, seat: SeatRow, view: AnyView | None, now: float
) -> Private:
    table, scope, order = stored.table, None, None
    if game.orders and view and view.seat is not None and table.status == "playing":
        scope = None if seat.stand_in else game.orders.next_scope(view.table, view.seat)
        if seat.order:
            saved = stored_json.load(table, seat.order, game.orders.order_type)
            order = game.orders.in_force(
                saved, seat.order_scope, game.orders.scope(view.table, view.seat)
            )
    chat, ender = [] if seat.is_removed else stored.chat, seat.proposal_ended_by
    return Private(
        revision=seat.revision,
        order_scope=scope,
        is_asked=scope is not None and scope == seat.asked_about,
        waits_for_turn=seat.waits_for_turn,
        order=order,
        order_digest=orders.digest(seat),
        order_draft=stored_json.load(table, seat.order_draft, Fields),
        moves_seen=seat.moves_seen,
        unseen=[
            move if move.seat == seat.number else replace(move, source=None)
            for move in stored.history[seat.moves_seen + 1 :]
        ],
        drawn_in_absence=_drawn_in_absence(stored, seat),
        notes=seat.notes,
        hint=seat.hint,
        gets_tips=seat.gets_tips,
        chat=chat[:LINES_AT_ONCE],
        has_earlier_chat=len(chat) > LINES_AT_ONCE,
        unread_chat=seat.unread_chat,
        has_new_comment=bool(seat.unread_comment) and not seat.is_removed,
        away=[
            (one.name or "", until)
            for one in table.people
            if (until := one.away_until or 0) > now and one.stand_in != "for good"
        ],
        changes=frozenset(seat.changes.split()),
        guesses=guesses.of(table, seat),
        ending_seen=seat.ending_seen,
        may_chat=not seat.is_removed,
        may_call_off=seat.may_call_off and seat.stand_in != "for good",
        has_deciding_vote=seat.may_call_off or votes.is_deciding(table, seat),
        is_close_to_forfeit=seat.stand_in_moves >= seat.own_moves,
        ended_proposal=None if ender is None else (ender, table.seats[ender].would_play_on),
    )


def _drawn_in_absence(stored: StoredTable, seat: SeatRow) -> dict[Card, Any]:
    if stored.state is None or seat.number is None:
        return {}
    dealer, drawn = stored.state.dealer, game_state.drawn_in_absence(stored.table, seat)
    return {card: dealer.faces[card] for card in drawn if card in dealer.seen[seat.number]}
