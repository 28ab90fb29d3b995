"""When a player is away: stand-ins, handing over a seat, and abandoning a table."""

from engine.refusal import N_
from webapp.services.notices import queueing
from webapp.services.play import turns
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, StandIn, TableRow


def seat_stand_in(
    site: Site,
    db: Transaction,
    table: TableRow,
    seat: SeatRow,
    term: StandIn,
    actor_id: int | None,
) -> None:
    """Have a bot play a person's seat. The game is abandoned if nobody else wants to go on."""
    starts_now = seat is table.seat_to_move and not seat.stand_in
    seat.stand_in, seat.order, seat.would_abandon = term, None, False
    table.touch(site.clock())
    if _is_given_up(table):
        turns.end(site, db, table, "abandoned", actor_id)
    elif starts_now:
        turns.begin(site, db, table)
        if term == "for now":
            queueing.tell(site, db, seat.user_id, "stand-in", table)


def call_stand_in(site: Site, table_id: str, user_id: int) -> None:
    """Let a player seat a stand-in for a rival who has been silent for a week."""
    with lookup.as_player(site, table_id, user_id) as (db, table, _):
        if not table.overdue or table.seat_to_move is None:
            raise Conflict(N_("A stand-in can be called only after seven days without a move."))
        seat_stand_in(site, db, table, table.seat_to_move, "for now", user_id)


def take_back(site: Site, table_id: str, user_id: int) -> None:
    """Take my seat back from its stand-in."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        _check_still_in(table, seat)
        if seat.stand_in:
            seat.stand_in = None
            table.touch(site.clock())
            if seat is table.seat_to_move:
                turns.begin(site, db, table)


def hand_over(site: Site, table_id: str, user_id: int) -> None:
    """Give my seat to a bot for good."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        _check_still_in(table, seat)
        seat_stand_in(site, db, table, seat, "for good", user_id)


def vote_to_abandon(site: Site, table_id: str, user_id: int, agree: bool) -> None:
    """Cast or withdraw my vote. The game ends once all who are present agree."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        _check_still_in(table, seat)
        if seat.stand_in:
            raise Conflict(N_("Take your seat back first."))
        seat.would_abandon = agree
        table.touch(site.clock())
        if _is_given_up(table):
            turns.end(site, db, table, "abandoned", user_id)


def _check_still_in(table: TableRow, seat: SeatRow) -> None:
    lookup.check_playing(table)
    if seat.stand_in == "for good":
        raise Conflict(N_("You have handed this seat over for good."))


def _is_given_up(table: TableRow) -> bool:
    """Say whether to abandon. Someone who has drifted away has no vote, but may come back."""
    present = [seat for seat in table.people if not seat.stand_in]
    if present:
        return all(seat.would_abandon for seat in present)
    return all(seat.stand_in == "for good" for seat in table.people)
