"""Loading, locking and saving a table with its seats."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Executable, bindparam, delete, func, insert, select, update

from webapp.store import circles
from webapp.store.database import Transaction
from webapp.store.models import PrivateColumns, SeatRow, TableRow
from webapp.store.schema import columns_for, seats, tables, users

IDS_AT_ONCE = 500
FROM_THE_ACCOUNT = ("away_until", "owner_id", "owner_name")
_PRIVATE = frozenset(PrivateColumns.__struct_fields__)
_TABLE_COLUMNS = columns_for(TableRow, tables)
_SEAT_COLUMNS = [
    func.coalesce(column, users.c.name) if column is seats.c.name else column
    for column in [*columns_for(SeatRow, seats), *(users.c[name] for name in FROM_THE_ACCOUNT)]
]
_IN_SEAT_ORDER = (seats.c.number, seats.c.id)
_NAMES_SEAT = users.c.id == func.coalesce(seats.c.namesake_id, seats.c.user_id)
_SEATS_WITH_NAMES = seats.outerjoin(users, _NAMES_SEAT)
_IS_THIS_TABLE = tables.c.id == bindparam("table")

_FIND = (
    select(*_TABLE_COLUMNS, *_SEAT_COLUMNS)
    .select_from(tables.outerjoin(seats).outerjoin(users, _NAMES_SEAT))
    .where(_IS_THIS_TABLE)
    .order_by(*_IN_SEAT_ORDER)
)
_SEATS_AT = (
    select(seats.c.table_id, *_SEAT_COLUMNS)
    .select_from(_SEATS_WITH_NAMES)
    .where(seats.c.table_id.in_(bindparam("tables")))
    .order_by(*_IN_SEAT_ORDER)
)
_LOCK = select(tables.c.id).where(_IS_THIS_TABLE).with_for_update()
_UPDATE_TABLE = update(tables).where(_IS_THIS_TABLE)
_UPDATE_SEAT = update(seats).where(seats.c.id == bindparam("seat"))

TABLES = select(*_TABLE_COLUMNS)
"""The start of a query for `load`."""


def find(db: Transaction, table_id: str) -> TableRow | None:
    rows, width = db.execute(_FIND, {"table": table_id}).all(), len(_TABLE_COLUMNS)
    if not rows:
        return None
    table = TableRow(*rows[0][:width])
    table.seats = [SeatRow(*row[width:]) for row in rows if row[width] is not None]
    return table


def load(db: Transaction, query: Executable, **values: object) -> list[TableRow]:
    """Load the tables that a query on `TABLES` selects, with their seats."""
    found = {row.id: TableRow(*row) for row in db.execute(query, values)}
    ids = list(found)
    for start in range(0, len(ids), IDS_AT_ONCE):
        for table_id, *seat in db.execute(_SEATS_AT, {"tables": ids[start : start + IDS_AT_ONCE]}):
            found[table_id].seats.append(SeatRow(*seat))
    return list(found.values())


@contextmanager
def locked(db: Transaction, table_id: str, now: float) -> Iterator[TableRow | None]:
    """Load a table while its other writers wait, and save what the block changes in it."""
    # SQLite's writers already take turns. In one query, PostgreSQL would wait for the lock and
    # then give the seats from before.
    if db.dialect.name != "sqlite":
        db.execute(_LOCK, {"table": table_id})
    table = find(db, table_id)
    if table is None:
        yield None
    else:
        with _saving(db, table, now):
            yield table


@contextmanager
def added(db: Transaction, table: TableRow) -> Iterator[None]:
    """Store a new table, and then its seats and whatever else the block changes in it."""
    db.execute(insert(tables), _columns(table))
    with _saving(db, table, table.created_at):
        yield


def remove(db: Transaction, table_id: str) -> None:
    db.execute(delete(tables).where(tables.c.id == table_id))


def clear_seats(db: Transaction, table_ids: Sequence[str], user_id: int) -> None:
    """Wipe what a deleted account wrote at these tables, and have them drawn without its name."""
    these = tables.c.id.in_(table_ids)
    db.execute(select(tables.c.id).where(these).order_by(tables.c.id).with_for_update()).all()
    db.execute(update(tables).where(these).values(revision=tables.c.revision + 1))
    own = update(seats).where(seats.c.table_id.in_(table_ids), seats.c.user_id == user_id)
    db.execute(own.values(notes="", order_draft="{}", guesses="{}"))


def copies_by(db: Transaction, user_id: int) -> list[str]:
    """List the ids of a user's uploads, practice tables and guided games."""
    query = select(tables.c.id).where(tables.c.maker_id == user_id, tables.c.origin != "site")
    return list(db.scalars(query))


@contextmanager
def _saving(db: Transaction, table: TableRow, now: float) -> Iterator[None]:
    """Save what the block changes, and raise the revisions by which polls learn of it."""
    before = _columns(table)
    seats_before = {seat.id: _columns(seat) for seat in table.seats if seat.id}
    yield
    is_public = _save_seats(db, table, seats_before)
    if is_public or _changes(before, table):
        table.revision = before["revision"] + 1
        if before["status"] in ("waiting", "playing"):
            table.changed_at = now
        db.execute(_UPDATE_TABLE, {"table": table.id, **_changes(before, table)})
        # A circle's page shows who sits at its tables, and not their moves.
        if table.circle_id and before["status"] == "waiting":
            circles.touch(db, table.circle_id)


def _save_seats(db: Transaction, table: TableRow, before: dict[int, dict[str, Any]]) -> bool:
    """Store the seats that differ, and return whether anything public about them does."""
    if gone := before.keys() - {seat.id for seat in table.seats}:
        db.execute(delete(seats).where(seats.c.id.in_(gone)))
    is_public = bool(gone)
    for seat in table.seats:
        if not seat.id:
            columns = _columns(seat) | {"table_id": table.id}
            del columns["id"]
            seat.id = db.execute(insert(seats).returning(seats.c.id), columns).scalar_one()
            is_public = True
        elif changes := _changes(before[seat.id], seat):
            is_public |= not _PRIVATE.issuperset(changes)
            if not _PRIVATE.isdisjoint(changes):
                seat.revision = changes["revision"] = before[seat.id]["revision"] + 1
            db.execute(_UPDATE_SEAT, {"seat": seat.id, **changes})
    return is_public


def _columns(row: Struct) -> dict[str, Any]:
    columns = asdict(row)
    for from_elsewhere in ("seats", *FROM_THE_ACCOUNT):
        columns.pop(from_elsewhere, None)
    return columns


def _changes(before: dict[str, Any], row: Struct) -> dict[str, Any]:
    return dict(sorted(_columns(row).items() - before.items()))
