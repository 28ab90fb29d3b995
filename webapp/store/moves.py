"""Queries on a game's secrets: its deal, and its moves with their events and snapshots.

A game has a row for each move until the worker packs it, some time after it ends. The rows go and
the pack comes in one transaction, so a reader that finds no rows looks for the pack.
"""

import lzma
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import bindparam, delete, insert, select, update

from webapp.store.database import Transaction
from webapp.store.models import Source
from webapp.store.schema import IS_DUE_FOR_PACKING, columns_for, moves, packs, tables


class MoveRow(Struct, frozen=True, array_like=True):
    """A move, what it caused, and the state after it. Number 0 is the deal, with no move."""

    number: int
    seat: int | None
    move: str | None
    source: Source | None
    made_at: float
    events: str
    snapshot: str


_AT_TABLE = moves.c.table_id == bindparam("table")
_PACK = select(packs.c.moves).where(packs.c.table_id == bindparam("table"))
# A window that holds a whole game, and little more, so that unpacking takes little memory.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 19}]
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


def set_snapshots(db: Transaction, table_id: str, snapshots: Sequence[str]) -> None:
    """Replace each snapshot of a running game, from that of the deal on."""
    rows = [{"table": table_id, "at": at, "snapshot": one} for at, one in enumerate(snapshots)]
    db.execute(update(moves).where(_AT_TABLE, moves.c.number == bindparam("at")), rows)


def snapshot(db: Transaction, table_id: str, number: int) -> str | None:
    stored: str | None = db.scalar(_SNAPSHOT, {"table": table_id, "number": number})
    if stored is None:
        return next((row.snapshot for row in _unpacked(db, table_id) if row.number == number), None)
    return stored


def history(db: Transaction, table_id: str, up_to: int) -> Sequence[Any]:
    """List the seat, source, time and events of each move from the deal on."""
    rows: Sequence[Any] = db.execute(_HISTORY, {"table": table_id, "up_to": up_to}).all()
    return rows or [
        (row.seat, row.source, row.made_at, row.events)
        for row in _unpacked(db, table_id)
        if row.number <= up_to
    ]


def all_rows(db: Transaction, table_id: str) -> list[MoveRow]:
    query = select(*columns_for(MoveRow, moves)).where(_AT_TABLE).order_by(moves.c.number)
    rows = [MoveRow(*row) for row in db.execute(query, {"table": table_id})]
    return rows or _unpacked(db, table_id)


def made(db: Transaction, table_id: str, after: int = 0) -> list[tuple[int, str]]:
    """List the seat and the text of each move whose number is above `after`."""
    query = select(moves.c.seat, moves.c.move).where(_AT_TABLE, moves.c.number > after)
    rows: Sequence[Any] = db.execute(query.order_by(moves.c.number), {"table": table_id}).all()
    rows = rows or [(row.seat, row.move) for row in _unpacked(db, table_id) if row.number > after]
    return [(seat, move) for seat, move in rows if seat is not None and move is not None]


def next_to_pack(db: Transaction) -> str | None:
    """Find the id of a game that is over, and still has a row for each move."""
    table_id: str | None = db.scalar(select(tables.c.id).where(IS_DUE_FOR_PACKING).limit(1))
    return table_id


def pack(rows: list[MoveRow]) -> bytes | None:
    """Compress a game's rows, or give None if they would not read back the same."""
    packed = lzma.compress(msgspec.json.encode(rows), filters=_FILTERS)
    return packed if _unpack(packed) == rows else None


def replace_with_pack(db: Transaction, table_id: str, packed: bytes | None) -> None:
    """Swap a game's rows for its pack, unless another worker has. With no pack, the rows stay."""
    mark = update(tables).where(tables.c.id == table_id, ~tables.c.is_packed).values(is_packed=True)
    if db.execute(mark).rowcount and packed:
        db.execute(insert(packs), {"table_id": table_id, "moves": packed})
        db.execute(delete(moves).where(moves.c.table_id == table_id))


def _unpacked(db: Transaction, table_id: str) -> list[MoveRow]:
    packed = db.scalar(_PACK, {"table": table_id})
    return _unpack(packed) if packed else []


def _unpack(packed: bytes) -> list[MoveRow]:
    """Read a pack. A damaged one has no rows, which its readers take for a damaged game."""
    try:
        return msgspec.json.decode(lzma.decompress(packed), type=list[MoveRow])
    except (lzma.LZMAError, msgspec.DecodeError):
        return []
