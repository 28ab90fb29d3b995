"""Running totals of results, so that standings cost the same however many games there are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, Self, TypeAlias

from sqlalchemy import Double, cast, delete, select

from webapp.store.database import Transaction, upsert
from webapp.store.models import TableRow
from webapp.store.placing import placing
from webapp.store.schema import ratings, rivalries, tallies, users

GAMES_FOR_A_RATING = 5

_MEAN_PLACE = cast(tallies.c.places, Double) / tallies.c.games
_FIGURES = tallies.c.games, tallies.c.wins, _MEAN_PLACE
_Sums: TypeAlias = dict[tuple[object, ...], tuple[int, ...]]


@dataclass
class Totals:
    """Rows of `tallies` and of `rivalries`: the three figures of each, by its key."""

    tallies: _Sums = field(default_factory=dict)
    rivalries: _Sums = field(default_factory=dict)

    def count(self, table: TableRow) -> Self:
        """Add a finished game, if it counts."""
        placed = placing(table)
        among_people = placed.counts == "among people"
        seats = zip(table.seats, placed.places, strict=True) if placed.counts else ()
        places = {seat.user_id: place for seat, place in seats if seat.user_id}
        for user, place in places.items():
            _sum(self.tallies, (user, table.game, among_people), 1, place == 1, place)
        for (user, own), (rival, other) in permutations(places.items() if among_people else (), 2):
            _sum(self.rivalries, (user, rival), own < other, own == other, own > other)
        return self


def add(db: Transaction, totals: Totals) -> None:
    """Add to the stored totals."""
    for table, sums in ((tallies, totals.tallies), (rivalries, totals.rivalries)):
        insert = upsert(db, table)
        plus = {one.name: one + insert.excluded[one.name] for one in table.c if not one.primary_key}
        adding = insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=plus)
        # In one order everywhere, so that two games that end together cannot deadlock.
        rows = [dict(zip(table.c.keys(), key + sums[key], strict=True)) for key in sorted(sums)]
        if rows:
            db.execute(adding, rows)


def stored(db: Transaction) -> Totals:
    found = Totals()
    for table, sums in ((tallies, found.tallies), (rivalries, found.rivalries)):
        sums.update({tuple(row[:-3]): tuple(row[-3:]) for row in db.execute(select(table))})
    return found


def replace(db: Transaction, totals: Totals) -> None:
    for table in (tallies, rivalries):
        db.execute(delete(table))
    add(db, totals)


def of_player(db: Transaction, user_id: int, *, among_people: bool) -> Sequence[Any]:
    """List each game's name with the user's games played, wins and mean place."""
    query = select(tallies.c.game, *_FIGURES).where(tallies.c.user_id == user_id)
    return db.execute(query.where(tallies.c.among_people == among_people)).all()


def head_to_head(db: Transaction, user_id: int, viewer_id: int, most: int) -> Sequence[Any]:
    """List the most frequent opponents: id, name, and games ahead, level and behind.

    Who plays with whom is private, so a viewer is shown only pairs of people whom they have met.
    """
    outcomes = rivalries.c.ahead, rivalries.c.level, rivalries.c.behind
    query = (
        select(users.c.id, users.c.name, *outcomes)
        .join_from(rivalries, users, users.c.id == rivalries.c.rival_id)
        .where(rivalries.c.user_id == user_id, users.c.deleted_at.is_(None))
        .order_by((outcomes[0] + outcomes[1] + outcomes[2]).desc(), users.c.name_key)
    )
    own = rivalries.alias()
    met = select(own.c.rival_id).where(own.c.user_id == viewer_id)
    for player in (rivalries.c.user_id, rivalries.c.rival_id) if viewer_id != user_id else ():
        query = query.where((player == viewer_id) | player.in_(met))
    return db.execute(query.limit(most)).all()


def standings(db: Transaction, game: str, most: int, *, by_rating: bool) -> Sequence[Any]:
    """Rank players by wins and then mean place, or those with enough rated games by rating.

    A row is id, name, games, wins, mean place, and the rating's games, mean and deviation.
    """
    is_theirs = (ratings.c.user_id == users.c.id) & (ratings.c.game == game)
    query = (
        select(users.c.id, users.c.name, *_FIGURES, ratings.c.games, ratings.c.mu, ratings.c.sigma)
        .select_from(tallies.join(users).outerjoin(ratings, is_theirs))
        .where(tallies.c.game == game, tallies.c.among_people, users.c.deleted_at.is_(None))
    )
    if by_rating:
        query = query.where(ratings.c.games >= GAMES_FOR_A_RATING).order_by(ratings.c.mu.desc())
    query = query.order_by(tallies.c.wins.desc(), _MEAN_PLACE, users.c.name_key)
    return db.execute(query.limit(most)).all()


def _sum(sums: _Sums, key: tuple[object, ...], *figures: int) -> None:
    sums[key] = tuple(map(sum, zip(sums.get(key, (0, 0, 0)), figures, strict=True)))
