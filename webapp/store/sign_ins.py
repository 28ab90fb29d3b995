"""Queries on sign-ins. Each browser that is signed in has one row, with its token's hash."""

import hashlib
from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import and_, bindparam, delete, insert, select, union

from webapp.store.database import Transaction
from webapp.store.schema import applicants, columns_for, sign_ins, users

LIFETIME = 365 * 86_400
"""A sign-in lapses after this many seconds without use."""


class SignInRow(Struct, frozen=True):
    id: int
    device: str
    created_at: float
    used_at: float
    was_let_in: bool
    """Whether a link back in started it."""


class Account(Struct, frozen=True):
    """Who a request comes from, and by which sign-in."""

    id: int
    name: str
    sign_in_id: int
    used_at: float
    sound: bool
    has_password: bool
    has_email: bool
    is_host: bool

    @property
    def lives_in_browser(self) -> bool:
        """Whether there is no way to sign in again once every sign-in has ended."""
        return not (self.has_password or self.has_email)


_HAS_LAPSED = sign_ins.c.used_at < bindparam("now") - LIFETIME
# Polls build these into their one query. They take the values `token_hash` and `now`.
HAS_TOKEN = sign_ins.c.token_hash == bindparam("token_hash")
SIGNS_USER_IN = and_(sign_ins.c.user_id == users.c.id, users.c.blocked_at.is_(None), ~_HAS_LAPSED)
ACCOUNT = select(
    users.c.id,
    users.c.name,
    sign_ins.c.id,
    sign_ins.c.used_at,
    users.c.sound,
    users.c.password_hash != "",
    users.c.email.is_not(None),
    users.c.is_host,
).where(SIGNS_USER_IN)
_BY_TOKEN = ACCOUNT.where(HAS_TOKEN)
SIGNED_IN_USER = _BY_TOKEN.with_only_columns(users.c.id)
_LIVE = (
    select(*columns_for(SignInRow, sign_ins))
    .where(users.c.id == bindparam("user"), SIGNS_USER_IN)
    .order_by(sign_ins.c.used_at.desc(), sign_ins.c.id.desc())
)


def hash_of(token: str) -> str:
    """Hash a token. It is too long to guess, so a quick hash with no salt is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def with_token(db: Transaction, token_hash: str, now: float) -> Account | None:
    """Find the account that a token signs in, unless that sign-in has ended."""
    row = db.execute(_BY_TOKEN, {"token_hash": token_hash, "now": now}).first()
    return Account(*row) if row else None


def blocked(db: Transaction, token_hash: str) -> Account | None:
    query = select(*ACCOUNT.selected_columns).join_from(sign_ins, users).where(HAS_TOKEN)
    row = db.execute(query.where(users.c.blocked_at.is_not(None)), {"token_hash": token_hash})
    return next((Account(*one) for one in row), None)


def with_id(db: Transaction, sign_in_id: int, now: float) -> Account | None:
    row = db.execute(ACCOUNT.where(sign_ins.c.id == sign_in_id), {"now": now}).first()
    return Account(*row) if row else None


def live(db: Transaction, user_id: int, now: float) -> list[SignInRow]:
    """List a user's sign-ins that still count, the most recently used first."""
    return [SignInRow(*row) for row in db.execute(_LIVE, {"user": user_id, "now": now})]


def add(db: Transaction, user_id: int, device: str, now: float, **hashes: str | None) -> int:
    """Store a sign-in, and return its id."""
    row = {"user_id": user_id, "device": device, "created_at": now, "used_at": now, **hashes}
    return int(db.execute(insert(sign_ins).returning(sign_ins.c.id), row).scalar_one())


def update(db: Transaction, sign_in_id: int, **columns: object) -> None:
    db.execute(sign_ins.update().where(sign_ins.c.id == sign_in_id).values(columns))


def remove(db: Transaction, sign_in_id: int) -> None:
    db.execute(delete(sign_ins).where(sign_ins.c.id == sign_in_id))


def keep_only(db: Transaction, user_id: int, kept: Collection[int]) -> None:
    """Delete a user's sign-ins, apart from those with these ids."""
    db.execute(delete(sign_ins).where(sign_ins.c.user_id == user_id, sign_ins.c.id.not_in(kept)))


def unlinked(db: Transaction) -> list[str]:
    """List the `signed_hash` of each sign-in and applicant that has no `token_hash` yet."""
    queries = [
        select(table.c.signed_hash).where(table.c.token_hash.is_(None))
        for table in (sign_ins, applicants)
    ]
    return list(db.scalars(union(*queries)))


def is_linked_otherwise(db: Transaction, signed_hash: str, token_hash: str) -> bool:
    """Say whether a row has this `signed_hash`, and not this `token_hash`."""
    queries = [
        select(table.c.id).where(
            table.c.signed_hash == signed_hash, table.c.token_hash.is_distinct_from(token_hash)
        )
        for table in (sign_ins, applicants)
    ]
    return db.scalar(union(*queries)) is not None


def link(db: Transaction, signed_hash: str, token_hash: str) -> None:
    for table in (sign_ins, applicants):
        rows = table.update().where(table.c.signed_hash == signed_hash)
        db.execute(rows.values(token_hash=token_hash))
