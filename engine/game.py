"""A game that can be played: its rules and its bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct

from engine.basics import Move, Seat
from engine.coach import Coach
from engine.rules import AnyRules, never
from engine.views import AnyKnowledge, AnyView

Bot: TypeAlias = Callable[[AnyKnowledge, Random], Move]


@dataclass(frozen=True, kw_only=True)
class Orders:
    """A game's standing orders: moves decided in advance, for a stretch of play."""

    order_type: type[Struct]
    scope: Callable[[Any, Seat], int | None]
    """Returns a number for the stretch of play that holds the seat's next decision.

    It is None if the seat has nothing to decide.
    """
    next_move: Callable[[Any, AnyKnowledge], Move | None]
    """Returns the move that an order makes on its seat's turn, or None to ask the player."""
    remainder: Callable[[Any, int, int], Struct | None] = never
    """Returns what is left of an order once its scope has changed, or None if it has ended."""
    presets: Mapping[str, Callable[[AnyView], Struct]] = field(default_factory=dict)
    """The ready-made orders by name. Each is worked out from its player's view."""
    starts_with: Callable[[Any, Seat], int | None] | None = None
    """Like `scope`, for a game where a new order must leave a half-made turn to its player."""
    is_open: Callable[[Any, Seat], bool] | None = None
    """Returns whether the seat has a choice left in the stretch that is being played.

    With it, a slow table asks each such seat for a plan, which is an order for that one stretch.
    """

    def next_scope(self, table: Any, seat: Seat) -> int | None:
        """Return the scope with which an order saved now would start."""
        return (self.starts_with or self.scope)(table, seat)

    def question_for(self, table: Any, seat: Seat) -> int | None:
        """Return the scope for which the seat could give a plan now, or None."""
        return self.scope(table, seat) if self.is_open and self.is_open(table, seat) else None

    def in_force(self, order: Struct, saved_at: int | None, now: int | None) -> Struct | None:
        """Return what is left of an order, given the scope when it was saved and the scope now."""
        if saved_at is None or now is None:
            return None
        is_whole = now == saved_at or (self.starts_with is not None and now < saved_at)
        return order if is_whole else self.remainder(order, saved_at, now)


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
    is_out: Callable[[Any, Seat], bool | None] = never
    """Returns whether the public table shows that a seat only watches until this stretch ends."""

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
