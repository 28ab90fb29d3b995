"""About how long a game will take, from the figures of `benchmarks/once_a_day.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from webapp.presenters.words import Words
from webapp.services.play.turns import DAY, is_slow

# People at a live table are taken to use this share of their time: 10 of 90 seconds.
SHARE_OF_LIMIT_USED = 1 / 9


class Length(NamedTuple):
    """The medians for one number of people, who each look in once a day."""

    days_by_order: float
    days_by_hand: float
    choices_by_order: int
    choices_by_hand: int


@dataclass(frozen=True)
class Lengths:
    """What was measured for one game."""

    by_people: Mapping[int, Length]
    """With the default options."""
    scale: Callable[[Any], float]
    """How many times as long the game is with these options."""

    def say(self, options: Struct, people: int, pace: int | None, _: Words) -> str | None:
        """Word the estimate, or give None if there is no figure for that many people."""
        if people not in self.by_people:
            return None
        length, scale = self.by_people[people], self.scale(options)
        if pace and not is_slow(pace):
            seconds = _rounded(pace * SHARE_OF_LIMIT_USED)
            return _(
                "At %(seconds)s seconds a choice, the game takes about %(by_order)s with standing "
                "orders, and %(by_hand)s without.",
                seconds=seconds,
                by_order=_duration(length.choices_by_order * scale * seconds, _),
                by_hand=_duration(length.choices_by_hand * scale * seconds, _),
            )

        def days(between_visits: int) -> dict[str, str]:
            return {
                "by_order": _duration(length.days_by_order * scale * between_visits, _),
                "by_hand": _duration(length.days_by_hand * scale * between_visits, _),
            }

        gap = min(pace or DAY, DAY)
        usual = _(
            "If everyone looks in %(often)s, the game takes about %(by_order)s with standing "
            "orders, and %(by_hand)s without.",
            often=_("once a day") if gap == DAY else _("twice a day"),
            **days(gap),
        )
        if pace is None or pace == gap:
            return usual
        return _(
            "%(usual)s Once every %(count)s days makes that %(by_order)s and %(by_hand)s.",
            usual=usual,
            count=pace // DAY,
            **days(pace),
        )


def _duration(seconds: float, _: Words) -> str:
    if seconds >= DAY:
        return _.ngettext("%(num)s day", "%(num)s days", _rounded(seconds / DAY))
    if seconds >= 7200:
        return _.ngettext("%(num)s hour", "%(num)s hours", _rounded(seconds / 3600))
    return _.ngettext("%(num)s minute", "%(num)s minutes", _rounded(seconds / 60))


def _rounded(amount: float) -> int:
    """Round to a whole number or, from 20, to a multiple of 5, so as not to seem exact."""
    return max(round(amount), 1) if amount < 20 else 5 * round(amount / 5)
