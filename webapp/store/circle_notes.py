"""Queries on the note that is pinned in a circle."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import delete, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import circle_notes, columns_for


class Note(Struct, frozen=True):
    user_id: int
    text: str
    starts_at: float | None
    zone: str
    """Its writer's time zone, for messages, which no script can put into the reader's."""


def find(db: Transaction, circle_id: str) -> Note | None:
    query = select(*columns_for(Note, circle_notes)).where(circle_notes.c.circle_id == circle_id)
    return next((Note(*row) for row in db.execute(query)), None)


def replace(db: Transaction, circle_id: str, note: Note | None) -> None:
    db.execute(delete(circle_notes).where(circle_notes.c.circle_id == circle_id))
    if note:
        db.execute(insert(circle_notes), {"circle_id": circle_id, **asdict(note)})


def remove_by(db: Transaction, circle_id: str, user_id: int) -> None:
    these = circle_notes.c.circle_id == circle_id, circle_notes.c.user_id == user_id
    db.execute(delete(circle_notes).where(*these))
