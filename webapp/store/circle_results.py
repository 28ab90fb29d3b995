"""Queries on a circle's results, played on the site or entered, and on its closed seasons."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from sqlalchemy import ColumnElement, insert, select, update

from webapp.store import circles
from webapp.store.circles import CircleRow, RankedBy
from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.placing import placing
from webapp.store.schema import circle_results, columns_for, seasons, users

POINTS_FOR_A_WIN = 12

_MOST_SEATS = 8
_RESULT, _AUTHOR = circle_results.c, users.alias()


class Outcome(Struct, frozen=True):
    """One member's result in one game. A deleted account has no name."""

    result_id: str
    game: str
    user_id: int
    name: str
    place: int
    points: float


class Result(Struct, frozen=True):
    """One game, with its members' outcomes, the best first."""

    id: str
    """Its table's, unless it was entered."""
    game: str
    season: int
    made_at: float
    entered_by: int | None
    author_name: str | None
    voided_by: int | None
    outcomes: list[Outcome]


class ClosedSeason(Struct, frozen=True):
    name: str
    ranked_by: RankedBy
    ranked_games: int


_OUTCOMES = select(
    _RESULT.table_id, _RESULT.game, _RESULT.user_id, users.c.name, _RESULT.place, _RESULT.points
).join_from(circle_results, users)


def note_end(db: Transaction, table: TableRow, now: float) -> bool:
    """Have the worker look for a circle's next games. Return whether this one has counted."""
    circle = circles.find(db, table.circle_id or "", lock=True)
    if circle is None:
        return False
    circles.check_by(db, circle.id, now)
    if table.status != "finished" or (placed := placing(table)).counts != "among people":
        return False
    members = {
        seat.user_id: place
        for seat, place in zip(table.seats, placed.places, strict=True)
        if seat.user_id
        and (
            table.is_dealt
            or seat.is_removed
            or circles.standing_of(db, circle.id, seat.user_id) == "member"
        )
    }
    about = {"table_id": table.id, "game": table.game, "season": table.season, "made_at": now}
    add(db, circle.id, members, placed.places, **about)
    return bool(members)


def add(
    db: Transaction, circle_id: str, members: dict[int, int], places: Sequence[int], **about: object
) -> None:
    """Store a game of a locked circle. `members` has their places, and `places` everyone's."""
    for user_id, place in members.items():
        own = {"user_id": user_id, "place": place, "points": _points(place, places)}
        db.execute(insert(circle_results), {"circle_id": circle_id, **about, **own})


def outcomes(db: Transaction, circle_id: str, season: int) -> list[Outcome]:
    """List the outcomes that count in a season, in the order in which its games ended."""
    counts = _RESULT.circle_id == circle_id, _RESULT.season == season, _RESULT.voided_by.is_(None)
    return [Outcome(*row) for row in db.execute(_OUTCOMES.where(*counts).order_by(_RESULT.id))]


def find(db: Transaction, circle_id: str, result_id: str) -> Result | None:
    return next(iter(_load(db, circle_id, _RESULT.table_id == result_id, 1)), None)


def of_season(db: Transaction, circle_id: str, season: int, skip: int, most: int) -> list[Result]:
    """List a season's games, void ones too, the latest first."""
    return _load(db, circle_id, _RESULT.season == season, skip + most)[skip:]


def latest_entered(db: Transaction, circle: CircleRow, most: int) -> list[Result]:
    """List the open season's games with real cards, the latest first."""
    wanted = _RESULT.entered_by.is_not(None) & (_RESULT.season == circle.season)
    return _load(db, circle.id, wanted, most)


def void_among(db: Transaction, circle_id: str, result_ids: Sequence[str]) -> set[str]:
    these = _RESULT.circle_id == circle_id, _RESULT.table_id.in_(result_ids)
    return set(db.scalars(select(_RESULT.table_id).where(*these, _RESULT.voided_by.is_not(None))))


def set_voided_by(db: Transaction, circle_id: str, result_id: str, user_id: int | None) -> None:
    this = _RESULT.circle_id == circle_id, _RESULT.table_id == result_id
    db.execute(update(circle_results).where(*this).values(voided_by=user_id))


def closed_seasons(db: Transaction, circle_id: str) -> dict[int, ClosedSeason]:
    """Give the closed seasons by number, the latest first."""
    query = select(seasons.c.number, *columns_for(ClosedSeason, seasons))
    query = query.where(seasons.c.circle_id == circle_id).order_by(seasons.c.number.desc())
    return {number: ClosedSeason(*rest) for number, *rest in db.execute(query)}


def close_season(db: Transaction, circle: CircleRow, name: str) -> None:
    """Keep the open season's name and its way of ranking, and open the next."""
    ranking = {"ranked_by": circle.ranked_by, "ranked_games": circle.ranked_games}
    season = {"circle_id": circle.id, "number": circle.season, "name": name, **ranking}
    db.execute(insert(seasons), season)
    circles.touch(db, circle.id, season=circle.season + 1)


def _load(db: Transaction, circle_id: str, wanted: ColumnElement[bool], most: int) -> list[Result]:
    about = _RESULT.season, _RESULT.made_at, _RESULT.entered_by, _AUTHOR.c.name, _RESULT.voided_by
    query = _OUTCOMES.add_columns(*about).outerjoin(_AUTHOR, _AUTHOR.c.id == _RESULT.entered_by)
    query = query.where(_RESULT.circle_id == circle_id, wanted).order_by(_RESULT.id.desc())
    results, width = [], len(Outcome.__struct_fields__)
    # A game's rows follow one another, since they are stored under the circle's lock.
    for _, group in groupby(db.execute(query.limit(most * _MOST_SEATS)), attrgetter("table_id")):
        rows = [*group][::-1]
        own = sorted((Outcome(*row[:width]) for row in rows), key=attrgetter("place"))
        season, made_at, entered_by, author_name, voided_by = rows[0][width:]
        game = own[0].result_id, own[0].game, season, made_at
        results.append(Result(*game, entered_by, author_name, voided_by, own))
    return results[:most]


def _points(own: int, places: Sequence[int]) -> float:
    below, tied = sum(place > own for place in places), places.count(own) - 1
    return POINTS_FOR_A_WIN * (below + tied / 2) / (len(places) - 1)
