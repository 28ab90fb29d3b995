"""Queries on accounts."""

from collections.abc import Collection

from sqlalchemy import Executable, bindparam, delete, func, insert, select, union_all
from sqlalchemy.exc import IntegrityError

from webapp.store.database import Transaction
from webapp.store.models import UserRow
from webapp.store.schema import (
    absences,
    blocks,
    columns_for,
    former_names,
    invitations,
    members,
    outbox,
    reports,
    seats,
    sign_ins,
    users,
)

RECENT_GAMES = 200
_CAPS = int.from_bytes(b"caps")

_USERS = select(*columns_for(UserRow, users))
_BY_ID = _USERS.where(users.c.id == bindparam("user"))
# FOR KEY SHARE, which blocks only `wait_for_holders`, and no ordinary update.
_IS_IN = (
    select(users.c.id)
    .where(
        users.c.id == bindparam("user"), users.c.deleted_at.is_(None), users.c.blocked_at.is_(None)
    )
    .with_for_update(read=True, key_share=True)
)
_BY_ID_LOCKED = _BY_ID.with_for_update(key_share=True)


class NameTaken(Exception):
    pass


def add(db: Transaction, **columns: object) -> UserRow:
    """Store a new account. Raises NameTaken."""
    try:
        return UserRow(
            *db.execute(insert(users).returning(*_USERS.selected_columns), columns).one()
        )
    except IntegrityError:
        raise NameTaken from None


def find(db: Transaction, user_id: int, *, lock: bool = False) -> UserRow | None:
    """Load an account. With `lock`, its other writers wait until the transaction ends."""
    row = db.execute(_BY_ID_LOCKED if lock else _BY_ID, {"user": user_id}).first()
    return UserRow(*row) if row else None


def get(db: Transaction, user_id: int, *, lock: bool = False) -> UserRow:
    """Load an account that is known to exist."""
    return UserRow(*db.execute(_BY_ID_LOCKED if lock else _BY_ID, {"user": user_id}).one())


def update(db: Transaction, user_id: int, **columns: object) -> None:
    """Change an account, unless it has been deleted."""
    is_there = users.c.id == user_id, users.c.deleted_at.is_(None)
    db.execute(users.update().where(*is_there).values(columns))


def rename(db: Transaction, user_id: int, name: str, name_key: str) -> None:
    """Change an account's name, also where its programs give it. Raises NameTaken."""
    try:
        update(db, user_id, name=name, name_key=name_key)
    except IntegrityError:
        raise NameTaken from None
    own = users.c.owner_id == user_id, users.c.deleted_at.is_(None)
    db.execute(users.update().where(*own).values(owner_name=name))


def hold(db: Transaction, user_id: int) -> bool:
    """Say whether an account is active, and keep it from being blocked or deleted until commit."""
    return db.scalar(_IS_IN, {"user": user_id}) is not None


def wait_for_holders(db: Transaction, user_id: int) -> None:
    """Lock an account to block or delete it, waiting for transactions that `hold` it."""
    db.execute(_BY_ID.with_for_update(), {"user": user_id})


def lock_caps(db: Transaction, user_id: int) -> None:
    """Wait for the account's other transactions that count towards one of its caps."""
    # Not the row's lock, which `set_away` holds while it waits for a table.
    if db.dialect.name == "postgresql":
        db.execute(select(func.pg_advisory_xact_lock(_CAPS, user_id)))


def half_deleted(db: Transaction) -> list[int]:
    """List the ids of deleted accounts whose traces may still be there."""
    query = select(users.c.id).where(users.c.deleted_at.is_not(None), users.c.sign_in_key != "")
    return list(db.scalars(query))


def count(db: Transaction) -> int:
    return db.execute(select(func.count()).select_from(users)).scalar_one()


def named(db: Transaction, name_key: str) -> UserRow | None:
    return next(iter(_load(db, _USERS.where(users.c.name_key == name_key))), None)


def programs_of(db: Transaction, owner_id: int) -> list[UserRow]:
    """List a player's programs, the oldest first."""
    query = _USERS.where(users.c.owner_id == owner_id, users.c.deleted_at.is_(None))
    return _load(db, query.order_by(users.c.id))


def with_ids(db: Transaction, user_ids: Collection[int]) -> list[UserRow]:
    return _load(db, _USERS.where(users.c.id.in_(user_ids)).order_by(users.c.id))


def names_of(db: Transaction, user_ids: Collection[int]) -> dict[int, str]:
    query = select(users.c.id, users.c.name).where(users.c.id.in_(user_ids))
    return dict(db.execute(query).all()) if user_ids else {}


def with_email(db: Transaction, address: str) -> list[UserRow]:
    return _load(db, _USERS.where(users.c.email == address))


def everyone(db: Transaction) -> list[UserRow]:
    """List the accounts that have not been deleted, the oldest first."""
    return _load(db, _USERS.where(users.c.deleted_at.is_(None)).order_by(users.c.id))


def hosts(db: Transaction) -> list[UserRow]:
    """List the site's hosts who can sign in."""
    query = _USERS.where(users.c.is_host, users.c.blocked_at.is_(None))
    return _load(db, query.order_by(users.c.id))


def search(db: Transaction, part_of_key: str, most: int) -> list[UserRow]:
    """Find accounts by part of a present or former name: the very name, and then the newest."""
    formerly = former_names.c.name_key.contains(part_of_key, autoescape=True)
    is_found = users.c.name_key.contains(part_of_key, autoescape=True) | users.c.id.in_(
        select(former_names.c.user_id).where(formerly)
    )
    query = _USERS.where(is_found, users.c.deleted_at.is_(None)).limit(most)
    return _load(db, query.order_by(users.c.name_key != part_of_key, users.c.id.desc()))


def past_opponents(
    db: Transaction, user_id: int, games: int | None = RECENT_GAMES
) -> list[UserRow]:
    """List whom the user met in that many of their latest games, the most recent first."""
    own = select(seats.c.table_id, seats.c.ended_at)
    own = own.where(seats.c.user_id == user_id, seats.c.number.is_not(None))
    ended = own.where(seats.c.ended_at.is_not(None)).order_by(seats.c.ended_at.desc()).limit(games)
    recent = union_all(own.where(seats.c.ended_at.is_(None)), ended.subquery().select()).subquery()
    query = (
        _USERS.select_from(recent)
        .join(seats, seats.c.table_id == recent.c.table_id)
        .join(users, users.c.id == seats.c.user_id)
        .where(users.c.id != user_id, users.c.deleted_at.is_(None))
        .group_by(users.c.id)
        .order_by(func.max(recent.c.ended_at).desc().nulls_first(), users.c.id)
    )
    return _load(db, query)


def acquaintances(
    db: Transaction, user_id: int, games: int | None = RECENT_GAMES
) -> dict[int, UserRow]:
    """Find whom a user can invite by name: past opponents, fellow members and own programs."""
    is_in = members.c.standing == "member"
    circles = select(members.c.circle_id).where(members.c.user_id == user_id, is_in)
    fellows = select(members.c.user_id).where(members.c.circle_id.in_(circles), is_in)
    found = _load(
        db, _USERS.where(users.c.id.in_(fellows), users.c.id != user_id).order_by(users.c.id)
    )
    return {
        one.id: one
        for one in (*past_opponents(db, user_id, games), *found, *programs_of(db, user_id))
    }


def delete_traces(db: Transaction, user_id: int) -> None:
    """Delete the small rows that are a user's own, and mark the deletion done."""
    for rows in (invitations, outbox, absences, sign_ins, former_names, blocks, reports):
        db.execute(delete(rows).where(rows.c.user_id == user_id))
    db.execute(users.update().where(users.c.id == user_id).values(sign_in_key=""))


def _load(db: Transaction, query: Executable) -> list[UserRow]:
    return [UserRow(*row) for row in db.execute(query)]
