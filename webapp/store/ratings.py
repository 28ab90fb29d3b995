"""Players' ratings, from games that count and in which every seat was a person's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from openskill.models import BradleyTerryFull
from sqlalchemy import bindparam, delete, func, insert, select, update

from webapp.store.database import Transaction, upsert
from webapp.store.models import TableRow
from webapp.store.placing import placing
from webapp.store.schema import rating_steps, ratings

# Of openskill's models, this one treats joint winners rightly.
_MODEL = BradleyTerryFull()
_UNRATED: dict[str, Any] = {"games": 0, "mu": _MODEL.mu, "sigma": _MODEL.sigma}


@dataclass
class Ratings:
    """Rows of `ratings` by user and game, with the rows of `rating_steps` that led to them."""

    rows: dict[tuple[int | None, str], dict[str, Any]] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)
    games: int = 0

    def rate(self, table: TableRow) -> None:
        """Change the ratings by a finished game, if it is rated."""
        placed, game = placing(table), table.game
        if not placed.is_rated:
            return
        keys = [{"user_id": seat.user_id, "game": game} for seat in table.seats]
        players = [
            self.rows.setdefault((seat.user_id, game), key | _UNRATED)
            for seat, key in zip(table.seats, keys, strict=True)
        ]
        teams = [[_MODEL.rating(one["mu"], one["sigma"])] for one in players]
        rated = _MODEL.rate(teams, ranks=[*map(float, placed.places)])
        for one, key, [new] in zip(players, keys, rated, strict=True):
            one.update(games=one["games"] + 1, mu=new.mu, sigma=new.sigma)
            self.steps.append({**key, "table_id": table.id, "mu": new.mu})
        self.games += 1


def add(db: Transaction, table: TableRow) -> None:
    """Rate a game that has just finished, if it is rated."""
    if not placing(table).is_rated:
        return
    # In one order everywhere, so that two games that end together cannot deadlock.
    ids = sorted(seat.user_id for seat in table.seats if seat.user_id)
    unrated = [{"user_id": one, "game": table.game, **_UNRATED} for one in ids]
    db.execute(upsert(db, ratings).on_conflict_do_nothing(), unrated)
    of_game = ratings.c.game == table.game
    query = select(ratings).where(of_game, ratings.c.user_id.in_(ids)).order_by(ratings.c.user_id)
    found = Ratings(_by_key(db.execute(query.with_for_update())))
    found.rate(table)
    db.execute(insert(rating_steps), found.steps)
    db.execute(
        update(ratings).where(of_game, ratings.c.user_id == bindparam("user")),
        [
            {"user": one["user_id"], **{name: one[name] for name in _UNRATED}}
            for one in found.rows.values()
        ],
    )


def are_stored(db: Transaction, wanted: Ratings) -> bool:
    steps = select(*(rating_steps.c[name] for name in ("user_id", "game", "table_id", "mu")))
    stored = [row._asdict() for row in db.execute(steps.order_by(rating_steps.c.id))]
    return (_by_key(db.execute(select(ratings))), stored) == (wanted.rows, wanted.steps)


def replace(db: Transaction, new: Ratings) -> None:
    for table, rows in ((ratings, [*new.rows.values()]), (rating_steps, new.steps)):
        db.execute(delete(table))
        if rows:
            db.execute(insert(table), rows)


def order_of_games(db: Transaction) -> dict[str, int]:
    """Number the rated games, by their ids, in the order in which they were rated."""
    first_steps = select(rating_steps.c.table_id, func.min(rating_steps.c.id))
    return dict(db.execute(first_steps.group_by("table_id")).all())


def of_player(db: Transaction, user_id: int) -> Sequence[Any]:
    """List each game's name with the user's rated games, mean and deviation."""
    query = select(ratings.c.game, ratings.c.games, ratings.c.mu, ratings.c.sigma)
    return db.execute(query.where(ratings.c.user_id == user_id).order_by(ratings.c.game)).all()


def latest_means(db: Transaction, user_id: int, game: str, most: int) -> list[float]:
    """List a user's mean after each of their latest games, the earliest first."""
    steps = rating_steps.c
    query = select(steps.mu).where(steps.user_id == user_id, steps.game == game)
    return list(db.scalars(query.order_by(steps.id.desc()).limit(most)))[::-1]


def _by_key(rows: Iterable[Any]) -> dict[tuple[int | None, str], dict[str, Any]]:
    return {(row.user_id, row.game): row._asdict() for row in rows}
