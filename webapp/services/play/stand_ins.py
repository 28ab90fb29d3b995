"""When a player is away: stand-ins, handing over a seat, and abandoning a table."""

from engine.refusal import N_
from webapp.services.notices import queueing
from webapp.services.play import game_state, turns
from webapp.services.refusals import Conflict, Consent, DamagedGame
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, StandIn, TableRow

_DECIDES = N_("Yours is the deciding vote. The game will end for good, with no winner.")
_ENDS_GAME = N_("The game will end for good, with no winner.")
_HANDS_OVER = N_("A bot will play your seat to the end, and the game will count as a last place.")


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
    # Or a missed deadline would count as a vote.
    drop_proposal(table)
    table.touch(site.clock())
    if all(one.stand_in == "for good" for one in table.people):
        turns.end(site, db, table, "abandoned", actor_id)
    elif starts_now:
        turns.begin(site, db, table)
        if term == "for now":
            queueing.tell(site, db, seat.user_id, "stand-in", table)
    elif table.awaits_ready and turns.is_everyone_ready(table):
        turns.start_first_clock(site, db, table)


def call_stand_in(site: Site, table_id: str, user_id: int) -> None:
    """Let a player seat a stand-in for a rival who has been silent for a week."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if not table.overdue or table.seat_to_move in (None, seat):
            raise Conflict(N_("A stand-in can be called only after seven days without a move."))
        seat_stand_in(site, db, table, table.seats[table.to_move or 0], "for now", user_id)


def take_back(site: Site, table_id: str, user_id: int) -> None:
    """Take my seat back from its stand-in."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if seat.stand_in:
            seat.stand_in = None
            table.touch(site.clock())
            if seat is table.seat_to_move:
                turns.begin(site, db, table)


def hand_over(site: Site, table_id: str, user_id: int, consent: Consent) -> None:
    """Give my seat to a bot for good."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        is_last = all(one.stand_in == "for good" for one in table.people if one is not seat)
        consent.need(_ENDS_GAME if is_last else _HANDS_OVER, N_("Hand my seat to a bot"))
        seat_stand_in(site, db, table, seat, "for good", user_id)


def vote_to_abandon(
    site: Site, table_id: str, user_id: int, consent: Consent, *, only_if_proposed: bool = False
) -> None:
    """Propose to abandon the game, or agree to. It ends once all who are present have agreed.

    A program has no vote. Nobody can vote at a game that cannot be read, so there one is enough.
    """
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        is_damaged = _is_damaged(site, db, table)
        if seat.stand_in and not is_damaged:
            raise Conflict(N_("Take your seat back first."))
        if not any(one.would_abandon for one in table.people):
            if only_if_proposed:
                raise Conflict(N_("That proposal has ended, so the game goes on."))
            drop_proposal(table)
        seat.would_abandon = True
        table.touch(site.clock())
        if is_damaged or all(
            one.would_abandon or one.stand_in or one.owner_id for one in table.people
        ):
            is_vote = len(table.people) > 1 and not is_damaged
            consent.need(_DECIDES if is_vote else _ENDS_GAME, N_("Abandon the game"))
            turns.end(site, db, table, "abandoned", user_id)


def vote_to_play_on(site: Site, table_id: str, user_id: int) -> None:
    """Withdraw my vote to abandon the game or, if I have cast none, end the proposal."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        lookup.check_still_in(table, seat)
        if seat.stand_in:
            raise Conflict(N_("Take your seat back first."))
        if seat.would_abandon:
            seat.would_abandon = False
        elif any(one.would_abandon for one in table.people):
            drop_proposal(table)
            seat.would_play_on = True
        table.touch(site.clock())


def drop_proposal(table: TableRow) -> None:
    """Forget all votes on abandoning the game."""
    for seat in table.people:
        seat.would_abandon = seat.would_play_on = False


def _is_damaged(site: Site, db: Transaction, table: TableRow) -> bool:
    try:
        rules = lookup.game_of(site, table).rules
        stored_json.options_of(rules, table)
        game_state.load_history(db, rules, table)
        game_state.load_state(db, rules, table)
    except DamagedGame:
        return True
    return False
