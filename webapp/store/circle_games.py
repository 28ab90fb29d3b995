"""Queries on a circle's games: those to come, and its tables."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, func, insert, select, true, update

from webapp.store.circles import CircleRow
from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.schema import fixtures, seats, tables, users
from webapp.store.tables import TABLES, load

_LISTS = "players", "enrolled", "withdrawn"
_IS_ACTIVE = tables.c.status.in_(("waiting", "playing"))


class Fixture(Struct, frozen=True):
    """A game that has been dealt, and has no table yet."""

    id: int
    players: list[int]
    settings: dict[str, Any]
    """The fields of its `TableRow`."""
    at_once: bool
    """Whether it can start while its players are in other games."""
    season: int
    enrolled: list[int]
    """The players whom the organiser put in, and who so do not count as ready."""
    withdrawn: list[int]
    """Those whose seat goes to a bot, unless the organiser gives it to another member."""

    @property
    def coming(self) -> list[int]:
        return [one for one in self.players if one not in self.withdrawn]


def add_fixtures(
    db: Transaction,
    circle: CircleRow,
    groups: Sequence[Sequence[int]],
    enrolled: set[int],
    settings: dict[str, Any],
    at_once: bool,
) -> None:
    alike = {"circle_id": circle.id, "season": circle.season}
    alike |= {"settings": json.dumps(settings), "at_once": at_once}
    rows = [
        {"players": json.dumps(group), "enrolled": json.dumps([*enrolled & {*group}]), **alike}
        for group in groups
    ]
    db.execute(insert(fixtures), rows)


def change_players(db: Transaction, fixture: Fixture) -> None:
    """Store who is in a game to come."""
    lists = {name: json.dumps(getattr(fixture, name)) for name in _LISTS}
    db.execute(update(fixtures).where(fixtures.c.id == fixture.id).values(lists))


def fixtures_of(db: Transaction, circle_id: str, player_id: int | None = None) -> list[Fixture]:
    """List a circle's games to come, or those of one player."""
    query = select(fixtures).where(fixtures.c.circle_id == circle_id).order_by(fixtures.c.id)
    if player_id is not None:
        query = query.where(fixtures.c.players.regexp_match(f"[^0-9]{player_id:d}[^0-9]"))
    return [
        Fixture(
            id=row.id,
            settings=json.loads(row.settings),
            at_once=row.at_once,
            season=row.season,
            **{name: json.loads(getattr(row, name)) for name in _LISTS},
        )
        for row in db.execute(query)
    ]


def count_fixtures(db: Transaction, circle_id: str) -> int:
    query = select(func.count()).select_from(fixtures).where(fixtures.c.circle_id == circle_id)
    return db.execute(query).scalar_one()


def count_unfinished(db: Transaction, circle_id: str, season: int) -> int:
    """Count a season's games that are running or still to come."""
    total = 0
    for rows, is_open in ((fixtures, true()), (tables, _IS_ACTIVE)):
        these = rows.c.circle_id == circle_id, rows.c.season == season, is_open
        total += db.execute(select(func.count()).select_from(rows).where(*these)).scalar_one()
    return total


def remove_fixtures(db: Transaction, ids: Collection[int]) -> None:
    db.execute(delete(fixtures).where(fixtures.c.id.in_(ids)))


def active_tables(db: Transaction, circle_id: str) -> list[TableRow]:
    query = TABLES.where(tables.c.circle_id == circle_id, _IS_ACTIVE)
    return load(db, query.order_by(tables.c.created_at, tables.c.id))


def latest_finished(db: Transaction, circle_id: str, most: int) -> list[TableRow]:
    query = TABLES.where(tables.c.circle_id == circle_id, tables.c.status == "finished")
    return load(db, query.order_by(tables.c.changed_at.desc(), tables.c.id).limit(most))


def busy_players(db: Transaction, circle_id: str) -> set[int]:
    """Find who is still in a game that the circle has dealt."""
    query = select(seats.c.user_id).join_from(tables, seats)
    query = query.where(tables.c.circle_id == circle_id, _IS_ACTIVE, tables.c.is_dealt)
    return set(db.scalars(query.where(seats.c.stand_in.is_distinct_from("for good"))))


def lock_tables_of(db: Transaction, circle_id: str, user_id: int | None) -> list[str]:
    """Lock the circle's active tables where a user or their program sits, and list their ids."""
    own = select(users.c.id).where((users.c.id == user_id) | (users.c.owner_id == user_id))
    seated = select(seats.c.table_id).where(seats.c.user_id.in_(own), seats.c.ended_at.is_(None))
    query = select(tables.c.id).where(tables.c.circle_id == circle_id, tables.c.id.in_(seated))
    return list(db.scalars(query.where(_IS_ACTIVE).order_by(tables.c.id).with_for_update()))
