"""Queries on push subscriptions. Each counts only while the sign-in that made it does."""

from collections.abc import Collection

from msgspec import Struct
from sqlalchemy import bindparam, delete, exists, insert, select, update

from webapp.store.database import Transaction
from webapp.store.models import ChannelTrouble
from webapp.store.schema import columns_for, pushes, sign_ins, users
from webapp.store.sign_ins import SIGNS_USER_IN


class PushRow(Struct, frozen=True):
    id: int
    sign_in_id: int
    endpoint: str
    address: str
    """All that the push channel needs to reach the browser."""
    trouble: ChannelTrouble | None
    """A subscription that has stopped stays, to show that its browser wants pushes."""
    device: str


_LIVE = (
    select(*columns_for(PushRow, pushes))
    .add_columns(sign_ins.c.device)
    .where(SIGNS_USER_IN, pushes.c.sign_in_id == sign_ins.c.id)
    .order_by(pushes.c.id.desc())
)
_OF_USER = _LIVE.where(users.c.id == bindparam("user"))
_WORKS = pushes.c.trouble.is_distinct_from("stopped")


def live(db: Transaction, user_id: int, now: float) -> list[PushRow]:
    """List the subscriptions of a user's sign-ins, the newest first."""
    return [PushRow(*row) for row in db.execute(_OF_USER, {"user": user_id, "now": now})]


def in_use(db: Transaction, user_id: int, now: float) -> list[PushRow]:
    return [one for one in live(db, user_id, now) if one.trouble != "stopped"]


def ids_in_use(db: Transaction, user_ids: Collection[int], now: float) -> dict[int, list[int]]:
    """Give the ids of many users' working subscriptions, by user."""
    query = _LIVE.with_only_columns(users.c.id, pushes.c.id).where(users.c.id.in_(user_ids))
    found: dict[int, list[int]] = {user_id: [] for user_id in user_ids}
    for user_id, push_id in db.execute(query.where(_WORKS), {"now": now}):
        found[user_id].append(push_id)
    return found


def outcomes(db: Transaction, now: float) -> list[tuple[str, bool]]:
    """List each endpoint that is in use, and whether its last push was refused."""
    query = _LIVE.with_only_columns(pushes.c.endpoint, pushes.c.trouble)
    rows = db.execute(query, {"now": now})
    return [(endpoint, trouble == "refused") for endpoint, trouble in rows if trouble != "stopped"]


def add(db: Transaction, sign_in_id: int, endpoint: str, address: str) -> None:
    """Store a subscription, and stop any other at that endpoint."""
    db.execute(update(pushes).where(pushes.c.endpoint == endpoint).values(trouble="stopped"))
    db.execute(insert(pushes), {"sign_in_id": sign_in_id, "endpoint": endpoint, "address": address})


def set_trouble(db: Transaction, push_id: int, trouble: ChannelTrouble | None) -> None:
    """Record how a push went, unless the subscription has stopped meanwhile."""
    db.execute(update(pushes).where(pushes.c.id == push_id, _WORKS).values(trouble=trouble))


def remove_if_followed(db: Transaction, push_id: int) -> None:
    """Delete a subscription if its sign-in has made a later one."""
    later = pushes.alias()
    is_followed = exists().where(later.c.sign_in_id == pushes.c.sign_in_id, later.c.id > push_id)
    db.execute(delete(pushes).where(pushes.c.id == push_id, is_followed))


def remove(db: Transaction, ids: Collection[int]) -> None:
    db.execute(delete(pushes).where(pushes.c.id.in_(ids)))
