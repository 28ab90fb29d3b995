"""Opening a table, and filling its seats until the game starts."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from engine import snapshots
from engine.game import DEFAULT_LEVEL, check_level
from engine.options import choices_of, read_options
from engine.refusal import N_
from engine.text import quoted
from webapp.services import play, tables
from webapp.services.refusals import BadField, Conflict, Forbidden
from webapp.services.site import Site
from webapp.store import queries
from webapp.store.models import SeatRow, TableRow


@dataclass(frozen=True)
class Plan:
    game: str
    seats: int | None
    """None stands for something that was not a number, here and in `bots`."""
    bots: int | None = 0
    level: str = DEFAULT_LEVEL
    options: Mapping[str, str] = field(default_factory=dict)
    """Those of other games are passed over."""
    listed: bool = False


def open_table(site: Site, maker_id: int, plan: Plan, form_id: str | None = None) -> str:
    """The new table's id. The same plan from the same form gives the same table again."""
    seats, bots, options = _check(site, plan)
    request_key = form_id and hashlib.sha256(repr((maker_id, form_id, plan)).encode()).hexdigest()
    with site.database.write() as session:
        if request_key and (made := queries.active_table_requested(session, request_key)):
            return made
        now = site.clock()
        table = TableRow(
            id=site.token(),
            game=plan.game,
            options=options,
            seat_count=seats,
            maker_id=maker_id,
            request_key=request_key,
            listed=plan.listed,
            created_at=now,
            changed_at=now,
        )
        session.add(table)
        _seat(site, session, table, [SeatRow(user_id=maker_id), *_bots(bots, plan.level)])
        return table.id


def join(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        if table.seat_of(user_id) and table.status != "cancelled":
            return
        if table.status == "playing":
            raise Conflict(N_("Every seat at this table is taken, but you can watch."))
        _check_waiting(table)
        _seat(site, session, table, [SeatRow(user_id=user_id)])


def leave(site: Site, table_id: str, user_id: int) -> None:
    """A maker who leaves hands the table to whoever came next. The last person out cancels it."""
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        seat = table.seat_of(user_id)
        if seat is None:
            return
        _check_waiting(table)
        table.seats.remove(seat)
        if not table.people:
            table.status = "cancelled"
        elif table.maker_id == user_id:
            table.maker_id = table.people[0].user_id or user_id
        table.touch(site.clock())


def remove(site: Site, table_id: str, maker_id: int, sitter_id: int | None) -> None:
    with _as_maker(site, table_id, maker_id) as (_, table):
        seat = next((seat for seat in table.seats if seat.id == sitter_id), None)
        if seat is None or seat.user_id == maker_id:
            raise Conflict(N_("That player cannot be removed, or has already gone."))
        table.seats.remove(seat)
        table.touch(site.clock())


def fill_with_bots(site: Site, table_id: str, maker_id: int, level: str) -> None:
    with _as_maker(site, table_id, maker_id) as (session, table):
        check_level(level)
        _seat(site, session, table, _bots(table.seat_count - len(table.seats), level))


def cancel(site: Site, table_id: str, maker_id: int) -> None:
    with _as_maker(site, table_id, maker_id) as (_, table):
        table.status = "cancelled"
        table.touch(site.clock())


def _check(site: Site, plan: Plan) -> tuple[int, int, str]:
    if plan.game not in site.games:
        raise BadField("game", N_("There is no game %(game)s here."), game=quoted(plan.game))
    rules = site.games[plan.game].rules
    if plan.seats is None or plan.seats not in rules.seats:
        raise BadField(
            "seats",
            N_("This game is for %(fewest)s to %(most)s players."),
            fewest=rules.seats[0],
            most=rules.seats[-1],
        )
    if plan.bots is None or not 0 <= plan.bots < plan.seats:
        raise BadField(
            "bots",
            N_("One seat is yours, so there can be 0 to %(most)s bots."),
            most=plan.seats - 1,
        )
    check_level(plan.level)
    own = choices_of(rules.options_type)
    given = {name: value for name, value in plan.options.items() if name in own}
    return plan.seats, plan.bots, snapshots.dump(read_options(rules.options_type, given))


@contextmanager
def _as_maker(site: Site, table_id: str, user_id: int) -> Iterator[tuple[Session, TableRow]]:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        if table.maker_id != user_id:
            raise Forbidden(N_("Only the table's host can do that."))
        _check_waiting(table)
        yield session, table


def _check_waiting(table: TableRow) -> None:
    if table.status == "cancelled":
        raise Conflict(N_("This table was cancelled."))
    if table.status == "finished":
        raise Conflict(N_("The game is already over."))
    if table.status != "waiting":
        raise Conflict(N_("The game has already started."))


def _bots(count: int, level: str) -> list[SeatRow]:
    return [SeatRow(bot_level=level) for _ in range(count)]


def _seat(site: Site, session: Session, table: TableRow, newcomers: list[SeatRow]) -> None:
    table.seats += newcomers
    session.flush()
    table.touch(site.clock())
    if len(table.seats) == table.seat_count:
        play.start(site, session, table)
