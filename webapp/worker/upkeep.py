"""The chores: packing games, the nightly backup, clearing up, and telling of trouble."""

import logging
import time
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from datetime import date

from webapp.services.admin import deletion, health, nightly_backups, tidying
from webapp.services.archive import packing
from webapp.services.site import Site
from webapp.store import files
from webapp.worker.threads import repeating

logger = logging.getLogger(__name__)

IDLE_WAIT = 1.0
# Seconds between packing two games, so that a backlog does not hold up moves.
PACKING_PAUSE = 0.05
BETWEEN_ROUNDS = 15.0
BETWEEN_BACKUP_TRIES = BETWEEN_TIDYINGS = 3600.0


class Upkeep:
    """Does the chores that nobody waits for. A backup is made in `copier`."""

    def __init__(self, site: Site, copier: Executor) -> None:
        self._site, self._copier = site, copier
        self._round_at = self._failed_at = self._tidied_at = 0.0
        self._night_done: date | None = None
        self._backup: Future[str | None] | None = None
        self._troubles: set[str] = set()

    def running(self) -> AbstractContextManager[None]:
        """Keep working in the background until the block ends."""
        return repeating("upkeep", self.step, IDLE_WAIT)

    def step(self) -> bool:
        """Do what is due, and say whether more is waiting."""
        now = self._site.clock()
        if abs(now - self._round_at) >= BETWEEN_ROUNDS:
            # Not at the start, when the first beat and a missed backup are still to come.
            is_first, self._round_at = not self._round_at, now
            if not is_first:
                self._log_troubles()
            files.clear_drafts(self._site.settings.data)
            files.clear_drafts(nightly_backups.folder_of(self._site.settings))
            deletion.finish_deletions(self._site)
        if abs(now - self._tidied_at) >= BETWEEN_TIDYINGS:
            self._tidied_at = now
            tidying.remove_expired(self._site)
        self._back_up(now)
        has_packed = packing.pack_one(self._site)
        time.sleep(PACKING_PAUSE * has_packed)
        return has_packed

    def _back_up(self, now: float) -> None:
        """Make a backup each night, and at the start if the last night's was missed."""
        night = nightly_backups.last_night(self._site.settings, now)
        is_due = night != self._night_done and now - self._failed_at >= BETWEEN_BACKUP_TRIES
        if self._backup is None and is_due:
            if nightly_backups.is_wanted(self._site, night):
                self._backup = self._copier.submit(nightly_backups.make, self._site.settings, night)
            self._night_done = night
        if self._backup and self._backup.done():
            error = self._backup.exception()
            trouble = f"it ended with {type(error).__name__}" if error else self._backup.result()
            if trouble:
                self._night_done, self._failed_at = None, now
            nightly_backups.note(self._site, trouble)
            self._backup = None

    def _log_troubles(self) -> None:
        """Log each trouble once, when it begins, and again when it ends."""
        troubles = {one.topic: one for one in health.troubles(self._site)}
        for topic in troubles.keys() - self._troubles:
            logger.error("Trouble: %s. %s", *troubles[topic].in_english)
        for topic in self._troubles - troubles.keys():
            logger.warning("The trouble with the %s is over", topic)
        self._troubles = set(troubles)
