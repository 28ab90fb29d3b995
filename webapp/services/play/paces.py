"""Changing the pace of a running game, by agreement."""

from engine.refusal import N_
from webapp.services.play import turns
from webapp.services.play.moves import LiveGame
from webapp.services.refusals import BadField, Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import jobs
from webapp.store.database import Transaction
from webapp.store.models import SeatRow, TableRow

YES_TO_MINUTES_LASTS = turns.HOUR
"""Or a clock of minutes could start while someone who agreed yesterday is asleep."""


def vote(site: Site, table_id: str, user_id: int, name: str) -> None:
    """Propose a pace, or agree to it. It takes effect once enough players have agreed."""
    if name not in turns.PACES:
        raise BadField("pace", N_("Choose one of the time limits."))
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if turns.PACES[name] == table.pace:
            return
        if turns.is_faster(name, table) and table.has_program:
            raise Conflict(N_("The pace cannot get faster while a program is seated."))
        for one in table.people if table.proposed_pace != name else ():
            one.agreed_to_pace_at = None
        table.proposed_pace, seat.agreed_to_pace_at = name, site.clock()
        count_votes(site, db, table, user_id)


def count_votes(site: Site, db: Transaction, table: TableRow, actor_id: int | None) -> None:
    """Change a locked table's pace if its proposal needs no more yeses."""
    if table.proposed_pace is None:
        return
    pace, now = turns.PACES[table.proposed_pace], site.clock()
    for one in table.people:
        has_lapsed = now - (one.agreed_to_pace_at or now) > YES_TO_MINUTES_LASTS
        if one.stand_in == "for good" or (has_lapsed and not turns.is_slow(pace)):
            one.agreed_to_pace_at = None
    if not any(one.agreed_to_pace_at for one in table.people):
        table.proposed_pace = None
    elif not _awaited(table):
        _change(site, db, table, pace, actor_id)


def withdraw(site: Site, table_id: str, user_id: int, name: str) -> None:
    """Take back my yes to this pace. The proposal ends with its last yes."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if table.proposed_pace == name:
            seat.agreed_to_pace_at = None
            count_votes(site, db, table, user_id)


def decline(site: Site, table_id: str, user_id: int, name: str) -> None:
    """End the proposal of this pace, whoever made it."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        lookup.check_still_in(table, seat)
        if table.proposed_pace == name:
            table.proposed_pace = None


def _awaited(table: TableRow) -> list[SeatRow]:
    """List those whose yes the proposal still needs. For a slower pace, any one of them will do."""
    silent = [one for one in table.humans if not one.agreed_to_pace_at]
    if turns.is_faster(table.proposed_pace, table):
        return [one for one in silent if not one.stand_in]
    return silent if len(table.humans) - len(silent) < 2 else []


def _change(
    site: Site, db: Transaction, table: TableRow, pace: int | None, actor_id: int | None
) -> None:
    """Start the present turn again at the new pace, with no less time than it had."""
    deadline = None if table.awaits_ready else table.deadline
    table.pace, table.pace_is_default, table.proposed_pace = pace, False, None
    if turns.is_slow(pace):
        table.awaits_ready, table.paused_by, table.paused_until = False, None, None
    LiveGame(site, db, table).pass_turn(actor_id)
    if deadline and table.deadline and deadline > table.deadline:
        jobs.clear(db, table.id)
        turns.set_deadline(db, table, deadline, site.clock())
