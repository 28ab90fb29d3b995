"""Queries on the players whom a player has blocked. A program is on its owner's side."""

from sqlalchemy import ScalarSelect, Select, delete, func, insert, select, update

from webapp.store.database import Transaction
from webapp.store.schema import blocks, invitations, users


def of_user(db: Transaction, user_id: int) -> dict[int, str]:
    """Give the names of those whom a user has blocked, by id."""
    query = select(users.c.id, users.c.name).join_from(
        blocks, users, blocks.c.blocked_id == users.c.id
    )
    query = query.where(blocks.c.user_id == user_id, users.c.deleted_at.is_(None))
    return dict(db.execute(query.order_by(users.c.id)).all())


def has_blocked(db: Transaction, user_id: int, other_id: int) -> bool:
    """Say whether a user, or their owner, has blocked another or that one's owner."""
    query = select(blocks.c.user_id).where(blocks.c.user_id == _person(user_id))
    is_other = blocks.c.blocked_id.in_((other_id, _person(other_id)))
    return db.scalar(query.where(is_other)) is not None


def add(db: Transaction, user_id: int, blocked_id: int) -> None:
    """Store a block, and withhold the invitations that have come already."""
    db.execute(insert(blocks), {"user_id": user_id, "blocked_id": blocked_id})
    sent = invitations.c.user_id.in_(_side_of(user_id)), invitations.c.inviter_id == blocked_id
    still_open = update(invitations).where(*sent, invitations.c.answer == "open")
    db.execute(still_open.values(answer="withheld"))


def remove(db: Transaction, user_id: int, blocked_id: int) -> None:
    db.execute(delete(blocks).where(blocks.c.user_id == user_id, blocks.c.blocked_id == blocked_id))


def _person(user_id: int) -> ScalarSelect[int]:
    query = select(func.coalesce(users.c.owner_id, users.c.id)).where(users.c.id == user_id)
    return query.scalar_subquery()


def _side_of(user_id: int) -> Select[int]:
    return select(users.c.id).where((users.c.id == user_id) | (users.c.owner_id == user_id))
