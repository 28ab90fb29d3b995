"""A position in a game: the public table, and the hidden cards."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from engine.basics import Seat
from engine.dealer import Dealer, Face


class Result(Struct, frozen=True):
    """The final score and rank of each seat."""

    scores: tuple[int, ...]
    ranks: tuple[int, ...]


class Table(Struct, frozen=True, kw_only=True):
    """The public part of a position. A game adds its own fields, but never a hidden face."""

    to_move: Seat | None
    result: Result | None = None


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    """Something that happened in public. It names cards, and never a hidden face.

    A subclass's name is stored with it, so renaming one changes the snapshot format.
    """


GameTable = TypeVar("GameTable", bound=Table)
GameEvent = TypeVar("GameEvent", bound=Event)


class State(Struct, Generic[GameTable, Face], frozen=True):
    """A whole position, hidden cards included. Pages get a View of it, and bots a Knowledge."""

    table: GameTable
    dealer: Dealer[Face]


def ranks_of(standings: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Rank each seat's standing, highest first. Ties share a rank: 1, 1, 3."""
    best_first = sorted(standings, reverse=True)
    return tuple([best_first.index(own) + 1 for own in standings])
