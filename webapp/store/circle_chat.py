"""Queries on what the members of a circle say to one another."""

from sqlalchemy import ColumnElement, case, delete, insert, literal, select, update

from webapp.store.chat_lines import PAST_ANY_ID, ChatLine
from webapp.store.database import Transaction
from webapp.store.schema import circle_chat, members, users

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
    """Store a line, which is then unread for all members but its writer."""
    line = {"circle_id": circle_id, "user_id": user_id, "text": text, "sent_at": sent_at}
    line_id = db.execute(insert(circle_chat).returning(_LINE.id), line).scalar_one()
    unread = case((members.c.user_id != user_id, line_id))
    db.execute(update(members).where(members.c.circle_id == circle_id).values(unread_chat=unread))


def mark_read(db: Transaction, circle_id: str, user_id: int, line_id: int) -> None:
    """Record that a member has seen the chat up to this line. A later line stays unread."""
    _clear_unread(
        db, circle_id, (members.c.user_id == user_id) & (members.c.unread_chat <= line_id)
    )


def remove(db: Transaction, circle_id: str, line_id: int) -> None:
    _remove(db, circle_id, _LINE.id == line_id)


def remove_by(db: Transaction, circle_id: str, user_id: int) -> None:
    _remove(db, circle_id, _LINE.user_id == user_id)


def _remove(db: Transaction, circle_id: str, these: ColumnElement[bool]) -> None:
    """Delete lines. None of them stays unread."""
    db.execute(delete(circle_chat).where(_LINE.circle_id == circle_id, these))
    newest = max((line.id for line in latest(db, circle_id, most=1)), default=0)
    _clear_unread(db, circle_id, members.c.unread_chat > newest)


def _clear_unread(db: Transaction, circle_id: str, these: ColumnElement[bool]) -> None:
    own = update(members).where(members.c.circle_id == circle_id, these)
    db.execute(own.values(unread_chat=None))
