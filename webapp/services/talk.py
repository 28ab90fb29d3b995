"""Table chat, private notes, and marking the recap as read."""

from typing import TypeAlias

from engine.refusal import N_
from engine.text import printable
from webapp.services import limits, tables
from webapp.services.refusals import BadField
from webapp.services.site import DOUBLE_CLICK, Site
from webapp.store import queries
from webapp.store.models import ChatRow

Said: TypeAlias = queries.ChatLine

LONGEST_MESSAGE = 500
LONGEST_NOTES = 2000


def say(site: Site, table_id: str, user_id: int, typed: str) -> None:
    text, now = printable(" ".join(typed.split())), site.clock()
    with tables.as_player(site, table_id, user_id) as (session, table, _):
        if not text:
            raise BadField("message", N_("Type a message first."))
        _check_length("message", text, LONGEST_MESSAGE)
        site.spend(limits.CHAT, user_id)
        for last in queries.chat(session, table_id, most=1):
            if (last.user_id, last.text) == (user_id, text) and now - last.sent_at < DOUBLE_CLICK:
                return
        session.add(
            ChatRow(
                table_id=table_id,
                user_id=user_id,
                move_count=table.move_count,
                text=text,
                sent_at=now,
            )
        )
        table.touch_players()


def keep_notes(site: Site, table_id: str, user_id: int, typed: str) -> None:
    text = "\n".join(printable(line.expandtabs(4)) for line in typed.strip().splitlines())
    with tables.as_player(site, table_id, user_id) as (_, _, seat):
        _check_length("notes", text, LONGEST_NOTES)
        seat.notes = text


def dismiss_recap(site: Site, table_id: str, user_id: int, moves_seen: int | None) -> None:
    """Up to what the page showed. What has happened since stays, and so do its cards."""
    with tables.as_player(site, table_id, user_id) as (_, table, seat):
        if moves_seen is None or moves_seen >= table.move_count:
            seat.catch_up(table.move_count)
        else:
            seat.moves_seen = max(seat.moves_seen, moves_seen)
            seat.revision += 1


def _check_length(field: str, text: str, most: int) -> None:
    if len(text) > most:
        raise BadField(
            field,
            N_("That is %(count)s characters, and the most is %(most)s."),
            count=len(text),
            most=most,
        )
