"""How a player has done from game to game, as the charts of their profile."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.presenters.charts import LineChart, line_chart
from webapp.services.archive.history import Debriefed, Profile


@dataclass(frozen=True)
class JudgementTrend:
    """The points that a player gave away in ten decisions, in each debriefed game of one title."""

    chart: LineChart
    latest_id: str


def judgement(debriefed: Sequence[Debriefed]) -> dict[str, JudgementTrend]:
    """Chart each title's debriefed games."""
    trends = {}
    for game in sorted({one.game for one in debriefed}):
        games = [one for one in debriefed if one.game == game]
        rates = [[round(10 * one.given_away / one.decisions)] for one in games]
        trends[game] = JudgementTrend(_by_game(rates, len(rates)), games[-1].table_id)
    return trends


def ratings(profile: Profile) -> dict[str, LineChart]:
    """Chart each rating against the count of rated games."""
    return {
        game: _by_game([[value] for value in values], rating.games, from_zero=False)
        for game, (rating, values) in profile.ratings.items()
    }


def _by_game(values: Sequence[Sequence[int]], last: int, *, from_zero: bool = True) -> LineChart:
    labels = [*map(str, range(last - len(values) + 1, last + 1))]
    return line_chart(values, labels, from_zero=from_zero)
