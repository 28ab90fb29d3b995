"""Queueing notices, in the transaction that makes them true."""

from typing import Literal, TypeAlias, get_args

from webapp.services.site import Site
from webapp.store import outbox, pushes, users
from webapp.store.database import Transaction
from webapp.store.models import ChannelName, TableRow, UserRow

Kind: TypeAlias = Literal["invited", "started", "turn", "hurry", "stand-in", "over"]
KINDS: tuple[Kind, ...] = get_args(Kind)

# Someone who is at the table moves within this time, and so gets no notice. Polls prove nothing.
TURN_GRACE = 60.0


def channels_for(site: Site, user: UserRow, kind: str) -> list[ChannelName]:
    """List the channels through which this user wants this kind of notice.

    Push is always among them, and reaches as many devices as have subscribed.
    """
    channels: list[ChannelName] = []
    if kind not in user.muted.split() and user.blocked_at is None:
        if site.settings.mail and user.email and user.email_notices:
            channels.append("email")
        if user.webhook:
            channels.append("webhook")
        channels.append("push")
    return channels


def tell(site: Site, db: Transaction, user_id: int | None, kind: Kind, table: TableRow) -> None:
    """Queue a notice for a user. A seat with no user is passed over."""
    if user_id is None:
        return
    due_at = site.clock() + (TURN_GRACE if kind == "turn" else 0)
    for channel in channels_for(site, users.get(db, user_id), kind):
        if channel == "push":
            for device in pushes.in_use(db, user_id, site.clock()):
                outbox.add(db, user_id, channel, kind, table.id, due_at, device.id)
        else:
            outbox.add(db, user_id, channel, kind, table.id, due_at)


def tell_players(
    site: Site, db: Transaction, table: TableRow, kind: Kind, actor_id: int | None
) -> None:
    """Queue a notice for all who are still in the game, except whoever caused it."""
    for seat in table.people:
        if seat.user_id != actor_id and seat.stand_in != "for good":
            tell(site, db, seat.user_id, kind, table)


def withdraw(db: Transaction, table: TableRow, *kinds: Kind) -> None:
    """Drop a table's unsent notices of these kinds."""
    outbox.withdraw(db, table.id, *kinds)
