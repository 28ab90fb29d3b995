"""What the coach made of one decision. These are stored, so a new field needs a default."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Move

CLEAR_ERRORS = 3.0
EDITION = 2
"""Raise this when the coach's facts or its yardstick change."""


class Judgement(Struct, frozen=True, omit_defaults=True):
    """A move that was made, beside the other legal moves.

    A move's prospects are its chance to win, plus an amount for each point of its margin. So they
    still tell good from bad where a win is sure, or out of reach.
    """

    made: Move
    best: Move
    chances: dict[Move, float]
    noise: float
    """The standard error of the gap."""
    margins: dict[Move, float] = {}
    """How far ahead of its rivals' mean the seat can expect to end. Old debriefs have none."""
    point_worth: float = 0
    clear_gap: float = 0
    facts: dict[str, Any] = {}
    """What the seat knew that bears on the choice, for its game to put into words."""
    luck: float = 0
    """What the cards that the seat saw before its next decision did to its prospects."""
    luck_in_points: float = 0
    """And what they did to its margin."""
    occasion: str | None = None
    """Names a chance that stays open for several turns, and is charged only once."""
    charged_at: int | None = None
    """The move at which missing the same chance cost more."""
    edition: int = 1

    @property
    def is_outdated(self) -> bool:
        """Whether an earlier coach made it."""
        return self.edition < EDITION

    def cost(self, move: Move) -> float:
        """Return how much worse a move's prospects are than the best move's."""
        points = self.margins.get(self.best, 0) - self.margins.get(move, 0)
        return self.chances[self.best] - self.chances[move] + self.point_worth * points

    @property
    def gap(self) -> float:
        return self.cost(self.made)

    @property
    def is_flagged(self) -> bool:
        """Whether the move counts as a mistake: its gap is large, and well beyond the noise."""
        least = self.clear_gap
        if not self.margins:
            least = 0.025 if self.chances[self.best] > 0.1 else 0.015
        return self.charged_at is None and self.gap > max(least, CLEAR_ERRORS * self.noise)


def given_away(judgements: Iterable[Judgement]) -> int:
    """Add up what the flagged moves cost, in points of prospects. A sure win is 100."""
    return round(100 * sum(one.gap for one in judgements if one.is_flagged))


def charged_once(judgements: Mapping[int, Judgement]) -> dict[int, Judgement]:
    """Where one chance is missed several times, leave only the costliest miss flagged."""
    costliest: dict[str, int] = {}
    marked = {at: replace(one, charged_at=None) for at, one in sorted(judgements.items())}
    for number, one in sorted(marked.items(), key=lambda pair: -pair[1].gap):
        if one.occasion and one.is_flagged and costliest.setdefault(one.occasion, number) != number:
            marked[number] = replace(one, charged_at=costliest[one.occasion])
    return marked
