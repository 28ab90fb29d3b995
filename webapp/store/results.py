"""Queries on lists of games that are over."""

from sqlalchemy import ColumnElement, func, or_, select

from webapp.store.database import Transaction
from webapp.store.models import TableRow
from webapp.store.schema import seats, tables
from webapp.store.tables import TABLES, load

LATEST_ON_A_PROFILE = 1000

# Not "finished or abandoned", which would tempt the planner to start from every such table.
_IS_OVER = tables.c.status != "cancelled"
_COUNTS = (tables.c.status == "finished") & (tables.c.origin == "site")

_OTHER = seats.alias()


def _seats(user_id: int) -> ColumnElement[bool]:
    return (
        select(_OTHER.c.id)
        .where(_OTHER.c.table_id == tables.c.id, _OTHER.c.user_id == user_id)
        .exists()
    )


def games_of(
    db: Transaction,
    user_id: int,
    viewer_id: int,
    *,
    game: str | None = None,
    opponent_id: int | None = None,
    counted_only: bool = False,
    skip: int = 0,
    most: int | None = None,
) -> list[TableRow]:
    """List a user's ended games, the latest first. Only those who sat at an unlisted one see it."""
    query = TABLES.select_from(seats).join(tables, tables.c.id == seats.c.table_id)
    query = query.where(seats.c.user_id == user_id, seats.c.ended_at.is_not(None), _IS_OVER)
    if viewer_id != user_id:
        query = query.where(or_(tables.c.listed, _seats(viewer_id)))
    if counted_only:
        # Only the latest games are searched, since the viewer may be shown none of them.
        ends = select(_OTHER.c.ended_at).where(
            _OTHER.c.user_id == user_id, _OTHER.c.ended_at.is_not(None)
        )
        oldest = ends.order_by(_OTHER.c.ended_at.desc()).offset(LATEST_ON_A_PROFILE).limit(1)
        query = query.where(_COUNTS, seats.c.ended_at >= (db.scalar(oldest) or 0))
    if game is not None:
        query = query.where(tables.c.game == game)
    if opponent_id is not None:
        query = query.where(_seats(opponent_id))
    query = query.order_by(seats.c.ended_at.desc(), seats.c.id.desc()).offset(skip).limit(most)
    return load(db, query)


def uploads(db: Transaction, user_id: int, skip: int, most: int) -> list[TableRow]:
    query = TABLES.where(_uploaded_by(user_id)).order_by(tables.c.created_at.desc(), tables.c.id)
    return load(db, query.offset(skip).limit(most))


def count_uploads(db: Transaction, user_id: int) -> int:
    return db.scalar(select(func.count(tables.c.id)).where(_uploaded_by(user_id))) or 0


def _uploaded_by(user_id: int) -> ColumnElement[bool]:
    return (tables.c.maker_id == user_id) & (tables.c.origin == "upload")
