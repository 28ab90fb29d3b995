"""A table's moves, each with its events and its snapshot, and the debrief's judgements of them."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, insert, select
from sqlalchemy.orm import Session

from webapp.store import prepared
from webapp.store.models import JudgementRow, MoveRow, Source


class Stored(NamedTuple):
    number: int
    seat: int | None
    move: str | None
    source: Source | None
    made_at: float
    events: str
    snapshot: str


_AT_TABLE = MoveRow.table_id == bindparam("table")
_ADD = insert(MoveRow)
_SNAPSHOT = select(MoveRow.snapshot).where(_AT_TABLE, MoveRow.number == bindparam("number"))
_HISTORY = (
    select(MoveRow.seat, MoveRow.source, MoveRow.made_at, MoveRow.events)
    .where(_AT_TABLE, MoveRow.number <= bindparam("up_to"))
    .order_by(MoveRow.number)
)


def add(session: Session, table_id: str, move: Stored) -> None:
    prepared.run(session, _ADD, table_id=table_id, **move._asdict())


def snapshot(session: Session, table_id: str, number: int) -> str | None:
    rows = prepared.run(session, _SNAPSHOT, table=table_id, number=number)
    return str(rows[0][0]) if rows else None


def history(
    session: Session, table_id: str, up_to: int
) -> Sequence[tuple[int | None, Source | None, float, str]]:
    """For each move from the deal on: its seat, source, time and events."""
    return prepared.run(session, _HISTORY, table=table_id, up_to=up_to)


def all_stored(session: Session, table_id: str) -> list[Stored]:
    query = select(*(getattr(MoveRow, name) for name in Stored._fields)).where(_AT_TABLE)
    rows = session.execute(query.order_by(MoveRow.number), {"table": table_id})
    return [Stored(*row) for row in rows]


def made(session: Session, table_id: str, after: int = 0) -> list[tuple[int, str]]:
    query = select(MoveRow.seat, MoveRow.move).where(_AT_TABLE, MoveRow.number > after)
    rows = session.execute(query.order_by(MoveRow.number), {"table": table_id})
    return [(seat, move) for seat, move in rows if seat is not None and move is not None]


def judgements(session: Session, table_id: str) -> Sequence[JudgementRow]:
    query = select(JudgementRow).where(JudgementRow.table_id == table_id)
    return session.scalars(query.order_by(JudgementRow.number)).all()
