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
    """Returns a number for the stretch of play that an order saved now would cover.

    It is None if the seat has nothing to decide. An order expires when the number changes.
    """
    next_move: Callable[[Any, AnyKnowledge], Move | None]
    """Returns the move that an order makes on its seat's turn, or None to ask the player."""


@dataclass(frozen=True)
class Game:
    """A game's rules and bots, with its standing orders and coach if it has them."""

    rules: AnyRules
    bots: Mapping[str, Bot]
    """One for each of LEVELS."""
    orders: Orders | None = None
    coach: Coach | None = None
    sparring: Mapping[str, Sequence[Bot]] = field(default_factory=dict)
    """More players for the arena. Each is one bot, or several to draw from."""

    def offers_help(self, options: Struct) -> bool:
        """Return whether odds and hints may be offered in a game with these options."""
        return self.coach is not None and (not self.coach.may_help or self.coach.may_help(options))

    @property
    def entrants(self) -> dict[str, Sequence[Bot]]:
        """The arena's players by name: the bot levels, `random` and the sparring players."""
        levels = {level: (bot,) for level, bot in self.bots.items()}
        return {**levels, "random": (at_random,), **self.sparring}


def at_random(known: AnyKnowledge, chance: Random) -> Move:
    """Choose any legal move, each with the same chance."""
    return chance.choice(known.legal)


def think(bot: Bot, knowledge: AnyKnowledge, seed: int) -> Move:
    """Ask a bot for its move. The same knowledge and seed always give the same move."""
    return bot(knowledge, Random(seed))
