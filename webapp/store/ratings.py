"""Players' ratings, from finished games in which every seat was a person's.

Migration 0013 calls `rebuild`, so that must use only the columns of that schema.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeAlias

from openskill.models import BradleyTerryFull
from sqlalchemy import bindparam, delete, func, insert, select, update

from webapp.store.database import Transaction, upsert
from webapp.store.models import TableRow, places_of
from webapp.store.schema import rating_steps, ratings, seats, tables, users

# Of openskill's models, this one treats joint winners rightly.
_MODEL = BradleyTerryFull()
_UNRATED = {"games": 0, "mu": _MODEL.mu, "sigma": _MODEL.sigma}

_Rating: TypeAlias = dict[str, Any]
"""A row of `ratings`."""


def add(db: Transaction, table: TableRow) -> None:
    """Rate a game that has just finished, if it is among people only."""
    if len(table.people) < len(table.seats) or table.has_program:
        return
    ids = [seat.user_id for seat in table.seats]
    # In one order everywhere, so that two games that end together cannot deadlock.
    unrated = [
        {"user_id": one, "game": table.game, **_UNRATED} for one in sorted(filter(None, ids))
    ]
    db.execute(upsert(db, ratings).on_conflict_do_nothing(), unrated)
    of_game = ratings.c.game == table.game
    query = select(ratings).where(of_game, ratings.c.user_id.in_(ids)).order_by(ratings.c.user_id)
    found = {row.user_id: row._asdict() for row in db.execute(query.with_for_update())}
    players = [found[user_id] for user_id in ids]
    db.execute(insert(rating_steps), _rate(table.id, players, table.seats))
    db.execute(
        update(ratings).where(of_game, ratings.c.user_id == bindparam("user")),
        [{"user": one["user_id"], **{name: one[name] for name in _UNRATED}} for one in players],
    )


def rebuild(db: Transaction) -> int:
    """Rate all stored games again, in their order, and return how many there are."""
    if db.dialect.name == "postgresql":
        # A game that ends meanwhile is rated afterwards.
        db.exec_driver_sql("LOCK TABLE ratings IN EXCLUSIVE MODE")
    found: dict[tuple[int, str], _Rating] = {}
    steps, count = [], 0
    for finishers in _games_among_people(db):
        table_id, game, count = finishers[0].table_id, finishers[0].game, count + 1
        players = [
            found.setdefault(
                (seat.user_id, game), {"user_id": seat.user_id, "game": game, **_UNRATED}
            )
            for seat in finishers
        ]
        steps += _rate(table_id, players, finishers)
    for table, rows in ((ratings, [*found.values()]), (rating_steps, steps)):
        db.execute(delete(table))
        if rows:
            db.execute(insert(table), rows)
    return count


def of_player(db: Transaction, user_id: int) -> Sequence[Any]:
    """List each game's name with the user's rated games, mean and deviation."""
    query = select(ratings.c.game, ratings.c.games, ratings.c.mu, ratings.c.sigma)
    return db.execute(query.where(ratings.c.user_id == user_id).order_by(ratings.c.game)).all()


def latest_means(db: Transaction, user_id: int, game: str, most: int) -> list[float]:
    """List a user's mean after each of their latest games, the earliest first."""
    steps = rating_steps.c
    query = select(steps.mu).where(steps.user_id == user_id, steps.game == game)
    return list(db.scalars(query.order_by(steps.id.desc()).limit(most)))[::-1]


def _rate(table_id: str, players: list[_Rating], finishers: Sequence[Any]) -> list[dict[str, Any]]:
    """Change the players' ratings by one result, and return their rows of `rating_steps`."""
    teams = [[_MODEL.rating(one["mu"], one["sigma"])] for one in players]
    places = places_of([(seat.rank, seat.stand_in) for seat in finishers])
    for one, [rated] in zip(players, _MODEL.rate(teams, ranks=[*map(float, places)]), strict=True):
        one.update(games=one["games"] + 1, mu=rated.mu, sigma=rated.sigma)
    return [
        {"table_id": table_id, "user_id": one["user_id"], "game": one["game"], "mu": one["mu"]}
        for one in players
    ]


def _games_among_people(db: Transaction) -> Iterator[list[Any]]:
    """Yield each game's seats. Games keep the order in which they were rated, or else ended."""
    first_steps = select(rating_steps.c.table_id, func.min(rating_steps.c.id))
    turns = dict(db.execute(first_steps.group_by("table_id")).all())
    query = (
        select(seats.c.table_id, tables.c.game, seats.c.user_id, seats.c.rank, seats.c.stand_in)
        .add_columns(users.c.owner_id)
        .select_from(seats.join(tables).outerjoin(users, users.c.id == seats.c.user_id))
        .where(tables.c.status == "finished", tables.c.origin == "site")
        .order_by(seats.c.ended_at, seats.c.table_id, seats.c.number)
    )
    games = [list(rows) for _, rows in groupby(db.execute(query), attrgetter("table_id"))]
    for finishers in sorted(games, key=lambda rows: turns.get(rows[0].table_id, 0)):
        if all(seat.user_id and not seat.owner_id for seat in finishers):
            yield finishers
