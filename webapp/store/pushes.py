"""Queries on push subscriptions. Each counts only while the sign-in that made it does."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import bindparam, delete, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import columns_for, pushes, sign_ins, users
from webapp.store.sign_ins import SIGNS_USER_IN


class PushRow(Struct, frozen=True):
    id: int
    sign_in: str
    endpoint: str
    address: str
    """All that the push channel needs to reach the browser."""


_LIVE = (
    select(*columns_for(PushRow, pushes))
    .where(users.c.id == bindparam("user"), SIGNS_USER_IN, pushes.c.sign_in == sign_ins.c.token)
    .order_by(pushes.c.id.desc())
)


def live(db: Transaction, user_id: int, now: float) -> list[PushRow]:
    """List a user's subscriptions that still count, the newest first."""
    return [PushRow(*row) for row in db.execute(_LIVE, {"user": user_id, "now": now})]


def add(db: Transaction, sign_in: str, endpoint: str, address: str) -> None:
    db.execute(insert(pushes), {"sign_in": sign_in, "endpoint": endpoint, "address": address})


def remove(db: Transaction, ids: Collection[int]) -> None:
    db.execute(delete(pushes).where(pushes.c.id.in_(ids)))
