"""What the site's host can do from the command line. None of it shows a card."""

import re
from collections.abc import Iterator

from engine.refusal import Refusal
from engine.text import printable, quoted
from webapp.services.accounts import links, sign_ins
from webapp.services.accounts.names import accounts_named
from webapp.services.circles import membership
from webapp.services.play import stand_ins, turns, votes
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import chat, lookup
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines, circles, recount, table_lists, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

ROWS_AT_ONCE = 500


def accounts(site: Site) -> list[UserRow]:
    """List the accounts that have not been deleted."""
    with site.database.read() as db:
        return users.everyone(db)


def all_tables(site: Site, *, ended_too: bool) -> Iterator[TableInfo]:
    """Yield every table. They are read in pages, so a slow reader holds no transaction open."""
    last_id = ""
    while True:
        with site.database.read() as db:
            page = table_lists.after(db, last_id, ROWS_AT_ONCE, ended_too=ended_too)
        if not page:
            return
        yield from map(describe, page)
        last_id = page[-1].id


def rate_again(site: Site) -> int:
    """Work out all totals and ratings afresh, and return how many games are rated."""
    # Moves would wait for all of a write, so there is none unless something is wrong.
    with site.database.read() as db:
        if (rated := recount.rated_if_right(site.database.take_time(db))) is not None:
            return rated
    with site.database.write() as db:
        return recount.rebuild(site.database.take_time(db))


def reset_link(site: Site, name: str) -> str:
    """Make a link by which a user can set a new password, once."""
    with site.database.read() as db:
        return links.url(site, _named(db, name), "reset")


def block(site: Site, name: str) -> None:
    """Keep a user and their programs out. Bots stand in at their tables."""
    with site.database.write() as db:
        user = _named(db, name)
        users.wait_for_holders(db, user.id)
        user_ids = [*(one.id for one in users.programs_of(db, user.id)), user.id]
        for user_id in user_ids:
            users.wait_for_holders(db, user_id)
            users.update(db, user_id, blocked_at=site.clock())
        # With no password, the sign-ins are kept, or nobody could get in after an unblock.
        if user.password_hash:
            sign_ins.end_all(site, db, user.id)
        else:
            users.update(db, user.id, sign_in_key=site.token())
    for user_id in user_ids:
        with site.database.write() as db:
            take_out_of_play(site, db, user_id)


def take_out_of_play(site: Site, db: Transaction, user_id: int) -> None:
    """See that no table and no circle waits for a blocked user."""
    for table_id in sorted(table.id for table in table_lists.seating(db, user_id)):
        with lookup.locked(site, db, table_id) as table:
            seat = table.seat_of(user_id)
            if seat and table.status == "waiting":
                seats.unseat(site, table, seat)
            elif seat and table.status == "playing" and not seat.stand_in:
                stand_ins.seat_stand_in(site, db, table, seat, "for now", actor_id=None)
    membership.mark_locked_out(site, db, user_id)


def unblock(site: Site, name: str) -> None:
    """Let a user and their programs in again."""
    with site.database.write() as db:
        user = _named(db, name)
        if user.owner_id and not users.hold(db, user.owner_id):
            raise Refusal("That is a program, and its owner is blocked.")
        for one in (user, *users.programs_of(db, user.id)):
            users.update(db, one.id, blocked_at=None)
        circles.check_those_of(db, user.id, site.clock())


def end_table(site: Site, link: str) -> TableInfo:
    """Cancel a waiting table, or abandon a running one."""
    with site.database.write() as db, lookup.locked(site, db, _table_id(db, link)) as table:
        if table.status == "waiting":
            table.end("cancelled", site.clock())
        elif table.status == "playing":
            votes.forget(table)
            turns.end(site, db, table, "abandoned", actor_id=None)
        else:
            raise Refusal("That table is already %(status)s.", status=table.status)
        return describe(table)


def chat_at(site: Site, link: str) -> list[ChatLine]:
    """List a table's chat, the oldest line first, and then its comments."""
    with site.database.read() as db:
        table_id = _table_id(db, link)
        return chat_lines.latest(db, table_id)[::-1] + chat_lines.comments(db, table_id)


def delete_chat_line(site: Site, number: int) -> None:
    with site.database.write() as db:
        table_id = chat_lines.table_of(db, number)
        if table_id is None:
            raise Refusal("There is no chat line %(number)s.", number=number)
        with lookup.locked(site, db, table_id) as table:
            chat_lines.remove(db, number)
            chat.note_removal(db, table)


def _named(db: Transaction, name: str) -> UserRow:
    found = accounts_named(db, name)
    if not found:
        raise Refusal("There is no account named %(name)s.", name=quoted(name))
    return found[0]


def _table_id(db: Transaction, link: str) -> str:
    """Find a table by its link, its id, or the start of its id as the logs give it."""
    start = re.split("[/?#]", printable(link).rpartition("/t/")[2])[0]
    found = table_lists.ids_starting(db, start, most=2) if len(start) >= 6 else []
    if len(found) != 1:
        raise Refusal("No one table has an id that starts with %(start)s.", start=quoted(start))
    return found[0]
