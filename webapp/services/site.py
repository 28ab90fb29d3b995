"""What every service works with."""

import secrets
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from engine.game import Game
from webapp.services.limits import Rate, RateLimiter
from webapp.services.recent import Recent
from webapp.settings import BadSetting, Settings
from webapp.store import identity
from webapp.store.database import Database
from webapp.store.identity import Identity

# Without look-alikes, since a table's address may be read out or typed.
_TOKEN_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
_TOKEN_LENGTH = 20


@dataclass(frozen=True)
class Site:
    """The database, the games and the settings. Tests pass in their own clock and chance."""

    database: Database
    games: Mapping[str, Game]
    settings: Settings
    clock: Callable[[], float] = time.time
    chance: Random = field(default_factory=secrets.SystemRandom)
    rates: RateLimiter = field(default_factory=RateLimiter)
    recent_tables: Recent = field(default_factory=Recent)
    """Running tables that this process has just read. See `stored_table`."""

    def spend(self, rate: Rate, who: Hashable) -> None:
        """Count one use against a rate, or raise TooSoon if it is used up."""
        if self.settings.rate_limits:
            self.rates.spend(rate, who, self.clock())

    def token(self) -> str:
        """Draw 20 random letters and digits, which is 99 bits."""
        return "".join(self.chance.choice(_TOKEN_LETTERS) for _ in range(_TOKEN_LENGTH))

    def secret(self) -> str:
        """Draw 128 random bits, for a token that signs someone in."""
        return self.chance.randbytes(16).hex()

    @cached_property
    def identity(self) -> Identity:
        with self.database.connect() as db:
            return identity.load(db)

    def forget_writes(self) -> None:
        """Reset `may_have_written`, at the start of a request."""
        self.database.thread.may_have_written = False

    def may_have_written(self) -> bool:
        return self.database.thread.may_have_written


def create_site(settings: Settings, games: Iterable[Game], *, is_site: bool = False) -> Site:
    """Open the database, and check the settings against the games."""
    by_name = {game.rules.name: game for game in games}
    if unknown := sorted(settings.games_off.difference(by_name)):
        raise BadSetting(
            f"FUSEFUDA_GAMES_OFF names {unknown[0]}; the games are {', '.join(by_name)}."
        )
    return Site(Database(settings.database_url, is_site=is_site), by_name, settings)
