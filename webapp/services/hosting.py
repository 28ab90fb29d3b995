"""What the site's host can do from the command line. None of it shows a card."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from engine.refusal import Refusal
from engine.text import printable, quoted
from webapp.services import absence, links, seating, tables, turns
from webapp.services.site import Site
from webapp.services.talk import Said
from webapp.services.usernames import name_key
from webapp.store import queries
from webapp.store.models import ChatRow, TableRow, UserRow

ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Member:
    id: int
    name: str
    created_at: float
    is_blocked: bool


def members(site: Site) -> list[Member]:
    query = select(UserRow).where(UserRow.deleted_at.is_(None)).order_by(UserRow.id)
    with site.database.read() as session:
        return [
            Member(user.id, user.name, user.created_at, user.blocked_at is not None)
            for user in session.scalars(query)
        ]


def all_tables(site: Site, *, ended_too: bool) -> Iterator[tables.TableInfo]:
    """In pages, so that a slow reader of the list holds no transaction open."""
    query = select(TableRow).options(selectinload(TableRow.seats)).order_by(TableRow.id)
    if not ended_too:
        query = query.where(TableRow.status.in_(["waiting", "playing"]))
    after = ""
    while True:
        with site.database.read() as session:
            rows = session.scalars(query.where(TableRow.id > after).limit(ROWS_AT_ONCE))
            page = [tables.describe(table) for table in rows]
        if not page:
            return
        yield from page
        after = page[-1].id


def reset_link(site: Site, name: str) -> str:
    with site.database.read() as session:
        return links.address(site, _named(session, name), "reset")


def block(site: Site, name: str) -> None:
    """Signs them out everywhere. Bots stand in at their tables, so that the others can go on."""
    with site.database.write() as session:
        user = _named(session, name)
        for table_id in sorted(table.id for table in queries.active_tables(session, user.id)):
            table = tables.find(session, table_id, lock=True)
            seat = table.seat_of(user.id)
            if seat and table.status == "waiting":
                seating.unseat(site, table, seat)
            elif seat and table.status == "playing" and not seat.stand_in:
                absence.stand_in(site, session, table, seat, "for now", actor_id=None)
        user.blocked_at, user.sign_in_key = site.clock(), site.token()


def unblock(site: Site, name: str) -> None:
    with site.database.write() as session:
        _named(session, name).blocked_at = None


def end_table(site: Site, address: str) -> tables.TableInfo:
    with site.database.write() as session:
        table = _table_at(session, address)
        if table.status == "waiting":
            seating.call_off(site, table)
        elif table.status == "playing":
            turns.end(site, session, table, "abandoned", actor_id=None)
        else:
            raise Refusal("That table is already %(status)s.", status=table.status)
        return tables.describe(table)


def chat_at(site: Site, address: str) -> list[Said]:
    with site.database.write() as session:
        return queries.chat(session, _table_at(session, address).id)[::-1]


def delete_chat_line(site: Site, number: int) -> None:
    with site.database.write() as session:
        line = session.get(ChatRow, number)
        if line is None:
            raise Refusal("There is no chat line %(number)s.", number=number)
        tables.find(session, line.table_id, lock=True).touch_players()
        session.delete(line)


def _named(session: Session, name: str) -> UserRow:
    user = queries.user_named(session, printable(name_key(name)))
    if user is None:
        raise Refusal("There is no account named %(name)s.", name=quoted(name))
    return user


def _table_at(session: Session, address: str) -> TableRow:
    """By its link, its id, or the start of its id as the logs give it."""
    start = re.split("[/?#]", printable(address).rpartition("/t/")[2])[0]
    query = select(TableRow.id).where(TableRow.id.startswith(start, autoescape=True))
    found = session.scalars(query.limit(2)).all() if len(start) >= 6 else []
    if len(found) != 1:
        raise Refusal("No one table has an id that starts with %(start)s.", start=quoted(start))
    return tables.find(session, found[0], lock=True)
