"""Queries on the times for which players have been away, or will be."""

from sqlalchemy import delete, insert, select, update

from webapp.store.database import Transaction
from webapp.store.schema import absences


def latest_first(db: Transaction, user_id: int) -> list[tuple[float, float]]:
    """List when each of a user's absences began and ends."""
    query = select(absences.c.began_at, absences.c.ends_at).where(absences.c.user_id == user_id)
    return [(began, ends) for began, ends in db.execute(query.order_by(absences.c.ends_at.desc()))]


def add(db: Transaction, user_id: int, began_at: float, ends_at: float) -> None:
    db.execute(insert(absences), {"user_id": user_id, "began_at": began_at, "ends_at": ends_at})


def end_current(db: Transaction, user_id: int, now: float) -> None:
    is_current = (absences.c.user_id == user_id) & (absences.c.ends_at > now)
    db.execute(update(absences).where(is_current).values(ends_at=now))


def forget(db: Transaction, user_id: int, ended_before: float) -> None:
    is_old = (absences.c.user_id == user_id) & (absences.c.ends_at < ended_before)
    db.execute(delete(absences).where(is_old))
