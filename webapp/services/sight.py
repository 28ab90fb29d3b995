"""Everything that one person may see of a table."""

from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy.orm import Session

from engine.basics import Card
from engine.game import Game
from engine.views import AnyView
from webapp.services import invitations, positions, tables
from webapp.services.orders import Fields
from webapp.services.positions import PastMove
from webapp.services.site import Site
from webapp.services.talk import Said
from webapp.store import queries
from webapp.store.models import Answer, InvitationRow, SeatRow, TableRow

MOST_CHAT_SHOWN = 200


@dataclass(frozen=True)
class Private:
    """What only this player, or only the players, may see."""

    revision: int
    order_scope: int | None
    order: Struct | None
    order_draft: Fields
    moves_seen: int
    unseen: list[PastMove]
    drawn_in_absence: list[Card]
    notes: str
    hint: str | None
    chat: list[Said]
    invited: dict[str, Answer]
    could_invite: list[str]
    rematch_offered: bool


@dataclass(frozen=True)
class Sight:
    info: tables.TableInfo
    options: Struct
    view: AnyView | None
    """None until the game starts."""
    private: Private | None
    """None for a spectator."""
    invitation: Answer | None
    now: float

    @property
    def version(self) -> str:
        return tables.version_of(self.info.revision, self.private.revision if self.private else 0)


def look(site: Site, table_id: str, user_id: int | None) -> Sight:
    """Anyone without a seat is a spectator."""
    with site.database.read() as session:
        table = tables.find_visible(session, table_id, user_id)
        game, seat = tables.game_of(site, table), table.seat_of(user_id)
        view, invitation = None, None
        unseen: list[PastMove] = []
        if table.status not in ("waiting", "cancelled"):
            view, unseen = positions.view(session, game.rules, table, seat)
        elif user_id is not None:
            invitation = session.get(InvitationRow, (table_id, user_id))
        return Sight(
            info=tables.describe(table),
            options=positions.options_of(game.rules, table),
            view=view,
            private=_private(session, game, table, seat, view, unseen) if seat else None,
            invitation=invitation.answer if invitation else None,
            now=site.clock(),
        )


def _private(
    session: Session,
    game: Game,
    table: TableRow,
    seat: SeatRow,
    view: AnyView | None,
    unseen: list[PastMove],
) -> Private:
    scope, order, invited, could_invite = None, None, {}, []
    if game.orders and view and view.seat is not None and table.status == "playing":
        scope = None if seat.stand_in else game.orders.scope(view.table, view.seat)
        order = positions.load(table, seat.order, game.orders.order_type) if seat.order else None
    if table.status == "waiting" and seat.user_id is not None:
        invited = {one.user.name: one.answer for one in queries.invitations(session, table.id)}
        could_invite = [
            user.name
            for user in queries.past_opponents(session, seat.user_id)
            if user.name not in invited and not table.seat_of(user.id)
        ]
    return Private(
        revision=seat.revision,
        order_scope=scope,
        order=order,
        order_draft=positions.load(table, seat.order_draft, Fields),
        moves_seen=seat.moves_seen,
        unseen=unseen,
        drawn_in_absence=positions.drawn_in_absence(table, seat),
        notes=seat.notes,
        hint=seat.hint,
        chat=queries.chat(session, table.id, MOST_CHAT_SHOWN),
        invited=invited,
        could_invite=could_invite,
        rematch_offered=invitations.rematch_of(session, table) is not None,
    )
