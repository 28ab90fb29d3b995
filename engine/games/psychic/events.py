"""The public events of Psychic Academy. Their class names are part of the stored format."""

from typing import TypeAlias

from engine.basics import Card, Seat
from engine.state import Event


class CardCameUp(Event, frozen=True):
    """A round began with a new card at stake."""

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
    """A seat put back the card that it peeked at."""

    seat: Seat


class Revealed(Event, frozen=True):
    """A seat showed that the card is a break, so there is no auction for it."""

    seat: Seat


class Bid(Event, frozen=True):
    seat: Seat
    amount: int


class Folded(Event, frozen=True):
    seat: Seat
    fee: int


class Took(Event, frozen=True):
    """A seat won the auction and paid its bid."""

    seat: Seat
    card: Card
    price: int


class Recovered(Event, frozen=True):
    """Each seat got some spent PP back, after an auction or a revealed break."""

    amounts: tuple[int, ...]


Happening: TypeAlias = (
    CardCameUp | Peeked | Rested | Returned | Revealed | Bid | Folded | Took | Recovered
)
