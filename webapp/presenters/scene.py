"""What a game's own presenters are given, and what they give back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any, Generic, Literal, TypeAlias

from msgspec import Struct

from engine.dealer import Face
from engine.state import GameEvent, GameTable
from engine.views import View
from webapp.presenters.words import Words


@dataclass(frozen=True, slots=True)
class Scene(Generic[GameTable, Face, GameEvent]):
    """One viewer's view of a game, with the players' names and the reader's language."""

    view: View[GameTable, Face, GameEvent]
    names: tuple[str, ...]
    """By seat."""
    words: Words

    def places_of(self, kinds: frozenset[type]) -> Iterator[int]:
        """Find where in the log the events of these kinds are."""
        return compress(count(), map(kinds.__contains__, map(type, self.view.log)))


AnyScene: TypeAlias = Scene[Any, Any, Any]


class Line(Struct, frozen=True):
    """A sentence of the log, as plain text. The latest outcome is repeated on the table."""

    text: str
    kind: Literal["heading", "step", "outcome", "milestone"] = "step"

    @property
    def starts_stretch(self) -> bool:
        """Whether a review that steps by round stops here."""
        return self.kind in ("heading", "milestone")


@dataclass(frozen=True)
class Lesson:
    """Help with the viewer's present decision."""

    text: str
    is_new: bool = False
    """Whether this kind of decision comes up for the first time."""
    keys: str | None = None
    """Which keys make it, if its moves are not simply buttons."""
    news: str = ""
    """Explains what has just happened unasked, for the first time."""


@dataclass(frozen=True)
class Summary:
    """How a game sums up a stretch of play, such as a card or a lap, for someone who missed it."""

    starts_at: frozenset[type]
    """The kinds of event with which a stretch begins."""
    say: Callable[[AnyScene, Sequence[Any]], str]
    """Words a stretch from all of its events so far."""
    deeds: Callable[[AnyScene, Sequence[Any]], str]
    """Words what was done for the viewer, from the events of those moves."""
