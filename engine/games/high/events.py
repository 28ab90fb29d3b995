"""What can happen in High!High?High!!."""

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
    seat: Seat
    back: Back


class Left(Event, frozen=True):
    seat: Seat
    tile: int


class ClockTurned(Event, frozen=True):
    lap: int
    card: Card


class RoundScored(Event, frozen=True):
    score: RoundScore


Happening: TypeAlias = RoundBegan | Drew | Placed | Returned | Left | ClockTurned | RoundScored
