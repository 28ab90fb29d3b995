"""The moves of a game so far, as its log tells them."""

from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec import Struct

from webapp.store.models import Source


class PastMove(Struct, frozen=True):
    """A move and its events. The first of a game is the deal, which no seat made."""

    seat: int | None
    source: Source | None
    """Tells of orders, so while the game runs it is only for the seat that moved."""
    made_at: float
    events: list[Any]


def events_in(history: Iterable[PastMove]) -> list[Any]:
    return list(chain.from_iterable(map(attrgetter("events"), history)))
