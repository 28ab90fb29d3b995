"""A game that can be played: its rules and its bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct

from engine.basics import Move, Seat
from engine.lookahead import Coach
from engine.rules import AnyRules
from engine.views import AnyKnowledge

Bot: TypeAlias = Callable[[AnyKnowledge, Random], Move]


@dataclass(frozen=True, kw_only=True)
class Orders:
    """A game's standing orders: moves decided in advance, for one stretch of play."""

    order_type: type[Struct]
    scope: Callable[[Any, Seat], int | None]
    """From the public table: a number for the stretch that an order saved now would cover, or None
    if the seat has nothing to decide. An order ends when the number changes."""
    next_move: Callable[[Any, AnyKnowledge], Move | None]
    """What an order does on its seat's turn, or None to ask the player."""


@dataclass(frozen=True)
class Game:
    rules: AnyRules
    bots: Mapping[str, Bot]
    """One for each of LEVELS."""
    orders: Orders | None = None
    coach: Coach | None = None
    sparring: Mapping[str, Sequence[Bot]] = field(default_factory=dict)
    """More players for the arena. Each is one bot, or several to draw from."""

    def offers_help(self, options: Struct) -> bool:
        return self.coach is not None and (not self.coach.may_help or self.coach.may_help(options))

    @property
    def entrants(self) -> dict[str, Sequence[Bot]]:
        levels = {level: (bot,) for level, bot in self.bots.items()}
        return {**levels, "random": (at_random,), **self.sparring}


def at_random(known: AnyKnowledge, chance: Random) -> Move:
    return chance.choice(known.legal)


def think(bot: Bot, knowledge: AnyKnowledge, seed: int) -> Move:
    """The same knowledge and the same seed give the same move."""
    return bot(knowledge, Random(seed))
