"""Queries on wrong passwords. Each key has the time by which its guesses will be forgotten."""

from sqlalchemy import case, delete, select, update

from webapp.store.database import Transaction, upsert
from webapp.store.schema import wrong_passwords

_CLEAR_AT = wrong_passwords.c.clear_at


def add(db: Transaction, key: str, seconds: float, now: float, longest: float) -> float:
    """Count a guess, by adding `seconds` to its key's expiry. Return the new expiry."""
    # It is never more than `longest` away, unless the clock has been set back.
    start = case(
        (now > _CLEAR_AT, now), (now + longest < _CLEAR_AT, now + longest), else_=_CLEAR_AT
    )
    added = upsert(db, wrong_passwords).values(key=key, clear_at=now + seconds)
    added = added.on_conflict_do_update(index_elements=["key"], set_={"clear_at": start + seconds})
    return float(db.execute(added.returning(_CLEAR_AT)).scalar_one())


def take_back(db: Transaction, key: str, seconds: float) -> None:
    this = update(wrong_passwords).where(wrong_passwords.c.key == key)
    db.execute(this.values(clear_at=_CLEAR_AT - seconds))


def forget(db: Transaction, cleared_by: float) -> None:
    """Delete the expired keys, skipping any that are locked."""
    key = wrong_passwords.c.key
    cleared = select(key).where(cleared_by >= _CLEAR_AT).with_for_update(skip_locked=True)
    db.execute(delete(wrong_passwords).where(key.in_(cleared)))
