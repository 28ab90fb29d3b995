"""When a player is away: stand-ins, handing over a seat, and abandoning a table."""

from sqlalchemy.orm import Session

from engine.refusal import N_
from webapp.services import notices, tables, turns
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store.models import SeatRow, StandIn, TableRow


def stand_in(
    site: Site,
    session: Session,
    table: TableRow,
    seat: SeatRow,
    term: StandIn,
    actor_id: int | None,
) -> None:
    starts_now = seat is table.seat_to_move and not seat.stand_in
    seat.stand_in, seat.order, seat.would_abandon = term, None, False
    table.touch(site.clock())
    if _is_given_up(table):
        turns.end(site, session, table, "abandoned", actor_id)
    elif starts_now:
        turns.begin(site, session, table)
        if term == "for now":
            notices.tell(site, session, seat.user, "stand-in", table)


def call_stand_in(site: Site, table_id: str, user_id: int) -> None:
    with tables.as_player(site, table_id, user_id) as (session, table, _):
        if not table.overdue or table.seat_to_move is None:
            raise Conflict(N_("A stand-in can be called only after seven days without a move."))
        stand_in(site, session, table, table.seat_to_move, "for now", user_id)


def take_back(site: Site, table_id: str, user_id: int) -> None:
    with tables.as_player(site, table_id, user_id) as (session, table, seat):
        _check_still_in(table, seat)
        if seat.stand_in:
            seat.stand_in = None
            table.touch(site.clock())
            if seat is table.seat_to_move:
                turns.begin(site, session, table)


def hand_over(site: Site, table_id: str, user_id: int) -> None:
    with tables.as_player(site, table_id, user_id) as (session, table, seat):
        _check_still_in(table, seat)
        stand_in(site, session, table, seat, "for good", user_id)


def vote_to_abandon(site: Site, table_id: str, user_id: int, agree: bool) -> None:
    with tables.as_player(site, table_id, user_id) as (session, table, seat):
        _check_still_in(table, seat)
        if seat.stand_in:
            raise Conflict(N_("Take your seat back first."))
        seat.would_abandon = agree
        table.touch(site.clock())
        if _is_given_up(table):
            turns.end(site, session, table, "abandoned", user_id)


def _check_still_in(table: TableRow, seat: SeatRow) -> None:
    tables.check_playing(table)
    if seat.stand_in == "for good":
        raise Conflict(N_("You have handed this seat over for good."))


def _is_given_up(table: TableRow) -> bool:
    """Someone who has drifted away has no vote, but may come back, so their stand-in plays on."""
    present = [seat for seat in table.people if not seat.stand_in]
    if present:
        return all(seat.would_abandon for seat in present)
    return all(seat.stand_in == "for good" for seat in table.people)
