"""The lists of tables and circles on the home page."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from webapp.services.site import Site
from webapp.services.tables.info import TableInfo, describe
from webapp.store import circle_summaries, invitations, results, table_lists
from webapp.store.circle_summaries import CircleSummary
from webapp.store.models import TableRow
from webapp.store.sign_ins import hash_of

MOST_FINISHED = 6


@dataclass(frozen=True)
class Lobby:
    mine: list[TableInfo]
    """Those that need me first, and of them the most urgent."""
    invited: list[TableInfo]
    open: list[TableInfo]
    finished: list[TableInfo]
    unread: set[str]
    """The ids of the tables whose chat has a line that I have not seen."""
    commented: set[str]
    """And of the games that have a comment that is new to me."""
    unwatched: set[str]
    """And of the finished games whose ending I have yet to watch."""
    wanting_plan: set[str]
    """And of the games that ask for my plan."""
    ended_proposals: set[str]
    """And of the games where a proposal to abandon has ended since I last caught up."""
    circles: list[CircleSummary]
    revision: str


def load(site: Site, user_id: int | None) -> Lobby:
    """Read the lists of a user's home page, or a visitor's."""
    with site.database.read() as db:
        listed = [describe(table) for table in table_lists.in_lobby(db, site.clock())]
        seated, invited, ended, commented, circles = [], [], [], {}, []
        unread = set() if user_id is None else table_lists.with_unread_chat(db, user_id)
        barred = set() if user_id is None else invitations.removed_from(db, user_id)
        if user_id is not None:
            circles = circle_summaries.of_user(db, user_id, site.clock())
            seated = table_lists.seating(db, user_id)
            invited = [describe(table) for table in table_lists.inviting(db, user_id)]
            ended = results.games_of(db, user_id, user_id, most=MOST_FINISHED)
            commented = {table.id: table for table in table_lists.with_new_comment(db, user_id)}
            ended = [*({table.id: table for table in ended} | commented).values()]
    urgency = {table_id: place for place, table_id in enumerate(needing(site, user_id))}
    mine = sorted(map(describe, seated), key=lambda info: urgency.get(info.id, len(urgency)))
    own_seats = {table.id: seat for table in seated if (seat := table.seat_of(user_id))}
    wanting_plan = {table_id for table_id, seat in own_seats.items() if seat.owes_plan}
    revisions = [
        *((info.id, info.revision) for info in mine + invited + listed),
        *((table_id, table_lists.UNREAD) for table_id in unread),
        *((table_id, table_lists.COMMENTED) for table_id in commented),
        *((table_id, table_lists.OWES_PLAN) for table_id in wanting_plan),
        *((one.id, one.revision) for one in circles),
        *((one.id, table_lists.UNREAD) for one in circles if one.has_unread_chat),
    ]
    return Lobby(
        mine=mine,
        invited=invited,
        open=[info for info in listed if info not in mine + invited and info.id not in barred],
        finished=[describe(table) for table in ended],
        unread=unread,
        commented=set(commented),
        unwatched=unwatched(ended, user_id),
        wanting_plan=wanting_plan,
        ended_proposals={
            table_id for table_id, seat in own_seats.items() if seat.proposal_ended_by is not None
        },
        circles=circles,
        revision=_digest(revisions),
    )


def unwatched(ended: list[TableRow], user_id: int | None) -> set[str]:
    """Pick the ids of the finished games whose ending this player has yet to watch."""
    return {
        table.id
        for table in ended
        for seat in table.people
        if seat.user_id == user_id and seat.rank and not seat.ending_seen
    }


def of_program(site: Site, user_id: int) -> list[TableInfo]:
    """List the active tables at which a program sits, and then those to which it is invited."""
    with site.database.read() as db:
        found = table_lists.seating(db, user_id) + table_lists.inviting(db, user_id)
    return [describe(table) for table in found]


def waiting_with(site: Site, user_id: int) -> list[TableInfo]:
    """List the waiting tables at which someone sits."""
    with site.database.read() as db:
        return [
            describe(one) for one in table_lists.seating(db, user_id) if one.status == "waiting"
        ]


def needing(site: Site, user_id: int | None) -> dict[str, bool]:
    """List the tables that want this user's move (True) or plan (False), the most urgent first."""
    if user_id is None:
        return {}
    with site.database.connect() as db:
        return table_lists.needing(db, user_id)


def next_after(site: Site, user_id: int, table_id: str | None) -> str | None:
    """Pick the next table that needs this user, so that asking again goes round them all."""
    waiting = list(needing(site, user_id))
    start = waiting.index(table_id) + 1 if table_id in waiting else 0
    return waiting[start % len(waiting)] if waiting else None


def revision(site: Site, token: str) -> tuple[str, int | None]:
    """Read in one query the revision of a sign-in's lobby, and the id of its user."""
    with site.database.connect() as db:
        revisions, user_id = table_lists.home_revisions(db, hash_of(token), site.clock())
    return _digest(revisions), user_id


def _digest(revisions: Iterable[tuple[str, int]]) -> str:
    return hashlib.blake2s(repr(sorted(set(revisions))).encode(), digest_size=8).hexdigest()
