"""Filling a table's seats, and emptying them, until its game starts."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.levels import DEFAULT_LEVEL, FIRST_LEVEL, check_level
from engine.refusal import N_
from webapp.services.accounts import programs
from webapp.services.play import moves
from webapp.services.refusals import Conflict, Consent, Forbidden
from webapp.services.seating import admission
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import blocks, circles, invitations, readmissions, users
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow


def join(site: Site, table_id: str, user_id: int) -> None:
    with lookup.changing(site, table_id) as (db, table):
        take_seat(site, db, table, user_id)


def take_seat(site: Site, db: Transaction, table: TableRow, user_id: int) -> None:
    """Seat a user at a locked table. Nothing happens if they already sit there."""
    if table.seat_of(user_id) and table.status != "cancelled":
        return
    check_has_room(table)
    admission.check_seat(site, db, user_id, table.game)
    if blocks.has_blocked(db, table.maker_id, user_id):
        raise _no_seat()
    answer, owner_id = invitations.answer_of(db, table.id, user_id), users.get(db, user_id).owner_id
    if answer == "removed":
        raise Forbidden(N_("The host has removed you from this table."))
    if circles.standing_of(db, table.circle_id or "", owner_id or user_id) == "removed":
        raise Forbidden(N_("The organiser has removed you from this circle."))
    # The address of a listed table is no invitation, since anyone can read it in the lobby.
    if table.listed and owner_id not in (None, table.maker_id) and answer != "open":
        raise Forbidden(N_("A program sits at a listed table only if it is invited by name."))
    invitations.remove(db, table.id, user_id)
    add(site, db, table, user_id, [SeatRow(user_id=user_id)])


def check_has_room(table: TableRow) -> None:
    if table.status == "playing":
        raise _no_seat()
    lookup.check_waiting(table)


def _no_seat() -> Conflict:
    return Conflict(N_("There is no seat for you at this table, but you can watch."))


def leave(site: Site, table_id: str, user_id: int) -> None:
    with lookup.changing(site, table_id) as (_, table):
        if seat := table.seat_of(user_id):
            lookup.check_waiting(table)
            unseat(site, table, seat)


def withdraw_program(site: Site, table_id: str, owner_id: int, program_id: int | None) -> None:
    """Take a player's own program from a table that is waiting."""
    with site.database.read() as db:
        program = programs.own_program(db, owner_id, program_id)
    leave(site, table_id, program.id)


def unseat(site: Site, table: TableRow, seat: SeatRow) -> None:
    """Free a seat. If the maker goes, the next person hosts; if nobody is left, it is cancelled."""
    table.seats.remove(seat)
    hosts = [one.user_id for one in table.people if one.user_id and not one.owner_id]
    if not hosts:
        table.end("cancelled", site.clock())
    elif table.maker_id == seat.user_id:
        table.maker_id = hosts[0]


def replace_with_bot(site: Site, table: TableRow, user_id: int) -> None:
    """Put a bot in a person's place at a locked table that is waiting."""
    if seat := table.seat_of(user_id):
        unseat(site, table, seat)
        if table.status == "waiting":
            table.seats += bots([DEFAULT_LEVEL])


def transfer(site: Site, db: Transaction, table: TableRow, user_id: int, heir_id: int) -> None:
    """Give a user's seat at a locked, waiting table to another, who hosts if the first did."""
    if seat := table.seat_of(user_id):
        lookup.check_waiting(table)
        table.seats.remove(seat)
        if table.maker_id == user_id:
            table.maker_id = heir_id
        take_seat(site, db, table, heir_id)


def remove(site: Site, table_id: str, maker_id: int, sitter_id: int | None) -> None:
    """Let the host send a person or a bot away. A person cannot come back uninvited."""
    with as_maker(site, table_id, maker_id) as (db, table):
        seat = next((seat for seat in table.seats if seat.id == sitter_id), None)
        if seat is None or seat.user_id == maker_id:
            raise Conflict(N_("That player cannot be removed, or has already gone."))
        if seat.user_id is None:
            unseat(site, table, seat)
        else:
            send_away(site, db, table, seat.user_id)


def send_away(site: Site, db: Transaction, table: TableRow, user_id: int) -> None:
    """Bar a user from a locked table that is waiting, and free their seat if they have one."""
    invitations.set_answer(db, table.id, user_id, "removed")
    if seat := table.seat_of(user_id):
        unseat(site, table, seat)


def fill_with_bots(site: Site, table_id: str, maker_id: int, level: str) -> None:
    with as_maker(site, table_id, maker_id) as (db, table):
        check_level(level)
        add(site, db, table, maker_id, bots([level] * (table.seat_count - len(table.seats))))


def start_now(site: Site, table_id: str, maker_id: int, *, adds_bots: bool = False) -> None:
    """Start with those who are seated and, with `adds_bots`, as many bots as the game needs."""
    with as_maker(site, table_id, maker_id) as (db, table):
        fewest = lookup.game_of(site, table).rules.seats[0]
        if len(table.seats) < fewest and not adds_bots:
            raise Conflict(N_("The game needs at least %(fewest)s players."), fewest=fewest)
        table.seat_count = max(len(table.seats), fewest)
        add(site, db, table, maker_id, bots([FIRST_LEVEL] * (table.seat_count - len(table.seats))))


def cancel(site: Site, table_id: str, user_id: int, consent: Consent) -> None:
    """Let the host, or the organiser of its circle, cancel a waiting table."""
    with lookup.changing(site, table_id) as (db, table):
        if table.maker_id != user_id and not lookup.organises(db, table, user_id):
            raise Forbidden(N_("Only the table's host can do that."))
        lookup.check_waiting(table)
        if any(seat.user_id != user_id for seat in table.people):
            question = N_("The others will lose their seats, and the link will stop working.")
            consent.need(question, N_("Cancel the table"))
        table.end("cancelled", site.clock())
    touch_previous(site, table)


def touch_previous(site: Site, table: TableRow) -> None:
    """Have a rematch's previous table redrawn. Call it after the commit, to keep lock order."""
    if table.previous_id:
        with lookup.changing(site, table.previous_id) as (_, previous):
            previous.touch()


def bots(levels: list[str]) -> list[SeatRow]:
    """Make a bot's seat for each level."""
    return [SeatRow(bot_level=level) for level in levels]


def add(
    site: Site, db: Transaction, table: TableRow, actor_id: int | None, newcomers: list[SeatRow]
) -> None:
    """Add seats to a table, and start its game if that fills it."""
    for seat in newcomers:
        if seat.user_id is not None:
            user = users.get(db, seat.user_id)
            seat.away_until, seat.owner_id = user.away_until, user.owner_id
            seat.is_ready |= user.owner_id is not None
            if user.let_in_at and user.was_just_let_in(site.clock()):
                readmissions.add_let_in(db, table, user.id, user.let_in_by, user.let_in_at)
    table.seats += newcomers
    sides = {seat.owner_id or seat.user_id for seat in table.people}
    if 1 < len(sides) < len(table.people):
        raise Conflict(
            N_(
                "A program and its owner, or two programs of one owner, cannot share a table"
                " with anyone else."
            )
        )
    if len(table.seats) == table.seat_count:
        if table.pace_is_default and len(table.people) == 1:
            table.pace = None
        moves.start(site, db, table, actor_id)


@contextmanager
def as_maker(site: Site, table_id: str, user_id: int) -> Iterator[tuple[Transaction, TableRow]]:
    """Begin a transaction for something that only the host may do, before the game starts."""
    with lookup.changing(site, table_id) as (db, table):
        if table.maker_id != user_id:
            raise Forbidden(N_("Only the table's host can do that."))
        lookup.check_waiting(table)
        yield db, table
