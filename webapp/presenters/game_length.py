"""About how long a game will take, from the figures of `benchmarks/over_days.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from webapp.presenters.words import Words
from webapp.services.play.turns import is_slow

# People at a live table are taken to use this share of their time: 10 of 90 seconds.
SHARE_OF_LIMIT_USED = 1 / 9
FEWEST_DAYS_IN_A_WEEK = 4.5


class Length(NamedTuple):
    """The medians for one number of people."""

    days_by_plans: float
    choices_by_hand: int


@dataclass(frozen=True)
class Lengths:
    """What was measured for one game."""

    by_people: Mapping[int, Length]
    """With the default options."""
    scale: Callable[[Any], float]
    """How many times as long the game is with these options."""

    def say(
        self, options: Struct, people: int, pace: int | None, _: Words, in_a_row: int = 1
    ) -> str | None:
        """Word the estimate for that many games, or give None if there is no figure for them."""
        if people not in self.by_people:
            return None
        length, scale = self.by_people[people], self.scale(options) * in_a_row
        if pace and not is_slow(pace):
            minutes = length.choices_by_hand * scale * pace * SHARE_OF_LIMIT_USED / 60
            time = _sitting(minutes, _)
        else:
            time = _days(length.days_by_plans * scale, _)
        if in_a_row > 1:
            return _("One after another, they take about %(time)s.", time=time)
        return _("The game takes about %(time)s.", time=time)


def _sitting(minutes: float, _: Words) -> str:
    if minutes >= 100:
        return _.ngettext("%(num)s hour", "%(num)s hours", round(minutes / 60))
    return _.ngettext("%(num)s minute", "%(num)s minutes", 5 * max(round(minutes / 5), 1))


def _days(days: float, _: Words) -> str:
    if days < FEWEST_DAYS_IN_A_WEEK:
        return _.ngettext("%(num)s day", "%(num)s days", max(round(days), 1))
    weeks = round(days / 7)
    return _("a week") if weeks == 1 else _.ngettext("%(num)s week", "%(num)s weeks", weeks)
