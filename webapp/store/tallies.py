"""Running totals of results, so that standings cost the same however many games there are."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any

from sqlalchemy import Double, Table, cast, select

from webapp.store.database import Transaction, upsert
from webapp.store.models import TableRow
from webapp.store.schema import ratings, rivalries, tallies, users

GAMES_FOR_A_RATING = 5

_MEAN_PLACE = cast(tallies.c.places, Double) / tallies.c.games
_FIGURES = tallies.c.games, tallies.c.wins, _MEAN_PLACE


def add(db: Transaction, finished: Iterable[TableRow]) -> None:
    """Count games that have just finished. A seat that was handed to a bot comes last."""
    results: list[tuple[object, ...]] = []
    meetings: list[tuple[object, ...]] = []
    for table in finished:
        places = {
            seat.user_id: table.seat_count if seat.stand_in == "for good" else seat.rank or 0
            for seat in table.people
        }
        among_people = len(places) > 1 and not table.has_program
        results += [
            (user, table.game, among_people, 1, int(at == 1), at) for user, at in places.items()
        ]
        for (user, own), (rival, other) in permutations(places.items() if among_people else (), 2):
            meetings.append((user, rival, int(own < other), int(own == other), int(own > other)))
    _add_up(db, tallies, results)
    _add_up(db, rivalries, meetings)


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


def _add_up(db: Transaction, totals: Table, rows: list[tuple[object, ...]]) -> None:
    insert = upsert(db, totals)
    sums = {one.name: one + insert.excluded[one.name] for one in totals.c if not one.primary_key}
    adding = insert.on_conflict_do_update(index_elements=totals.primary_key.columns, set_=sums)
    # In one order everywhere, so that two games that end together cannot deadlock.
    if rows:
        db.execute(adding, [dict(zip(totals.c.keys(), row, strict=True)) for row in sorted(rows)])
