"""Queries on a circle's games: those to come, its tables, its results and its seasons."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, func, insert, select, true

from webapp.store import circles
from webapp.store.circles import CircleRow
from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.placing import placing
from webapp.store.schema import circle_results, fixtures, seasons, seats, tables, users
from webapp.store.tables import TABLES, load

POINTS_FOR_A_WIN = 12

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


class Outcome(Struct, frozen=True):
    """One member's result in one game. A deleted account has no name."""

    table_id: str
    game: str
    user_id: int
    name: str
    place: int
    points: float


def add_fixtures(
    db: Transaction,
    circle: CircleRow,
    groups: Sequence[Sequence[int]],
    settings: dict[str, Any],
    at_once: bool,
) -> None:
    alike = {"circle_id": circle.id, "season": circle.season}
    alike |= {"settings": json.dumps(settings), "at_once": at_once}
    db.execute(insert(fixtures), [{"players": json.dumps(group), **alike} for group in groups])


def fixtures_of(db: Transaction, circle_id: str, player_id: int | None = None) -> list[Fixture]:
    """List a circle's games to come, or those of one player."""
    query = select(fixtures).where(fixtures.c.circle_id == circle_id).order_by(fixtures.c.id)
    if player_id is not None:
        query = query.where(fixtures.c.players.regexp_match(f"[^0-9]{player_id:d}[^0-9]"))

    return [
        Fixture(row.id, json.loads(row.players), json.loads(row.settings), row.at_once, row.season)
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


def note_end(db: Transaction, table: TableRow, now: float) -> None:
    """Store a circle's game's results if it counts, and have the worker look for the next ones."""
    circle = circles.find(db, table.circle_id or "", lock=True)
    if circle is None:
        return
    circles.check_by(db, circle.id, now)
    if table.status != "finished" or (placed := placing(table)).counts != "among people":
        return
    alike = {
        "circle_id": circle.id,
        "season": table.season,
        "table_id": table.id,
        "game": table.game,
    }
    rows = [
        {**alike, "user_id": seat.user_id, "place": place, "points": _points(place, placed.places)}
        for seat, place in zip(table.seats, placed.places, strict=True)
        if seat.user_id
        and (
            table.is_dealt
            or seat.is_removed
            or circles.standing_of(db, circle.id, seat.user_id) == "member"
        )
    ]
    if rows:
        db.execute(insert(circle_results), rows)


def outcomes(db: Transaction, circle_id: str, season: int) -> list[Outcome]:
    """List a season's results, in the order in which its games ended."""
    one = circle_results.c
    query = select(one.table_id, one.game, one.user_id, users.c.name, one.place, one.points)
    query = query.join_from(circle_results, users).order_by(one.id)
    found = db.execute(query.where(one.circle_id == circle_id, one.season == season))
    return [Outcome(*row) for row in found]


def season_names(db: Transaction, circle_id: str) -> dict[int, str]:
    """Give the names of the closed seasons, by number, the latest first."""
    query = select(seasons).where(seasons.c.circle_id == circle_id)
    return {row.number: row.name for row in db.execute(query.order_by(seasons.c.number.desc()))}


def add_season(db: Transaction, circle_id: str, number: int, name: str) -> None:
    db.execute(insert(seasons), {"circle_id": circle_id, "number": number, "name": name})


def _points(own: int, places: Sequence[int]) -> float:
    below, tied = sum(place > own for place in places), places.count(own) - 1
    return POINTS_FOR_A_WIN * (below + tied / 2) / (len(places) - 1)
