"""Finding the program that a token belongs to."""

from sqlalchemy import and_, bindparam, func, select

from webapp.store.database import Database
from webapp.store.schema import seats, tables, users

_CALLER = (
    select(users.c.id, tables.c.revision, func.coalesce(seats.c.revision, 0))
    .select_from(users)
    .outerjoin(tables, and_(tables.c.id == bindparam("table"), tables.c.origin != "practice"))
    .outerjoin(seats, and_(seats.c.table_id == tables.c.id, seats.c.user_id == users.c.id))
    .where(users.c.token_hash == bindparam("token_hash"), users.c.blocked_at.is_(None))
)


def caller(
    database: Database, token_hash: str, table_id: str
) -> tuple[int, int | None, int] | None:
    """Read a program's id, with the revisions of a table and of its seat there, in one query."""
    row = database.read_for_poll(_CALLER, token_hash=token_hash, table=table_id)
    return None if row is None else (row[0], row[1], row[2])
