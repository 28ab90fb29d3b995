"""Queueing notices, in the transaction that makes them true."""

from typing import Literal, TypeAlias, get_args

from sqlalchemy.orm import Session

from webapp.services.site import Site
from webapp.store import outbox
from webapp.store.models import Channel, TableRow, UserRow

Kind: TypeAlias = Literal["invited", "started", "turn", "hurry", "stand-in", "over"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# Someone who is at the table moves within this time, and so gets no notice. Polls prove nothing.
TURN_GRACE = 60.0


def channels_for(site: Site, user: UserRow, kind: str) -> list[Channel]:
    channels: list[Channel] = []
    if kind not in user.muted.split() and user.blocked_at is None:
        if site.settings.mail and user.email and user.email_notices:
            channels.append("email")
        if user.webhook:
            channels.append("webhook")
    return channels


def tell(site: Site, session: Session, user: UserRow | None, kind: Kind, table: TableRow) -> None:
    if user is not None:
        due_at = site.clock() + (TURN_GRACE if kind == "turn" else 0)
        for channel in channels_for(site, user, kind):
            outbox.add(session, user.id, channel, kind, table.id, due_at)


def tell_players(
    site: Site, session: Session, table: TableRow, kind: Kind, actor_id: int | None
) -> None:
    for seat in table.people:
        if seat.user_id != actor_id and seat.stand_in != "for good":
            tell(site, session, seat.user, kind, table)


def withdraw(session: Session, table: TableRow, *kinds: Kind) -> None:
    outbox.withdraw(session, table.id, kinds)
