"""Time limits in words."""

from dataclasses import dataclass
from datetime import UTC, datetime

from engine.refusal import N_
from webapp.presenters.words import Words
from webapp.services.tables import TableInfo
from webapp.services.turns import DAY, PACES, SHARE_LEFT_AT_REMINDER

PACE_LABELS = {
    "none": N_("No limit"),
    "90s": N_("90 seconds"),
    "1d": N_("1 day"),
    "3d": N_("3 days"),
    "7d": N_("7 days"),
}
# From how many seconds each unit is used, and its length. turns.js counts down by the same table.
UNITS = (
    (2 * DAY, DAY, N_("%(count)s days left")),
    (7200, 3600, N_("%(count)s hours left")),
    (300, 60, N_("%(count)s min left")),
    (0, 1, N_("%(count)s s left")),
)


@dataclass(frozen=True)
class Countdown:
    deadline: int
    left: str
    exact: datetime
    units: list[tuple[int, int, str]]
    is_short: bool


def moment(time: float) -> datetime:
    return datetime.fromtimestamp(int(time), UTC)


def pace_name(pace: int | None) -> str:
    return next((name for name, seconds in PACES.items() if seconds == pace), "none")


def time_left(seconds: float, words: Words) -> str:
    seconds = max(seconds, 0)
    unit, sentence = next((unit, text) for start, unit, text in UNITS if seconds >= start)
    return words(sentence, count=int(seconds / unit + 0.5))


def countdown(info: TableInfo, now: float, words: Words) -> Countdown | None:
    if not info.pace or info.deadline is None:
        return None
    return Countdown(
        deadline=int(info.deadline),
        left=time_left(info.deadline - now, words),
        exact=moment(info.deadline),
        units=[(start, unit, words(text, count="#")) for start, unit, text in UNITS],
        is_short=info.deadline - now <= info.pace * SHARE_LEFT_AT_REMINDER,
    )
