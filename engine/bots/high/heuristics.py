"""The High!High?High!! bots that follow rules of thumb: all but the expert."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from engine.basics import Move
from engine.bots.high.beliefs import Known, Row, own_row, unseen_copies
from engine.bots.high.plan import ROW_INDEX, Guesses, plan_for
from engine.game import Bot
from engine.games.high.model import BAND_OF, BANDS, DRAW, FULL_ROW, LAPS, LEAVE, PLACE, RETURN


def easy(known: Known, chance: Random) -> Move:
    """Choose the easy bot's move: keep whatever fits, and leave when the row looks full.

    It counts no cards, and ignores the tiles.
    """
    if known.table.held is not None:
        return PLACE if PLACE in known.legal else RETURN
    row = own_row(known)
    room = row[0] - 1 + len(BAND_OF) - row[-1] if row else len(BAND_OF)
    is_stuck = len(row) == FULL_ROW or room == 0
    is_content = (len(row) >= 4 or room <= 2) and chance.random() < 0.5
    return LEAVE if is_stuck or is_content or DRAW not in known.legal else DRAW


@dataclass(frozen=True)
class Planner:
    """The normal bot, which plans to the last lap from each number's chance of clashing."""

    guesses: Guesses

    def __call__(self, known: Known, chance: Random) -> Move:
        layout, row = known.table, ROW_INDEX[own_row(known)]
        laps = LAPS - layout.laps
        plan = plan_for(known, self.guesses, laps)
        if layout.held is not None:
            return PLACE if plan.placing[-1, known.faces[layout.held.card], row] > 0 else RETURN
        if not layout.deck:
            return LEAVE
        at_stake = layout.next_tile * (self.guesses.tile_at_stake if laps > 1 else 1)
        gain = plan.drawing[-1, [*BANDS].index(layout.deck[0].band or "blue"), row]
        return DRAW if gain > at_stake * chance.uniform(0.9, 1.1) else LEAVE


@dataclass(frozen=True)
class Style:
    """A sparring bot, which roughly estimates each clash and looks a few draws ahead."""

    foresight: int
    tile_at_stake: float
    fear: float
    """How often it expects a pink card in the deck to end up in a rival's row."""

    def __call__(self, known: Known, chance: Random) -> Move:
        if len(known.legal) == 1:
            return known.legal[0]
        layout, row, count = known.table, own_row(known), _Count(known, self.fear)
        laps = LAPS - layout.laps
        if layout.held is None:
            gain = count.prospect(row, min(laps, self.foresight)) - count.points(row)
            at_stake = layout.next_tile * (self.tile_at_stake if laps > 1 else 1)
            return DRAW if gain > at_stake * chance.uniform(0.9, 1.1) else LEAVE
        draws = min(laps - 1, self.foresight)
        longer = tuple(sorted((*row, known.faces[layout.held.card])))
        return PLACE if count.prospect(longer, draws) > count.prospect(row, draws) else RETURN


class _Count:
    """A sparring bot's rough estimate of what each row would score."""

    def __init__(self, known: Known, fear: float) -> None:
        self._known, self._unseen = known, unseen_copies(known)
        self._appetite = {"blue": fear / 2, "yellow": fear * 0.75, "pink": fear}
        self._safety = {number: self._chance_of_no_clash(number) for number in BAND_OF}
        self.prospect = cache(self._prospect)

    def points(self, row: Row) -> float:
        total, standing = 0.0, 1.0
        for number in row:
            standing *= self._safety[number]
            total += number * standing
        return total

    def _prospect(self, row: Row, draws: int) -> float:
        """Return a row's expected points after `draws` more draws, each kept only if it helps."""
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
        to_come = (hidden - in_rows - in_clock) * self._appetite[band] * still_in
        return (1 - (in_rows + to_come) / hidden) ** self._unseen[number]


def leaving_at_once(known: Known, chance: Random) -> Move:
    """Leave the round at the first chance. This bot is a baseline for the arena."""
    return LEAVE if LEAVE in known.legal else RETURN


casual = Style(2, 0.2, 0.3)
normal = Planner(Guesses())

_TUNED_AGAINST = {
    "thrifty": Style(1, 0.6, 0.6),
    "reckless": Style(2, 0.05, 0.0),
    "steady": Style(2, 0.25, 0.25),
}
SPARRING: dict[str, tuple[Bot, ...]] = {
    **{name: (style,) for name, style in _TUNED_AGAINST.items()},
    "leaving-at-once": (leaving_at_once,),
    "mixed": (*_TUNED_AGAINST.values(), _TUNED_AGAINST["steady"], normal),
    # Kept for measuring. Tune against the others.
    "sound": tuple(
        Style(*habits) for habits in product((1, 2, 3), (0.1, 0.2, 0.35, 0.5), (0.1, 0.3, 0.5))
    ),
}
