"""Queries on what players say at a table: its chat, and their comments on its positions."""

from msgspec import Struct
from sqlalchemy import bindparam, delete, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import chat, users

PAST_ANY_ID = 2**31 - 1
_LINES = select(
    chat.c.id, chat.c.user_id, users.c.name, chat.c.text, chat.c.move_count, chat.c.sent_at
).join_from(chat, users)
_CHAT = _LINES.where(~chat.c.is_comment)
_LATEST = (
    _CHAT.where(chat.c.table_id == bindparam("table"), chat.c.id < bindparam("before"))
    .order_by(chat.c.id.desc())
    .limit(bindparam("most"))
)


class ChatLine(Struct, frozen=True):
    id: int
    user_id: int
    name: str
    text: str
    move_count: int
    sent_at: float


def latest(db: Transaction, table_id: str, most: int, before: int | None = None) -> list[ChatLine]:
    """List a table's lines, the newest first. `before` is the id of a later line."""
    wanted = {"table": table_id, "most": most, "before": min(before or PAST_ANY_ID, PAST_ANY_ID)}
    return [ChatLine(*row) for row in db.execute(_LATEST, wanted)]


def comments(db: Transaction, table_id: str) -> list[ChatLine]:
    """List a game's comments, the oldest first. A comment's `move_count` is its position."""
    query = _LINES.where(chat.c.table_id == table_id, chat.c.is_comment).order_by(chat.c.id)
    return [ChatLine(*row) for row in db.execute(query)]


def add(
    db: Transaction,
    table_id: str,
    user_id: int,
    move_count: int,
    text: str,
    sent_at: float,
    *,
    is_comment: bool = False,
) -> int:
    """Store a line, and return its id."""
    place = {"table_id": table_id, "user_id": user_id, "move_count": move_count}
    line = {**place, "text": text, "sent_at": sent_at, "is_comment": is_comment}
    return int(db.execute(insert(chat).returning(chat.c.id), line).scalar_one())


def find(db: Transaction, line_id: int | None) -> tuple[str, ChatLine] | None:
    """Load a line or a comment, with the id of its table."""
    row = db.execute(_LINES.add_columns(chat.c.table_id).where(chat.c.id == line_id)).first()
    return (row[-1], ChatLine(*row[:-1])) if row else None


def remove(db: Transaction, line_id: int) -> None:
    db.execute(delete(chat).where(chat.c.id == line_id))


def tables_of(db: Transaction, user_id: int) -> list[str]:
    """List the ids of the tables where a user has said something."""
    return list(db.scalars(select(chat.c.table_id).where(chat.c.user_id == user_id).distinct()))


def remove_by(db: Transaction, table_id: str, user_id: int) -> None:
    db.execute(delete(chat).where(chat.c.table_id == table_id, chat.c.user_id == user_id))


def around(db: Transaction, table_id: str, move_count: int, most: int) -> list[ChatLine]:
    """List that many lines up to a move and that many after it, the oldest first."""
    lines = _CHAT.where(chat.c.table_id == table_id).limit(most)
    earlier = lines.where(chat.c.move_count <= move_count).order_by(chat.c.id.desc())
    later = lines.where(chat.c.move_count > move_count).order_by(chat.c.id)
    return [ChatLine(*row) for row in (*db.execute(earlier).all()[::-1], *db.execute(later))]
