"""A game's hidden information: the faces of the cards, and who has seen which."""

from collections.abc import Iterable
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Card, Seat, put

Face = TypeVar("Face")


class Dealer(Struct, Generic[Face], frozen=True):
    """The face of every card, and which seats may see it. Each change returns a new dealer."""

    faces: tuple[Face, ...]
    face_up: frozenset[Card]
    seen: tuple[frozenset[Card], ...]
    """For each seat, the cards that it has ever looked at."""
    in_sight: tuple[frozenset[Card], ...]
    """For each seat, the cards that it has seen and may still look at."""

    @classmethod
    def holding(cls, faces: Iterable[Face], seats: int) -> Self:
        """Create a dealer for these faces, none of which anyone has seen."""
        nothing: frozenset[Card] = frozenset()
        return cls(tuple(faces), nothing, (nothing,) * seats, (nothing,) * seats)

    def show(self, card: Card, seat: Seat) -> Self:
        """Show a card to one seat only."""
        seen, in_sight, shown = list(self.seen), list(self.in_sight), {card}
        seen[seat] |= shown
        in_sight[seat] |= shown
        return replace(self, seen=tuple(seen), in_sight=tuple(in_sight))

    def turn_up(self, *cards: Card) -> Self:
        """Turn cards face up, for everyone to see."""
        return replace(self, face_up=self.face_up.union(cards))

    def cover(self, card: Card, seat: Seat) -> Self:
        """Hide a card from a seat's view again. It still counts as seen by that seat."""
        return replace(self, in_sight=put(self.in_sight, seat, self.in_sight[seat] - {card}))

    def uncover(self) -> Self:
        """Let every seat look again at all that it has seen."""
        return replace(self, in_sight=self.seen)

    def tell_all(self) -> Self:
        """Turn up every card that anyone has seen."""
        return replace(self, face_up=self.face_up.union(*self.seen))
