"""Queries on people who have no seat at a waiting table, and were invited or removed."""

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, delete, func, insert, select

from webapp.store.database import Transaction
from webapp.store.models import Answer
from webapp.store.schema import invitations, tables, users


class Invitation(Struct, frozen=True):
    user_id: int
    name: str
    owner_name: str | None
    answer: Answer


def at_table(db: Transaction, table_id: str) -> list[Invitation]:
    """List a table's invitations as its players may see them, which shows nobody's block."""
    answer = func.replace(invitations.c.answer, "withheld", "open")
    query = select(users.c.id, users.c.name, users.c.owner_name, answer)
    query = query.join_from(invitations, users).where(invitations.c.table_id == table_id)
    return [Invitation(*row) for row in db.execute(query.order_by(users.c.id))]


def answer_of(db: Transaction, table_id: str, user_id: int) -> Answer | None:
    answer: Answer | None = db.scalar(select(invitations.c.answer).where(_is(table_id, user_id)))
    return answer


def removed_from(db: Transaction, user_id: int) -> set[str]:
    """Find the ids of the tables from which the user has been removed."""
    query = select(invitations.c.table_id).where(invitations.c.user_id == user_id)
    return set(db.scalars(query.where(invitations.c.answer == "removed")))


def set_answer(
    db: Transaction, table_id: str, user_id: int, answer: Answer, inviter_id: int | None = None
) -> None:
    """Store a user's answer at a locked table, in place of any earlier one."""
    remove(db, table_id, user_id)
    place = {"table_id": table_id, "user_id": user_id}
    db.execute(insert(invitations), {**place, "answer": answer, "inviter_id": inviter_id})


def remove(db: Transaction, table_id: str, user_id: int) -> None:
    db.execute(delete(invitations).where(_is(table_id, user_id)))


def withdraw_in_circle(db: Transaction, circle_id: str, user_id: int) -> None:
    """Drop a user's open invitations to a circle's tables."""
    at = invitations.c.table_id.in_(select(tables.c.id).where(tables.c.circle_id == circle_id))
    is_open = invitations.c.user_id == user_id, invitations.c.answer.in_(("open", "withheld"))
    db.execute(delete(invitations).where(at, *is_open))


def _is(table_id: str, user_id: int) -> ColumnElement[bool]:
    return and_(invitations.c.table_id == table_id, invitations.c.user_id == user_id)
