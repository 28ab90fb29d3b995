"""What can happen in Psychic Academy."""

from typing import TypeAlias

from engine.basics import Card, Seat
from engine.state import Event


class CardCameUp(Event, frozen=True):
    round: int
    card: Card
    face_up: bool


class Peeked(Event, frozen=True):
    seat: Seat
    card: Card
    cost: int


class Rested(Event, frozen=True):
    seat: Seat


class Returned(Event, frozen=True):
    seat: Seat


class Revealed(Event, frozen=True):
    seat: Seat


class Bid(Event, frozen=True):
    seat: Seat
    amount: int


class Folded(Event, frozen=True):
    seat: Seat
    fee: int


class Took(Event, frozen=True):
    seat: Seat
    card: Card
    price: int


class Recovered(Event, frozen=True):
    amounts: tuple[int, ...]


Happening: TypeAlias = (
    CardCameUp | Peeked | Rested | Returned | Revealed | Bid | Folded | Took | Recovered
)
