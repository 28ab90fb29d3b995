"""Queries on the worker's heartbeat and its troubles, and on the deadlines that it protects."""

from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import ColumnElement, case, func, literal, select, update

from webapp.store.database import Transaction
from webapp.store.schema import heartbeat, jobs, tables

_IS_TIMED = tables.c.deadline.is_not(None) & ~tables.c.overdue


def last_beat(db: Transaction, *, lock: bool = False) -> float:
    """Read when a worker was last known to be running, or 0 if none ever was."""
    query = select(heartbeat.c.beat_at)
    return float(db.execute(query.with_for_update() if lock else query).scalar_one())


def set_beat(db: Transaction, now: float) -> None:
    db.execute(update(heartbeat).values(beat_at=now))


def trouble(db: Transaction, topic: Literal["mail", "backup"]) -> str | None:
    """Read the last failure of mail or backups, or None if it has worked since."""
    sentence: str | None = db.scalar(select(heartbeat.c[f"{topic}_trouble"]))
    return sentence


def set_trouble(db: Transaction, topic: Literal["mail", "backup"], sentence: str | None) -> None:
    column = heartbeat.c[f"{topic}_trouble"]
    db.execute(
        update(heartbeat).where(column.is_distinct_from(sentence)).values({column: sentence})
    )


def proxied_at(db: Transaction) -> float:
    """Read when a proxy was last seen in front of a site with no public address, or 0."""
    return float(db.scalar(select(heartbeat.c.proxied_at)) or 0)


def set_proxied_at(db: Transaction, now: float) -> None:
    db.execute(update(heartbeat).values(proxied_at=now))


def nearest_deadline(db: Transaction) -> float | None:
    deadline: float | None = db.scalar(select(func.min(tables.c.deadline)).where(_IS_TIMED))
    return deadline


def timed_tables(db: Transaction) -> list[str]:
    """List the ids of the tables whose clock is running, the most urgent first."""
    return list(db.scalars(select(tables.c.id).where(_IS_TIMED).order_by(tables.c.deadline)))


def credit(db: Transaction, table_ids: Sequence[str], down_since: float, now: float) -> None:
    """Give these clocks back the time from `down_since`. No second is given back twice."""
    latest = func.max if db.dialect.name == "sqlite" else func.greatest
    later_starts = (
        func.coalesce(one, 0) for one in (tables.c.turn_began_at, tables.c.credited_until)
    )
    lost = now - latest(down_since, *later_starts)
    _shift(db, tables.c.id.in_(table_ids) & (lost > 0), lost, credited_until=now)


def set_back(db: Transaction, seconds: float, changed_before: float, changed_after: float) -> None:
    """Move deadlines back with the server's clock, except those that were set after it jumped."""
    _shift(
        db,
        ~tables.c.changed_at.between(changed_before, changed_after),
        literal(-seconds),
        turn_began_at=tables.c.turn_began_at - seconds,
        paused_until=tables.c.paused_until - seconds,
        credited_until=None,
    )


def _shift(
    db: Transaction, these: ColumnElement[bool], seconds: ColumnElement[Any], **more: object
) -> None:
    """Move the deadlines of some tables, and all of their jobs."""
    locked = select(tables.c.id).where(these, _IS_TIMED)
    db.execute(locked.order_by(tables.c.id).with_for_update()).all()
    by = select(seconds).where(tables.c.id == jobs.c.table_id).scalar_subquery()
    db.execute(update(jobs).where(jobs.c.table_id.in_(locked)).values(due_at=jobs.c.due_at + by))
    # With no limit, no page shows the deadline.
    revision = tables.c.revision + case((tables.c.pace.is_(None), 0), else_=1)
    moved = update(tables).where(these, _IS_TIMED)
    db.execute(moved.values(deadline=tables.c.deadline + seconds, revision=revision, **more))
