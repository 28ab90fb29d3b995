"""Reads of accounts, tables and moves."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select, union
from sqlalchemy.orm import Session, selectinload

from webapp.store.database import Database
from webapp.store.models import MoveRow, SeatRow, TableRow, UserRow

MOST_OPEN_TABLES = 30
MOST_FINISHED_GAMES = 20

_IS_ACTIVE = TableRow.status.in_(["waiting", "playing"])
_SEATS_USER = TableRow.id.in_(select(SeatRow.table_id).where(SeatRow.user_id == bindparam("user")))
_TABLES = select(TableRow).options(selectinload(TableRow.seats))
_OPEN_IDS = (
    select(TableRow.id)
    .where(TableRow.status == "waiting", TableRow.listed)
    .order_by(TableRow.created_at.desc())
    .limit(MOST_OPEN_TABLES)
)
_MARKS = select(TableRow.id, TableRow.revision)
_HOME_MARKS = union(_MARKS.where(_SEATS_USER, _IS_ACTIVE), _MARKS.where(TableRow.id.in_(_OPEN_IDS)))
_REVISION = select(TableRow.revision).where(TableRow.id == bindparam("table"))


def user_named(session: Session, name_key: str) -> UserRow | None:
    return session.scalar(select(UserRow).where(UserRow.name_key == name_key))


def revision(database: Database, table_id: str) -> int | None:
    rows = database.glance(_REVISION, table=table_id)
    return rows[0].revision if rows else None


def home_marks(database: Database, user_id: int | None) -> list[tuple[str, int]]:
    """The id and revision of each table that can change on this user's home page."""
    return [tuple(row) for row in database.glance(_HOME_MARKS, user=user_id)]


def active_tables(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_SEATS_USER, _IS_ACTIVE).order_by(TableRow.created_at)
    return session.scalars(query, {"user": user_id}).all()


def finished_tables(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_SEATS_USER, TableRow.status == "finished")
    query = query.order_by(TableRow.changed_at.desc()).limit(MOST_FINISHED_GAMES)
    return session.scalars(query, {"user": user_id}).all()


def open_tables(session: Session) -> Sequence[TableRow]:
    query = _TABLES.where(TableRow.id.in_(_OPEN_IDS)).order_by(TableRow.created_at.desc())
    return session.scalars(query).all()


def active_table_requested(session: Session, request_key: str) -> str | None:
    query = select(TableRow.id).where(TableRow.request_key == request_key)
    return session.scalar(query.where(_IS_ACTIVE))


def snapshot(session: Session, table_id: str, number: int) -> str | None:
    query = select(MoveRow.snapshot).where(MoveRow.table_id == table_id, MoveRow.number == number)
    return session.scalar(query)


def event_batches(session: Session, table_id: str, up_to: int) -> Sequence[str]:
    query = select(MoveRow.events).where(MoveRow.table_id == table_id, MoveRow.number <= up_to)
    return session.scalars(query.order_by(MoveRow.number)).all()


def moves(session: Session, table_id: str, after: int = 0) -> list[tuple[int, str]]:
    query = select(MoveRow.seat, MoveRow.move).where(MoveRow.table_id == table_id)
    rows = session.execute(query.where(MoveRow.number > after).order_by(MoveRow.number))
    return [(seat, move) for seat, move in rows if seat is not None and move is not None]
