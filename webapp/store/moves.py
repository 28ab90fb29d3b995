"""Queries on a game's secrets: its deal, and its moves with their events and snapshots."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, insert, select, update

from webapp.store.database import Transaction
from webapp.store.models import Source
from webapp.store.schema import columns_for, moves, tables


class MoveRow(Struct, frozen=True):
    """A move, what it caused, and the state after it. Number 0 is the deal, with no move."""

    number: int
    seat: int | None
    move: str | None
    source: Source | None
    made_at: float
    events: str
    snapshot: str


_AT_TABLE = moves.c.table_id == bindparam("table")
_ADD = insert(moves)
_SNAPSHOT = select(moves.c.snapshot).where(_AT_TABLE, moves.c.number == bindparam("number"))
_HISTORY = (
    select(moves.c.seat, moves.c.source, moves.c.made_at, moves.c.events)
    .where(_AT_TABLE, moves.c.number <= bindparam("up_to"))
    .order_by(moves.c.number)
)


def deal(db: Transaction, table_id: str) -> str | None:
    stored: str | None = db.scalar(select(tables.c.deal).where(tables.c.id == table_id))
    return stored


def set_deal(db: Transaction, table_id: str, stored: str | None) -> None:
    db.execute(update(tables).where(tables.c.id == table_id).values(deal=stored))


def add(db: Transaction, table_id: str, move: MoveRow) -> None:
    db.execute(_ADD, {"table_id": table_id, **asdict(move)})


def snapshot(db: Transaction, table_id: str, number: int) -> str | None:
    stored: str | None = db.scalar(_SNAPSHOT, {"table": table_id, "number": number})
    return stored


def history(db: Transaction, table_id: str, up_to: int) -> Sequence[Any]:
    """List the seat, source, time and events of each move from the deal on."""
    return db.execute(_HISTORY, {"table": table_id, "up_to": up_to}).all()


def all_rows(db: Transaction, table_id: str) -> list[MoveRow]:
    query = select(*columns_for(MoveRow, moves)).where(_AT_TABLE).order_by(moves.c.number)
    return [MoveRow(*row) for row in db.execute(query, {"table": table_id})]


def made(db: Transaction, table_id: str, after: int = 0) -> list[tuple[int, str]]:
    """List the seat and the text of each move whose number is above `after`."""
    query = select(moves.c.seat, moves.c.move).where(_AT_TABLE, moves.c.number > after)
    rows = db.execute(query.order_by(moves.c.number), {"table": table_id})
    return [(seat, move) for seat, move in rows if seat is not None and move is not None]
