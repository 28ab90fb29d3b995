"""Queries on what the members of a circle say to one another."""

from sqlalchemy import delete, insert, literal, select

from webapp.store.chat_lines import PAST_ANY_ID, ChatLine
from webapp.store.database import Transaction
from webapp.store.schema import circle_chat, users

_LINE = circle_chat.c
_LINES = select(_LINE.id, _LINE.user_id, users.c.name, _LINE.text, literal(0), _LINE.sent_at)


def latest(db: Transaction, circle_id: str, most: int, before: int | None = None) -> list[ChatLine]:
    """List a circle's lines, the newest first. `before` is the id of a later line."""
    query = _LINES.join_from(circle_chat, users).order_by(_LINE.id.desc()).limit(most)
    wanted = _LINE.circle_id == circle_id, _LINE.id < min(before or PAST_ANY_ID, PAST_ANY_ID)
    return [ChatLine(*row) for row in db.execute(query.where(*wanted))]


def find(db: Transaction, line_id: int | None) -> tuple[str, ChatLine] | None:
    """Load a line, with the id of its circle."""
    query = _LINES.add_columns(_LINE.circle_id).join_from(circle_chat, users)
    row = db.execute(query.where(_LINE.id == line_id)).first()
    return (row[-1], ChatLine(*row[:-1])) if row else None


def add(db: Transaction, circle_id: str, user_id: int, text: str, sent_at: float) -> None:
    line = {"circle_id": circle_id, "user_id": user_id, "text": text, "sent_at": sent_at}
    db.execute(insert(circle_chat), line)


def remove(db: Transaction, line_id: int) -> None:
    db.execute(delete(circle_chat).where(_LINE.id == line_id))


def remove_by(db: Transaction, circle_id: str, user_id: int) -> None:
    db.execute(delete(circle_chat).where(_LINE.circle_id == circle_id, _LINE.user_id == user_id))
