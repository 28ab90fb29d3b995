"""The worker's heartbeat, by which clocks stop while the site is down."""

from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import heartbeat, jobs
from webapp.store.database import Transaction

# After a crash, players may gain the time since the last beat, so a near deadline needs quick ones.
QUICK_BEAT, SLOW_BEAT, NEAR = 5.0, 60.0, 600.0
# A worker that has not run for this long was suspended, or cut off from the database.
STALL = 15.0
PATIENCE = 30.0


def worker_trouble(site: Site) -> str | None:
    """Say why the worker seems to be stuck, or give None if it is well."""
    with site.database.read() as db:
        now, due_at, beat_at = site.clock(), jobs.most_overdue(db), heartbeat.last_beat(db)
    if now - beat_at > SLOW_BEAT + PATIENCE:
        return f"no worker has run for {now - beat_at:.0f} s" if beat_at else "no worker has run"
    if due_at is not None and now - due_at > PATIENCE:
        return f"a job has waited for {now - due_at:.0f} s"
    return None


class Heartbeat:
    """Records that the worker runs and, after an outage, moves every deadline on by its length."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._checked_at: float | None = None
        self._written_at = 0.0

    def beat(self) -> None:
        """Record a beat if one is due. Call this often, and before any clock may run out."""
        now, last = self._site.clock(), self._checked_at
        if last is None or now - last > STALL:
            self._write(now, after_outage=True)
        elif now - last >= QUICK_BEAT:
            with self._site.database.connect() as db:
                nearest = heartbeat.nearest_deadline(db)
            self._checked_at = now
            if (nearest and nearest - now < NEAR) or now - self._written_at >= SLOW_BEAT:
                self._write(now, after_outage=False)

    def stop(self) -> None:
        """Record a last beat, so that a restart gives back exactly the time that it took."""
        if self._checked_at is not None:
            self.beat()
            self._write(self._site.clock(), after_outage=False)

    def _write(self, now: float, *, after_outage: bool) -> None:
        with self._site.database.write() as db:
            beat_at = heartbeat.last_beat(db, lock=True)
            if after_outage and beat_at:
                _hand_back(db, max(beat_at, self._checked_at or 0), now)
            heartbeat.set_beat(db, max(beat_at, now))
        self._checked_at = self._written_at = now


def _hand_back(db: Transaction, down_since: float, now: float) -> None:
    for table_id in heartbeat.timed_tables(db):
        with lookup.locked(db, table_id) as table:
            lost = now - max(down_since, table.turn_began_at or 0)
            if table.deadline is not None and not table.overdue and lost > 0:
                table.deadline += lost
                # With no limit, no page shows the deadline.
                table.revision += bool(table.pace)
                jobs.postpone(db, table.id, lost)
