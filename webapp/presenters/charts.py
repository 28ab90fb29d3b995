"""The geometry of charts. templates/review/charts.html draws them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor

WIDTH, HEIGHT = 320, 190
LEFT, RIGHT, TOP, BOTTOM = 34, 12, 10, 22
MOST_TICKS = 6
ROUND_STEPS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)
# Players are often level, so each line is nudged by this much to keep them all in sight.
NUDGE = 1.4


@dataclass(frozen=True)
class LineChart:
    values: Sequence[Sequence[float]]
    """For each step from 0, a value for each seat."""
    lines: list[list[tuple[float, float]]]
    labels: Sequence[str]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, int]]
    step: float
    """The distance between two steps."""
    width: int = WIDTH
    height: int = HEIGHT


def line_chart(
    values: Sequence[Sequence[float]], labels: Sequence[str] = (), *, from_zero: bool = True
) -> LineChart:
    """Lay out a line for each seat, from each step's values. By default, steps count from 0."""
    low = floor(min(map(min, values)))
    low = min(low, 0) if from_zero else low - low % 50
    high = max(low + 1, ceil(max(map(max, values))))
    high += -high % _tick_step(high - low)
    last, seats = max(len(values) - 1, 1), len(values[0])

    labels = labels or [*map(str, range(len(values)))]

    def x(step: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * step / last, 1)

    def y(value: float, nudge: float = 0) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (high - value) / (high - low) + nudge, 1)

    lines = [
        [(x(at), y(step[seat], (seat - (seats - 1) / 2) * NUDGE)) for at, step in enumerate(values)]
        for seat in range(seats)
    ]
    return LineChart(
        values=values,
        lines=lines,
        labels=labels,
        x_ticks=[(x(step), labels[step]) for step in _ticks(0, last) if step < len(labels)],
        y_ticks=[(y(value), value) for value in _ticks(low, high)],
        step=round(x(1) - x(0), 1),
    )


def _ticks(low: int, high: int) -> list[int]:
    return [value for value in range(low, high + 1) if value % _tick_step(high - low) == 0]


def _tick_step(span: int) -> int:
    return next((step for step in ROUND_STEPS if span <= step * MOST_TICKS), span)
