"""Reads of accounts, tables and moves."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import and_, bindparam, func, or_, select, union, union_all
from sqlalchemy.orm import Session, joinedload, selectinload

from webapp.store import prepared
from webapp.store.database import Database
from webapp.store.models import (
    ChatRow,
    InvitationRow,
    SeatRow,
    TableRow,
    UserRow,
)

MOST_OPEN_TABLES = 30
RECENT_GAMES = 200

_IS_ACTIVE = or_(TableRow.status == "waiting", TableRow.status == "playing")
_USERS_LIVE_SEATS = and_(SeatRow.user_id == bindparam("user"), SeatRow.ended_at.is_(None))
_SEATS_USER = TableRow.id.in_(select(SeatRow.table_id).where(_USERS_LIVE_SEATS))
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
    _MARKS.where(_SEATS_USER),
    _MARKS.where(_INVITES_USER),
    _MARKS.where(TableRow.id.in_(_OPEN_IDS)),
)
_USERS_SEAT = and_(SeatRow.table_id == TableRow.id, SeatRow.user_id == bindparam("user"))
_REVISIONS = (
    select(
        TableRow.revision, func.coalesce(SeatRow.revision, 0), SeatRow.number == TableRow.to_move
    )
    .outerjoin(SeatRow, _USERS_SEAT)
    .where(TableRow.id == bindparam("table"))
)
_NEEDING_USER = (
    select(TableRow.id)
    .join(SeatRow, _USERS_SEAT)
    .where(
        SeatRow.number == TableRow.to_move, SeatRow.stand_in.is_(None), SeatRow.ended_at.is_(None)
    )
    .order_by(TableRow.pace.is_(None), TableRow.deadline.nulls_last(), TableRow.changed_at)
)
_SIGN_IN_FACTS = select(UserRow.name, UserRow.sign_in_key, UserRow.sound).where(
    UserRow.id == bindparam("user")
)
_LOCK_TABLE = select(TableRow.id).where(TableRow.id == bindparam("table")).with_for_update()
_TABLE_WITH_SEATS = (
    select(TableRow)
    .where(TableRow.id == bindparam("table"))
    .options(joinedload(TableRow.seats))
    .execution_options(populate_existing=True)
)
_CHAT = (
    select(
        ChatRow.id, ChatRow.user_id, UserRow.name, ChatRow.text, ChatRow.move_count, ChatRow.sent_at
    )
    .join(UserRow)
    .where(ChatRow.table_id == bindparam("table"))
    .order_by(ChatRow.id.desc())
    .limit(bindparam("most"))
)


class ChatLine(NamedTuple):
    id: int
    user_id: int
    name: str
    text: str
    move_count: int
    sent_at: float


def table_with_seats(session: Session, table_id: str, *, lock: bool) -> TableRow | None:
    if lock:
        # First by itself: one query would wait for the lock, and then give the seats from before.
        prepared.run(session, _LOCK_TABLE, table=table_id)
    return session.scalars(_TABLE_WITH_SEATS, {"table": table_id}).unique().one_or_none()


def user_named(session: Session, name_key: str) -> UserRow | None:
    return session.scalar(select(UserRow).where(UserRow.name_key == name_key))


def users_with_email(session: Session, address: str) -> Sequence[UserRow]:
    return session.scalars(select(UserRow).where(UserRow.email == address)).all()


def past_opponents(
    session: Session, user_id: int, games: int | None = RECENT_GAMES
) -> Sequence[UserRow]:
    """From that many of the user's games, the latest first."""
    own = select(SeatRow.table_id, SeatRow.ended_at)
    own = own.where(SeatRow.user_id == user_id, SeatRow.number.is_not(None))
    ended = own.where(SeatRow.ended_at.is_not(None)).order_by(SeatRow.ended_at.desc()).limit(games)
    recent = union_all(own.where(SeatRow.ended_at.is_(None)), ended.subquery().select()).subquery()
    query = (
        select(UserRow)
        .select_from(recent)
        .join(SeatRow, SeatRow.table_id == recent.c.table_id)
        .join(UserRow, UserRow.id == SeatRow.user_id)
        .where(UserRow.id != user_id, UserRow.deleted_at.is_(None))
        .group_by(UserRow.id)
        .order_by(func.max(recent.c.ended_at).desc().nulls_first(), UserRow.id)
    )
    return session.scalars(query).all()


def count_active_tables(session: Session, user_id: int) -> int:
    query = select(func.count()).select_from(SeatRow).where(_USERS_LIVE_SEATS)
    return session.scalar(query, {"user": user_id}) or 0


def lock_user(session: Session, user_id: int) -> None:
    """Queue this user's requests that make tables, so that a double click finds the first."""
    session.execute(select(UserRow.id).where(UserRow.id == user_id).with_for_update(key_share=True))


def sign_in_facts(database: Database, user_id: int) -> Sequence[Any]:
    """One row, or none: the name, the sign-in key and whether sound is wanted."""
    return database.glance(_SIGN_IN_FACTS, user=user_id)


def revisions(database: Database, table_id: str, user_id: int | None) -> Sequence[Any]:
    """One row, or none: the table's, that of the user's seat, and whether that seat is to move."""
    return database.glance(_REVISIONS, table=table_id, user=user_id)


def tables_needing(database: Database, user_id: int) -> list[str]:
    """The most urgent first."""
    return [table_id for (table_id,) in database.glance(_NEEDING_USER, user=user_id)]


def home_marks(database: Database, user_id: int | None) -> list[tuple[str, int]]:
    """The id and revision of each table that can change on this user's home page."""
    return [tuple(row) for row in database.glance(_HOME_MARKS, user=user_id)]


def active_tables(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_SEATS_USER).order_by(TableRow.created_at)
    return session.scalars(query, {"user": user_id}).all()


def tables_inviting(session: Session, user_id: int) -> Sequence[TableRow]:
    query = _TABLES.where(_INVITES_USER).order_by(TableRow.created_at)
    return session.scalars(query, {"user": user_id}).all()


def invitations(session: Session, table_id: str) -> Sequence[InvitationRow]:
    query = select(InvitationRow).where(InvitationRow.table_id == table_id)
    return session.scalars(query.order_by(InvitationRow.user_id)).all()


def chat(session: Session, table_id: str, most: int = 1_000_000) -> list[ChatLine]:
    """The latest first."""
    return [ChatLine(*row) for row in prepared.run(session, _CHAT, table=table_id, most=most)]


def open_tables(session: Session) -> Sequence[TableRow]:
    query = _TABLES.where(TableRow.id.in_(_OPEN_IDS)).order_by(TableRow.created_at.desc())
    return session.scalars(query).all()


def active_table_requested(session: Session, request_key: str, since: float = 0) -> str | None:
    query = select(TableRow.id).where(TableRow.request_key == request_key)
    return session.scalar(query.where(_IS_ACTIVE, TableRow.created_at >= since))
