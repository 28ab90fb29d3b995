"""Queueing notices, in the transaction that makes them true."""

from typing import Literal, TypeAlias, get_args

from webapp.services.site import Site
from webapp.store import outbox, pushes, users
from webapp.store.database import Transaction
from webapp.store.models import ChannelName, TableRow, UserRow

Kind: TypeAlias = Literal["invited", "started", "turn", "hurry", "stand-in", "over"]
CircleKind: TypeAlias = Literal["note", "hand", "visitor", "enrolled", "withdrew", "entered"]
KINDS: tuple[str, ...] = *get_args(Kind), *get_args(CircleKind)
Notice: TypeAlias = Kind | Literal["plan"]
"""The call for a plan has no switch of its own, and goes with "turn"."""
AccountNotice: TypeAlias = Literal["let-in", "reported"]

# Someone who is at the table moves within this time, and so gets no notice. Polls prove nothing.
TURN_GRACE = 60.0


def channels_for(site: Site, user: UserRow, kind: str) -> list[ChannelName]:
    """List the channels through which this user wants this kind of notice.

    Push is always among them, and reaches as many devices as have subscribed.
    """
    channels: list[ChannelName] = []
    switch = "turn" if kind == "plan" else kind
    if switch not in user.muted.split() and user.blocked_at is None:
        if site.settings.mail and user.email and user.email_notices:
            channels.append("email")
        if user.webhook:
            channels.append("webhook")
        channels.append("push")
    return channels


def tell(site: Site, db: Transaction, user_id: int | None, kind: Notice, table: TableRow) -> bool:
    """Queue a notice for a seat's user, if it has one. Return whether it can reach them."""
    if user_id is None:
        return False
    due_at = site.clock() + (TURN_GRACE if kind in ("turn", "plan") else 0)
    ways: list[tuple[ChannelName, int | None]] = []
    for channel in channels_for(site, users.get(db, user_id), kind):
        if channel == "push":
            ways += [(channel, device.id) for device in pushes.in_use(db, user_id, site.clock())]
        else:
            ways.append((channel, None))
    for channel, device_id in ways:
        outbox.add(db, user_id, channel, kind, table.id, due_at, device_id)
    return bool(ways)


def tell_players(
    site: Site, db: Transaction, table: TableRow, kind: Kind, actor_id: int | None
) -> None:
    """Queue a notice for all who are still in the game, except whoever caused it."""
    for seat in table.people:
        if seat.user_id != actor_id and seat.stand_in != "for good":
            tell(site, db, seat.user_id, kind, table)


def tell_of_account(site: Site, db: Transaction, user: UserRow, kind: AccountNotice) -> None:
    """Queue news of an account on all of its channels. It has no switch."""
    now = site.clock()
    if site.settings.mail and user.email:
        outbox.add(db, user.id, "email", kind, None, now, address=user.email)
    if user.webhook:
        outbox.add(db, user.id, "webhook", kind, None, now, address=user.webhook)
    # By address, since whoever has just got in can end the sign-ins, and their subscriptions.
    for device in pushes.in_use(db, user.id, now):
        outbox.add(db, user.id, "push", kind, None, now, address=device.address)


def withdraw(db: Transaction, table: TableRow, *kinds: Notice, user_id: int | None = None) -> None:
    """Drop a table's unsent notices of these kinds, to one user or to all."""
    outbox.withdraw(db, table.id, kinds, user_id)
