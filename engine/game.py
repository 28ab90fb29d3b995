"""A game that can be played: its rules and its bots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import TypeAlias

from engine.basics import Move
from engine.refusal import N_, Refusal
from engine.rules import AnyRules
from engine.text import quoted
from engine.views import AnyKnowledge

Bot: TypeAlias = Callable[[AnyKnowledge, Random], Move]

LEVELS = ("easy", "normal")
DEFAULT_LEVEL = "normal"


@dataclass(frozen=True)
class Game:
    rules: AnyRules
    bots: Mapping[str, Bot]
    """One for each of LEVELS."""


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Refusal(
            N_("There is no bot of level %(level)s; the levels are %(levels)s."),
            level=quoted(level),
            levels=", ".join(LEVELS),
        )


def think(bot: Bot, knowledge: AnyKnowledge, seed: int) -> Move:
    """The same knowledge and the same seed give the same move."""
    return bot(knowledge, Random(seed))
