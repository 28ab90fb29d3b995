"""What the members of a circle say to one another."""

from engine.refusal import N_
from engine.text import isolated, quoted
from webapp.services.circles import access
from webapp.services.refusals import Consent
from webapp.services.site import Site
from webapp.services.tables.chat import CHECKED_FOR_REPEATS, LINES_AT_ONCE, ChatLine, new_line
from webapp.store import circle_chat


def say(site: Site, link: str, user_id: int, typed: str, after: int | None) -> None:
    with access.as_member(site, link, user_id) as (db, circle):
        latest = circle_chat.latest(db, circle.id, CHECKED_FOR_REPEATS)
        if text := new_line(site, user_id, typed, after, latest):
            circle_chat.add(db, circle.id, user_id, text, site.clock())


def mark_read(site: Site, link: str, user_id: int, line_id: int | None) -> None:
    """Record that a member has seen the chat up to this line. No other page is redrawn for it."""
    with site.database.write() as db:
        circle_chat.mark_read(db, access.find_own(db, link, user_id).id, user_id, line_id or 0)


def earlier(site: Site, link: str, user_id: int, before: int | None) -> tuple[list[ChatLine], bool]:
    """List the lines before one, the oldest first, and say whether there are more before those."""
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        lines = circle_chat.latest(db, circle.id, LINES_AT_ONCE + 1, before)
    return lines[:LINES_AT_ONCE][::-1], len(lines) > LINES_AT_ONCE


def delete(site: Site, link: str, user_id: int, line_id: int | None, consent: Consent) -> None:
    """Delete a line as the organiser, unless it is gone already."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        circle_id, line = circle_chat.find(db, line_id) or (None, None)
        if line and circle_id == circle.id:
            question = N_("This line by %(name)s will be gone for everyone: %(text)s")
            blanks = {"name": isolated(line.name), "text": quoted(line.text)}
            consent.need(question, N_("Delete"), **blanks)
            circle_chat.remove(db, circle.id, line.id)
            access.log(site, db, circle, "deleted line", [line.user_id])
