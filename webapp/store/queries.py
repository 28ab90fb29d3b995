"""Reads of accounts, tables and moves."""

from collections.abc import Sequence

from sqlalchemy import and_, bindparam, func, select, union
from sqlalchemy.orm import Session, selectinload

from webapp.store.database import Database
from webapp.store.models import (
    ChatRow,
    InvitationRow,
    JudgementRow,
    MoveRow,
    SeatRow,
    Source,
    TableRow,
    UserRow,
)

MOST_OPEN_TABLES = 30

_IS_ACTIVE = TableRow.status.in_(["waiting", "playing"])
_SEATS_USER = TableRow.id.in_(select(SeatRow.table_id).where(SeatRow.user_id == bindparam("user")))
_INVITES_USER = and_(
    TableRow.status == "waiting",
    TableRow.id.in_(
        select(InvitationRow.table_id).where(
            InvitationRow.user_id == bindparam("user"), InvitationRow.answer == "open"
        )
    ),
)
_TABLES = select(TableRow).options(selectinload(TableRow.seats))
_OPEN_IDS = (
    select(TableRow.id)
    .where(TableRow.status == "waiting", TableRow.listed)
    .order_by(TableRow.created_at.desc())
    .limit(MOST_OPEN_TABLES)
)
_MARKS = select(TableRow.id, TableRow.revision)
_HOME_MARKS = union(
    _MARKS.where(_SEATS_USER, _IS_ACTIVE),
    _MARKS.where(_INVITES_USER),
    _MARKS.where(TableRow.id.in_(_OPEN_IDS)),
)
_USERS_SEAT = and_(SeatRow.table_id == TableRow.id, SeatRow.user_id == bindparam("user"))
_REVISIONS = (
    select(TableRow.revision, func.coalesce(SeatRow.revision, 0))
    .outerjoin(SeatRow, _USERS_SEAT)
    .where(TableRow.id == bindparam("table"))
)
_NEEDING_USER = (
    select(TableRow.id)
    .join(SeatRow, _USERS_SEAT)
    .where(SeatRow.number == TableRow.to_move, SeatRow.stand_in.is_(None))
    .order_by(TableRow.pace.is_(None), TableRow.deadline.nulls_last(), TableRow.changed_at)
)


def user_named(session: Session, name_key: str) -> UserRow | None:
    return session.scalar(select(UserRow).where(UserRow.name_key == name_key))


def users_with_email(session: Session, address: str) -> Sequence[UserRow]:
    return session.scalars(select(UserRow).where(UserRow.email == address)).all()


def past_opponents(session: Session, user_id: int) -> Sequence[UserRow]:
    """The latest first."""
    query = (
        select(UserRow)
        .join(SeatRow, SeatRow.user_id == UserRow.id)
        .join(TableRow, TableRow.id == SeatRow.table_id)
        .where(_SEATS_USER, SeatRow.number.is_not(None), UserRow.id != user_id)
        .where(UserRow.deleted_at.is_(None))
        .group_by(UserRow.id)
        .order_by(func.max(TableRow.created_at).desc(), UserRow.id)
    )
    return session.scalars(query, {"user": user_id}).all()


def revisions(database: Database, table_id: str, user_id: int | None) -> tuple[int, int] | None:
    """The table's, and that of the user's seat at it."""
    rows = database.glance(_REVISIONS, table=table_id, user=user_id)
    return tuple(rows[0]) if rows else None


def tables_needing(database: Database, user_id: int) -> list[str]:
    """The most urgent first."""
    return [row.id for row in database.glance(_NEEDING_USER, user=user_id)]


def home_marks(database: Database, user_id: int | None) -> list[tuple[str, int]]:
    """The id and revision of each table that can change on this user's home page."""
    return [tuple(row) for row in database.glance(_HOME_MARKS, user=user_id)]


def active_tables(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_SEATS_USER, _IS_ACTIVE).order_by(TableRow.created_at)
    return session.scalars(query, {"user": user_id}).all()


def tables_inviting(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_INVITES_USER).order_by(TableRow.created_at)
    return session.scalars(query, {"user": user_id}).all()


def invitations(session: Session, table_id: str) -> Sequence[InvitationRow]:
    query = select(InvitationRow).where(InvitationRow.table_id == table_id)
    return session.scalars(query.order_by(InvitationRow.user_id)).all()


def chat(session: Session, table_id: str, most: int | None) -> Sequence[ChatRow]:
    """The latest first."""
    query = select(ChatRow).where(ChatRow.table_id == table_id)
    return session.scalars(query.order_by(ChatRow.id.desc()).limit(most)).all()


def open_tables(session: Session) -> Sequence[TableRow]:
    query = _TABLES.where(TableRow.id.in_(_OPEN_IDS)).order_by(TableRow.created_at.desc())
    return session.scalars(query).all()


def active_table_requested(session: Session, request_key: str, since: float = 0) -> str | None:
    query = select(TableRow.id).where(TableRow.request_key == request_key)
    return session.scalar(query.where(_IS_ACTIVE, TableRow.created_at >= since))


def snapshot(session: Session, table_id: str, number: int) -> str | None:
    query = select(MoveRow.snapshot).where(MoveRow.table_id == table_id, MoveRow.number == number)
    return session.scalar(query)


def history(
    session: Session, table_id: str, up_to: int
) -> Sequence[tuple[int | None, Source | None, float, str]]:
    """For each move from the deal on: its seat, source, time and events."""
    query = select(MoveRow.seat, MoveRow.source, MoveRow.made_at, MoveRow.events)
    query = query.where(MoveRow.table_id == table_id, MoveRow.number <= up_to)
    return session.execute(query.order_by(MoveRow.number)).all()


def move_rows(session: Session, table_id: str, up_to: int) -> Sequence[MoveRow]:
    query = select(MoveRow).where(MoveRow.table_id == table_id, MoveRow.number <= up_to)
    return session.scalars(query).all()


def moves(session: Session, table_id: str, after: int = 0) -> list[tuple[int, str]]:
    query = select(MoveRow.seat, MoveRow.move).where(MoveRow.table_id == table_id)
    rows = session.execute(query.where(MoveRow.number > after).order_by(MoveRow.number))
    return [(seat, move) for seat, move in rows if seat is not None and move is not None]


def judgements(session: Session, table_id: str) -> Sequence[JudgementRow]:
    query = select(JudgementRow).where(JudgementRow.table_id == table_id)
    return session.scalars(query.order_by(JudgementRow.number)).all()
