"""The worker's queue. A job is claimed under a lease, so a dead worker's jobs come round again."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Update, bindparam, delete, func, insert, or_, select, update
from sqlalchemy.orm import Session

from webapp.store import prepared
from webapp.store.database import Database
from webapp.store.models import JobRow

LEASE = 5.0
LONGEST_PUT_OFF = 600.0

_FREE = JobRow.leased_until <= bindparam("now")
_CLAIMABLE = (
    select(JobRow.table_id, JobRow.kind, JobRow.move_count, JobRow.due_at, JobRow.attempts)
    .where(
        or_(JobRow.kind == bindparam("kind"), JobRow.kind == bindparam("other_kind")),
        JobRow.due_at <= bindparam("due_by"),
        _FREE,
    )
    .order_by(JobRow.due_at)
    .limit(bindparam("most"))
)
_ADD = insert(JobRow)
_CLEAR = delete(JobRow).where(JobRow.table_id == bindparam("table"))
_OLDEST = select(func.min(JobRow.due_at)).where(JobRow.attempts == 0)


@dataclass(frozen=True)
class Job:
    table_id: str
    kind: str
    move_count: int
    due_at: float
    attempts: int


def add(session: Session, table_id: str, kind: str, move_count: int, due_at: float) -> None:
    job = Job(table_id, kind, move_count, due_at, attempts=0)
    prepared.run(session, _ADD, **vars(job), leased_until=0)


def clear(session: Session, table_id: str) -> None:
    prepared.run(session, _CLEAR, table=table_id)


def postpone(session: Session, table_id: str, seconds: float) -> None:
    session.execute(
        update(JobRow).where(JobRow.table_id == table_id).values(due_at=JobRow.due_at + seconds)
    )


def bring_forward(session: Session, kind: str, due_at: float, table_id: str | None = None) -> None:
    """Make jobs due by `due_at` at the latest, at one table or at all of them."""
    late = update(JobRow).where(JobRow.kind == kind, JobRow.due_at > due_at).values(due_at=due_at)
    session.execute(late if table_id is None else late.where(JobRow.table_id == table_id))


def claim(
    database: Database, kinds: tuple[str] | tuple[str, str], now: float, due_by: float, most: int
) -> list[Job]:
    """Of several workers, one gets each job. Finding none costs no write."""
    rows = database.glance(
        _CLAIMABLE, kind=kinds[0], other_kind=kinds[-1], now=now, due_by=due_by, most=most
    )
    if not rows:
        return []
    claimed = []
    with database.write() as session:
        for job in (Job(*row) for row in rows):
            lease = _update(job).where(_FREE).values(leased_until=max(now, job.due_at) + LEASE)
            if session.connection().execute(lease, {"now": now}).rowcount:
                claimed.append(job)
    return claimed


def most_overdue(database: Database) -> float | None:
    """When the oldest job fell due, leaving out those that are put off after failing."""
    [(due_at,)] = database.glance(_OLDEST)
    return None if due_at is None else float(due_at)


def finish(session: Session, job: Job) -> bool:
    """Take a job off the queue. False if it has been dropped or moved since it was claimed."""
    return bool(session.connection().execute(delete(JobRow).where(*_same_as(job))).rowcount)


def release(database: Database, job: Job) -> None:
    with database.write() as session:
        session.execute(_update(job).values(leased_until=0))


def put_off(database: Database, job: Job, now: float) -> None:
    """Try a failed job again later, and later still each time, so that it blocks nothing."""
    wait = min(2.0 ** min(job.attempts, 20), LONGEST_PUT_OFF)
    with database.write() as session:
        session.execute(_update(job).values(leased_until=now + wait, attempts=job.attempts + 1))


def _update(job: Job) -> Update:
    return update(JobRow).where(*_same_as(job))


def _same_as(job: Job) -> list[ColumnElement[bool]]:
    return [
        JobRow.table_id == job.table_id,
        JobRow.kind == job.kind,
        JobRow.move_count == job.move_count,
        JobRow.due_at == job.due_at,
    ]
