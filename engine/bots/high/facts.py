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
    is_followed: bool
    """Whether a rival has a turn after this one."""
    unseen: int
    fitting: int
    """How many of the unseen cards fit the row."""
    is_stuck: bool
    """Whether no card that the seat could still draw fits the row."""
    band: Band | None
    """That of the card that is held, or else of the top of the deck."""
    unseen_in_band: int
    fitting_in_band: int
    number: int
    """That card's, if the seat has seen it. Otherwise 0."""
    may_fit: bool
    """Whether that card fits or, if it is unseen, whether it can."""
    copies: int
    """The unseen copies of its number."""
    clash: float
    """The chance that a rival's row holds its number now. For an unseen card, it is the highest
    chance of any number that fits."""
    fitting_after: int
    """How many of the unseen cards would fit once it is placed."""


def facts(known: Known) -> Facts:
    layout, row, unseen = known.table, own_row(known), unseen_copies(known)
    back = layout.held or next(iter(layout.deck), None)
    number = known.faces.get(back.card, 0) if back else 0
    band = back.band if back else None
    in_band = [one for one in Counter(unseen).elements() if BAND_OF[one] == band]
    could_be = [one for one in ([number] if number else in_band) if _fits(row, one)]
    held = chances_held_by_rival(known, if_drawn=not number)

    def fitting(row: Row) -> int:
        return sum(copies for one, copies in unseen.items() if _fits(row, one))

    return Facts(
        row=[*row],
        laps_left=LAPS - layout.laps,
        tile=layout.next_tile,
        rivals_in=rivals_in(known),
        is_followed=_is_followed(known),
        unseen=sum(unseen.values()),
        fitting=fitting(row),
        is_stuck=is_stuck(known),
        band=band,
        unseen_in_band=len(in_band),
        fitting_in_band=sum(_fits(row, one) for one in in_band),
        number=number,
        may_fit=bool(could_be),
        copies=unseen.get(number, 0),
        clash=round(max((held[one] for one in could_be), default=0), 6),
        fitting_after=fitting((*row, number)),
    )


def is_stuck(known: Known) -> bool:
    """Say whether no card fits the seat's row, among the unseen and those that it has returned."""
    row, deck = own_row(known), known.table.deck
    returned = [known.faces[back.card] for back in deck if back.card in known.faces]
    unseen = Counter(unseen_copies(known)).elements()
    return not any(_fits(row, one) for one in (*unseen, *returned))


def rivals_in(known: Known) -> int:
    return sum(not player.left for player in known.table.players) - 1


def occasion(known: Known, best: Move) -> str | None:
    """Name the chance to leave, which a seat that misses it has again on every lap of the round."""
    return f"{known.seat} leaves round {known.table.round}" if best == LEAVE else None


def _is_followed(known: Known) -> bool:
    layout, seats = known.table, len(known.table.players)
    turns_left = (LAPS - layout.laps) * seats - (known.seat - layout.starter) % seats
    later = range(1, min(turns_left, seats))
    return any(not layout.players[(known.seat + turn) % seats].left for turn in later)


def _fits(row: Row, number: int) -> bool:
    return not row or (len(row) < FULL_ROW and not min(row) <= number <= max(row))
