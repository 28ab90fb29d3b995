"""Reads of games that are over: lists of them, and statistics."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, case, func, or_, select
from sqlalchemy.orm import Session, aliased, selectinload

from webapp.store.models import SeatRow, TableRow, UserRow

# Not "finished or abandoned", which would tempt the planner to start from every such table.
_IS_OVER = TableRow.status != "cancelled"
_COUNTS = (TableRow.status == "finished") & (TableRow.origin == "site")

_Other = aliased(SeatRow)
_HAS_OTHER_PEOPLE = (
    select(_Other.id)
    .where(_Other.table_id == SeatRow.table_id, _Other.user_id != SeatRow.user_id)
    .exists()
)
_TALLY = (func.count(), func.sum(case((SeatRow.rank == 1, 1), else_=0)), func.avg(SeatRow.rank))


def _seats(user_id: int) -> ColumnElement[bool]:
    return (
        select(_Other.id).where(_Other.table_id == TableRow.id, _Other.user_id == user_id).exists()
    )


def games_of(
    session: Session,
    user_id: int,
    viewer_id: int,
    *,
    game: str | None = None,
    opponent_id: int | None = None,
    skip: int = 0,
    most: int | None = None,
) -> Sequence[TableRow]:
    """The latest first. An unlisted table is only for those who sat at it."""
    query = select(TableRow).select_from(SeatRow).join(TableRow, TableRow.id == SeatRow.table_id)
    query = query.where(SeatRow.user_id == user_id, SeatRow.ended_at.is_not(None), _IS_OVER)
    if viewer_id != user_id:
        query = query.where(or_(TableRow.listed, _seats(viewer_id)))
    if game is not None:
        query = query.where(TableRow.game == game)
    if opponent_id is not None:
        query = query.where(_seats(opponent_id))
    query = query.order_by(SeatRow.ended_at.desc(), SeatRow.id.desc()).offset(skip).limit(most)
    return session.scalars(query.options(selectinload(TableRow.seats))).all()


def uploads(session: Session, user_id: int) -> Sequence[TableRow]:
    query = select(TableRow).where(_uploaded_by(user_id)).order_by(TableRow.created_at.desc())
    return session.scalars(query.options(selectinload(TableRow.seats))).all()


def count_uploads(session: Session, user_id: int) -> int:
    return session.scalar(select(func.count(TableRow.id)).where(_uploaded_by(user_id))) or 0


def _uploaded_by(user_id: int) -> ColumnElement[bool]:
    return (TableRow.maker_id == user_id) & (TableRow.origin == "upload")


def tallies(session: Session, user_id: int, *, among_people: bool) -> Sequence[Any]:
    """For each game: its name, games played, wins and mean place."""
    company = _HAS_OTHER_PEOPLE if among_people else ~_HAS_OTHER_PEOPLE
    query = select(TableRow.game, *_TALLY).join(SeatRow, SeatRow.table_id == TableRow.id)
    query = query.where(_COUNTS, SeatRow.user_id == user_id, company).group_by(TableRow.game)
    return session.execute(query).all()


def head_to_head(session: Session, user_id: int) -> Sequence[Any]:
    """For each opponent: their id and name, and the games ahead of, level with and behind them."""
    outcomes = (SeatRow.rank < _Other.rank, SeatRow.rank == _Other.rank, SeatRow.rank > _Other.rank)
    query = (
        select(UserRow.id, UserRow.name, *(func.sum(case((one, 1), else_=0)) for one in outcomes))
        .select_from(SeatRow)
        .join(TableRow, TableRow.id == SeatRow.table_id)
        .join(_Other, _Other.table_id == SeatRow.table_id)
        .join(UserRow, UserRow.id == _Other.user_id)
        .where(_COUNTS, SeatRow.user_id == user_id, UserRow.id != user_id)
        .where(UserRow.deleted_at.is_(None))
        .group_by(UserRow.id)
        .order_by(func.count().desc(), UserRow.name_key)
    )
    return session.execute(query).all()


def standings(session: Session, game: str, most: int) -> Sequence[Any]:
    """Among people, by wins and then mean place: id, name, games played, wins and mean place."""
    _, wins, mean_place = _TALLY
    query = (
        select(UserRow.id, UserRow.name, *_TALLY)
        .join(SeatRow, SeatRow.user_id == UserRow.id)
        .join(TableRow, TableRow.id == SeatRow.table_id)
        .where(_COUNTS, TableRow.game == game, _HAS_OTHER_PEOPLE, UserRow.deleted_at.is_(None))
        .group_by(UserRow.id)
        .order_by(wins.desc(), mean_place, UserRow.name_key)
        .limit(most)
    )
    return session.execute(query).all()
