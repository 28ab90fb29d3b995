"""The lists of tables on the home page."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from webapp.services.site import Site
from webapp.services.tables import TableInfo, describe
from webapp.store import queries


@dataclass(frozen=True)
class Lobby:
    mine: list[TableInfo]
    """Those that need me first, and of them the one that has waited longest."""
    open: list[TableInfo]
    finished: list[TableInfo]
    fingerprint: str


def lobby_for(site: Site, user_id: int | None) -> Lobby:
    with site.database.read() as session:
        listed = [describe(table) for table in queries.open_tables(session)]
        mine, finished = [], []
        if user_id is not None:
            mine = [describe(table) for table in queries.active_tables(session, user_id)]
            finished = [describe(table) for table in queries.finished_tables(session, user_id)]
    mine.sort(key=lambda info: (0, info.changed_at) if info.needs(user_id) else (1, 0))
    return Lobby(
        mine=mine,
        open=[info for info in listed if info.seat_of(user_id) is None],
        finished=finished,
        fingerprint=_digest((info.id, info.revision) for info in mine + listed),
    )


def fingerprint(site: Site, user_id: int | None) -> str:
    """Changes whenever the lobby does, and costs one query."""
    return _digest(queries.home_marks(site.database, user_id))


def _digest(marks: Iterable[tuple[str, int]]) -> str:
    return hashlib.blake2s(repr(sorted(set(marks))).encode(), digest_size=8).hexdigest()
