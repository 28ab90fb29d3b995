"""Time limits: reminders, running out, and giving more."""

from engine.refusal import N_
from webapp.services.notices import queueing
from webapp.services.play import stand_ins, turns
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import jobs

MOST_AT_ONCE = 20
KINDS = (turns.REMINDER, turns.DEADLINE, turns.END_OF_PAUSE, turns.END_OF_HOSTS_SAY)


def claim(site: Site, due_by: float | None = None) -> list[jobs.Job]:
    """Lease the clocks' jobs that are due, or were by `due_by`."""
    now = site.clock()
    return jobs.claim(site.database, KINDS, now, now if due_by is None else due_by, MOST_AT_ONCE)


def run_job(site: Site, job: jobs.Job) -> None:
    """Send a reminder, end a pause, or act on a deadline that has passed."""
    with lookup.changing(site, job.table_id) as (db, table):
        seat = table.seat_to_move
        # A move, or a gift of time, may have come between the claim and now.
        if not jobs.finish(db, job) or seat is None:
            return
        if job.kind == turns.REMINDER:
            queueing.tell(site, db, seat.user_id, "hurry" if table.pace else "turn", table)
            seat.touch()
        elif job.kind == turns.END_OF_PAUSE:
            table.paused_by = table.paused_until = None
        elif job.kind == turns.END_OF_HOSTS_SAY:
            table.touch_players()
        elif table.limit or table.is_dealt:
            stand_ins.seat_stand_in(site, db, table, seat, "for now", actor_id=None)
        else:
            table.overdue = True


def give_time(site: Site, table_id: str, user_id: int, seen_deadline: int | None) -> None:
    """Add one whole limit to the deadline that the giver saw, so that a double click adds one."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_still_in(table, seat)
        if seat is table.seat_to_move:
            raise Forbidden(N_("Only your rivals can give you more time."))
        if table.pace and table.deadline and int(table.deadline) - table.pace == seen_deadline:
            raise Conflict(N_("More time had just been given, and it counts once."))
        if not table.limit or table.deadline is None or int(table.deadline) != seen_deadline:
            raise Conflict(N_("The clock had changed, so no time was added."))
        jobs.clear(db, table.id)
        queueing.withdraw(db, table, "hurry")
        turns.set_deadline(db, table, table.deadline + table.limit, site.clock())
