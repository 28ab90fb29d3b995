"""What a seat knows in High!High?High!! that bears on its choice, for the coach's reasons."""

from collections import Counter
from typing import TypedDict

from engine.basics import Move
from engine.bots.high.beliefs import Known, Row, chances_held_by_rival, own_row, unseen_copies
from engine.games.high.model import BAND_OF, FULL_ROW, LAPS, LEAVE, Band


class Facts(TypedDict):
    row: list[int]
    laps_left: int
    """With this one."""
    tile: int
    rivals_in: int
    unseen: int
    fitting: int
    """How many of the unseen cards fit the row."""
    band: Band | None
    """That of the card that is held, or else of the top of the deck."""
    unseen_in_band: int
    fitting_in_band: int
    rivals_in_band: int
    """How many cards of that band the rivals have placed."""
    number: int
    """The card that is held or, if the seat has seen it, the top of the deck. Otherwise 0."""
    fits: bool
    copies: int
    """The unseen copies of that number."""
    clash: float
    """The chance that a rival's row holds it now."""
    fitting_after: int
    """How many of the unseen cards would fit once it is placed."""


def facts(known: Known) -> Facts:
    layout, row, unseen = known.table, own_row(known), unseen_copies(known)
    back = layout.held or next(iter(layout.deck), None)
    number = known.faces.get(back.card, 0) if back else 0
    band = back.band if back else None
    in_band = [one for one in Counter(unseen).elements() if BAND_OF[one] == band]
    rivals = [one for seat, one in enumerate(layout.players) if seat != known.seat]

    def fitting(row: Row) -> int:
        return sum(copies for one, copies in unseen.items() if _fits(row, one))

    return Facts(
        row=[*row],
        laps_left=LAPS - layout.laps,
        tile=layout.next_tile,
        rivals_in=sum(not rival.left for rival in rivals),
        unseen=sum(unseen.values()),
        fitting=fitting(row),
        band=band,
        unseen_in_band=len(in_band),
        fitting_in_band=sum(_fits(row, one) for one in in_band),
        rivals_in_band=sum(one.band == band for rival in rivals for one in rival.row),
        number=number,
        fits=bool(number) and _fits(row, number),
        copies=unseen.get(number, 0),
        clash=round(chances_held_by_rival(known)[number], 4) if number else 0,
        fitting_after=fitting((*row, number)),
    )


def occasion(known: Known, best: Move) -> str | None:
    """Name the chance to leave, which a seat that misses it has again on every lap of the round."""
    return f"{known.seat} leaves round {known.table.round}" if best == LEAVE else None


def _fits(row: Row, number: int) -> bool:
    return not row or (len(row) < FULL_ROW and not min(row) <= number <= max(row))
