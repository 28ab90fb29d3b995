"""Queries on the worker's heartbeat and its troubles, and on the deadlines that it protects."""

from typing import Literal

from sqlalchemy import func, select, update

from webapp.store.database import Transaction
from webapp.store.schema import heartbeat, tables

_IS_TIMED = tables.c.deadline.is_not(None) & ~tables.c.overdue


def last_beat(db: Transaction, *, lock: bool = False) -> float:
    """Read when a worker was last known to be running, or 0 if none ever was."""
    query = select(heartbeat.c.beat_at)
    return float(db.execute(query.with_for_update() if lock else query).scalar_one())


def set_beat(db: Transaction, now: float) -> None:
    db.execute(update(heartbeat).values(beat_at=now))


def trouble(db: Transaction, topic: Literal["mail", "backup"]) -> str | None:
    """Read what last went wrong with this, unless it has worked since."""
    sentence: str | None = db.scalar(select(heartbeat.c[f"{topic}_trouble"]))
    return sentence


def set_trouble(db: Transaction, topic: Literal["mail", "backup"], sentence: str | None) -> None:
    column = heartbeat.c[f"{topic}_trouble"]
    db.execute(
        update(heartbeat).where(column.is_distinct_from(sentence)).values({column: sentence})
    )


def nearest_deadline(db: Transaction) -> float | None:
    deadline: float | None = db.scalar(select(func.min(tables.c.deadline)).where(_IS_TIMED))
    return deadline


def timed_tables(db: Transaction) -> list[str]:
    """List the ids of the tables whose clock is running, in order."""
    return list(db.scalars(select(tables.c.id).where(_IS_TIMED).order_by(tables.c.id)))
