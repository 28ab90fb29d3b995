"""Clocks of minutes that wait: until the players are ready, and while one of them pauses."""

from engine.refusal import N_
from webapp.services.play import turns
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import jobs
from webapp.store.database import Transaction
from webapp.store.models import TableRow

MOST_PAUSES = 3
LONGEST_PAUSE = turns.HOUR


def say_ready(site: Site, table_id: str, user_id: int, *, for_all: bool) -> None:
    """Note that a player is ready. With `for_all`, they start the first clock now."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        may_start = table.maker_id == user_id or turns.may_anyone_start(
            table.started_at, site.clock()
        )
        if for_all and not may_start:
            raise Forbidden(N_("For the first two minutes, only the table's host can do that."))
        if table.awaits_ready:
            seat.is_ready = True
            if for_all or turns.is_everyone_ready(table):
                turns.start_first_clock(site, db, table)


def pause(site: Site, table_id: str, user_id: int) -> None:
    """Hold the clock for an hour, or until someone resumes. Moves can still be made."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if turns.is_slow(table.limit):
            raise Conflict(N_("Only a running clock of minutes can be paused."))
        if table.paused_by == seat.number:
            return
        if table.paused_until:
            raise Conflict(N_("The clock was already paused."))
        if seat.pauses >= MOST_PAUSES:
            raise Conflict(N_("You have used your %(most)s pauses in this game."), most=MOST_PAUSES)
        now = site.clock()
        seat.pauses += 1
        table.paused_by, table.paused_until = seat.number, now + LONGEST_PAUSE
        _go_on_at(db, table, now + LONGEST_PAUSE, now)


def resume(site: Site, table_id: str, user_id: int) -> None:
    """End a pause, if there is one."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if table.paused_until:
            now = site.clock()
            table.paused_by = table.paused_until = None
            _go_on_at(db, table, now, now)


def _go_on_at(db: Transaction, table: TableRow, moment: float, now: float) -> None:
    """Have the clock run from that moment, with the time that it has left. A bot has no clock."""
    if table.deadline is not None:
        left = table.deadline - max(now, table.turn_began_at or 0)
        table.turn_began_at = moment
        jobs.clear(db, table.id)
        turns.set_deadline(db, table, moment + left, now)
