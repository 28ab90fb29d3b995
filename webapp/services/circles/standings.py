"""A circle's standings, and closing its season."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.refusal import N_
from engine.state import ranks_of
from webapp.services.accounts.names import name_key
from webapp.services.archive.history import Rivalry
from webapp.services.circles import access, membership
from webapp.services.refusals import BadField, Conflict, NotFound
from webapp.services.site import Site
from webapp.store import circle_games, circles
from webapp.store.circle_games import Outcome
from webapp.store.circles import CircleRow


@dataclass(frozen=True)
class Row:
    """One player's line of the standings. A deleted account has no name."""

    rank: int
    user_id: int
    name: str
    games: int
    points: float
    wins: int


@dataclass(frozen=True)
class Season:
    """The games of one season, of one title or of all."""

    circle: CircleRow
    number: int
    closed: dict[int, str]
    """The names of all closed seasons, by number."""
    outcomes: list[Outcome]
    unfinished: int
    """How many of its games are running or still to come. Until none is, it has no champion."""


def load(site: Site, link: str, user_id: int, number: int | None, game: str | None) -> Season:
    """Load a season for a member. With no number, it is the one that is open."""
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        if number and number > circle.season:
            raise NotFound(N_("There is no such season."))
        found = circle_games.outcomes(db, circle.id, number or circle.season)
        closed = circle_games.season_names(db, circle.id)
        unfinished = circle_games.count_unfinished(db, circle.id, number or circle.season)
    outcomes = [one for one in found if game in (None, one.game)]
    return Season(circle, number or circle.season, closed, outcomes, unfinished)


def close_season(site: Site, link: str, user_id: int, typed: str, shown: int | None) -> None:
    """Name the open season and start the next. `shown` is the season that the page showed."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        if shown not in (None, circle.season):
            raise Conflict(N_("That season had already been closed."))
        name = membership.tidy_name(typed.strip() or str(circle.season))
        if not circle_games.outcomes(db, circle.id, circle.season):
            raise Conflict(N_("No game has counted in this season yet."))
        if name_key(name) in map(name_key, circle_games.season_names(db, circle.id).values()):
            raise BadField("name", N_("An earlier season has that name. Try another."))
        circle_games.add_season(db, circle.id, circle.season, name)
        circles.touch(db, circle.id, season=circle.season + 1)


def rows_of(outcomes: Sequence[Outcome]) -> list[Row]:
    """Rank the players by their points. Equal points share a rank."""
    by_player = defaultdict(list)
    for one in outcomes:
        by_player[one.user_id, one.name].append(one)
    totals = [sum(one.points for one in own) for own in by_player.values()]
    ranks = ranks_of([(round(2 * total),) for total in totals])
    rows = [
        Row(rank, user_id, name, len(own), total, sum(one.place == 1 for one in own))
        for ((user_id, name), own), total, rank in zip(
            by_player.items(), totals, ranks, strict=True
        )
    ]
    return sorted(rows, key=lambda row: (row.rank, row.games, row.name))


def head_to_head(outcomes: Sequence[Outcome], user_id: int) -> list[Rivalry]:
    """Count how often a player finished ahead of, level with and behind each of the others."""
    own = {one.table_id: one.place for one in outcomes if one.user_id == user_id}
    counts: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
    for one in outcomes:
        if one.table_id in own and one.user_id != user_id:
            gap = one.place - own[one.table_id]
            counts[one.user_id, one.name][(gap > 0) - (gap < 0)] += 1
    found = sorted(counts.items(), key=lambda item: (-item[1].total(), item[0][1]))
    return [Rivalry(*rival, count[1], count[0], count[-1]) for rival, count in found]
