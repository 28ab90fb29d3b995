"""A circle's tables, deals, log and standings, ready to be shown, copied or downloaded."""

import csv
import io
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil
from operator import attrgetter

from engine.refusal import N_
from engine.text import isolated, plain
from webapp.presenters.charts import LineChart, line_chart
from webapp.presenters.listing import Listing, listings, outcome
from webapp.presenters.titles import Registry
from webapp.presenters.words import Words, paragraph
from webapp.services.circles.dealing import Preview
from webapp.services.circles.standings import Ranking, Row, Season
from webapp.services.circles.views import Entry
from webapp.services.tables.info import TableInfo

MOST_TABLES_SHOWN = 200
MOST_LINES, MOST_STEPS = 5, 40
MOST_NAMED = 12

_DEEDS = {
    "dealt league": N_("%(name)s dealt a league of %(count)s games each."),
    "enrolled": N_("%(name)s enrolled %(names)s."),
    "unenrolled": N_("%(name)s undid the enrolment of %(names)s."),
    "withdrew": N_("%(name)s withdrew from their games to come (%(count)s)."),
    "dropped games": N_("%(name)s called off the games to come (%(count)s)."),
    "substituted": N_("%(name)s gave %(first)s's games to come (%(count)s) to %(last)s."),
    "voided": N_("%(name)s voided a game of %(names)s."),
    "put back": N_("%(name)s put back a game of %(names)s."),
    "ranked by total": N_("%(name)s chose to rank by total points."),
    "ranked by average": N_("%(name)s chose to rank by the average (least games: %(count)s)."),
    "ranked by best": N_("%(name)s chose to rank by each player's best %(count)s."),
    "closed season": N_("%(name)s closed the season."),
    "pinned note": N_("%(name)s pinned a note."),
    "unpinned note": N_("%(name)s took the note down."),
    "set webhook": N_("%(name)s had notes, deals and results posted to Discord or Slack."),
    "removed webhook": N_("%(name)s stopped the posts to Discord or Slack."),
    "deleted line": N_("%(name)s deleted a line by %(first)s."),
    "removed": N_("%(name)s removed %(first)s."),
    "let back": N_("%(name)s let %(first)s back in."),
    "handed on": N_("%(name)s handed the circle on to %(first)s."),
    "replaced link": N_("%(name)s replaced the circle's link."),
}


def tables(
    titles: Registry, infos: list[TableInfo], user_id: int, _: Words, void: Collection[str] = ()
) -> list[Listing]:
    """List a circle's tables. Others' turns are left out, as they go stale."""
    found = []
    for info, row in zip(infos, listings(titles, infos, user_id, _), strict=True):
        if info.status == "playing" and not row.needs_me:
            row = replace(row, status=_("In play"))
        elif info.status == "finished":
            remark = N_("void") if info.id in void else row.remark
            row = replace(row, status=outcome(info, row.names, _), remark=remark)
        found.append(row)
    return found


def mine_first(infos: list[TableInfo], user_id: int) -> list[TableInfo]:
    return sorted(infos, key=lambda info: info.seat_of(user_id) is None)[:MOST_TABLES_SHOWN]


def name_of(row: Row, _: Words) -> str:
    return row.name or _("Former player")


def some_of(names: Sequence[str], count: int, _: Words) -> str:
    """List the first of that many people, and say how many more there are."""
    shown = names[:MOST_NAMED]
    if count <= len(shown):
        return _.series(shown)
    return _("%(names)s and %(count)s more", names=_.series(shown), count=count - len(shown))


def deed(entry: Entry, _: Words) -> tuple[str, tuple[str, ...], float]:
    """Word an entry of the log, and give the names that are in it, and its time."""
    name, *names = (isolated(one) or _("Former player") for one in (entry.name, *entry.names))
    blanks = {"name": name, "count": entry.count, "names": some_of(names, entry.count, _)}
    ends = {"first": names[0], "last": names[-1]} if names else {}
    return _(_DEEDS[entry.deed], **blanks, **ends), (name, *names), entry.made_at


def deal_preview(preview: Preview, games: int, _: Words) -> str:
    """Say who a deal would seat, and at how many tables."""
    if not preview.sizes:
        return _("Too few players would be dealt in.")
    players = some_of([*map(isolated, preview.names)], len(preview.names), _)
    seated = _.ngettext(
        "%(players)s will play, at %(num)s table.",
        "%(players)s will play, at %(num)s tables.",
        len(preview.sizes),
        players=players,
    )
    if games == 1:
        return seated
    total = games * len(preview.sizes)
    return paragraph(
        (seated, _("That is %(games)s games each, and %(total)s in all.", games=games, total=total))
    )


def rule(ranking: Ranking, _: Words) -> str:
    """Say in one sentence how players are ranked, and how ties are broken."""
    if ranking.by == "average":
        return _.ngettext(
            "Ranked by average over at least %(num)s game; ties go to more games, or are shared.",
            "Ranked by average over at least %(num)s games; ties go to more games, or are shared.",
            ranking.games,
        )
    if ranking.by == "best":
        return _.ngettext(
            "Ranked by each player's best %(num)s game; ties go to more wins, or are shared.",
            "Ranked by each player's best %(num)s games; ties go to more wins, or are shared.",
            ranking.games,
        )
    return _("Ranked by total points, and equal points share a rank.")


def race(season: Season, rows: Sequence[Row], user_id: int) -> tuple[list[Row], LineChart]:
    """Chart what the leaders and the viewer are ranked by, game after game."""
    drawn = sorted(rows, key=lambda row: row.user_id != user_id)[:MOST_LINES]
    drawn.sort(key=rows.index)
    games = [[*outcomes] for _, outcomes in groupby(season.outcomes, attrgetter("result_id"))]
    kept = range(len(games), -1, -ceil((len(games) + 1) / MOST_STEPS))[::-1]
    points: dict[int, list[float]] = defaultdict(list)
    steps = []
    for number, outcomes in enumerate([[], *games]):
        for one in outcomes:
            points[one.user_id].append(one.points)
        if number in kept:
            steps.append([as_number(season.ranking.score(points[row.user_id])) for row in drawn])
    return drawn, line_chart(steps, [*map(str, kept)])


def as_number(points: float) -> float:
    """Round points to two places, and drop the ".0" of whole ones."""
    return int(points) if points == int(points) else round(points, 2)


def as_text(title: str, rows: Sequence[Row], ranking: Ranking, _: Words) -> str:
    """Write standings for a chat program: short lines, with no columns to line up and no link."""

    def line(row: Row) -> str:
        score = as_number(row.average if ranking.by == "average" else row.points)
        name = isolated(name_of(row, _))
        who = _("%(place)s. %(name)s", place=row.rank, name=name) if row.rank else f"– {name}"
        return _.ngettext(
            "%(who)s: %(score)s (%(num)s game)",
            "%(who)s: %(score)s (%(num)s games)",
            row.games,
            who=who,
            score=score,
        )

    return "\n".join([title, *map(line, rows), "", rule(ranking, _)])


def as_csv(rows: Sequence[Row], words: Words) -> bytes:
    """Write standings for a spreadsheet. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(("rank", "name", "games", "points", "points_per_game", "wins"))
    for row in rows:
        name, points = _as_cell(name_of(row, words)), as_number(row.points)
        sheet.writerow((row.rank, name, row.games, points, round(row.average, 2), row.wins))
    return text.getvalue().encode("utf-8-sig")


def _as_cell(name: str) -> str:
    """Keep a name from being read as a formula, also one that starts in full width."""
    return f"'{name}" if plain(name).startswith(("=", "+", "-", "@")) else name
