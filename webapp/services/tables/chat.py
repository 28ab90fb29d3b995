"""What the players at a table say to one another."""

from engine.refusal import N_
from engine.text import printable
from webapp.services import limits
from webapp.services.refusals import BadField, Forbidden, check_length
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import chat_lines, circles
from webapp.store.chat_lines import ChatLine
from webapp.store.database import Transaction
from webapp.store.models import TableRow

__all__ = ["ChatLine"]

LONGEST_MESSAGE = 500
LINES_AT_ONCE = 200
CHECKED_FOR_REPEATS = 10


def say(site: Site, table_id: str, user_id: int, typed: str, after: int | None) -> None:
    """Add a line to a table's chat."""
    with lookup.as_player(site, table_id, user_id) as (db, table, _):
        check_may_write(db, table, user_id)
        latest = chat_lines.latest(db, table_id, CHECKED_FOR_REPEATS)
        text = new_line(site, user_id, typed, after, latest)
        if text is None:
            return
        line = chat_lines.add(db, table_id, user_id, table.move_count, text, site.clock())
        for seat in table.people:
            seat.unread_chat = None if seat.user_id == user_id or seat.is_removed else line
        table.touch_players()


def new_line(
    site: Site, user_id: int, typed: str, after: int | None, latest: list[ChatLine]
) -> str | None:
    """Tidy and check a line of any chat, or give None if it is the second of a double click.

    That is when the user's last line has the same text, and is newer than the line `after`.
    """
    text = printable(" ".join(typed.split()))
    if not text:
        raise BadField("message", N_("Type a message first."))
    check_length("message", text, LONGEST_MESSAGE)
    site.spend(limits.CHAT, user_id)
    since = [line for line in latest if after is not None and line.id > after]
    return None if [line.text for line in since if line.user_id == user_id][:1] == [text] else text


def earlier(
    site: Site, table_id: str, user_id: int, before: int | None
) -> tuple[list[ChatLine], bool]:
    """List the lines before one, the oldest first, and say whether there are more before those."""
    with site.database.read() as db:
        check_may_chat(lookup.find(db, table_id), user_id)
        lines = chat_lines.latest(db, table_id, LINES_AT_ONCE + 1, before)
    return lines[:LINES_AT_ONCE][::-1], len(lines) > LINES_AT_ONCE


def mark_read(site: Site, table_id: str, user_id: int, line: int | None) -> None:
    """Record that a player has seen the chat up to this line. A later line stays unread."""
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        if line is not None and seat.unread_chat is not None and seat.unread_chat <= line:
            seat.unread_chat = None


def note_removal(db: Transaction, table: TableRow) -> None:
    """Have a locked table's tabs drop the lines that were deleted. None of those stays unread."""
    newest = max((line.id for line in chat_lines.latest(db, table.id, most=1)), default=0)
    comments = chat_lines.comments(db, table.id)
    for seat in table.people:
        if (seat.unread_chat or 0) > newest:
            seat.unread_chat = None
        if seat.unread_comment:
            seat.unread_comment = first_by_others(comments, seat.user_id, seat.unread_comment)
    table.touch_players()


def first_by_others(lines: list[ChatLine], user_id: int | None, least_id: int) -> int | None:
    return next((one.id for one in lines if one.id >= least_id and one.user_id != user_id), None)


def may_chat(table: TableRow, user_id: int | None) -> bool:
    seat = table.seat_of(user_id)
    return seat is not None and not seat.is_removed


def check_may_write(db: Transaction, table: TableRow, user_id: int) -> None:
    check_may_chat(table, user_id)
    if table.circle_id and circles.standing_of(db, table.circle_id, user_id) == "removed":
        raise Forbidden(N_("The organiser has removed you from this circle."))


def check_may_chat(table: TableRow, user_id: int) -> None:
    if not may_chat(table, user_id):
        raise Forbidden(N_("Only the players at this table can do that."))
