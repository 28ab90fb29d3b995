"""What every service works with. Tests pass in their own clock and chance."""

import secrets
import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from random import Random

from engine.game import Game
from webapp.services.limits import Counters, Rate
from webapp.settings import Settings
from webapp.store import queries
from webapp.store.database import Database

# The same request again within this many seconds is taken as one.
DOUBLE_CLICK = 3.0

# Without look-alikes, since a table's address may be read out or typed.
_TOKEN_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_TOKEN_LENGTH = 20


@dataclass(frozen=True)
class Site:
    database: Database
    games: Mapping[str, Game]
    settings: Settings
    clock: Callable[[], float] = time.time
    chance: Random = field(default_factory=secrets.SystemRandom)
    counters: Counters = field(default_factory=Counters)

    def spend(self, rate: Rate, who: Hashable) -> None:
        """Raises TooSoon once they have used the rate up."""
        if self.settings.rate_limits:
            self.counters.spend(rate, who, self.clock())

    def token(self) -> str:
        """99 bits that cannot be guessed."""
        return "".join(self.chance.choice(_TOKEN_LETTERS) for _ in range(_TOKEN_LENGTH))

    def check_database(self) -> None:
        """Raises if the database does not answer."""
        queries.revisions(self.database, "", None)
