"""How a player has done from game to game, as the charts of their profile."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.presenters.charts import LineChart, line_chart
from webapp.services.archive.history import Debriefed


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
        trends[game] = JudgementTrend(_by_game(rates), games[-1].table_id)
    return trends


def _by_game(values: Sequence[Sequence[int]]) -> LineChart:
    return line_chart(values, [str(number + 1) for number in range(len(values))])
