"""The queue of notices. A row is deleted only after it has been sent, or has stopped being true."""

from collections.abc import Collection, Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Delete, bindparam, delete, insert, or_, select, update

from webapp.store.database import Transaction
from webapp.store.models import ChannelName
from webapp.store.schema import circle_notices, columns_for, outbox

LEASE = 120.0


class NoticeRow(Struct, frozen=True):
    """A notice to send. It is put into words when its turn comes, if it is still true then."""

    id: int
    user_id: int
    channel: ChannelName
    kind: str
    table_id: str | None
    attempts: int
    push_id: int | None
    """The subscription that a push is for."""
    address: str | None
    """Where it goes, if that must not follow a change of the account's own addresses."""
    circle_id: str | None
    subject: str | None
    """Which of a circle's results it is about, or the facts of a deal."""


class Way(Struct, frozen=True):
    """To whom a notice goes, by which channel, and when."""

    user_id: int
    channel: ChannelName
    due_at: float
    push_id: int | None = None


_FREE = outbox.c.leased_until <= bindparam("now")
_NEXT_DUE = (
    select(outbox.c.id)
    .where(outbox.c.due_at <= bindparam("now"), _FREE, outbox.c.channel == bindparam("channel"))
    .order_by(outbox.c.due_at, outbox.c.id)
    .limit(1)
)
_FREE_ROWS = select(*columns_for(NoticeRow, outbox)).where(_FREE)
_ADD = insert(outbox).values(leased_until=0, attempts=0)


def add(
    db: Transaction,
    user_id: int,
    channel: ChannelName,
    kind: str,
    table_id: str | None,
    due_at: float,
    push_id: int | None = None,
    address: str | None = None,
) -> None:
    notice = {"user_id": user_id, "channel": channel, "kind": kind, "table_id": table_id}
    db.execute(_ADD, {**notice, "due_at": due_at, "push_id": push_id, "address": address})


def replace_for_circle(
    db: Transaction,
    circle_id: str,
    kind: str,
    subject: str | None,
    ways: Collection[Way],
    *,
    keeps_other_subjects: bool = False,
) -> None:
    """Queue a circle's notices, in place of any of their kind that wait for the same users."""
    about = {"circle_id": circle_id, "kind": kind, "subject": subject}
    alike = delete(outbox).where(outbox.c.circle_id == circle_id, outbox.c.kind == kind)
    alike = alike.where(outbox.c.user_id.in_({way.user_id for way in ways}))
    db.execute(alike.where(outbox.c.subject == subject) if keeps_other_subjects else alike)
    if ways:
        db.execute(_ADD, [about | asdict(way) for way in ways])


def last_due(db: Transaction, circle_id: str, kind: str) -> dict[int, float]:
    """Find when each user's latest notice of a kind from a circle went out, or will."""
    query = select(circle_notices.c.user_id, circle_notices.c.due_at)
    these = circle_notices.c.circle_id == circle_id, circle_notices.c.kind == kind
    return dict(db.execute(query.where(*these)).all())


def set_last_due(db: Transaction, circle_id: str, kind: str, times: Mapping[int, float]) -> None:
    these = circle_notices.c.circle_id == circle_id, circle_notices.c.kind == kind
    db.execute(delete(circle_notices).where(*these, circle_notices.c.user_id.in_(times)))
    about = {"circle_id": circle_id, "kind": kind}
    if rows := [{**about, "user_id": one, "due_at": at} for one, at in times.items()]:
        db.execute(insert(circle_notices), rows)


def next_due(db: Transaction, channel: ChannelName, now: float) -> int | None:
    """Find the id of the channel's notice that has been due longest, and is not leased."""
    row_id: int | None = db.scalar(_NEXT_DUE, {"channel": channel, "now": now})
    return row_id


def lease(db: Transaction, row_id: int, now: float, most: int) -> list[NoticeRow]:
    """Lease a row, with the others about tables that can go in the same message.

    A push is about one table, since a tap opens that table and the next push replaces it.
    """
    query = _FREE_ROWS.where(outbox.c.id == row_id).with_for_update()
    rows = [NoticeRow(*row) for row in db.execute(query, {"now": now})]
    if rows and rows[0].table_id is not None:
        query = _FREE_ROWS.where(
            outbox.c.user_id == rows[0].user_id,
            outbox.c.channel == rows[0].channel,
            outbox.c.table_id.is_not(None),
            outbox.c.id != row_id,
        )
        if rows[0].channel == "push":
            query = query.where(
                outbox.c.push_id == rows[0].push_id, outbox.c.table_id == rows[0].table_id
            )
        query = query.order_by(outbox.c.id).limit(most - 1).with_for_update(skip_locked=True)
        rows += [NoticeRow(*row) for row in db.execute(query, {"now": now})]
    leased = update(outbox).where(outbox.c.id.in_([row.id for row in rows]))
    db.execute(leased.values(leased_until=now + LEASE))
    return rows


def put_off(db: Transaction, ids: Collection[int], until: float) -> None:
    """Release notices that failed, and make them due again later."""
    later = update(outbox).where(outbox.c.id.in_(ids))
    db.execute(later.values(due_at=until, leased_until=0, attempts=outbox.c.attempts + 1))


def remove(db: Transaction, ids: Collection[int]) -> None:
    db.execute(delete(outbox).where(outbox.c.id.in_(ids)))


def withdraw(db: Transaction, table_id: str, kinds: tuple[str, ...], user_id: int | None) -> None:
    """Delete a table's unsent notices of these kinds, to one user or to all."""
    db.execute(_withdrawal(kinds, user_id is not None), {"table": table_id, "user": user_id})


@cache
def _withdrawal(kinds: tuple[str, ...], is_for_one: bool) -> Delete:
    """Build the statement once. Every move runs it, and building costs more than running."""
    is_of_kind = or_(*(outbox.c.kind == kind for kind in kinds))
    statement = delete(outbox).where(outbox.c.table_id == bindparam("table"), is_of_kind)
    return statement.where(outbox.c.user_id == bindparam("user")) if is_for_one else statement
