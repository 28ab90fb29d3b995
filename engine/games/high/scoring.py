"""Score a round of High!High?High!! by opening the rows, band by band."""

from collections.abc import Sequence

from engine.basics import Seat
from engine.games.high.model import BAND_OF, Clash, Fate, ScoredRow


def judge(
    rows: Sequence[Sequence[int]], tiles: Sequence[int]
) -> tuple[tuple[ScoredRow, ...], tuple[Clash, ...]]:
    """Score each seat's row and tile, and return the scored rows and the clashes.

    A seat loses a number that clashes, and every higher card in its row.
    """
    holders: dict[int, list[Seat]] = {}
    for seat, row in enumerate(rows):
        for number in row:
            holders.setdefault(number, []).append(Seat(seat))

    clashes: list[Clash] = []
    clashing: list[list[int]] = [[] for _ in rows]
    for number in sorted([number for number, seats in holders.items() if len(seats) > 1]):
        opened = [seat for seat in holders[number] if _is_opened(number, clashing[seat])]
        if len(opened) > 1:
            clashes.append(Clash(number, tuple(opened)))
            for seat in opened:
                clashing[seat].append(number)
    return tuple(map(_score_row, rows, clashing, tiles)), tuple(clashes)


def _is_opened(number: int, clashing: Sequence[int]) -> bool:
    """Return whether a card is opened, given the numbers in its row that have clashed.

    A band is opened all at once, so only a clash in a lower band keeps a card face down.
    """
    return not clashing or BAND_OF[clashing[0]] == BAND_OF[number]


def _score_row(row: Sequence[int], clashing: Sequence[int], tile: int) -> ScoredRow:
    if not row:
        return ScoredRow((), tile, tile)
    kept = row[: row.index(clashing[0])] if clashing else row
    cards: list[tuple[int, Fate]] = [
        (number, "kept" if number in kept else "clashed" if number in clashing else "discarded")
        for number in row
    ]
    return ScoredRow(tuple(cards), tile, sum(kept) + tile)
