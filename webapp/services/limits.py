"""How much one person or IP address may ask for."""

import logging
import threading
from collections.abc import Hashable
from dataclasses import dataclass
from math import ceil

from engine.refusal import N_, Refusal

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
MOST_ACTIVE_TABLES = 100
MOST_UPLOADS_KEPT = 500
MOST_COUNTERS = 50_000


@dataclass(frozen=True)
class Rate:
    """A limit on how often. Ten in ten minutes means ten at once, and then one a minute."""

    most: int
    seconds: int
    what: str

    @property
    def interval(self) -> float:
        return self.seconds / self.most

    def check(self, clear_at: float, now: float) -> None:
        """Raise TooSoon if the uses so far, an `interval` each, would last too long."""
        if (wait := clear_at - now - self.seconds) > 0.001:
            logger.info("Refused: %s", self.what)
            raise TooSoon(self, wait)


WRONG_PASSWORDS = Rate(10, 10 * MINUTE, N_("Too many wrong passwords."))
"""For one name from one IP address. These three are counted in the database."""
WRONG_PASSWORDS_FOR_NAME = Rate(100, HOUR, N_("Too many wrong passwords."))
WRONG_PASSWORDS_FROM_IP = Rate(200, HOUR, N_("Too many wrong passwords."))
REGISTRATIONS = Rate(300, HOUR, N_("Too many registrations from this address."))
MESSAGES = Rate(60, HOUR, N_("Too many messages have been asked for."))
READMISSIONS = Rate(30, HOUR, N_("Too many requests to get back in."))
REPORTS = Rate(20, HOUR, N_("Too many reports."))
CHAT = Rate(30, MINUTE, N_("You are sending messages very fast."))
UPLOADS = Rate(60, HOUR, N_("Too many uploads."))
DOWNLOADS = Rate(10, HOUR, N_("Too many downloads."))
NEW_TABLES = Rate(120, HOUR, N_("Too many new tables."))
DEALS = Rate(60, HOUR, N_("Too many new tables."))
ENROLMENTS = Rate(30, HOUR, N_("Too many messages have been asked for."))
RESULTS = Rate(60, HOUR, N_("Too many results have been entered."))
API_CALLS = Rate(600, 20, N_("Too many calls."))
HINTS = Rate(600, HOUR, N_("The bots need a rest."))
DEBRIEFS = Rate(20, HOUR, N_("The bots need a rest."))


class TooMuch(Refusal):
    """A limit has been reached."""

    wait = MINUTE
    """After how many seconds it is worth asking again."""


class TooSoon(TooMuch):
    """A rate is used up, and waiting will help."""

    def __init__(self, rate: Rate, wait: float) -> None:
        self.wait = ceil(wait)
        sentence = N_("%(cause)s Try again in %(seconds)s s.")
        super().__init__(sentence, cause=Refusal(rate.what), seconds=self.wait)


class RateLimiter:
    """Counts how much of each rate each person has used, in this process."""

    def __init__(self) -> None:
        self._clear_at: dict[tuple[Rate, Hashable], float] = {}
        self._lock = threading.Lock()
        self._latest = self._set_back = 0.0

    def spend(self, rate: Rate, who: Hashable, now: float) -> None:
        """Count one use, or raise TooSoon."""
        with self._lock:
            # A clock that is set back must not make recent uses count for longer.
            self._set_back += max(self._latest - now, 0)
            self._latest, now = now, now + self._set_back
            clear_at = max(self._clear_at.get((rate, who), now), now) + rate.interval
            rate.check(clear_at, now)
            self._clear_at[rate, who] = clear_at
            if len(self._clear_at) > MOST_COUNTERS:
                busiest = sorted(self._clear_at.items(), key=lambda item: -item[1])
                self._clear_at = dict(busiest[: MOST_COUNTERS // 2])
