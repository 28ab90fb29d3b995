"""The queue of notices. A row is deleted only after it has been sent, or has stopped being true."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from webapp.store import prepared
from webapp.store.database import Database
from webapp.store.models import Channel, OutboxRow

LEASE = 120.0

_FREE = OutboxRow.leased_until <= bindparam("now")
_NEXT_DUE = (
    select(OutboxRow.id)
    .where(OutboxRow.due_at <= bindparam("now"), _FREE)
    .order_by(OutboxRow.due_at, OutboxRow.id)
    .limit(1)
)
_WITHDRAW = delete(OutboxRow).where(
    OutboxRow.table_id == bindparam("table"), OutboxRow.kind == bindparam("kind")
)


def next_due(database: Database, now: float) -> int | None:
    rows = database.glance(_NEXT_DUE, now=now)
    return int(rows[0][0]) if rows else None


def lease(session: Session, row_id: int, now: float, most: int) -> Sequence[OutboxRow]:
    """A row, with the others about tables that can go in the same message."""
    first = session.get(OutboxRow, row_id, with_for_update=True)
    if first is None or first.leased_until > now:
        return []
    rows = [first]
    if first.table_id is not None:
        query = select(OutboxRow).where(
            OutboxRow.user_id == first.user_id,
            OutboxRow.channel == first.channel,
            OutboxRow.table_id.is_not(None),
            OutboxRow.id != first.id,
            _FREE,
        )
        query = query.order_by(OutboxRow.id).limit(most - 1).with_for_update(skip_locked=True)
        rows += session.scalars(query, {"now": now})
    for row in rows:
        row.leased_until = now + LEASE
    return rows


def put_off(session: Session, ids: Collection[int], until: float) -> None:
    later = update(OutboxRow).where(OutboxRow.id.in_(ids))
    session.execute(later.values(due_at=until, leased_until=0, attempts=OutboxRow.attempts + 1))


def remove(session: Session, ids: Collection[int]) -> None:
    session.execute(delete(OutboxRow).where(OutboxRow.id.in_(ids)))


def withdraw(session: Session, table_id: str, kinds: Collection[str]) -> None:
    for kind in kinds:
        prepared.run(session, _WITHDRAW, table=table_id, kind=kind)


def add(
    session: Session, user_id: int, channel: Channel, kind: str, table_id: str | None, due_at: float
) -> None:
    notice = {"user_id": user_id, "channel": channel, "kind": kind, "table_id": table_id}
    session.connection().execute(insert(OutboxRow), {**notice, "due_at": due_at})
