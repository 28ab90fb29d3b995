"""Queries on the debrief's judgement of each move, which is stored as JSON."""

from collections.abc import Mapping

from sqlalchemy import insert, select

from webapp.store.database import Transaction
from webapp.store.schema import judgements


def at_table(db: Transaction, table_id: str) -> dict[int, str]:
    """Load a table's judgements, by the number of the move."""
    query = select(judgements.c.number, judgements.c.judgement).order_by(judgements.c.number)
    rows = db.execute(query.where(judgements.c.table_id == table_id))
    return {row.number: row.judgement for row in rows}


def add(db: Transaction, table_id: str, by_number: Mapping[int, str]) -> None:
    for number, judgement in by_number.items():
        db.execute(insert(judgements).values(table_id=table_id, number=number, judgement=judgement))
