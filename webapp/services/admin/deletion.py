"""Deleting an account. Others' games stay whole, with an empty place where the name was."""

from contextlib import suppress

from engine.refusal import N_
from engine.text import isolated
from webapp.services.accounts import passwords, programs, sign_ins
from webapp.services.circles import membership
from webapp.services.play import stand_ins
from webapp.services.refusals import Consent, NotFound, Unavailable
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import chat, lookup
from webapp.store import chat_lines, table_lists, tables, users
from webapp.store.database import Transaction

# How many in one transaction. Few, since others' moves wait for it.
TABLES_AT_ONCE = 100


def delete_account(site: Site, user_id: int, password: str) -> None:
    """Shut the account and its programs, and then clear them from one table at a time."""
    passwords.check(site, user_id, password, field="password")
    _delete(site, user_id)


def delete_program(site: Site, owner_id: int, program_id: int | None, consent: Consent) -> None:
    with site.database.read() as db:
        program = programs.own_program(db, owner_id, program_id)
    question = N_("The account of %(name)s will be gone for good, and bots will take its seats.")
    consent.need(question, N_("Delete it"), name=isolated(program.name))
    _delete(site, program.id)


def _delete(site: Site, user_id: int) -> None:
    with site.database.write() as db:
        users.wait_for_holders(db, user_id)
        user_ids = [*(one.id for one in users.programs_of(db, user_id)), user_id]
        for one in user_ids:
            users.wait_for_holders(db, one)
            blank(site, db, one)
    # The account is gone, and the worker will finish what an outage cuts short.
    with suppress(Unavailable):
        for one in user_ids:
            _clear(site, one)


def finish_deletions(site: Site) -> None:
    """Clear the accounts whose deletion was cut short."""
    with site.database.read() as db:
        user_ids = users.half_deleted(db)
    for user_id in user_ids:
        _clear(site, user_id)


def _clear(site: Site, user_id: int) -> None:
    with site.database.read() as db:
        active = [table.id for table in table_lists.seating(db, user_id) if table.origin == "site"]
        seated, copies = table_lists.ever_seating(db, user_id), tables.copies_by(db, user_id)
        chatted = chat_lines.tables_of(db, user_id)
    for table_id in active:
        with lookup.changing(site, table_id) as (db, table):
            seat = table.seat_of(user_id)
            if seat and table.status == "waiting":
                seats.unseat(site, table, seat)
            elif seat and table.status == "playing" and seat.stand_in != "for good":
                stand_ins.seat_stand_in(site, db, table, seat, "for good", user_id)
    for table_id in chatted:
        with suppress(NotFound), lookup.changing(site, table_id) as (db, table):
            chat_lines.remove_by(db, table_id, user_id)
            chat.note_removal(db, table)
    for start in range(0, len(seated), TABLES_AT_ONCE):
        with site.database.write() as db:
            tables.clear_seats(db, seated[start : start + TABLES_AT_ONCE], user_id)
    for table_id in copies:
        with site.database.write() as db:
            tables.remove(db, table_id)
    membership.forget(site, user_id)
    with site.database.write() as db:
        users.delete_traces(db, user_id)


def blank(site: Site, db: Transaction, user_id: int) -> None:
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
        owner_name=None,
        token_hash=None,
        is_host=False,
        deleted_at=site.clock(),
    )
