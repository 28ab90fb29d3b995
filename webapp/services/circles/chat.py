"""What the members of a circle say to one another."""

from webapp.services.circles import access
from webapp.services.site import Site
from webapp.services.tables.chat import CHECKED_FOR_REPEATS, LINES_AT_ONCE, ChatLine, new_line
from webapp.store import circle_chat


def say(site: Site, link: str, user_id: int, typed: str, after: int | None) -> None:
    with access.as_member(site, link, user_id) as (db, circle):
        latest = circle_chat.latest(db, circle.id, CHECKED_FOR_REPEATS)
        if text := new_line(site, user_id, typed, after, latest):
            circle_chat.add(db, circle.id, user_id, text, site.clock())


def earlier(site: Site, link: str, user_id: int, before: int | None) -> tuple[list[ChatLine], bool]:
    """List the lines before one, the oldest first, and say whether there are more before those."""
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        lines = circle_chat.latest(db, circle.id, LINES_AT_ONCE + 1, before)
    return lines[:LINES_AT_ONCE][::-1], len(lines) > LINES_AT_ONCE
