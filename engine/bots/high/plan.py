"""Work out what to keep and when to leave in High!High?High!!, for every possible row.

This is dynamic programming back from the last lap, with each number's chance of clashing fixed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine.bots.high.beliefs import Known, chances_held_by_rival, unseen_copies
from engine.games.high.model import BAND_OF, BANDS, FULL_ROW, LAPS
from engine.lookahead import Array

ROWS = [row for size in range(FULL_ROW + 1) for row in combinations(BAND_OF, size)]
ROW_INDEX = {row: index for index, row in enumerate(ROWS)}
LONGER = np.array(
    [
        [
            index
            if not number or len(row) == FULL_ROW or (row and row[0] <= number <= row[-1])
            else ROW_INDEX[tuple(sorted((*row, number)))]
            for index, row in enumerate(ROWS)
        ]
        for number in range(len(BAND_OF) + 1)
    ],
    np.int32,
)
"""By number and row: the row with that number placed, or the same row if it does not fit."""

_PADDED = np.array([[*row, *[0] * (FULL_ROW - len(row))] for row in ROWS]).T


@dataclass(frozen=True)
class Guesses:
    """The plan's assumptions about the rivals. `benchmarks/tune_bots.py` tunes them."""

    blue_appetite: float = 0.4
    yellow_appetite: float = 0.15
    pink_appetite: float = 0.15
    """How often a card that is still in the deck ends up in a rival's row."""
    tile_at_stake: float = 0.3
    """The share of the best tile that is given up by waiting a lap."""
    cost_of_a_lap: float = 0.45
    """The points that are given up by waiting, for each lap after this one."""


@dataclass(frozen=True)
class Plan:
    """Tables of the points that a seat can expect to gain by placing and by drawing."""

    placing: Array
    """The gain from placing, by laps left after this one, number and row."""
    drawing: Array
    """The gain from drawing, by laps left after this one, the top card's band and row."""


def plan_for(known: Known, guesses: Guesses, laps: int) -> Plan:
    """Compute the plan for the last `laps` laps of the round, from what the seat knows."""
    unseen = unseen_copies(known)
    safety = np.array([1, *_safety(known, unseen, guesses)], np.float32)
    points = (safety[_PADDED].cumprod(axis=0) * _PADDED).sum(axis=0, dtype=np.float32)
    # Cards that were seen going under the deck come round again, so none is ruled out.
    supply = np.array([*unseen.values()], np.float32).reshape(len(BANDS), -1, 1) + 0.01
    in_band = supply.sum(axis=1)
    prospects, placing, drawing = points, [], []
    for _ in range(laps):
        placing.append(prospects[LONGER] - prospects)
        gains = np.maximum(placing[-1][1:], 0).reshape(*supply.shape[:2], -1)
        drawing.append((gains * supply).sum(axis=1) / in_band + prospects - points)
        staying = (drawing[-1] * in_band).sum(axis=0) / in_band.sum() - guesses.cost_of_a_lap
        prospects = points + np.maximum(staying, 0)
    return Plan(np.array(placing), np.array(drawing))


def _safety(known: Known, unseen: Mapping[int, int], guesses: Guesses) -> list[float]:
    """Estimate, for each number, the chance that no rival will hold it at the end."""
    layout, held = known.table, chances_held_by_rival(known, if_drawn=True)
    rivals = [player for seat, player in enumerate(layout.players) if seat != known.seat]
    room = sum(FULL_ROW - len(rival.row) for rival in rivals if not rival.left)
    hunger = room / (3 * FULL_ROW) * min(1, (LAPS - layout.laps) / 5)
    appetites = (guesses.blue_appetite, guesses.yellow_appetite, guesses.pink_appetite)
    out_of_reach = [*layout.clock, *(back for rival in rivals for back in rival.row)]
    safety = []
    for (band, numbers), appetite in zip(BANDS.items(), appetites, strict=True):
        hidden = sum(unseen[number] for number in numbers)
        stuck = sum(back.band == band and back.card not in known.faces for back in out_of_reach)
        taken = min(1, appetite * hunger * (hidden - stuck) / max(hidden, 1))
        safety += [(1 - held[number]) * (1 - taken) ** unseen[number] for number in numbers]
    return safety
