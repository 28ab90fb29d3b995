"""Voting to abandon a running game."""

from engine.refusal import N_
from webapp.services.play import game_state, turns
from webapp.services.refusals import Conflict, Consent, DamagedGame
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow
from webapp.store.placing import tally_for

ENDS_GAME = N_("The game will end for good, with no winner.")
_DECIDES = N_("Yours is the deciding vote. The game will end for good, with no winner.")


def vote_to_abandon(
    site: Site, table_id: str, user_id: int, consent: Consent, *, only_if_proposed: bool = False
) -> None:
    """Propose to abandon the game, or agree to.

    One vote is enough at a game that cannot be read, and from a player who may call it off.
    """
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        is_enough = seat.may_call_off or _is_damaged(site, db, table)
        if seat.stand_in and not is_enough:
            raise Conflict(N_("Take your seat back first."))
        if not _is_proposed(table):
            if only_if_proposed:
                raise Conflict(N_("That proposal has ended, so the game goes on."))
            forget(table)
        seat.would_abandon = True
        if is_enough or is_deciding(table, seat):
            is_vote = len(table.people) > 1 and not is_enough
            consent.need(_DECIDES if is_vote else ENDS_GAME, N_("Abandon the game"))
            turns.end(site, db, table, "abandoned", user_id)


def is_deciding(table: TableRow, seat: SeatRow) -> bool:
    """Say whether this seat's vote would end the game.

    All who are present must agree. A program has no vote. Running out of time is not one either,
    so in a game that counts, a player whose rivals have stand-ins needs one of them.
    """
    rivals = [one for one in table.people if one is not seat and one.stand_in != "for good"]
    if not all(one.would_abandon or one.stand_in or one.owner_id for one in rivals):
        return False
    is_alone = bool(rivals) and not any(one.would_abandon for one in rivals)
    return not (is_alone and tally_for(table) == "among people")


def vote_to_play_on(site: Site, table_id: str, user_id: int) -> None:
    """Withdraw my vote to abandon the game or, if I have cast none, end the proposal."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        lookup.check_still_in(table, seat)
        if seat.stand_in:
            raise Conflict(N_("Take your seat back first."))
        if seat.would_abandon:
            seat.would_abandon = False
        elif _is_proposed(table):
            end_proposal(table, seat)
            seat.would_play_on = True


def end_proposal(table: TableRow, by: SeatRow) -> None:
    """End any proposal to abandon the game, and have the others told whose seat ended it."""
    if _is_proposed(table):
        forget(table)
        for seat in table.people:
            seat.proposal_ended_by = None if seat is by and not by.stand_in else by.number


def forget(table: TableRow) -> None:
    """Forget all votes on abandoning the game."""
    for seat in table.people:
        seat.would_abandon, seat.would_play_on, seat.proposal_ended_by = False, False, None


def _is_proposed(table: TableRow) -> bool:
    return any(seat.would_abandon for seat in table.people)


def _is_damaged(site: Site, db: Transaction, table: TableRow) -> bool:
    try:
        rules = lookup.game_of(site, table).rules
        stored_json.options_of(rules, table)
        game_state.load_history(db, rules, table)
        game_state.load_state(db, rules, table)
    except DamagedGame:
        return True
    return False
