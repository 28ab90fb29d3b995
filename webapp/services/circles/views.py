"""A circle as a member sees it, and the little that anyone else does."""

import hashlib
from dataclasses import dataclass

from webapp.services.circles import access, standings
from webapp.services.seating import lobby
from webapp.services.site import Site
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import circle_chat, circle_games, circles, table_lists
from webapp.store.circles import CircleRow, Member
from webapp.store.database import Transaction

CHAT_SHOWN, RESULTS_SHOWN = 50, 6


@dataclass(frozen=True)
class Doorstep:
    """What someone who is not a member sees."""

    link: str
    name: str
    was_removed: bool
    waiting_as: str | None
    """The name under which this browser has asked for an account."""


@dataclass(frozen=True)
class News:
    """What a poll needs to know."""

    revision: str
    """It changes with anything on the page, but not with a move at someone else's table."""
    is_inside: bool = False
    newest_table: str | None = None
    """The running table into which the viewer was last dealt."""
    dealt_at: int = 0
    """The id of the viewer's seat there. Later seats have higher ids."""


@dataclass(frozen=True)
class Inside:
    circle: CircleRow
    members: list[Member]
    removed: list[Member]
    """For the organiser alone, like `applicants`, which has each one's id and name."""
    applicants: list[tuple[int, str]]
    tables: list[TableInfo]
    results: list[TableInfo]
    unwatched: set[str]
    to_come: int
    my_next: list[list[str]]
    """The rivals in each game that the viewer has been dealt, and that has not started."""
    standings: list[standings.Row]
    has_seasons: bool
    chat: list[ChatLine]
    """The newest first."""
    has_earlier_chat: bool


def load(site: Site, link: str, user_id: int | None, token: str) -> tuple[Inside | Doorstep, News]:
    """Load a circle for a user, or for a visitor whose cookie holds `token`."""
    with site.database.read() as db:
        circle = access.find(db, link, user_id)
        if user_id is not None and access.is_member(db, circle, user_id):
            return _inside(db, circle, user_id), _news(db, circle, user_id)
        doorstep = _doorstep(db, circle, user_id, token)
        return doorstep, News(_digest(doorstep))


def news(site: Site, link: str, user_id: int | None, token: str) -> News:
    with site.database.read() as db:
        circle = access.find(db, link, user_id)
        if user_id is not None and access.is_member(db, circle, user_id):
            return _news(db, circle, user_id)
        return News(_digest(_doorstep(db, circle, user_id, token)))


def _doorstep(db: Transaction, circle: CircleRow, user_id: int | None, token: str) -> Doorstep:
    names = [one.name for one in circles.applicants_of(db, circle.id) if one.token == token]
    was_removed = circles.standing_of(db, circle.id, user_id) == "removed"
    return Doorstep(circle.link, circle.name, was_removed, names[0] if names else None)


def _news(db: Transaction, circle: CircleRow, user_id: int) -> News:
    seating = circle_games.seating(db, circle.id)
    dealt = [
        (seat.seat_id, seat.id) for seat in seating if seat.is_dealt and seat.user_id == user_id
    ]
    shown = circle.revision, [*map(tuple, seating)], sorted(table_lists.needing(db, user_id))
    seat_id, table_id = max(dealt, default=(0, None))
    return News(_digest(shown), True, table_id, seat_id)


def _inside(db: Transaction, circle: CircleRow, user_id: int) -> Inside:
    everyone, organises = circles.everyone_of(db, circle.id), circle.organiser_id == user_id
    members = {one.user_id: one for one in everyone if one.standing == "member"}
    fixtures = circle_games.fixtures_of(db, circle.id)
    applicants = circles.applicants_of(db, circle.id) if organises else []
    finished = circle_games.latest_finished(db, circle.id, RESULTS_SHOWN)
    chat = circle_chat.latest(db, circle.id, CHAT_SHOWN + 1)
    return Inside(
        circle=circle,
        members=[*members.values()],
        removed=[one for one in everyone if organises and one.standing == "removed"],
        applicants=[(one.id, one.name) for one in applicants],
        tables=[*map(describe, circle_games.active_tables(db, circle.id))],
        results=[*map(describe, finished)],
        unwatched=lobby.unwatched(finished, user_id),
        to_come=len(fixtures),
        my_next=[
            [members[one].name for one in fixture.players if one != user_id and one in members]
            for fixture in fixtures
            if user_id in fixture.players
        ],
        standings=standings.rows_of(circle_games.outcomes(db, circle.id, circle.season)),
        has_seasons=circle.season > 1,
        chat=chat[:CHAT_SHOWN],
        has_earlier_chat=len(chat) > CHAT_SHOWN,
    )


def _digest(shown: object) -> str:
    return hashlib.blake2s(ascii(shown).encode(), digest_size=8).hexdigest()
