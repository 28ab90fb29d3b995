"""Deleting an account. Others' games stay whole, with an empty place where the name was."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from webapp.services import absence, accounts, seating, tables
from webapp.services.site import Site
from webapp.store.models import ChatRow, InvitationRow, OutboxRow, SeatRow, TableRow, UserRow


def delete_account(site: Site, user_id: int, password: str) -> None:
    accounts.check_password(site, user_id, password, field="password")
    with site.database.write() as session:
        seated_at = session.scalars(select(SeatRow.table_id).where(SeatRow.user_id == user_id))
        for table_id in sorted(seated_at):
            _withdraw(site, session, tables.find(session, table_id, lock=True), user_id)
        session.flush()
        for rows in (ChatRow, InvitationRow, OutboxRow):
            session.execute(delete(rows).where(rows.user_id == user_id))
        own_copies = (TableRow.maker_id == user_id) & (TableRow.origin != "site")
        session.execute(delete(TableRow).where(own_copies))
        _blank(site, session.get_one(UserRow, user_id))


def _withdraw(site: Site, session: Session, table: TableRow, user_id: int) -> None:
    seat = table.seat_of(user_id)
    if seat is None:
        return
    seat.notes, seat.order_draft = "", "{}"
    table.revision += 1
    if table.status == "waiting":
        seating.unseat(site, table, seat)
    elif table.status == "playing":
        absence.stand_in(site, session, table, seat, "for good", user_id)


def _blank(site: Site, user: UserRow) -> None:
    """The row stays, since seats point to it, but holds nothing about the person."""
    # No name can have a control character, so nobody can take this key or sign in by it.
    user.name, user.name_key = "", f"\x01{user.id}"
    user.password_hash, user.sign_in_key = "", site.token()
    user.email = user.pending_email = user.webhook = None
    user.deleted_at = site.clock()
