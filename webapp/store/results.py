"""Queries on games that are over: lists of them, and statistics."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, FromClause, case, func, or_, select

from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.schema import seats, tables, users
from webapp.store.tables import TABLES, load

# Not "finished or abandoned", which would tempt the planner to start from every such table.
_IS_OVER = tables.c.status != "cancelled"
_COUNTS = (tables.c.status == "finished") & (tables.c.origin == "site")

_OTHER = seats.alias()
_HAS_OTHER_PEOPLE = (
    select(_OTHER.c.id)
    .where(_OTHER.c.table_id == seats.c.table_id, _OTHER.c.user_id != seats.c.user_id)
    .exists()
)


def _place(of: FromClause) -> ColumnElement[int]:
    """Give the place that counts for a seat's owner, which is last if they handed it to a bot."""
    return case((of.c.stand_in == "for good", tables.c.seat_count), else_=of.c.rank)


_PLACE = _place(seats)
_TALLY = (func.count(), func.sum(case((_PLACE == 1, 1), else_=0)), func.avg(_PLACE))


def _seats(user_id: int) -> ColumnElement[bool]:
    return (
        select(_OTHER.c.id)
        .where(_OTHER.c.table_id == tables.c.id, _OTHER.c.user_id == user_id)
        .exists()
    )


def games_of(
    db: Transaction,
    user_id: int,
    viewer_id: int,
    *,
    game: str | None = None,
    opponent_id: int | None = None,
    counted_only: bool = False,
    skip: int = 0,
    most: int | None = None,
) -> list[TableRow]:
    """List a user's ended games, the latest first. Only those who sat at an unlisted one see it."""
    query = TABLES.select_from(seats).join(tables, tables.c.id == seats.c.table_id)
    query = query.where(seats.c.user_id == user_id, seats.c.ended_at.is_not(None), _IS_OVER)
    if viewer_id != user_id:
        query = query.where(or_(tables.c.listed, _seats(viewer_id)))
    if counted_only:
        query = query.where(_COUNTS)
    if game is not None:
        query = query.where(tables.c.game == game)
    if opponent_id is not None:
        query = query.where(_seats(opponent_id))
    query = query.order_by(seats.c.ended_at.desc(), seats.c.id.desc()).offset(skip).limit(most)
    return load(db, query)


def uploads(db: Transaction, user_id: int) -> list[TableRow]:
    query = TABLES.where(_uploaded_by(user_id)).order_by(tables.c.created_at.desc())
    return load(db, query)


def count_uploads(db: Transaction, user_id: int) -> int:
    return db.scalar(select(func.count(tables.c.id)).where(_uploaded_by(user_id))) or 0


def _uploaded_by(user_id: int) -> ColumnElement[bool]:
    return (tables.c.maker_id == user_id) & (tables.c.origin == "upload")


def tallies(db: Transaction, user_id: int, *, among_people: bool) -> Sequence[Any]:
    """List each game's name with the user's games played, wins and mean place."""
    company = _HAS_OTHER_PEOPLE if among_people else ~_HAS_OTHER_PEOPLE
    query = select(tables.c.game, *_TALLY).join(seats, seats.c.table_id == tables.c.id)
    query = query.where(_COUNTS, seats.c.user_id == user_id, company).group_by(tables.c.game)
    return db.execute(query).all()


def head_to_head(db: Transaction, user_id: int) -> Sequence[Any]:
    """List each opponent's id and name, and the games ahead of, level with and behind them."""
    outcomes = (_place(_OTHER) > _PLACE, _place(_OTHER) == _PLACE, _place(_OTHER) < _PLACE)
    query = (
        select(users.c.id, users.c.name, *(func.sum(case((one, 1), else_=0)) for one in outcomes))
        .select_from(seats)
        .join(tables, tables.c.id == seats.c.table_id)
        .join(_OTHER, _OTHER.c.table_id == seats.c.table_id)
        .join(users, users.c.id == _OTHER.c.user_id)
        .where(_COUNTS, seats.c.user_id == user_id, users.c.id != user_id)
        .where(users.c.deleted_at.is_(None))
        .group_by(users.c.id)
        .order_by(func.count().desc(), users.c.name_key)
    )
    return db.execute(query).all()


def standings(db: Transaction, game: str, most: int) -> Sequence[Any]:
    """Rank players by wins and then mean place. A row is id, name, games, wins and mean place."""
    _, wins, mean_place = _TALLY
    query = (
        select(users.c.id, users.c.name, *_TALLY)
        .join(seats, seats.c.user_id == users.c.id)
        .join(tables, tables.c.id == seats.c.table_id)
        .where(_COUNTS, tables.c.game == game, _HAS_OTHER_PEOPLE, users.c.deleted_at.is_(None))
        .group_by(users.c.id)
        .order_by(wins.desc(), mean_place, users.c.name_key)
        .limit(most)
    )
    return db.execute(query).all()
