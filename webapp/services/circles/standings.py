"""A circle's standings, the rule by which they are ranked, and closing its season."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.refusal import N_
from engine.state import ranks_of
from webapp.services.accounts.names import name_key
from webapp.services.archive.history import Rivalry
from webapp.services.circles import access, membership
from webapp.services.refusals import BadField, Conflict, NotFound
from webapp.services.site import Site
from webapp.store import circle_games, circle_results, circles
from webapp.store.circle_log import Deed
from webapp.store.circle_results import ClosedSeason, Outcome
from webapp.store.circles import CircleRow, RankedBy

MOST_RANKED_GAMES = 100

_DEEDS: dict[str, Deed] = {
    "total": "ranked by total",
    "average": "ranked by average",
    "best": "ranked by best",
}


@dataclass(frozen=True)
class Ranking:
    """The rule by which a season's players are ranked."""

    by: RankedBy
    games: int
    """The least games for an average, or how many of a player's best games count."""

    def counted(self, points: Sequence[float]) -> float:
        """Add up those of a player's points that count."""
        return sum(sorted(points)[-self.games :] if self.by == "best" else points)

    def score(self, points: Sequence[float]) -> float:
        return self.counted(points) / (max(len(points), 1) if self.by == "average" else 1)

    def qualifies(self, games: int) -> bool:
        return self.by != "average" or games >= self.games

    def merit(self, own: Sequence[Outcome]) -> tuple[int, ...]:
        """Give what a player is ranked by, and then what breaks a tie."""
        tie_break = {"total": 0, "average": len(own), "best": sum(one.place == 1 for one in own)}
        score = self.score([one.points for one in own])
        return self.qualifies(len(own)), round(score * 1e9), tie_break[self.by]


@dataclass(frozen=True)
class Row:
    """One player's line of the standings. A deleted account has no name."""

    rank: int | None
    """None until they have played enough games."""
    user_id: int
    name: str
    games: int
    points: float
    """Those that count."""
    average: float
    wins: int


@dataclass(frozen=True)
class Season:
    """The games of one season, of one title or of all."""

    circle: CircleRow
    number: int
    closed: dict[int, str]
    """The names of all closed seasons, by number."""
    ranking: Ranking
    outcomes: list[Outcome]
    unfinished: int
    """How many of its games are running or still to come. Until none is, it has no champion."""


def load(site: Site, link: str, user_id: int, number: int | None, game: str | None) -> Season:
    """Load a season for a member. With no number, it is the one that is open."""
    with site.database.read() as db:
        circle = access.find_own(db, link, user_id)
        number = number or circle.season
        if number > circle.season:
            raise NotFound(N_("There is no such season."))
        found = circle_results.outcomes(db, circle.id, number)
        closed = circle_results.closed_seasons(db, circle.id)
        unfinished = circle_games.count_unfinished(db, circle.id, number)
    outcomes = [one for one in found if game in (None, one.game)]
    names = {at: one.name for at, one in closed.items()}
    return Season(
        circle, number, names, ranking_of(closed.get(number, circle)), outcomes, unfinished
    )


def ranking_of(season: CircleRow | ClosedSeason) -> Ranking:
    return Ranking(season.ranked_by, season.ranked_games)


def set_ranking(
    site: Site, link: str, user_id: int, by: str, games: int | None, shown: int | None
) -> None:
    """Choose the open season's rule, which later seasons start with."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        _check_open(circle, shown)
        if by not in _DEEDS:
            raise BadField("ranking", N_("Choose one of the ways to rank."))
        games = circle.ranked_games if by == "total" else games
        if games is None or not 1 <= games <= MOST_RANKED_GAMES:
            raise BadField("count", N_("Give a number from 1 to %(most)s."), most=MOST_RANKED_GAMES)
        if (by, games) != (circle.ranked_by, circle.ranked_games):
            circles.touch(db, circle.id, ranked_by=by, ranked_games=games)
            access.log(site, db, circle, _DEEDS[by], count=games)


def _check_open(circle: CircleRow, shown: int | None) -> None:
    """Refuse a form whose page showed an earlier season."""
    if shown not in (None, circle.season):
        raise Conflict(N_("That season had already been closed."))


def close_season(site: Site, link: str, user_id: int, typed: str, shown: int | None) -> None:
    """Name the open season and start the next."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        _check_open(circle, shown)
        name = membership.tidy_name(typed.strip() or str(circle.season))
        if not circle_results.outcomes(db, circle.id, circle.season):
            raise Conflict(N_("No game has counted in this season yet."))
        earlier = circle_results.closed_seasons(db, circle.id).values()
        if any(name_key(name) == name_key(one.name) for one in earlier):
            raise BadField("name", N_("An earlier season has that name. Try another."))
        circle_results.close_season(db, circle, name)
        access.log(site, db, circle, "closed season")


def rows_of(outcomes: Sequence[Outcome], ranking: Ranking) -> list[Row]:
    """Rank the players. Those whom the rule cannot part share a rank."""
    by_player = defaultdict(list)
    for one in outcomes:
        by_player[one.user_id].append(one)
    players = [*by_player.values()]
    ranked = zip(ranks_of([*map(ranking.merit, players)]), players, strict=True)

    def row(rank: int, own: list[Outcome]) -> Row:
        points = [one.points for one in own]
        return Row(
            rank=rank if ranking.qualifies(len(own)) else None,
            user_id=own[0].user_id,
            name=own[0].name,
            games=len(own),
            points=ranking.counted(points),
            average=fmean(points),
            wins=sum(one.place == 1 for one in own),
        )

    in_order = sorted(ranked, key=lambda pair: (pair[0], len(pair[1]), pair[1][0].name))
    return [row(*pair) for pair in in_order]


def head_to_head(outcomes: Sequence[Outcome], user_id: int) -> list[Rivalry]:
    """Count how often a player finished ahead of, level with and behind each of the others."""
    own = {one.result_id: one.place for one in outcomes if one.user_id == user_id}
    counts: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
    for one in outcomes:
        if one.result_id in own and one.user_id != user_id:
            gap = one.place - own[one.result_id]
            counts[one.user_id, one.name][(gap > 0) - (gap < 0)] += 1
    found = sorted(counts.items(), key=lambda item: (-item[1].total(), item[0][1]))
    return [Rivalry(*rival, count[1], count[0], count[-1]) for rival, count in found]
