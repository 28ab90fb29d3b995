"""The auctions so far, as everyone at the table saw them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from engine.basics import Card, Seat
from engine.games.psychic import events
from engine.games.psychic.model import Face


@dataclass
class Sale:
    """One card that is gone."""

    round: int
    face: Face | None
    """None unless the viewer knows it."""
    is_secret: bool
    peekers: set[Seat] = field(default_factory=set)
    bids: dict[Seat, int] = field(default_factory=dict)
    """The highest of each seat."""
    buyer: Seat | None = None


def sales_in(log: Iterable[events.Happening], faces: Mapping[Card, Face]) -> list[Sale]:
    """List what became of each card, the latest first."""
    sales: list[Sale] = []
    for event in log:
        match event:
            case events.CardCameUp(number, card, face_up):
                sales.append(Sale(number, faces.get(card), not face_up))
            case events.Peeked(seat):
                sales[-1].peekers.add(seat)
            case events.Revealed():
                sales[-1].is_secret = False
            case events.Bid(seat, amount):
                sales[-1].bids[seat] = amount
            case events.Took(seat, _card, price):
                sales[-1].buyer, sales[-1].bids[seat] = seat, price
    return sales[::-1]
