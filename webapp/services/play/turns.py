"""What falls due when a turn begins or a game ends."""

import logging
from contextlib import suppress
from math import inf
from typing import Literal

from webapp.services import limits
from webapp.services.notices import circle_news, queueing
from webapp.services.site import Site
from webapp.store import circle_results, jobs, ratings, tallies
from webapp.store.database import Transaction
from webapp.store.models import TableRow

logger = logging.getLogger(__name__)

BOT_TURN, DEADLINE, REMINDER, END_OF_PAUSE = "bot", "deadline", "reminder", "end of pause"
DEBRIEF = "debrief"
END_OF_HOSTS_SAY = "anyone may start"

HOUR, DAY = 3600, 86_400
PACES = {
    "none": None,
    "90s": 90,
    "5m": 300,
    "12h": 12 * HOUR,
    "1d": DAY,
    "3d": 3 * DAY,
    "7d": 7 * DAY,
}
SLOW_PACE = 12 * HOUR
PACE_AMONG_PEOPLE = "3d"
IDLE_WEEK = 7 * DAY
SHARE_LEFT_AT_REMINDER = 0.25
HOSTS_SAY = 120
"""For this many seconds, only the host can start the first clock before everyone is ready."""


def is_slow(pace: int | None) -> bool:
    """Say whether people play over days at this pace, and not in one sitting."""
    return pace is None or pace >= SLOW_PACE


def is_faster(name: str | None, table: TableRow) -> bool:
    """Say whether the pace of this name leaves less time for a move than the table's does."""
    return (PACES[name or "none"] or inf) < (table.pace or inf)


def begin(site: Site, db: Transaction, table: TableRow, share_of_pause: float = 1) -> None:
    """Queue the bot that is to move, or start the player's clock and have them told."""
    now, seat = site.clock(), table.seat_to_move
    _stop(db, table)
    table.awaits_ready &= not is_everyone_ready(table)
    if table.paused_until and table.paused_until <= now:
        table.paused_by = table.paused_until = None
    if seat is None:
        return
    if seat.played_by_bot:
        # The time is set before the bot thinks, so it cannot hint at the bot's cards.
        due_at = now if table.quick_bots else now + site.settings.bot_delay * share_of_pause
        jobs.add(db, jobs.Job(table.id, BOT_TURN, table.move_count, due_at))
    elif table.limit or len(table.people) > 1:
        held_until = seat.away_until if is_slow(table.pace) else table.paused_until
        table.turn_began_at = max(now, held_until or 0)
        set_deadline(db, table, table.turn_began_at + (table.limit or IDLE_WEEK), now)
        if not seat.is_called:
            queueing.tell(site, db, seat.user_id, "turn", table)
        elif table.pace is None:
            # With no limit, nothing else would ever say that the game now waits for them.
            jobs.add(db, jobs.Job(table.id, REMINDER, table.move_count, table.turn_began_at + DAY))


def is_everyone_ready(table: TableRow) -> bool:
    return all(seat.is_ready or seat.stand_in for seat in table.people)


def may_anyone_start(started_at: float | None, now: float) -> bool:
    """Say whether the host has had their time to start the first clock."""
    return now >= (started_at or 0) + HOSTS_SAY


def start_first_clock(site: Site, db: Transaction, table: TableRow) -> None:
    """Stop waiting for the players to be ready."""
    table.awaits_ready = False
    if table.seat_to_move and not table.seat_to_move.played_by_bot:
        begin(site, db, table)


def set_deadline(db: Transaction, table: TableRow, deadline: float, now: float) -> None:
    """Set when the turn runs out, and queue that and whatever is due before it."""
    table.deadline = deadline
    due = [jobs.Job(table.id, DEADLINE, table.move_count, deadline)]
    if table.pace and is_slow(table.pace):
        remind_at = deadline - table.pace * SHARE_LEFT_AT_REMINDER
        due.append(jobs.Job(table.id, REMINDER, table.move_count, remind_at))
    if table.paused_until:
        due.append(jobs.Job(table.id, END_OF_PAUSE, table.move_count, table.paused_until))
    if table.awaits_ready and table.started_at and table.started_at + HOSTS_SAY > now:
        due.append(
            jobs.Job(table.id, END_OF_HOSTS_SAY, table.move_count, table.started_at + HOSTS_SAY)
        )
    jobs.add(db, *due)


def end(
    site: Site,
    db: Transaction,
    table: TableRow,
    status: Literal["finished", "abandoned"],
    actor_id: int | None,
) -> None:
    """End a game, stop its clock and tell its players."""
    _stop(db, table)
    table.end(status, site.clock())
    if table.circle_id and circle_results.note_end(db, table, site.clock()):
        circle_news.post(site, db, table.circle_id, "post result", table.id)
    if status == "finished":
        tallies.add(db, tallies.Totals().count(table))
        ratings.add(db, table)
        _start_debrief(site, db, table)
    logger.info("Table %.6s is %s after %s moves", table.id, status, table.move_count)
    queueing.tell_players(site, db, table, "over", actor_id)


def _start_debrief(site: Site, db: Transaction, table: TableRow) -> None:
    """Queue a game's debrief at the cost of the first of its people who is within their limit."""
    if not (site.settings.debriefs_unasked and site.games[table.game].coach):
        return
    for seat in table.humans:
        with suppress(limits.TooSoon):
            site.spend(limits.DEBRIEFS, seat.user_id)
            table.debriefed_to = 0
            jobs.add(db, jobs.Job(table.id, DEBRIEF, 0, site.clock()))
            return


def _stop(db: Transaction, table: TableRow) -> None:
    table.turn_began_at, table.deadline, table.overdue = None, None, False
    jobs.clear(db, table.id)
    queueing.withdraw(db, table, "turn", "hurry")
