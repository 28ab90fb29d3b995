"""Infer the rivals' cards in High!High?High!! from what they kept and returned.

Each rival is assumed to follow the plan that the public cards suggest, in a style of their own.
"""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from engine.bots.high import beliefs
from engine.bots.high.beliefs import Known
from engine.bots.high.plan import LONGER, Guesses, Plan, plan_for
from engine.games.high import events
from engine.games.high.model import LAPS
from engine.lookahead import Array, Dice, logistic, resample

# In points: how much keener rivals are than the public plan, and how far they stray from that.
# These best predict the moves of the `mixed` sparring players.
PLACING_ZEAL, PLACING_WOBBLE = 0.5, 0.6
DRAWING_ZEAL, DRAWING_WOBBLE = 0.5, 0.35
_PUBLIC_GUESSES = Guesses(0.15, 0.25, 0.35, cost_of_a_lap=0.6)
_SLIPS = 0.03
_SHARE_ERRATIC = 0.08
_DEALS_FOR_EACH_KEPT = 2


@dataclass(frozen=True)
class Worlds:
    """Sampled deals, one in each column."""

    faces: Array
    is_erratic: Array
    """Whether a seat plays at random, by seat."""


def this_round(known: Known) -> list[events.Happening]:
    """List what has happened since the round was dealt."""
    since = takewhile(lambda event: not isinstance(event, events.RoundBegan), known.log[::-1])
    return [*since][::-1]


def sample(known: Known, dice: Dice, count: int) -> Worlds:
    """Draw `count` deals, favouring those that best explain the rivals' moves in this round."""
    layout, drawn = known.table, count * _DEALS_FOR_EACH_KEPT
    plan, shape = _public_plan(known), (len(layout.players), drawn)
    faces, rows = beliefs.sample(known, dice, drawn), np.zeros(shape, np.int32)
    tile_at_stake = 0.05 + 0.6 * dice.random(shape, np.float32) ** 1.5
    if_steady, if_erratic = np.ones(shape), np.ones(shape)
    first, laps_after, tiles = beliefs.first_card(layout), LAPS - 1, layout.options.tiles(shape[0])
    for event in this_round(known):
        match event:
            case events.ClockTurned():
                laps_after -= 1
            case events.Drew(seat) | events.Left(seat):
                stayed = isinstance(event, events.Drew)
                gain = plan.drawing[laps_after].mean(axis=0).take(rows[seat])
                at_stake = sum(tiles[:1]) * (tile_at_stake[seat] if laps_after else 1)
                if_steady[seat] *= _chance(
                    (gain + DRAWING_ZEAL - at_stake) / DRAWING_WOBBLE, stayed
                )
                if_erratic[seat] /= 2
                tiles = tiles if stayed else tiles[1:]
            case events.Placed(seat, back) | events.Returned(seat, back):
                placed = isinstance(event, events.Placed)
                at = faces[back.card - first].astype(np.int32) * LONGER.shape[1] + rows[seat]
                fits = LONGER.take(at) != rows[seat]
                gain = plan.placing[laps_after].take(at) + PLACING_ZEAL
                if_steady[seat] *= np.where(fits, _chance(gain / PLACING_WOBBLE, placed), 1)
                if_erratic[seat] /= 1 + fits
                if placed:
                    rows[seat] = LONGER.take(at)
    if_erratic *= _SHARE_ERRATIC
    either = if_steady + if_erratic
    kept = resample(np.delete(either, known.seat, axis=0).prod(axis=0), dice, count)
    is_erratic = dice.random((shape[0], count)) * either[:, kept] < if_erratic[:, kept]
    return Worlds(faces[:, kept], is_erratic)


def _chance(eagerness: Array, did: bool) -> Array:
    return _SLIPS + (1 - 2 * _SLIPS) * logistic(eagerness if did else -eagerness)


def _public_plan(known: Known) -> Plan:
    """Compute the plan of a player who has no row, and has seen only the face-up cards."""
    layout = known.table
    public = [*layout.face_up, *(back.card for back in layout.clock[: layout.laps])]
    players = tuple(replace(player, row=(), left=False) for player in layout.players)
    onlooker = replace(
        known,
        table=replace(layout, players=players, held=None, laps=0),
        faces={card: known.faces[card] for card in public},
    )
    return plan_for(onlooker, _PUBLIC_GUESSES, LAPS)
