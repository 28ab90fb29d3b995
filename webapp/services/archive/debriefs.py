"""Judging the decisions of a game that is over. The worker does it a few moves at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine import snapshots
from engine.basics import Move, Seat
from engine.lookahead import Coach, Judgement
from engine.refusal import N_, Refusal
from webapp.services import limits
from webapp.services.play import game_state
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store import jobs, judgements, moves
from webapp.store.database import Transaction
from webapp.store.models import TableRow

DEBRIEF = "debrief"
# Few enough that a bot's turn, which waits behind them, is still on time.
MOVES_AT_ONCE = 3


@dataclass(frozen=True)
class Debrief:
    judged_to: int
    judgements: dict[int, Judgement]
    """By the number of the move."""


def ask(site: Site, table_id: str, user_id: int) -> None:
    """Queue a game's debrief, unless it has been asked for already."""
    with lookup.changing(site, table_id) as (db, table):
        lookup.find_over(db, table_id, user_id)
        _coach(site, table)
        if table.debriefed_to is None:
            site.spend(limits.DEBRIEFS, user_id)
            _go_on_from(0, site, db, table)


def stored(db: Transaction, table: TableRow) -> Debrief | None:
    """Load as much of a debrief as has been made, or None if nobody has asked for one."""
    if table.debriefed_to is None:
        return None
    rows = judgements.at_table(db, table.id).items()
    judged = {number: stored_json.load(table, text, Judgement) for number, text in rows}
    return Debrief(table.debriefed_to, judged)


def claim(site: Site) -> list[jobs.Job]:
    """Lease the next few moves of one debrief."""
    now = site.clock()
    return jobs.claim(site.database, (DEBRIEF,), now, now, most=1)


def batch_for(site: Site, job: jobs.Job) -> Callable[[], dict[int, Judgement]]:
    """Prepare the work of judging a job's moves, for the bots' process to do."""
    with site.database.read() as db:
        table = lookup.find(db, job.table_id)
        rules, decisions = lookup.game_of(site, table).rules, {}
        made = moves.made(db, table.id, after=job.move_count)[:MOVES_AT_ONCE]
        for before, (seat, move) in enumerate(made, start=job.move_count):
            known = game_state.knowledge(db, rules, table, Seat(seat), before)
            if len(known.legal) > 1 and move in known.legal:
                decisions[before + 1] = (known, Move(move))
        return partial(_coach(site, table).judge_all, decisions)


def store(site: Site, job: jobs.Job, judged: dict[int, Judgement]) -> None:
    """Save a batch of judgements, and queue the next."""
    with lookup.changing(site, job.table_id) as (db, table):
        if jobs.finish(db, job):
            judgements.add(db, table.id, {at: snapshots.dump(one) for at, one in judged.items()})
            _go_on_from(job.move_count + MOVES_AT_ONCE, site, db, table)


def _go_on_from(number: int, site: Site, db: Transaction, table: TableRow) -> None:
    table.debriefed_to = min(number, table.move_count)
    if number < table.move_count:
        jobs.add(db, jobs.Job(table.id, DEBRIEF, number, site.clock()))


def _coach(site: Site, table: TableRow) -> Coach:
    coach = lookup.game_of(site, table).coach
    if coach is None:
        raise Refusal(N_("This game has no debrief."))
    return coach
