"""Queries on the list of what a circle's organiser has done."""

import json
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from sqlalchemy import delete, insert, select

from webapp.store import users
from webapp.store.database import Transaction
from webapp.store.schema import circle_log

MOST_KEPT = 200
MOST_NAMED = 10

Deed: TypeAlias = Literal[
    "dealt league",
    "enrolled",
    "unenrolled",
    "withdrew",
    "dropped games",
    "substituted",
    "voided",
    "put back",
    "ranked by total",
    "ranked by average",
    "ranked by best",
    "closed season",
    "pinned note",
    "unpinned note",
    "set webhook",
    "removed webhook",
    "deleted line",
    "removed",
    "let back",
    "handed on",
    "replaced link",
]


class Entry(Struct, frozen=True):
    """One deed. A deleted account's name is empty."""

    name: str
    deed: Deed
    names: list[str]
    """The first of those whom it was about."""
    count: int
    made_at: float


def add(
    db: Transaction,
    circle_id: str,
    user_id: int,
    deed: Deed,
    now: float,
    people: Sequence[int] = (),
    count: int = 0,
) -> None:
    """Store an entry of a locked circle, and forget the oldest beyond the limit."""
    facts = {"deed": deed, "people": json.dumps(people[:MOST_NAMED]), "number": count}
    entry = {"circle_id": circle_id, "user_id": user_id, "made_at": now, **facts}
    db.execute(insert(circle_log), entry)
    own = select(circle_log.c.id).where(circle_log.c.circle_id == circle_id)
    too_old = own.order_by(circle_log.c.id.desc()).offset(MOST_KEPT)
    db.execute(delete(circle_log).where(circle_log.c.id.in_(too_old)))


def latest(db: Transaction, circle_id: str, most: int = MOST_KEPT) -> list[Entry]:
    """List a circle's entries, the newest first."""
    query = select(circle_log).where(circle_log.c.circle_id == circle_id)
    found = db.execute(query.order_by(circle_log.c.id.desc()).limit(most))
    rows = [(row, json.loads(row.people)) for row in found]
    names = users.names_of(db, {one for row, people in rows for one in (row.user_id, *people)})
    return [
        Entry(names[row.user_id], row.deed, [names[one] for one in people], row.number, row.made_at)
        for row, people in rows
    ]
