"""Queries on sign-ins. Each browser that is signed in has one row, and its cookie has the token."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import and_, bindparam, delete, insert, or_, select

from webapp.store.database import Transaction
from webapp.store.schema import columns_for, sign_ins, users

LIFETIME = 365 * 86_400
"""A sign-in lapses after this many seconds without use."""


class SignInRow(Struct, frozen=True):
    token: str
    user_id: int
    sign_in_key: str
    """The account's key when the sign-in was made. It counts only while the two are equal."""
    device: str
    created_at: float
    used_at: float
    ended: bool = False


class Account(Struct, frozen=True):
    """Who a request comes from, and by which sign-in."""

    id: int
    name: str
    token: str
    used_at: float
    sound: bool
    has_password: bool
    has_email: bool

    @property
    def lives_in_browser(self) -> bool:
        """Whether there is no way to sign in again once every sign-in has ended."""
        return not (self.has_password or self.has_email)


_HAS_LAPSED = sign_ins.c.used_at < bindparam("now") - LIFETIME

# Polls build these into their one query. They take the values `token` and `now`.
HAS_TOKEN = sign_ins.c.token == bindparam("token")
SIGNS_USER_IN = and_(
    sign_ins.c.user_id == users.c.id,
    sign_ins.c.sign_in_key == users.c.sign_in_key,
    ~sign_ins.c.ended,
    ~_HAS_LAPSED,
)
ACCOUNT = select(
    users.c.id,
    users.c.name,
    sign_ins.c.token,
    sign_ins.c.used_at,
    users.c.sound,
    users.c.password_hash != "",
    users.c.email.is_not(None),
).where(HAS_TOKEN, SIGNS_USER_IN)

_LIVE = (
    select(*columns_for(SignInRow, sign_ins))
    .where(users.c.id == bindparam("user"), SIGNS_USER_IN)
    .order_by(sign_ins.c.used_at.desc(), sign_ins.c.created_at.desc())
)


def account(db: Transaction, token: str, now: float) -> Account | None:
    """Find the account that a token signs in, unless that sign-in has ended."""
    row = db.execute(ACCOUNT, {"token": token, "now": now}).first()
    return Account(*row) if row else None


def live(db: Transaction, user_id: int, now: float) -> list[SignInRow]:
    """List a user's sign-ins that still count, the most recently used first."""
    return [SignInRow(*row) for row in db.execute(_LIVE, {"user": user_id, "now": now})]


def exists(db: Transaction, token: str) -> bool:
    """Say whether a token is stored, even as ended."""
    return db.scalar(select(sign_ins.c.token).where(sign_ins.c.token == token)) is not None


def add(db: Transaction, row: SignInRow) -> None:
    db.execute(insert(sign_ins), asdict(row))


def update(db: Transaction, token: str, **columns: object) -> None:
    db.execute(sign_ins.update().where(sign_ins.c.token == token).values(columns))


def remove(db: Transaction, token: str) -> None:
    db.execute(delete(sign_ins).where(sign_ins.c.token == token))


def remove_void(db: Transaction, user_id: int, sign_in_key: str, now: float) -> None:
    """Delete a user's sign-ins that have lapsed, or that hold another key than this."""
    is_void = or_(_HAS_LAPSED, sign_ins.c.sign_in_key != sign_in_key)
    db.execute(delete(sign_ins).where(sign_ins.c.user_id == user_id, is_void), {"now": now})
