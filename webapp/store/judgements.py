"""Queries on the debrief's judgement of each move, which is stored as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete, insert, select

from webapp.store.database import Transaction
from webapp.store.schema import IS_DEBRIEFED, judgements, seats, tables


def at_table(db: Transaction, table_id: str) -> dict[int, str]:
    """Load a table's judgements, by the number of the move."""
    query = select(judgements.c.number, judgements.c.judgement).order_by(judgements.c.number)
    rows = db.execute(query.where(judgements.c.table_id == table_id))
    return {row.number: row.judgement for row in rows}


def clear(db: Transaction, table_id: str) -> None:
    db.execute(delete(judgements).where(judgements.c.table_id == table_id))


def of_player(db: Transaction, user_id: int, most: int) -> Sequence[Any]:
    """List a user's debriefed games, the latest first: table, game, decisions, and points lost."""
    query = (
        select(tables.c.id, tables.c.game, seats.c.decisions, seats.c.given_away)
        .join_from(seats, tables)
        .where(seats.c.user_id == user_id, IS_DEBRIEFED, tables.c.origin != "practice")
        .order_by(seats.c.ended_at.desc())
    )
    return db.execute(query.limit(most)).all()


def add(db: Transaction, table_id: str, by_number: Mapping[int, str]) -> None:
    for number, judgement in by_number.items():
        db.execute(insert(judgements).values(table_id=table_id, number=number, judgement=judgement))
