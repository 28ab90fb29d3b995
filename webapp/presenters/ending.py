"""An ending that is played out step by step, as the secrets are turned over.

It is made from a view in which all of that is already open. `ending.js` only shows the steps.
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

SHORTEST, LONGEST = 6.0, 19.0
"""In seconds."""

Timeline: TypeAlias = list[tuple[int, Any]]
"""How something looks from each of these steps on."""


@dataclass
class Row:
    """One seat's pieces and its score. The game's `ending.html` draws each look of a piece."""

    pieces: list[Timeline]
    score: Timeline


@dataclass
class Ending:
    """The steps of one ending. It starts with nothing turned over."""

    number: int
    """How many events the log had with it."""
    rows: list[Row]
    captions: Timeline = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def step(self, seconds: float, caption: str | None = None) -> int:
        """Add a step and return its number. Without a caption, the last one stays."""
        number = len(self.seconds)
        self.seconds.append(seconds)
        if caption:
            self.captions.append((number, caption))
        return number

    def add_points(self, step: int, seat: int, points: int) -> None:
        score = self.rows[seat].score
        if points:
            score.append((step, score[-1][1] + points))

    @property
    def milliseconds(self) -> list[int]:
        """How long each step lasts, once all are hurried or slowed to fit."""
        total = sum(self.seconds)
        scale = min(max(total, SHORTEST), LONGEST) / total
        return [int(seconds * scale * 1000) for seconds in self.seconds]
