"""When bots move, and what they are given to think about."""

from dataclasses import dataclass

from engine.basics import Seat
from engine.game import Bot
from engine.levels import DEFAULT_LEVEL
from engine.refusal import N_
from engine.views import AnyKnowledge
from webapp.services.play import game_state
from webapp.services.play.turns import BOT_TURN
from webapp.services.refusals import Forbidden
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import jobs

# A turn is claimed this long before it is due, so that thinking does not show in its timing.
THINKING_TIME = 1.0


@dataclass(frozen=True)
class Decision:
    """All that a bot's process needs to choose a move."""

    bot: Bot
    fallback: Bot
    knowledge: AnyKnowledge
    seed: int


def claim(site: Site, most: int) -> list[jobs.Job]:
    """Lease the bots' turns that will be due by the time that they have been thought about."""
    now = site.clock()
    return jobs.claim(site.database, (BOT_TURN,), now, due_by=now + THINKING_TIME, most=most)


def decision_for(site: Site, job: jobs.Job) -> Decision | None:
    """Load what the bot knows, or give None if another worker has made the move meanwhile."""
    with site.database.read() as db:
        table = lookup.find(db, job.table_id)
        if table.move_count != job.move_count or table.to_move is None:
            return None
        game, seat = lookup.game_of(site, table), Seat(table.to_move)
        bot = game.bots[table.seats[seat].bot_level or DEFAULT_LEVEL]
        knowledge = game_state.knowledge(db, game.rules, table, seat)
    return Decision(bot, game.bots[DEFAULT_LEVEL], knowledge, seed=site.chance.getrandbits(64))


def set_quick(site: Site, table_id: str, user_id: int, quick: bool) -> None:
    """Have the bots at a table move without a pause, or with one again."""
    with lookup.changing(site, table_id) as (db, table):
        if [seat.user_id for seat in table.people] != [user_id] or table.status == "waiting":
            raise Forbidden(N_("Only someone who plays alone against bots can set their speed."))
        lookup.check_playing(table)
        table.quick_bots = quick
        if quick:
            jobs.bring_forward(db, BOT_TURN, site.clock(), table_id)


def shorten_pauses(site: Site) -> None:
    """Let turns that were queued under a longer delay fall due under today's."""
    with site.database.write() as db:
        jobs.bring_forward(db, BOT_TURN, site.clock() + site.settings.bot_delay)
