"""Bots for High!High?High!!."""

from collections import Counter
from functools import cache
from random import Random
from typing import TypeAlias

from engine.basics import Move
from engine.games.high.events import Happening
from engine.games.high.model import (
    BAND_OF,
    BANDS,
    COPIES,
    DRAW,
    FULL_ROW,
    LAPS,
    LEAVE,
    PACK,
    PLACE,
    RETURN,
    Layout,
)
from engine.views import Knowledge

Known: TypeAlias = Knowledge[Layout, int, Happening]
Row: TypeAlias = tuple[int, ...]

DRAWS_FORESEEN = 4
# How often a card of each band that is still in the deck ends up in some rival's row.
APPETITE = {"blue": 0.1, "yellow": 0.15, "pink": 0.2}
# The share of the best tile that is given up by waiting a lap.
TILE_AT_STAKE = 0.2


def easy(known: Known, chance: Random) -> Move:
    """Takes most cards that fit, counts none, and leaves once the row looks long."""
    row = _own_row(known)
    if known.table.held is not None:
        number = known.faces[known.table.held.card]
        return PLACE if PLACE in known.legal and (number > 4 or chance.random() < 0.6) else RETURN
    content = len(row) == FULL_ROW or (len(row) >= 3 and chance.random() < 0.5)
    return LEAVE if content or DRAW not in known.legal else DRAW


def normal(known: Known, chance: Random) -> Move:
    """Weighs each number by its chance of clashing, and looks a few draws ahead."""
    if len(known.legal) == 1:
        return known.legal[0]
    layout, row = known.table, _own_row(known)
    odds = _Odds(known)
    turns_left = LAPS - layout.laps
    if layout.held is None:
        gain = odds.prospect(row, min(turns_left, DRAWS_FORESEEN)) - odds.points(row)
        worth_staying = gain > layout.next_tile * TILE_AT_STAKE * chance.uniform(0.9, 1.1)
        return DRAW if worth_staying else LEAVE
    draws = min(turns_left - 1, DRAWS_FORESEEN)
    longer = tuple(sorted((*row, known.faces[layout.held.card])))
    return PLACE if odds.prospect(longer, draws) > odds.prospect(row, draws) else RETURN


def _own_row(known: Known) -> Row:
    return tuple(known.faces[back.card] for back in known.table.players[known.seat].row)


class _Odds:
    """Rough chances for this round, from counting the cards that the seat has seen."""

    def __init__(self, known: Known) -> None:
        self._known = known
        first_card = (known.table.round - 1) * len(PACK)
        seen = Counter(face for card, face in known.faces.items() if card >= first_card)
        self._unseen = {number: COPIES - seen[number] for number in BAND_OF}
        self._safety = {number: self._chance_of_no_clash(number) for number in BAND_OF}
        self.prospect = cache(self._prospect)

    def points(self, row: Row) -> float:
        total, standing = 0.0, 1.0
        for number in row:
            standing *= self._safety[number]
            total += number * standing
        return total

    def _prospect(self, row: Row, draws: int) -> float:
        """The row's expected points after that many more draws, each kept only if it helps."""
        pool = sum(self._unseen.values())
        if draws == 0 or len(row) == FULL_ROW or pool == 0:
            return self.points(row)
        unchanged = self.prospect(row, draws - 1)
        gain = 0.0
        for number, copies in self._unseen.items():
            if copies and not (row and row[0] <= number <= row[-1]):
                longer = tuple(sorted((*row, number)))
                gain += copies * max(0.0, self.prospect(longer, draws - 1) - unchanged)
        return unchanged + gain / pool

    def _chance_of_no_clash(self, number: int) -> float:
        known, band = self._known, BAND_OF[number]
        rivals = [player for seat, player in enumerate(known.table.players) if seat != known.seat]
        placed = [back for rival in rivals for back in rival.row if back.band == band]
        if any(known.faces.get(back.card) == number for back in placed):
            return 0.0
        hidden = sum(self._unseen[other] for other in BANDS[band])
        if hidden == 0:
            return 1.0
        in_rows = sum(back.card not in known.faces for back in placed)
        in_clock = sum(back.band == band for back in known.table.clock[known.table.laps :])
        still_in = sum(not rival.left for rival in rivals) / len(rivals)
        to_come = (hidden - in_rows - in_clock) * APPETITE[band] * still_in
        return (1 - (in_rows + to_come) / hidden) ** self._unseen[number]


BOTS = {"easy": easy, "normal": normal}
