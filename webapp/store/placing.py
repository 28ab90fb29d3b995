"""Placing a game's players, and saying whether it counts. Every result on the site comes from here.

The engine ranks the seats by their scores alone, and records keep those ranks.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.state import ranks_of
from webapp.store.models import SeatRow, TableRow

Tally: TypeAlias = Literal["among people", "against bots"]


class Placing(Struct, frozen=True):
    places: tuple[int, ...]
    """By seat. Ties share a place."""
    counts: Tally | None
    is_rated: bool


def placing(table: TableRow) -> Placing:
    """Place a finished game's seats. Those that their players forfeit share the last place."""
    if all(map(forfeits, table.seats)):
        places = (len(table.seats),) * len(table.seats)
    else:
        places = ranks_of([(0,) if forfeits(one) else (1, -(one.rank or 0)) for one in table.seats])
    counts = tally_for(table)
    return Placing(places, counts, counts == "among people" and table.people == table.seats)


def forfeits(seat: SeatRow) -> bool:
    """Say whether a seat was handed over, or its stand-in has made most of its choices."""
    return seat.stand_in == "for good" or seat.stand_in_moves > seat.own_moves


def tally_for(table: TableRow) -> Tally | None:
    """Say in which totals a game counts, as it stands now."""
    if table.origin != "site":
        return None
    if len(table.people) < 2 or table.has_program:
        return "against bots"
    have_moved = sum(seat.own_moves > 0 for seat in table.people)
    return "among people" if have_moved >= 2 and not all(map(forfeits, table.people)) else None
