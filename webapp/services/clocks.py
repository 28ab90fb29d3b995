"""Time limits: reminders, running out, and giving more."""

from engine.refusal import N_
from webapp.services import absence, notices, tables, turns
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.store import jobs

MOST_AT_ONCE = 20


def claim(site: Site) -> list[jobs.Job]:
    now = site.clock()
    return jobs.claim(site.database, (turns.REMINDER, turns.DEADLINE), now, now, MOST_AT_ONCE)


def ring(site: Site, job: jobs.Job) -> None:
    with site.database.write() as session:
        table = tables.find(session, job.table_id, lock=True)
        seat = table.seat_to_move
        # A move, or a gift of time, may have come between the claim and now.
        if not jobs.finish(session, job) or seat is None:
            return
        if job.kind == turns.REMINDER:
            notices.tell(site, session, seat.user, "hurry", table)
            seat.revision += 1
        elif table.pace:
            absence.stand_in(site, session, table, seat, "for now", actor_id=None)
        else:
            table.overdue = True
            table.touch(site.clock())


def give_time(site: Site, table_id: str, user_id: int, seen_deadline: int | None) -> None:
    """Add one whole limit to the deadline that the giver saw, so that a double click adds one."""
    with tables.as_player(site, table_id, user_id) as (session, table, seat):
        if seat is table.seat_to_move:
            raise Forbidden(N_("Only your rivals can give you more time."))
        if not table.pace or table.deadline is None or int(table.deadline) != seen_deadline:
            raise Conflict(N_("The clock had changed, so no time was added."))
        jobs.clear(session, table.id)
        notices.withdraw(session, table, "hurry")
        turns.set_deadline(session, table, table.deadline + table.pace)
        table.touch(site.clock())
