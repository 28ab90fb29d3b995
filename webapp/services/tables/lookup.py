"""Finding a table, and locking it for a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.game import Game
from engine.refusal import N_
from webapp.services.refusals import Conflict, DamagedGame, Forbidden, NotFound
from webapp.services.site import Site
from webapp.store import circles, tables, users
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def no_such_table() -> NotFound:
    """Make the refusal for an address that has no table."""
    return NotFound(N_("There is no table at this address. Check that the link is whole."))


def find(db: Transaction, table_id: str) -> TableRow:
    """Load a table to read it. Changes to what this returns are not saved."""
    table = tables.find(db, table_id)
    if table is None:
        raise no_such_table()
    return table


def find_visible(db: Transaction, table_id: str, user_id: int | None) -> TableRow:
    """Load a table, unless it is someone else's practice table."""
    table = find(db, table_id)
    check_visible(table, user_id)
    return table


def find_over(db: Transaction, table_id: str, user_id: int | None) -> TableRow:
    """Load a table whose game is over. Everything that opens a game's secrets starts here."""
    table = find_visible(db, table_id, user_id)
    check_over(table)
    return table


@contextmanager
def locked(site: Site, db: Transaction, table_id: str) -> Iterator[TableRow]:
    """Lock a table until the transaction ends, and save what the block changes in it."""
    with tables.locked(db, table_id, site.clock()) as table:
        if table is None:
            raise no_such_table()
        yield table


@contextmanager
def changing(site: Site, table_id: str) -> Iterator[tuple[Transaction, TableRow]]:
    """Begin a transaction that changes one table."""
    with site.database.write() as db, locked(site, db, table_id) as table:
        yield db, table


@contextmanager
def as_player(
    site: Site, table_id: str, user_id: int
) -> Iterator[tuple[Transaction, TableRow, SeatRow]]:
    """Begin a transaction for something that only someone seated at the table may do."""
    with changing(site, table_id) as (db, table):
        seat = table.seat_of(user_id)
        if seat is None:
            raise Forbidden(N_("Only the players at this table can do that."))
        hold_account(db, user_id)
        yield db, table, seat


def hold_account(db: Transaction, user_id: int) -> None:
    """Refuse a request whose account was deleted or blocked after it began."""
    if not users.hold(db, user_id):
        raise Forbidden(N_("The account changed meanwhile, so that was not done."))


def game_of(site: Site, table: TableRow) -> Game:
    """Give a table's rules and bots. Raises DamagedGame if this site does not have them."""
    if table.game not in site.games:
        raise DamagedGame
    return site.games[table.game]


def is_still_playing(site: Site, table_id: str, user_id: int | None) -> bool:
    """Say whether a user has a seat in a running game. It reads none of the game's own data."""
    with site.database.read() as db:
        table = tables.find(db, table_id)
    seat = table and table.status == "playing" and table.seat_of(user_id)
    return bool(seat and seat.stand_in != "for good")


def check_visible(table: TableRow, user_id: int | None) -> None:
    """Raise Forbidden if this is someone else's practice table."""
    if table.origin == "practice" and table.maker_id != user_id:
        raise Forbidden(N_("This is someone's private practice table."))


def organises(db: Transaction, table: TableRow, user_id: int | None) -> bool:
    """Say whether a user organises the table's circle."""
    circle = circles.find(db, table.circle_id) if table.circle_id else None
    return circle is not None and circle.organiser_id == user_id


def check_playing(table: TableRow) -> None:
    if table.status in ("waiting", "cancelled"):
        raise Conflict(N_("The game has not started."))
    if table.status != "playing":
        raise Conflict(N_("The game is already over."))


def check_over(table: TableRow) -> None:
    if table.status not in ("finished", "abandoned"):
        raise Forbidden(N_("That would show every secret, so it opens once the game is over."))


def check_still_in(table: TableRow, seat: SeatRow) -> None:
    """Refuse unless the game is running, and the seat has not been handed over."""
    check_playing(table)
    if seat.stand_in == "for good":
        raise Conflict(N_("You have handed this seat over for good."))


def check_waiting(table: TableRow) -> None:
    if table.status == "cancelled":
        raise Conflict(N_("This table was cancelled."))
    if table.status in ("finished", "abandoned"):
        raise Conflict(N_("The game is already over."))
    if table.status != "waiting":
        raise Conflict(N_("The game has already started."))


def rematch_of(db: Transaction, table: TableRow) -> TableRow | None:
    """Find a table's rematch, if one is waiting or running."""
    offered = tables.find(db, table.rematch_id) if table.rematch_id else None
    return offered if offered and offered.status in ("waiting", "playing") else None
