"""What falls due when a turn begins or a game ends."""

import logging
from typing import Literal

from sqlalchemy.orm import Session

from webapp.services import notices
from webapp.services.site import Site
from webapp.store import jobs
from webapp.store.models import TableRow

logger = logging.getLogger(__name__)

BOT_TURN, DEADLINE, REMINDER = "bot", "deadline", "reminder"

DAY = 86_400
PACES = {"none": None, "90s": 90, "1d": DAY, "3d": 3 * DAY, "7d": 7 * DAY}
PACE_AMONG_PEOPLE = "3d"
IDLE_WEEK = 7 * DAY
SHARE_LEFT_AT_REMINDER = 0.25


def begin(site: Site, session: Session, table: TableRow) -> None:
    """Queue the bot that is to move, or start the player's clock and have them told."""
    now, seat = site.clock(), table.seat_to_move
    _stop(site, session, table)
    if seat is None:
        return
    if seat.played_by_bot:
        # The time is set before the bot thinks, so it cannot hint at the bot's cards.
        due_at = now if table.quick_bots else now + site.settings.bot_delay
        jobs.add(session, table.id, BOT_TURN, table.move_count, due_at)
    elif table.pace or len(table.people) > 1:
        table.turn_began_at = now
        set_deadline(session, table, now + (table.pace or IDLE_WEEK))
        notices.tell(site, session, seat.user, "turn", table)


def set_deadline(session: Session, table: TableRow, deadline: float) -> None:
    table.deadline = deadline
    jobs.add(session, table.id, DEADLINE, table.move_count, deadline)
    if table.pace and table.pace >= DAY:
        remind_at = deadline - table.pace * SHARE_LEFT_AT_REMINDER
        jobs.add(session, table.id, REMINDER, table.move_count, remind_at)


def end(
    site: Site,
    session: Session,
    table: TableRow,
    status: Literal["finished", "abandoned"],
    actor_id: int | None,
) -> None:
    _stop(site, session, table)
    table.end(status, site.clock())
    logger.info("Table %.6s is %s after %s moves", table.id, status, table.move_count)
    notices.tell_players(site, session, table, "over", actor_id)


def _stop(site: Site, session: Session, table: TableRow) -> None:
    table.turn_began_at, table.deadline, table.overdue = None, None, False
    table.touch(site.clock())
    jobs.clear(session, table.id)
    notices.withdraw(session, table, "turn", "hurry")
