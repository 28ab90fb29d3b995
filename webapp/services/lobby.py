"""The lists of tables on the home page."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from webapp.services.site import Site
from webapp.services.tables import TableInfo, describe
from webapp.store import queries, results

MOST_FINISHED = 6


@dataclass(frozen=True)
class Lobby:
    mine: list[TableInfo]
    """Those that need me first, and of them the most urgent."""
    invited: list[TableInfo]
    open: list[TableInfo]
    finished: list[TableInfo]
    fingerprint: str


def lobby_for(site: Site, user_id: int | None) -> Lobby:
    with site.database.read() as session:
        listed = [describe(table) for table in queries.open_tables(session)]
        mine, invited, finished = [], [], []
        if user_id is not None:
            mine = [describe(table) for table in queries.active_tables(session, user_id)]
            invited = [describe(table) for table in queries.tables_inviting(session, user_id)]
            finished = [
                describe(table)
                for table in results.games_of(session, user_id, user_id, most=MOST_FINISHED)
            ]
    urgency = {table_id: place for place, table_id in enumerate(needing(site, user_id))}
    mine.sort(key=lambda info: urgency.get(info.id, len(urgency)))
    return Lobby(
        mine=mine,
        invited=invited,
        open=[info for info in listed if info not in mine and info not in invited],
        finished=finished,
        fingerprint=_digest((info.id, info.revision) for info in mine + invited + listed),
    )


def needing(site: Site, user_id: int | None) -> list[str]:
    """The tables where it is this user's turn, the most urgent first."""
    return [] if user_id is None else queries.tables_needing(site.database, user_id)


def fingerprint(site: Site, user_id: int | None) -> str:
    """Changes whenever the lobby does, and costs one query."""
    return _digest(queries.home_marks(site.database, user_id))


def _digest(marks: Iterable[tuple[str, int]]) -> str:
    return hashlib.blake2s(repr(sorted(set(marks))).encode(), digest_size=8).hexdigest()
