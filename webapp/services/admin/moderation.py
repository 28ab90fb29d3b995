"""What a host can do about a table or a line of chat. None of it shows a card."""

import re
from collections.abc import Iterator

from engine.refusal import N_, Refusal
from engine.text import printable, quoted
from webapp.services.admin import hosts
from webapp.services.admin.hosts import Acting
from webapp.services.circles import access
from webapp.services.play import turns, votes
from webapp.services.refusals import BadField, Conflict, Consent
from webapp.services.site import Site
from webapp.services.tables import chat, lookup
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import chat_lines, circle_chat, circles, table_lists

ROWS_AT_ONCE, MOST_SHOWN = 500, 30
ALL_LINES = 1_000_000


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


def latest_tables(site: Site) -> list[TableInfo]:
    with site.database.read() as db:
        return [*map(describe, table_lists.latest_active(db, MOST_SHOWN))]


def find_table(site: Site, link: str) -> TableInfo:
    """Find a table by its link, its id, or the start of its id as the logs give it."""
    start = _token_in(link, "/t/")
    with site.database.read() as db:
        found = table_lists.ids_starting(db, start, most=2) if len(start) >= 6 else []
        if len(found) != 1:
            sentence = N_("No one table has an id that starts with %(start)s.")
            raise BadField("table", sentence, start=quoted(start))
        return describe(lookup.find(db, found[0]))


def end_table(site: Site, host_id: int | None, table_id: str, consent: Consent) -> TableInfo:
    """Cancel a waiting table, or abandon a running one."""
    with hosts.acting(site, host_id) as host, lookup.locked(site, host.db, table_id) as table:
        if table.status not in ("waiting", "playing"):
            raise Conflict(N_("That table has already ended."))
        question = N_("The table will end for all of its players, with no result.")
        consent.need(question, N_("Close the table"), status=table.status)
        if table.status == "waiting":
            table.end("cancelled", site.clock())
        else:
            votes.forget(table)
            turns.end(site, host.db, table, "abandoned", actor_id=None)
        host.log("closed table", table.maker_id)
        return describe(table)


def unlist_table(site: Site, host_id: int | None, table_id: str) -> None:
    """Take a table off the lobby, for good."""
    with hosts.acting(site, host_id) as host, lookup.locked(site, host.db, table_id) as table:
        if table.listed:
            table.listed, table.is_kept_off_lobby = False, True
            host.log("unlisted table", table.maker_id)


def unname_table(host: Acting, table_id: str, name: str) -> None:
    """Take a table's name away, unless it has another by now."""
    with lookup.locked(host.site, host.db, table_id) as table:
        if table.name == name:
            table.name = ""
            host.log("unnamed table", table.author_id)
    if table.circle_id:
        circles.touch(host.db, table.circle_id)


def chat_at_table(site: Site, table_id: str) -> list[ChatLine]:
    """List a table's chat, the oldest line first, and then its comments."""
    with site.database.read() as db:
        return chat_lines.latest(db, table_id, ALL_LINES)[::-1] + chat_lines.comments(db, table_id)


def chat_in_circle(site: Site, link: str) -> list[ChatLine]:
    with site.database.read() as db:
        circle = access.find(db, _token_in(link, "/c/"), None)
        return circle_chat.latest(db, circle.id, ALL_LINES)[::-1]


def delete_line(host: Acting, line_id: int) -> None:
    """Delete a line of a table's chat, or a comment."""
    table_id, line = _found(chat_lines.find(host.db, line_id), line_id)
    with lookup.locked(host.site, host.db, table_id) as table:
        chat_lines.remove(host.db, line_id)
        chat.note_removal(host.db, table)
    host.log("deleted line", line.user_id)


def delete_circle_line(host: Acting, line_id: int) -> None:
    circle_id, line = _found(circle_chat.find(host.db, line_id), f"c{line_id}")
    circles.touch(host.db, circle_id)
    circle_chat.remove(host.db, circle_id, line_id)
    host.log("deleted line", line.user_id)


def _found(line: tuple[str, ChatLine] | None, number: object) -> tuple[str, ChatLine]:
    if line is None:
        raise Refusal(N_("There is no chat line %(number)s."), number=number)
    return line


def _token_in(link: str, prefix: str) -> str:
    return re.split("[/?#]", printable(link.strip()).rpartition(prefix)[2])[0]
