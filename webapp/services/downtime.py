"""Stopping the clocks while the site is down: an outage neither costs time nor refills it."""

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from webapp.services.site import Site
from webapp.store import jobs
from webapp.store.models import HeartbeatRow, TableRow

# After a crash, up to one beat's time is handed back in error, so a near deadline needs quick ones.
QUICK_BEAT, SLOW_BEAT, NEAR = 5.0, 60.0, 600.0
# A worker that has not run for this long was suspended, or cut off from the database.
STALL = 15.0
PATIENCE = 30.0

_NEAREST_DEADLINE = select(func.min(TableRow.deadline)).where(~TableRow.overdue)
_LAST_BEAT = select(HeartbeatRow.beat_at)


def worker_trouble(site: Site) -> str | None:
    """Why the worker seems to be stuck, if it does."""
    now, due_at = site.clock(), jobs.most_overdue(site.database)
    [(beat_at,)] = site.database.glance(_LAST_BEAT)
    if now - beat_at > SLOW_BEAT + PATIENCE:
        return f"no worker has run for {now - beat_at:.0f} s" if beat_at else "no worker has run"
    if due_at is not None and now - due_at > PATIENCE:
        return f"a job has waited for {now - due_at:.0f} s"
    return None


class Heartbeat:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._checked_at: float | None = None
        self._written_at = 0.0

    def beat(self) -> None:
        """Call this often, and before any clock is allowed to run out."""
        now, last = self._site.clock(), self._checked_at
        if last is None or now - last > STALL:
            self._write(now, after_outage=True)
        elif now - last >= QUICK_BEAT:
            [(nearest,)] = self._site.database.glance(_NEAREST_DEADLINE)
            self._checked_at = now
            if (nearest and nearest - now < NEAR) or now - self._written_at >= SLOW_BEAT:
                self._write(now, after_outage=False)

    def stop(self) -> None:
        if self._checked_at is not None:
            self.beat()
            self._write(self._site.clock(), after_outage=False)

    def _write(self, now: float, *, after_outage: bool) -> None:
        with self._site.database.write() as session:
            row = session.get_one(HeartbeatRow, 1, with_for_update=True)
            if after_outage and row.beat_at:
                _hand_back(session, max(row.beat_at, self._checked_at or 0), now)
            row.beat_at = max(row.beat_at, now)
        self._checked_at = self._written_at = now


def _hand_back(session: Session, down_since: float, now: float) -> None:
    timed = select(TableRow).where(TableRow.deadline.is_not(None), ~TableRow.overdue)
    for table in session.scalars(timed.order_by(TableRow.id).with_for_update()).all():
        lost = now - max(down_since, table.turn_began_at or 0)
        if table.deadline is not None and lost > 0:
            table.deadline += lost
            table.revision += 1
            jobs.postpone(session, table.id, lost)
