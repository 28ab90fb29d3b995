"""Stand-ins: bots that play for someone who is absent, or has handed their seat over."""

from engine.refusal import N_
from webapp.services.notices import queueing
from webapp.services.play import paces, plans, turns, votes
from webapp.services.refusals import Conflict, Consent
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import circles
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, StandIn, TableRow

_HANDS_OVER = N_("A bot will play your seat to the end, and you will take last place.")


def seat_stand_in(
    site: Site,
    db: Transaction,
    table: TableRow,
    seat: SeatRow,
    term: StandIn,
    actor_id: int | None,
) -> None:
    """Have a bot play a person's seat. The game is abandoned once all have gone for good."""
    starts_now = seat is table.seat_to_move and not seat.stand_in
    seat.stand_in, seat.order = term, None
    plans.end_call(db, table, seat)
    # Or a missed deadline would count as a vote.
    votes.end_proposal(table, seat)
    if term == "for now" and turns.is_faster(table.proposed_pace, table):
        table.proposed_pace = None
    if term == "for good" and table.circle_id:
        circles.check_by(db, table.circle_id, site.clock())
    if all(one.stand_in == "for good" for one in table.people):
        turns.end(site, db, table, "abandoned", actor_id)
        return
    if starts_now:
        turns.begin(site, db, table)
        if term == "for now":
            queueing.tell(site, db, seat.user_id, "stand-in", table)
    elif table.awaits_ready and turns.is_everyone_ready(table):
        turns.start_first_clock(site, db, table)
    if term == "for good":
        paces.count_votes(site, db, table, actor_id)


def call_stand_in(site: Site, table_id: str, user_id: int) -> None:
    """Let a player seat a stand-in for a rival who has been silent for a week."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if not table.overdue and any(one.stand_in == "for now" for one in table.people):
            raise Conflict(N_("A stand-in has already been called."))
        if not table.overdue or table.seat_to_move in (None, seat):
            raise Conflict(N_("A stand-in can be called only after seven days without a move."))
        seat_stand_in(site, db, table, table.seats[table.to_move or 0], "for now", user_id)


def take_back(site: Site, table_id: str, user_id: int) -> None:
    """Take my seat back from its stand-in."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if seat.stand_in:
            seat.stand_in = None
            if seat is table.seat_to_move:
                turns.begin(site, db, table)


def hand_over(site: Site, table_id: str, user_id: int, consent: Consent) -> None:
    """Give my seat to a bot for good."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        is_last = all(one.stand_in == "for good" for one in table.people if one is not seat)
        consent.need(votes.ENDS_GAME if is_last else _HANDS_OVER, N_("Hand my seat to a bot"))
        seat_stand_in(site, db, table, seat, "for good", user_id)
