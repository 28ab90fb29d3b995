"""Opening a table, and filling its seats until the game starts."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy.orm import Session

from engine import snapshots
from engine.levels import DEFAULT_LEVEL, check_level
from engine.options import choices_of, read_options
from engine.refusal import N_
from engine.text import quoted
from webapp.services import admission, play, tables
from webapp.services.refusals import BadField, Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.turns import DAY, PACE_AMONG_PEOPLE, PACES
from webapp.store import queries
from webapp.store.models import InvitationRow, SeatRow, TableRow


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
    shows_odds: bool | None = None
    is_guided: bool = False
    pace: str | None = None
    """One of PACES, or None for the default."""
    slow_options: Mapping[str, str] = field(default_factory=dict)
    """For options that were left open, at a day or more a move or with the odds panel."""


def open_table(site: Site, maker_id: int, plan: Plan, form_id: str | None = None) -> str:
    """The new table's id. The same plan from the same form gives the same table again."""
    seats, bots, pace, options = _check(site, plan)
    request_key = form_id and hashlib.sha256(repr((maker_id, form_id, plan)).encode()).hexdigest()
    with site.database.write() as session:
        queries.lock_user(session, maker_id)
        if request_key and (made := queries.active_table_requested(session, request_key)):
            return made
        table = TableRow(
            game=plan.game,
            origin="guided" if plan.is_guided else "site",
            options=options,
            seat_count=seats,
            request_key=request_key,
            listed=plan.listed,
            shows_odds=plan.shows_odds,
            pace=pace,
            pace_is_default=plan.pace is None,
        )
        return set_up(site, session, table, maker_id, [plan.level] * bots)


def set_up(site: Site, session: Session, table: TableRow, maker_id: int, levels: list[str]) -> str:
    """Store a new table, and seat its maker and a bot of each level."""
    admission.check_new_table(site, session, maker_id, table.game)
    table.id, table.maker_id = site.token(), maker_id
    table.created_at = table.changed_at = site.clock()
    session.add(table)
    _seat(site, session, table, maker_id, [SeatRow(user_id=maker_id), *_bots(levels)])
    return table.id


def join(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        take_seat(site, session, tables.find(session, table_id, lock=True), user_id)


def take_seat(site: Site, session: Session, table: TableRow, user_id: int) -> None:
    if table.seat_of(user_id) and table.status != "cancelled":
        return
    if table.status == "playing":
        raise Conflict(N_("Every seat at this table is taken, but you can watch."))
    check_waiting(table)
    admission.check_seat(site, session, user_id, table.game)
    if invitation := session.get(InvitationRow, (table.id, user_id)):
        if invitation.answer == "removed":
            raise Forbidden(N_("The host has removed you from this table."))
        session.delete(invitation)
    _seat(site, session, table, user_id, [SeatRow(user_id=user_id)])


def leave(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        seat = table.seat_of(user_id)
        if seat is None:
            return
        check_waiting(table)
        unseat(site, table, seat)


def unseat(site: Site, table: TableRow, seat: SeatRow) -> None:
    """A maker who goes hands the table to whoever came next. The last person out cancels it."""
    table.seats.remove(seat)
    if not table.people:
        call_off(site, table)
        return
    if table.maker_id == seat.user_id:
        table.maker_id = table.people[0].user_id or table.maker_id
    table.touch(site.clock())


def remove(site: Site, table_id: str, maker_id: int, sitter_id: int | None) -> None:
    with _as_maker(site, table_id, maker_id) as (session, table):
        seat = next((seat for seat in table.seats if seat.id == sitter_id), None)
        if seat is None or seat.user_id == maker_id:
            raise Conflict(N_("That player cannot be removed, or has already gone."))
        if seat.user_id is not None:
            session.add(InvitationRow(table_id=table_id, user_id=seat.user_id, answer="removed"))
        unseat(site, table, seat)


def fill_with_bots(site: Site, table_id: str, maker_id: int, level: str) -> None:
    with _as_maker(site, table_id, maker_id) as (session, table):
        check_level(level)
        _seat(
            site, session, table, maker_id, _bots([level] * (table.seat_count - len(table.seats)))
        )


def cancel(site: Site, table_id: str, maker_id: int) -> None:
    with _as_maker(site, table_id, maker_id) as (_, table):
        call_off(site, table)


def call_off(site: Site, table: TableRow) -> None:
    table.end("cancelled", site.clock())
    table.touch(site.clock())


def _check(site: Site, plan: Plan) -> tuple[int, int, int | None, str]:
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
    if plan.pace is not None and plan.pace not in PACES:
        raise BadField("pace", N_("Choose one of the time limits."))
    pace = PACES[plan.pace or ("none" if plan.bots == plan.seats - 1 else PACE_AMONG_PEOPLE)]
    wanted = {
        **(plan.slow_options if plan.shows_odds or (pace and pace >= DAY) else {}),
        **plan.options,
    }
    own = choices_of(rules.options_type)
    given = {name: value for name, value in wanted.items() if name in own}
    return plan.seats, plan.bots, pace, snapshots.dump(read_options(rules.options_type, given))


@contextmanager
def _as_maker(site: Site, table_id: str, user_id: int) -> Iterator[tuple[Session, TableRow]]:
    with site.database.write() as session:
        table = tables.find(session, table_id, lock=True)
        if table.maker_id != user_id:
            raise Forbidden(N_("Only the table's host can do that."))
        check_waiting(table)
        yield session, table


def check_waiting(table: TableRow) -> None:
    if table.status == "cancelled":
        raise Conflict(N_("This table was cancelled."))
    if table.status in ("finished", "abandoned"):
        raise Conflict(N_("The game is already over."))
    if table.status != "waiting":
        raise Conflict(N_("The game has already started."))


def _bots(levels: list[str]) -> list[SeatRow]:
    return [SeatRow(bot_level=level) for level in levels]


def _seat(
    site: Site, session: Session, table: TableRow, actor_id: int, newcomers: list[SeatRow]
) -> None:
    table.seats += newcomers
    session.flush()
    table.touch(site.clock())
    if len(table.seats) == table.seat_count:
        if table.pace_is_default and len(table.people) == 1:
            table.pace = None
        play.start(site, session, table, actor_id)
