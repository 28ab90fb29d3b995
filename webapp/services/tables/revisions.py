"""Telling in one indexed read whether a table has changed for someone."""

from webapp.services.accounts.sign_ins import Account
from webapp.services.site import Site
from webapp.services.tables.lookup import no_such_table
from webapp.store import table_lists
from webapp.store.models import TableRow
from webapp.store.sign_ins import hash_of


def current(site: Site, table_id: str, token: str) -> tuple[str, Account | None]:
    """Read the revision of what a sign-in may see of a table, and whose sign-in it is."""
    found = table_lists.revisions(site.database, table_id, hash_of(token), site.clock())
    if found is None:
        raise no_such_table()
    table_revision, seat_revision, account = found
    return combined(table_revision, seat_revision), account


def of(table: TableRow, user_id: int | None) -> str:
    seat = table.seat_of(user_id)
    return combined(table.revision, seat.revision if seat else 0)


def combined(table_revision: int, seat_revision: int) -> str:
    """Join the revision of what is public with that of what one seat sees."""
    return f"{table_revision}-{seat_revision}"
