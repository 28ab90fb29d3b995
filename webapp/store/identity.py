"""Queries on what tells this site from others, and on the times that it was restored."""

from msgspec import Struct
from sqlalchemy import func, insert, select, update

from webapp.store.database import Transaction
from webapp.store.schema import heartbeat, restores, site, tables, users


class Identity(Struct, frozen=True):
    """A site's id and last restore. It can be cached, since no process runs during a restore."""

    site: str
    restored_at: int
    """When the site was last restored, in seconds, or 0."""


class Restore(Struct, frozen=True):
    made_at: float
    back_to: float


def load(db: Transaction) -> Identity:
    latest = db.scalar(select(func.max(restores.c.made_at))) or 0
    return Identity(db.execute(select(site.c.identity)).scalar_one(), int(latest))


def lock(db: Transaction) -> None:
    """Wait for other transactions that decide something for the whole site."""
    db.execute(select(site.c.identity).with_for_update())


def key_digest(db: Transaction) -> str | None:
    """Read the digest of the secret key that the site last ran with, if that is known."""
    digest: str | None = db.scalar(select(site.c.key_digest))
    return digest


def set_key_digest(db: Transaction, digest: str) -> None:
    db.execute(update(site).values(key_digest=digest))


def past_restores(db: Transaction) -> set[Restore]:
    return {Restore(*row) for row in db.execute(select(restores))}


def add_restore(db: Transaction, restore: Restore) -> None:
    db.execute(insert(restores), {"made_at": restore.made_at, "back_to": restore.back_to})


def last_alive(db: Transaction) -> float:
    """Find the latest moment of which a database holds a trace. A backup was made about then."""
    traces = [
        select(heartbeat.c.beat_at),
        select(func.max(users.c.created_at)),
        select(func.max(restores.c.made_at)),
        select(func.max(tables.c.changed_at)).where(tables.c.origin == "site"),
    ]
    return max(float(db.scalar(query) or 0) for query in traces)
