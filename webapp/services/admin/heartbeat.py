"""The worker's heartbeat, which detects outages and gives the lost time back to players."""

from collections.abc import Callable

from webapp.services.play.turns import BOT_TURN, DEBRIEF
from webapp.services.site import Site
from webapp.store import heartbeat, jobs

# After a crash, players may gain the time since the last beat, so a near deadline needs quick ones.
QUICK_BEAT, SLOW_BEAT, NEAR = 5.0, 60.0, 600.0
BEAT_WITHOUT_PAGES = 1.0
# A worker that has not run for this long was suspended, or its clock was set forward.
STALL = 15.0
LEAST_JUMP_BACK = 1.0
# How many in one transaction. Few, since moves wait for it.
CLOCKS_AT_ONCE = 500


class Heartbeat:
    """Records that the site works and, after an outage, moves every deadline on by its length."""

    def __init__(self, site: Site, are_pages_up: Callable[[], bool] = lambda: True) -> None:
        self._site, self._are_pages_up = site, are_pages_up
        self._called_at = self._checked_at = self._written_at = self._nearest = 0.0
        self._has_failed, self._had_pages = True, True

    def beat(self) -> float:
        """Check the site if that is due. Return the last moment at which a move could be made.

        Call this often, and let no clock run out that was due after that moment.
        """
        now = self._site.clock()
        if self._called_at - now > LEAST_JUMP_BACK:
            self._follow_clock_back(self._called_at - now, now)
        self._called_at, since = now, now - self._checked_at
        is_due = since >= (QUICK_BEAT if self._had_pages else BEAT_WITHOUT_PAGES)
        if is_due or self._has_failed or self._checked_at < self._nearest <= now:
            self._check(now, has_stalled=since > STALL)
        return self._checked_at if self._had_pages else 0

    def note_failure(self) -> None:
        """Count the time since the last stored beat as an outage."""
        self._has_failed = True

    def stop(self) -> None:
        """Record a last beat, so that a restart gives back exactly the time that it took."""
        if self._written_at:
            has_stalled = self._site.clock() - self._checked_at > STALL
            self._write(after_outage=self._has_failed or has_stalled)

    def _check(self, now: float, *, has_stalled: bool) -> None:
        has_pages = self._are_pages_up()
        is_after_outage = self._has_failed or has_stalled or not (has_pages and self._had_pages)
        try:
            self._site.database.check_room()
            with self._site.database.connect() as db:
                nearest = heartbeat.nearest_deadline(db)
            is_near = nearest is not None and nearest - now < NEAR
            if is_after_outage or is_near or now - self._written_at >= SLOW_BEAT:
                now = self._write(after_outage=is_after_outage)
        except Exception:
            self.note_failure()
            raise
        self._checked_at, self._nearest = now, nearest or 0
        self._has_failed, self._had_pages = False, has_pages

    def _write(self, *, after_outage: bool) -> float:
        """Store a beat, and return its time."""
        if after_outage:
            self._credit_outage()
        with self._site.database.write() as db:
            beat_at, now = heartbeat.last_beat(db, lock=True), self._site.clock()
            heartbeat.set_beat(db, max(beat_at, now) if beat_at < now + STALL else now)
        self._written_at = now
        return now

    def _credit_outage(self) -> None:
        """Give each clock the time since the site was last known to work."""
        with self._site.database.write() as db:
            beat_at = heartbeat.last_beat(db, lock=True)
            # Only now, since the wait for the pages or the lock may have been part of the outage.
            now = self._site.clock()
        # A check that only read does not show that a move could have been stored.
        up_until = beat_at if self._has_failed else max(beat_at, self._checked_at)
        with self._site.database.connect() as db:
            table_ids = heartbeat.timed_tables(db) if beat_at else []
        for start in range(0, len(table_ids), CLOCKS_AT_ONCE):
            with self._site.database.write() as db:
                heartbeat.credit(db, table_ids[start : start + CLOCKS_AT_ONCE], up_until, now)

    def _follow_clock_back(self, seconds: float, now: float) -> None:
        """Move deadlines and jobs back, after the server's clock was set back."""
        with self._site.database.write() as db:
            # Another worker on this machine may have seen it first.
            if heartbeat.last_beat(db, lock=True) > now + LEAST_JUMP_BACK:
                around_now = now - LEAST_JUMP_BACK, now + LEAST_JUMP_BACK
                heartbeat.set_back(self._site.database.take_time(db), seconds, *around_now)
            jobs.set_back(db, (BOT_TURN, DEBRIEF), seconds)
            heartbeat.set_beat(db, now)
        self._checked_at = self._written_at = now
