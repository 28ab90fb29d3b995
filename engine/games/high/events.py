"""The public events of High!High?High!!. Their class names are part of the stored format."""

from typing import TypeAlias

from engine.basics import Card, Seat
from engine.games.high.model import Back, End, RoundScore
from engine.state import Event


class RoundBegan(Event, frozen=True):
    round: int
    starter: Seat
    face_up: tuple[Card, ...]


class Drew(Event, frozen=True):
    seat: Seat
    back: Back


class Placed(Event, frozen=True):
    seat: Seat
    back: Back
    end: End


class Returned(Event, frozen=True):
    """A seat put the card that it drew under the deck."""

    seat: Seat
    back: Back


class Left(Event, frozen=True):
    """A seat left the round and took a tile, which is 0 if none remained."""

    seat: Seat
    tile: int


class ClockTurned(Event, frozen=True):
    """A lap ended, and the next clock card was turned face up."""

    lap: int
    card: Card


class RoundScored(Event, frozen=True):
    score: RoundScore


Happening: TypeAlias = RoundBegan | Drew | Placed | Returned | Left | ClockTurned | RoundScored
