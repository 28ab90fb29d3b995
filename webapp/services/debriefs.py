"""Judging the decisions of a game that is over. The worker does it a few moves at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy.orm import Session

from engine import snapshots
from engine.basics import Move, Seat
from engine.lookahead import Coach, Judgement
from engine.refusal import N_, Refusal
from webapp.services import limits, positions, tables
from webapp.services.site import Site
from webapp.store import jobs, moves
from webapp.store.models import JudgementRow, TableRow

DEBRIEF = "debrief"
# Few enough that a bot's turn, which waits behind them, is still on time.
MOVES_AT_ONCE = 3


@dataclass(frozen=True)
class Debrief:
    judged_to: int
    judgements: dict[int, Judgement]
    """By the number of the move."""


def ask(site: Site, table_id: str, user_id: int) -> None:
    with site.database.write() as session:
        tables.find(session, table_id, lock=True)
        table = tables.find_over(session, table_id, user_id)
        _coach(site, table)
        if table.debriefed_to is None:
            site.spend(limits.DEBRIEFS, user_id)
            _go_on_from(0, site, session, table)


def stored(session: Session, table: TableRow) -> Debrief | None:
    if table.debriefed_to is None:
        return None
    rows = moves.judgements(session, table.id)
    judgements = {row.number: positions.load(table, row.judgement, Judgement) for row in rows}
    return Debrief(table.debriefed_to, judgements)


def claim(site: Site) -> list[jobs.Job]:
    now = site.clock()
    return jobs.claim(site.database, (DEBRIEF,), now, now, most=1)


def batch_for(site: Site, job: jobs.Job) -> Callable[[], dict[int, Judgement]]:
    with site.database.read() as session:
        table = tables.find(session, job.table_id)
        rules, decisions = tables.game_of(site, table).rules, {}
        made = moves.made(session, table.id, after=job.move_count)[:MOVES_AT_ONCE]
        for before, (seat, move) in enumerate(made, start=job.move_count):
            known = positions.knowledge(session, rules, table, Seat(seat), before)
            if len(known.legal) > 1 and move in known.legal:
                decisions[before + 1] = (known, Move(move))
        return partial(_coach(site, table).judge_all, decisions)


def store(site: Site, job: jobs.Job, judgements: dict[int, Judgement]) -> None:
    with site.database.write() as session:
        table = tables.find(session, job.table_id, lock=True)
        if jobs.finish(session, job):
            session.add_all(
                JudgementRow(table_id=table.id, number=number, judgement=snapshots.dump(judgement))
                for number, judgement in judgements.items()
            )
            _go_on_from(job.move_count + MOVES_AT_ONCE, site, session, table)


def _go_on_from(number: int, site: Site, session: Session, table: TableRow) -> None:
    table.debriefed_to = min(number, table.move_count)
    if number < table.move_count:
        jobs.add(session, table.id, DEBRIEF, number, site.clock())


def _coach(site: Site, table: TableRow) -> Coach:
    coach = tables.game_of(site, table).coach
    if coach is None:
        raise Refusal(N_("This game has no debrief."))
    return coach
