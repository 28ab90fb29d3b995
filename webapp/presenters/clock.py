"""Time limits in words."""

from datetime import UTC, datetime

from msgspec import Struct

from engine.refusal import N_
from webapp.presenters.words import Words
from webapp.services.play.turns import DAY, PACES, SHARE_LEFT_AT_REMINDER
from webapp.services.tables.info import TableInfo

PACE_LABELS = {
    "none": N_("No limit"),
    "90s": N_("90 seconds"),
    "5m": N_("5 minutes"),
    "12h": N_("12 hours"),
    "1d": N_("1 day"),
    "3d": N_("3 days"),
    "7d": N_("7 days"),
}
# From how many seconds each unit is used, and its length. turns.js counts down by the same table.
UNITS = (
    (4 * DAY, DAY, N_("%(count)s days left")),
    (7200, 3600, N_("%(count)s hours left")),
    (120, 60, N_("%(count)s min left")),
    (0, 1, N_("%(count)s s left")),
)


class Countdown(Struct, frozen=True):
    deadline: int
    left: str
    is_short: bool


def moment(time: float) -> datetime:
    """Turn seconds since the epoch into a time in UTC."""
    return datetime.fromtimestamp(int(time), UTC)


def pace_name(pace: int | None) -> str:
    """Give the form's spelling of a pace, such as `3d`."""
    return next((name for name, seconds in PACES.items() if seconds == pace), "none")


def time_left(seconds: float, words: Words) -> str:
    """Word a time in its largest fitting unit, rounded down, such as "3 hours left"."""
    seconds = max(seconds, 0)
    unit, sentence = next((unit, text) for start, unit, text in UNITS if seconds >= start)
    return words(sentence, count=int(seconds / unit))


def countdown_units(words: Words) -> list[tuple[int, int, str]]:
    """Translate the units for turns.js, with # where the count goes."""
    return [(start, unit, words(text, count="#")) for start, unit, text in UNITS]


def countdown(info: TableInfo, now: float, words: Words) -> Countdown | None:
    """Describe the time left for this turn, or give None if there is no limit."""
    if not info.pace or info.deadline is None:
        return None
    return Countdown(
        deadline=int(info.deadline),
        left=time_left(info.deadline - now, words),
        is_short=info.deadline - now <= info.pace * SHARE_LEFT_AT_REMINDER,
    )
