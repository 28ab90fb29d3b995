"""Queries that pick tables out: for a user's home page, for polls, and for the host."""

from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, func, literal, or_, select, true, union

from webapp.store.database import Database, Transaction
from webapp.store.models import TableRow
from webapp.store.schema import circles, invitations, members, seats, sign_ins, tables, users
from webapp.store.sign_ins import ACCOUNT, HAS_TOKEN, SIGNED_IN_USER, SIGNS_USER_IN, Account
from webapp.store.tables import TABLES, load

MOST_OPEN_TABLES = 30
LISTED_FOR = 21 * 86_400
"""A table leaves the lobby when nothing has happened at it for this many seconds."""
UNREAD, OWES_PLAN, COMMENTED = -1, -2, -3
"""In place of a revision, these mark new chat, a plan that is wanted, and a new comment."""

_USER: ColumnElement[int] = bindparam("user")
_IS_ACTIVE = or_(tables.c.status == "waiting", tables.c.status == "playing")
_IS_TO_MOVE = seats.c.number == tables.c.to_move
_OWES_PLAN = and_(
    seats.c.asked_about.is_not(None),
    seats.c.order.is_(None),
    seats.c.stand_in.is_(None),
    ~seats.c.waits_for_turn,
)
_IS_OPEN = tables.c.id.in_(
    select(tables.c.id)
    .where(tables.c.status == "waiting", tables.c.listed)
    .where(tables.c.changed_at > bindparam("now") - LISTED_FOR)
    .order_by(tables.c.created_at.desc())
    .limit(MOST_OPEN_TABLES)
)


def _live_seats_of(user: ColumnElement[Any]) -> ColumnElement[bool]:
    return and_(seats.c.user_id == user, seats.c.ended_at.is_(None))


def _seats(user: ColumnElement[Any]) -> ColumnElement[bool]:
    return tables.c.id.in_(select(seats.c.table_id).where(_live_seats_of(user)))


def _has_unread_chat(user: ColumnElement[Any]) -> ColumnElement[bool]:
    return and_(seats.c.user_id == user, seats.c.unread_chat.is_not(None))


def _has_new_comment(user: ColumnElement[Any]) -> ColumnElement[bool]:
    return and_(seats.c.user_id == user, seats.c.unread_comment.is_not(None), ~seats.c.is_removed)


def _invites(user: ColumnElement[Any]) -> ColumnElement[bool]:
    is_open = and_(invitations.c.user_id == user, invitations.c.answer == "open")
    invited_to = select(invitations.c.table_id).where(is_open)
    return and_(tables.c.status == "waiting", tables.c.id.in_(invited_to))


_REVISIONS = (
    select(tables.c.revision, func.coalesce(seats.c.revision, 0), *ACCOUNT.selected_columns)
    .select_from(tables)
    .outerjoin(sign_ins, HAS_TOKEN)
    .outerjoin(users, SIGNS_USER_IN)
    .outerjoin(seats, and_(seats.c.table_id == tables.c.id, seats.c.user_id == users.c.id))
    .where(tables.c.id == bindparam("table"))
)
_SIGNED_IN_USER = SIGNED_IN_USER.scalar_subquery()
_ID_AND_REVISION = select(tables.c.id, tables.c.revision)
_IS_MEMBER = members.c.user_id == _SIGNED_IN_USER, members.c.standing == "member"
_HOME_REVISIONS = union(
    SIGNED_IN_USER.with_only_columns(literal(""), users.c.id),
    _ID_AND_REVISION.where(_seats(_SIGNED_IN_USER)),
    _ID_AND_REVISION.where(_invites(_SIGNED_IN_USER)),
    _ID_AND_REVISION.where(_IS_OPEN),
    select(seats.c.table_id, literal(UNREAD)).where(_has_unread_chat(_SIGNED_IN_USER)),
    select(seats.c.table_id, literal(COMMENTED)).where(_has_new_comment(_SIGNED_IN_USER)),
    select(seats.c.table_id, literal(OWES_PLAN)).where(_live_seats_of(_SIGNED_IN_USER), _OWES_PLAN),
    select(circles.c.id, circles.c.revision).join(members).where(*_IS_MEMBER),
    select(members.c.circle_id, literal(UNREAD)).where(*_IS_MEMBER, members.c.unread_chat > 0),
)
_NEEDING = (
    select(tables.c.id, _IS_TO_MOVE)
    .join(seats)
    .where(_live_seats_of(_USER), or_(_IS_TO_MOVE, _OWES_PLAN), seats.c.stand_in.is_(None))
    .order_by(_IS_TO_MOVE.desc(), tables.c.pace.is_(None), tables.c.deadline.nulls_last())
    .order_by(tables.c.changed_at, tables.c.id)
)
_WITH_UNREAD_CHAT = select(seats.c.table_id).where(_has_unread_chat(_USER))
_COMMENTED = TABLES.where(tables.c.id.in_(select(seats.c.table_id).where(_has_new_comment(_USER))))
_SEATING = TABLES.where(_seats(_USER)).order_by(tables.c.created_at)
_INVITING = TABLES.where(_invites(_USER)).order_by(tables.c.created_at)
_OPEN = TABLES.where(_IS_OPEN).order_by(tables.c.created_at.desc())


def revisions(
    database: Database, table_id: str, token_hash: str, now: float
) -> tuple[int, int, Account | None] | None:
    """Read a table's revision, that of the asker's seat, and who the asker is."""
    row = database.read_for_poll(_REVISIONS, table=table_id, token_hash=token_hash, now=now)
    if row is None:
        return None
    table_revision, seat_revision, *facts = row
    account = None if facts[0] is None else Account(*facts[:4], *map(bool, facts[4:]))
    return table_revision, seat_revision, account


def home_revisions(
    db: Transaction, token_hash: str, now: float
) -> tuple[list[tuple[str, int]], int | None]:
    """Read the id and revision of each table and circle on the asker's home page, and their id."""
    rows = db.execute(_HOME_REVISIONS, {"token_hash": token_hash, "now": now}).all()
    user_id = next((number for table_id, number in rows if not table_id), None)
    return [(table_id, number) for table_id, number in rows if table_id], user_id


def with_unread_chat(db: Transaction, user_id: int) -> set[str]:
    """Find the ids of the tables whose chat has a line that the user has not seen."""
    return set(db.scalars(_WITH_UNREAD_CHAT, {"user": user_id}))


def with_new_comment(db: Transaction, user_id: int) -> list[TableRow]:
    return load(db, _COMMENTED, user=user_id)


def needing(db: Transaction, user_id: int) -> dict[str, bool]:
    """List the tables that want the user's move (True) or plan (False), the most urgent first."""
    return dict(db.execute(_NEEDING, {"user": user_id}).all())


def seating(db: Transaction, user_id: int) -> list[TableRow]:
    """List the waiting and running tables at which the user sits."""
    return load(db, _SEATING, user=user_id)


def count_seating(db: Transaction, user_id: int) -> int:
    """Count the waiting and running tables at which the user sits."""
    query = select(func.count()).select_from(seats).where(_live_seats_of(_USER))
    return db.execute(query, {"user": user_id}).scalar_one()


def has_played(db: Transaction, user_id: int, game: str) -> bool:
    """Say whether the user has ever made a choice in this game."""
    played = select(seats.c.id).join(tables).where(tables.c.game == game, seats.c.own_moves > 0)
    return db.scalar(played.where(seats.c.user_id == user_id).limit(1)) is not None


def ever_seating(db: Transaction, user_id: int) -> list[str]:
    """List the ids of all the tables at which the user has a seat, ended ones too."""
    return list(db.scalars(select(seats.c.table_id).where(seats.c.user_id == user_id)))


def inviting(db: Transaction, user_id: int) -> list[TableRow]:
    """List the waiting tables to which the user has an open invitation."""
    return load(db, _INVITING, user=user_id)


def in_lobby(db: Transaction, now: float) -> list[TableRow]:
    """List the newest tables that are waiting and listed."""
    return load(db, _OPEN, now=now)


def latest_active(db: Transaction, most: int) -> list[TableRow]:
    """List the waiting and running tables at which something last happened, listed ones first."""
    query = TABLES.where(_IS_ACTIVE, tables.c.origin == "site")
    in_lobby = and_(tables.c.listed, tables.c.status == "waiting")
    order = in_lobby.desc(), tables.c.changed_at.desc(), tables.c.id
    return load(db, query.order_by(*order).limit(most))


def made_by_request(db: Transaction, request_key: str | None) -> str | None:
    """Find the id of an active table, or an upload, that the same request has already made."""
    query = select(tables.c.id).where(or_(_IS_ACTIVE, tables.c.origin == "upload"))
    return db.scalar(query.where(tables.c.request_key == request_key)) if request_key else None


def after(db: Transaction, table_id: str, most: int, *, ended_too: bool) -> list[TableRow]:
    """List the next tables in the order of their ids."""
    query = TABLES.where(tables.c.id > table_id, true() if ended_too else _IS_ACTIVE)
    return load(db, query.order_by(tables.c.id).limit(most))


def active_ids(db: Transaction) -> list[str]:
    return list(db.scalars(select(tables.c.id).where(_IS_ACTIVE).order_by(tables.c.id)))


def ids_starting(db: Transaction, start: str, most: int) -> list[str]:
    query = select(tables.c.id).where(tables.c.id.startswith(start, autoescape=True))
    return list(db.scalars(query.limit(most)))


def table_of_seat(db: Transaction, seat_id: int) -> str | None:
    table_id: str | None = db.scalar(select(seats.c.table_id).where(seats.c.id == seat_id))
    return table_id
