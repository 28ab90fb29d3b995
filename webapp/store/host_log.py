"""Queries on the list of what the site's hosts have done."""

from typing import Literal, TypeAlias

from msgspec import Struct
from sqlalchemy import func, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import host_log, users

KEPT_FOR = 365 * 86_400

Deed: TypeAlias = Literal[
    "made host",
    "dropped host",
    "made link",
    "let in",
    "renamed",
    "blocked",
    "unblocked",
    "closed table",
    "unlisted table",
    "unnamed table",
    "deleted line",
    "dismissed report",
    "invited",
]


class Entry(Struct, frozen=True):
    """One deed. A deleted account's name is empty."""

    id: int
    host_name: str | None
    """None is the command line."""
    deed: Deed
    name: str | None
    """Whose account, table or line it was about."""
    made_at: float


def add(db: Transaction, host_id: int | None, deed: Deed, user_id: int | None, now: float) -> None:
    entry = {"host_id": host_id, "deed": deed, "user_id": user_id, "made_at": now}
    db.execute(insert(host_log), entry)


def latest(db: Transaction, most: int, before: int | None) -> list[Entry]:
    """List the entries, the newest first. `before` is the id of a later one."""
    host, entry = users.alias(), host_log.c
    query = (
        select(entry.id, host.c.name, entry.deed, users.c.name, entry.made_at)
        .outerjoin_from(host_log, users, entry.user_id == users.c.id)
        .outerjoin(host, entry.host_id == host.c.id)
        .order_by(entry.id.desc())
        .limit(most)
    )
    return [Entry(*row) for row in db.execute(query.where(entry.id < before) if before else query)]


def last_time(db: Transaction, host_id: int | None, deed: Deed) -> float | None:
    """Find when a host last did something."""
    query = select(func.max(host_log.c.made_at)).where(host_log.c.deed == deed)
    made_at: float | None = db.scalar(query.where(host_log.c.host_id == host_id))
    return made_at
