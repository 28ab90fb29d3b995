"""The difficulty levels that every game's bots come in."""

from engine.refusal import N_, Refusal
from engine.text import quoted

LEVELS = ("easy", "casual", "normal", "expert")
DEFAULT_LEVEL = "normal"
FIRST_LEVEL = "casual"
"""The level of the game against bots that one tap starts."""


def check_level(level: str) -> None:
    """Raise a Refusal unless `level` is one of LEVELS."""
    if level not in LEVELS:
        raise Refusal(
            N_("There is no bot of level %(level)s; the levels are %(levels)s."),
            level=quoted(level),
            levels=", ".join(LEVELS),
        )
