"""Deleting an account. Others' games stay whole, with an empty place where the name was."""

from webapp.services.accounts import passwords, sign_ins
from webapp.services.play import stand_ins
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import table_lists, tables, users
from webapp.store.database import Transaction
from webapp.store.models import TableRow


def delete_account(site: Site, user_id: int, password: str) -> None:
    passwords.check(site, user_id, password, field="password")
    with site.database.write() as db:
        for table_id in sorted(table_lists.ever_seating(db, user_id)):
            with lookup.locked(db, table_id) as table:
                _withdraw(site, db, table, user_id)
        tables.remove_copies_by(db, user_id)
        _blank(site, db, user_id)
        users.delete_traces(db, user_id)


def _withdraw(site: Site, db: Transaction, table: TableRow, user_id: int) -> None:
    seat = table.seat_of(user_id)
    if seat is None:
        return
    seat.notes, seat.order_draft = "", "{}"
    table.revision += 1
    if table.status == "waiting":
        seats.unseat(site, table, seat)
    elif table.status == "playing":
        stand_ins.seat_stand_in(site, db, table, seat, "for good", user_id)


def _blank(site: Site, db: Transaction, user_id: int) -> None:
    """Empty the account's row of all that is personal. It stays, since seats point to it."""
    sign_ins.end_all(site, db, user_id)
    users.update(
        db,
        user_id,
        name="",
        # No name can have a control character, so nobody can take this key or sign in by it.
        name_key=f"\x01{user_id}",
        password_hash="",
        email=None,
        pending_email=None,
        refused_address=None,
        after_reset=None,
        webhook=None,
        away_until=None,
        deleted_at=site.clock(),
    )
