"""The worker's queue. A job is claimed under a lease, so a dead worker's jobs come round again."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, and_, bindparam, delete, func, insert, select, update

from webapp.store.database import Database, Transaction
from webapp.store.schema import columns_for, jobs

LEASE = 5.0
LONGEST_PUT_OFF = 600.0


class Job(Struct, frozen=True):
    """Something that the worker must do at a table, unless a move comes first."""

    table_id: str
    kind: str
    move_count: int
    due_at: float
    attempts: int = 0


_FREE = jobs.c.leased_until <= bindparam("now")
_CLAIMABLE = (
    select(*columns_for(Job, jobs))
    .where(jobs.c.kind.in_(bindparam("kinds")), jobs.c.due_at <= bindparam("due_by"), _FREE)
    .order_by(jobs.c.due_at)
    .limit(bindparam("most"))
)
_ADD = insert(jobs)
_CLEAR = delete(jobs).where(jobs.c.table_id == bindparam("table"))


def add(db: Transaction, *new: Job) -> None:
    db.execute(_ADD, [{**asdict(job), "leased_until": 0} for job in new])


def clear(db: Transaction, table_id: str) -> None:
    """Drop all of a table's jobs."""
    db.execute(_CLEAR, {"table": table_id})


def is_queued(db: Transaction, table_id: str, kind: str) -> bool:
    query = select(jobs.c.kind).where(jobs.c.table_id == table_id, jobs.c.kind == kind)
    return db.scalar(query) is not None


def postpone(db: Transaction, table_id: str, seconds: float) -> None:
    """Move all of a table's jobs on by that many seconds."""
    at_table = update(jobs).where(jobs.c.table_id == table_id)
    db.execute(at_table.values(due_at=jobs.c.due_at + seconds))


def set_back(db: Transaction, kinds: Sequence[str], seconds: float) -> None:
    """Have jobs of these kinds, and their leases, follow a clock that has been set back."""
    earlier = {"due_at": jobs.c.due_at - seconds, "leased_until": jobs.c.leased_until - seconds}
    db.execute(update(jobs).where(jobs.c.kind.in_(kinds)).values(earlier))


def bring_forward(db: Transaction, kind: str, due_at: float, table_id: str | None = None) -> None:
    """Make jobs due by `due_at` at the latest, at one table or at all of them."""
    late = update(jobs).where(jobs.c.kind == kind, jobs.c.due_at > due_at).values(due_at=due_at)
    db.execute(late if table_id is None else late.where(jobs.c.table_id == table_id))


def claim(
    database: Database, kinds: Sequence[str], now: float, due_by: float, most: int
) -> list[Job]:
    """Lease the jobs that are due. One worker gets each job, and finding none costs no write."""
    with database.connect() as db:
        wanted = {"kinds": kinds, "now": now, "due_by": due_by, "most": most}
        found = [Job(*row) for row in db.execute(_CLAIMABLE, wanted)]
    if not found:
        return []
    claimed = []
    with database.write() as db:
        for job in found:
            lease = update(jobs).where(_is(job), _FREE)
            if db.execute(
                lease.values(leased_until=max(now, job.due_at) + LEASE), {"now": now}
            ).rowcount:
                claimed.append(job)
    return claimed


def most_overdue(db: Transaction, kinds: Sequence[str]) -> float | None:
    """Read when the oldest job fell due, leaving out those that are put off after failing."""
    query = select(func.min(jobs.c.due_at)).where(jobs.c.attempts == 0, jobs.c.kind.in_(kinds))
    due_at: float | None = db.scalar(query)
    return due_at


def finish(db: Transaction, job: Job) -> bool:
    """Take a job off the queue. Return False if it was dropped or moved after it was claimed."""
    return bool(db.execute(delete(jobs).where(_is(job))).rowcount)


def release(database: Database, job: Job) -> None:
    """Give up a lease, so that another worker can take the job at once."""
    with database.write() as db:
        db.execute(update(jobs).where(_is(job)).values(leased_until=0))


def put_off(database: Database, job: Job, now: float) -> None:
    """Try a failed job again later, and later still each time, so that it blocks nothing."""
    wait = min(2.0 ** min(job.attempts, 20), LONGEST_PUT_OFF)
    with database.write() as db:
        failed = update(jobs).where(_is(job))
        db.execute(failed.values(leased_until=now + wait, attempts=job.attempts + 1))


def _is(job: Job) -> ColumnElement[bool]:
    return and_(
        jobs.c.table_id == job.table_id,
        jobs.c.kind == job.kind,
        jobs.c.move_count == job.move_count,
        jobs.c.due_at == job.due_at,
    )
