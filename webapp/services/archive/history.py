"""Games that are over: a player's list of them, profiles, and the site's standings."""

from dataclasses import dataclass
from typing import Self

from webapp.services import limits
from webapp.services.accounts.lookup import find_player
from webapp.services.site import Site
from webapp.services.tables.info import TableInfo, describe
from webapp.store import blocks, former_names, judgements, ratings, results, tallies, users

PAGE_SIZE = 20
MOST_IN_STANDINGS = MOST_RIVALS = MOST_DEBRIEFS = MOST_RATINGS = 50
# A rating is shown on the scale that chess players know, from 1500.
RATING_BASE, RATING_SCALE = 500, 40


@dataclass(frozen=True)
class Tally:
    """A player's record at one game."""

    games: int
    wins: int
    mean_place: float


@dataclass(frozen=True)
class Rating:
    """A player's strength at one game, and one standard deviation of it."""

    games: int
    value: int
    uncertainty: int

    @classmethod
    def of(cls, games: int, mu: float, sigma: float) -> Self:
        return cls(games, _scaled(mu), round(RATING_SCALE * sigma))

    @property
    def is_settled(self) -> bool:
        return self.games >= tallies.GAMES_FOR_A_RATING


@dataclass(frozen=True)
class Rivalry:
    """How often a player finished ahead of, level with and behind one opponent."""

    user_id: int
    name: str
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Debriefed:
    """What a debrief made of a player's own moves in one game."""

    table_id: str
    game: str
    decisions: int
    given_away: int


@dataclass(frozen=True)
class Profile:
    name: str
    owner_name: str | None
    former_names: list[str]
    may_block: bool
    is_blocked: bool
    """Whether the viewer has blocked this player."""
    among_people: dict[str, Tally]
    against_bots: dict[str, Tally]
    rivalries: list[Rivalry]
    recent: list[TableInfo]
    ratings: dict[str, tuple[Rating, list[int]]]
    """By game, with the values after the latest games. They say nothing else of those games."""
    debriefed: list[Debriefed]
    """The earliest first. It is empty for anyone but the player."""


@dataclass(frozen=True)
class HistoryPage:
    tables: list[TableInfo]
    has_more: bool
    opponents: dict[int, tuple[str, str | None]]
    """Each name, with its owner's if it is a program."""


def page_of(
    site: Site, user_id: int, page: int, game: str | None, opponent_id: int | None
) -> HistoryPage:
    """List one page of a user's games, by game and by opponent if given. Pages count from 1."""
    with site.database.read() as db:
        found = results.games_of(
            db,
            user_id,
            user_id,
            game=game,
            opponent_id=opponent_id,
            skip=(page - 1) * PAGE_SIZE,
            most=PAGE_SIZE + 1,
        )
        return HistoryPage(
            tables=[describe(table) for table in found[:PAGE_SIZE]],
            has_more=len(found) > PAGE_SIZE,
            opponents={
                user.id: (user.name, user.owner_name) for user in users.past_opponents(db, user_id)
            },
        )


def all_of(site: Site, user_id: int) -> list[TableInfo]:
    """List all of a user's games for a download, which counts against their rate."""
    site.spend(limits.DOWNLOADS, user_id)
    with site.database.read() as db:
        return [describe(table) for table in results.games_of(db, user_id, user_id)]


def profile(site: Site, user_id: int, viewer_id: int) -> Profile:
    with site.database.read() as db:
        user = find_player(db, user_id)

        def by_game(*, among_people: bool) -> dict[str, Tally]:
            rows = tallies.of_player(db, user_id, among_people=among_people)
            return {game: Tally(*figures) for game, *figures in rows}

        recent = results.games_of(db, user_id, viewer_id, counted_only=True, most=PAGE_SIZE)
        debriefed = judgements.of_player(db, user_id, MOST_DEBRIEFS) if user_id == viewer_id else []
        former = former_names.of_user(db, user_id, site.clock() - former_names.HELD_FOR)
        return Profile(
            name=user.name,
            owner_name=user.owner_name,
            former_names=sorted({one.name for one in former if one.is_shown} - {user.name}),
            may_block=viewer_id not in (user.id, user.owner_id),
            is_blocked=user_id in blocks.of_user(db, viewer_id),
            among_people=by_game(among_people=True),
            against_bots=by_game(among_people=False),
            rivalries=[
                Rivalry(*row) for row in tallies.head_to_head(db, user_id, viewer_id, MOST_RIVALS)
            ],
            recent=[describe(table) for table in recent],
            ratings={
                game: (
                    Rating.of(*figures),
                    [*map(_scaled, ratings.latest_means(db, user_id, game, MOST_RATINGS))],
                )
                for game, *figures in ratings.of_player(db, user_id)
            },
            debriefed=[Debriefed(*row) for row in reversed(debriefed)],
        )


def standings(
    site: Site, *, by_rating: bool
) -> dict[str, list[tuple[int, str, Rating | None, Tally]]]:
    """Rank each game's players, the best first, as their id, name, rating and tally."""
    ranked = {}
    with site.database.read() as db:
        for game in site.games:
            rows = tallies.standings(db, game, MOST_IN_STANDINGS, by_rating=by_rating)
            ranked[game] = [
                (user_id, name, Rating.of(*rating) if rating[0] else None, Tally(games, wins, mean))
                for user_id, name, games, wins, mean, *rating in rows
            ]
    return ranked


def _scaled(mu: float) -> int:
    return round(RATING_BASE + RATING_SCALE * mu)
