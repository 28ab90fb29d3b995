"""Judging the decisions of a game that is over. The worker does it a few moves at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine import snapshots
from engine.basics import Move
from engine.coach import Coach, decisions_in
from engine.judgement import Judgement, charged_once, given_away
from engine.refusal import N_, Refusal
from webapp.services import limits
from webapp.services.play import game_state
from webapp.services.play.turns import DEBRIEF
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store import jobs, judgements, moves
from webapp.store.database import Transaction
from webapp.store.models import TableRow

# Few enough to be judged well within a job's lease.
MOVES_AT_ONCE = 6
MOST_TRIES = 3


@dataclass(frozen=True)
class Debrief:
    judged_to: int
    judgements: dict[int, Judgement]
    """By the number of the move."""
    has_failed: bool

    @property
    def is_outdated(self) -> bool:
        return any(one.is_outdated for one in self.judgements.values())


def ask(site: Site, table_id: str, user_id: int) -> None:
    """Queue a game's debrief, unless it has a sound one or is getting one."""
    with lookup.changing(site, table_id) as (db, table):
        lookup.find_over(db, table_id, user_id)
        _coach(site, table)
        made = stored(db, table)
        if made is None or made.has_failed or made.is_outdated:
            site.spend(limits.DEBRIEFS, user_id)
            jobs.clear(db, table_id)
            judgements.clear(db, table_id)
            _queue_from(0, site, db, table)


def stored(db: Transaction, table: TableRow) -> Debrief | None:
    """Load as much of a debrief as has been made, or None if none was started."""
    if table.debriefed_to is None:
        return None
    has_failed = table.debriefed_to < table.move_count and not jobs.is_queued(db, table.id, DEBRIEF)
    return Debrief(table.debriefed_to, _judgements(db, table), has_failed)


def claim(site: Site) -> list[jobs.Job]:
    """Lease the next few moves of one debrief. One that keeps failing is given up."""
    now = site.clock()
    claimed = jobs.claim(site.database, (DEBRIEF,), now, now, most=1)
    if claimed and claimed[0].attempts >= MOST_TRIES:
        with site.database.write() as db:
            jobs.finish(db, claimed.pop())
    return claimed


def batch_for(site: Site, job: jobs.Job) -> Callable[[], dict[int, Judgement]]:
    """Prepare the work of judging a job's moves, for the coach's process to do."""
    with site.database.read() as db:
        table = lookup.find(db, job.table_id)
        rules, first = lookup.game_of(site, table).rules, job.move_count
        made = moves.made(db, table.id, after=first)[:MOVES_AT_ONCE]
        by_number = {number: Move(move) for number, (_, move) in enumerate(made, start=first + 1)}
        decisions = decisions_in(rules, game_state.positions(db, rules, table, first), by_number)
        return partial(_coach(site, table).judge_all, decisions)


def store(site: Site, job: jobs.Job, judged: dict[int, Judgement]) -> None:
    """Save a batch of judgements, and queue the next."""
    with lookup.changing(site, job.table_id) as (db, table):
        if jobs.finish(db, job):
            judgements.add(db, table.id, {at: snapshots.dump(one) for at, one in judged.items()})
            _queue_from(job.move_count + MOVES_AT_ONCE, site, db, table)
            if table.debriefed_to == table.move_count:
                _sum_up(db, table)


def _judgements(db: Transaction, table: TableRow) -> dict[int, Judgement]:
    rows = judgements.at_table(db, table.id).items()
    return charged_once({number: stored_json.load(table, text, Judgement) for number, text in rows})


def _sum_up(db: Transaction, table: TableRow) -> None:
    """Note, for each person's profile, how they did in the moves that they made by hand."""
    judged, rows = _judgements(db, table), moves.all_rows(db, table.id)
    for seat in table.people:
        mine = [row.number for row in rows if row.seat == seat.number and row.source == "player"]
        own = [judged[number] for number in mine if number in judged]
        if not any(one.is_outdated for one in own):
            seat.decisions, seat.given_away = len(own), given_away(own)


def _queue_from(number: int, site: Site, db: Transaction, table: TableRow) -> None:
    table.debriefed_to = min(number, table.move_count)
    if number < table.move_count:
        jobs.add(db, jobs.Job(table.id, DEBRIEF, number, site.clock()))


def _coach(site: Site, table: TableRow) -> Coach:
    coach = lookup.game_of(site, table).coach
    if coach is None:
        raise Refusal(N_("This game has no debrief."))
    return coach
