"""Queries on the names that accounts have given up."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import insert, select

from webapp.store.database import Transaction
from webapp.store.schema import columns_for, former_names

HELD_FOR = 30 * 86_400
"""For this many seconds a former name is on its profile, and nobody else can take it."""
COUNTED_FOR = 365 * 86_400


class FormerName(Struct, frozen=True):
    user_id: int
    name: str
    name_key: str
    changed_at: float
    is_by_host: bool
    is_shown: bool


def add(db: Transaction, former: FormerName) -> None:
    db.execute(insert(former_names), asdict(former))


def of_user(db: Transaction, user_id: int, since: float) -> list[FormerName]:
    """List the names that a user has given up since then, the oldest first."""
    query = select(*columns_for(FormerName, former_names)).order_by(former_names.c.id)
    wanted = former_names.c.user_id == user_id, former_names.c.changed_at > since
    return [FormerName(*row) for row in db.execute(query.where(*wanted))]


def holder_of(db: Transaction, name_key: str, now: float) -> int | None:
    """Find the user for whom a name is still held."""
    is_held = former_names.c.name_key == name_key, former_names.c.changed_at > now - HELD_FOR
    user_id: int | None = db.scalar(select(former_names.c.user_id).where(*is_held))
    return user_id
