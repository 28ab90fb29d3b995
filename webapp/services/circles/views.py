"""A circle as a member sees it, and the little that anyone else does."""

import hashlib
from dataclasses import dataclass

from webapp.services.circles import access, standings
from webapp.services.seating import lobby
from webapp.services.site import Site
from webapp.services.tables.chat import ChatLine
from webapp.services.tables.info import TableInfo, describe
from webapp.store import applicants, circle_chat, circle_games, circle_polls, circles, table_lists
from webapp.store.circle_polls import News
from webapp.store.circles import CircleRow, Member
from webapp.store.database import Transaction
from webapp.store.sign_ins import hash_of

__all__ = ["News"]

CHAT_SHOWN, RESULTS_SHOWN = 50, 6


@dataclass(frozen=True)
class OutsiderView:
    """What someone who is not a member sees."""

    link: str
    name: str
    was_removed: bool
    waiting_as: str | None
    """The name under which this browser has asked for an account."""

    @property
    def revision(self) -> str:
        return hashlib.blake2s(ascii(self).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class MemberView:
    circle: CircleRow
    members: list[Member]
    hands: list[Member]
    away: set[int]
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


def load(site: Site, link: str, user_id: int | None, token: str) -> MemberView | OutsiderView:
    """Load a circle for a user, or for a visitor whose cookie holds `token`."""
    with site.database.read() as db:
        circle = access.find(db, link, user_id)
        if user_id is not None and access.is_member(db, circle, user_id):
            return _for_member(db, circle, user_id, site.clock())
        requests = applicants.with_token(db, hash_of(token))
        waiting_as = next((one.name for one in requests if one.circle_id == circle.id), None)
        was_removed = circles.standing_of(db, circle.id, user_id) == "removed"
        return OutsiderView(circle.link, circle.name, was_removed, waiting_as)


def news(site: Site, link: str, token: str) -> News | None:
    """Read whether a circle has changed for a member's sign-in. Anyone else gets None."""
    return circle_polls.news(site.database, link, hash_of(token), site.clock())


def newest_table(site: Site, news: News | None, after: int | None = None) -> str | None:
    """Find the running table that a member was last dealt into, if it is later than `after`."""
    if news is None or news.dealt_at <= (after or 0):
        return None
    with site.database.connect() as db:
        return table_lists.table_of_seat(db, news.dealt_at)


def _for_member(db: Transaction, circle: CircleRow, user_id: int, now: float) -> MemberView:
    everyone, organises = circles.everyone_of(db, circle.id), circle.organiser_id == user_id
    members = {one.user_id: one for one in everyone if one.standing == "member"}
    waiting = applicants.at_circle(db, circle.id) if organises else []
    finished = circle_games.latest_finished(db, circle.id, RESULTS_SHOWN)
    chat = circle_chat.latest(db, circle.id, CHAT_SHOWN + 1)
    return MemberView(
        circle=circle,
        members=[*members.values()],
        hands=[one for one in members.values() if one.has_hand_up(now)],
        away={one.user_id for one in members.values() if one.is_away(now)},
        removed=[one for one in everyone if organises and one.standing == "removed"],
        applicants=[(one.id, one.name) for one in waiting],
        tables=[*map(describe, circle_games.active_tables(db, circle.id))],
        results=[*map(describe, finished)],
        unwatched=lobby.unwatched(finished, user_id),
        to_come=circle_games.count_fixtures(db, circle.id),
        my_next=[
            [members[one].name for one in fixture.players if one != user_id and one in members]
            for fixture in circle_games.fixtures_of(db, circle.id, user_id)
        ],
        standings=standings.rows_of(circle_games.outcomes(db, circle.id, circle.season)),
        has_seasons=circle.season > 1,
        chat=chat[:CHAT_SHOWN],
        has_earlier_chat=len(chat) > CHAT_SHOWN,
    )
