"""A circle's tables and standings, ready to be shown or downloaded."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil
from operator import attrgetter

from engine.text import plain
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.listing import Listing, listings, outcome
from webapp.presenters.titles import Registry
from webapp.presenters.words import Words
from webapp.services.circles.standings import Row, Season
from webapp.services.tables.info import TableInfo

MOST_TABLES_SHOWN = 200
MOST_LINES, MOST_STEPS = 5, 40


def tables(titles: Registry, infos: list[TableInfo], user_id: int, _: Words) -> list[Listing]:
    """List a circle's tables. Others' turns are left out, as they go stale."""
    found = []
    for info, row in zip(infos, listings(titles, infos, user_id, _), strict=True):
        if info.status == "playing" and not row.needs_me:
            row = replace(row, status=_("In play"))
        elif info.status == "finished":
            row = replace(row, status=outcome(info, row.names, _))
        found.append(row)
    return found


def mine_first(infos: list[TableInfo], user_id: int) -> list[TableInfo]:
    return sorted(infos, key=lambda info: info.seat_of(user_id) is None)[:MOST_TABLES_SHOWN]


def name_of(row: Row, _: Words) -> str:
    return row.name or _("Former player")


def race(season: Season, rows: Sequence[Row], user_id: int) -> tuple[list[Row], LineChart]:
    """Chart the points of the leaders and of the viewer, game after game."""
    drawn = sorted(rows, key=lambda row: row.user_id != user_id)[:MOST_LINES]
    drawn.sort(key=rows.index)
    totals: Counter[int] = Counter()
    steps = [[0.0] * len(drawn)]
    for _, outcomes in groupby(season.outcomes, attrgetter("table_id")):
        totals.update({one.user_id: one.points for one in outcomes})
        steps.append([as_number(totals[row.user_id]) for row in drawn])
    kept = range(len(steps) - 1, -1, -ceil(len(steps) / MOST_STEPS))[::-1]
    return drawn, line_chart([steps[at] for at in kept], [*map(str, kept)])


def as_number(points: float) -> float:
    """Drop the ".0" of whole points."""
    return int(points) if points == int(points) else points


def as_csv(rows: Sequence[Row], words: Words) -> bytes:
    """Write standings for a spreadsheet. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(("rank", "name", "games", "points", "points_per_game", "wins"))
    for row in rows:
        name, points = _as_text(name_of(row, words)), as_number(row.points)
        sheet.writerow((row.rank, name, row.games, points, round(points / row.games, 2), row.wins))
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keep a name from being read as a formula, also one that starts in full width."""
    return f"'{name}" if plain(name).startswith(("=", "+", "-", "@")) else name
