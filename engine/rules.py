"""The interface that a game's rules implement, and `play`, which checks and makes every move."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from engine.basics import Move, Seat
from engine.dealer import Face
from engine.refusal import N_, Refusal
from engine.state import GameEvent, GameTable, State
from engine.text import plain, quoted

GameOptions = TypeVar("GameOptions", bound=Struct)
GameDeal = TypeVar("GameDeal", bound=Struct)

Step: TypeAlias = tuple[State[GameTable, Face], tuple[GameEvent, ...]]


def never(*_: object) -> None:
    """Stand for an optional function. Unlike a lambda, it can be sent to another process."""


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[GameOptions, GameDeal, GameTable, Face, GameEvent]):
    """The types and functions that define one game."""

    name: str
    version: int
    """The version of the rules. Increase it whenever a fix changes how some game would go."""
    seats: range
    spelling: re.Pattern[str]
    """Matches everything that is a move in some position."""

    options_type: type[GameOptions]
    deal_type: type[GameDeal]
    state_type: type[State[GameTable, Face]]
    event_type: object
    """The union of the game's events."""

    shuffle: Callable[[int, GameOptions, Random], GameDeal]
    start: Callable[[int, GameOptions, GameDeal], Step[GameTable, Face, GameEvent]]
    """Lays out the table, or raises ImpossibleDeal."""
    legal: Callable[[State[GameTable, Face], Seat], tuple[Move, ...]]
    """Returns the moves of the seat to move. They may depend only on what that seat knows."""
    apply: Callable[[State[GameTable, Face], Seat, Move], Step[GameTable, Face, GameEvent]]
    """Makes a move that `play` has checked."""
    forced: Callable[[GameTable, Seat], Move | None] = never
    """Returns the only legal move, or None. It sees only the public table, so it leaks no card."""


AnyRules: TypeAlias = Rules[Any, Any, Any, Any, Any]
AnyState: TypeAlias = State[Any, Any]
AnyStep: TypeAlias = Step[Any, Any, Any]


class ImpossibleDeal(Refusal):
    """The deal could not have come from shuffling this game's cards."""


class BadMove(Refusal):
    """A move was refused.

    The message holds only what the mover can already see, so it gives no card away.
    """


class MalformedMove(BadMove):
    """The text is not a move of this game in any position."""


class IllegalMove(BadMove):
    """The move exists in this game, but this seat may not make it now."""


def read_move(text: str) -> Move:
    """Normalise a typed move's capitals, spaces and full-width forms. `play` validates it."""
    return Move(plain(text))


def check_first_seat(first: int, seats: int) -> None:
    """Raise ImpossibleDeal unless `first` is a seat at the table."""
    if not 0 <= first < seats:
        raise ImpossibleDeal(N_("The first seat must be from 0 to %(last)s."), last=seats - 1)


def legal_moves(rules: AnyRules, state: AnyState) -> tuple[Move, ...]:
    """Return the legal moves of the seat to move, or none if the game is over."""
    seat = state.table.to_move
    return () if seat is None else rules.legal(state, seat)


def play(rules: AnyRules, state: AnyState, seat: Seat, move: Move) -> AnyStep:
    """Check and make a move, and return the new state and the events.

    Raises BadMove if the move is not allowed. When the game ends, every card that anyone has seen
    is turned face up.
    """
    if seat != state.table.to_move or move not in rules.legal(state, seat):
        raise _why_not(rules, state, seat, move)
    after, events = rules.apply(state, seat, move)
    if after.table.result is not None:
        after = State(after.table, after.dealer.tell_all())
    return after, events


def _why_not(rules: AnyRules, state: AnyState, seat: Seat, move: Move) -> BadMove:
    said = quoted(move)
    if state.table.to_move is None:
        return IllegalMove(N_("The game is already over."))
    if not rules.spelling.fullmatch(move):
        return MalformedMove(N_("%(move)s is not a move in this game."), move=said)
    if seat != state.table.to_move:
        return IllegalMove(N_("%(move)s was played out of turn."), move=said)
    legal = rules.legal(state, seat)
    return IllegalMove(
        N_("The rules do not allow %(move)s at this point, only %(legal)s."),
        move=said,
        legal=", ".join(legal if len(legal) < 5 else (legal[0], "…", *legal[-2:])),
    )
