"""Working out all totals and ratings again, from the stored games."""

from sqlalchemy import func, select

from webapp.store import ratings, tallies
from webapp.store.database import Transaction
from webapp.store.ratings import Ratings
from webapp.store.schema import seats, tables
from webapp.store.tables import IDS_AT_ONCE, TABLES, load
from webapp.store.tallies import Totals


def rated_if_right(db: Transaction) -> int | None:
    """Count the rated games or, if any stored figure differs from a recount, give None."""
    totals, rated = _recount(db)
    return rated.games if tallies.stored(db) == totals and ratings.are_stored(db, rated) else None


def rebuild(db: Transaction) -> int:
    """Replace the stored figures with a recount, and return how many games are rated."""
    if db.dialect.name == "postgresql":
        # A game that ends meanwhile is counted afterwards.
        db.exec_driver_sql("LOCK TABLE tallies, rivalries, ratings IN EXCLUSIVE MODE")
    totals, rated = _recount(db)
    tallies.replace(db, totals)
    ratings.replace(db, rated)
    return rated.games


def _recount(db: Transaction) -> tuple[Totals, Ratings]:
    """Go through the games in the order in which they were rated, or else ended."""
    totals, rated, turns = Totals(), Ratings(), ratings.order_of_games(db)
    ended_at = select(func.max(seats.c.ended_at)).where(seats.c.table_id == tables.c.id)
    finished = select(tables.c.id).where(tables.c.status == "finished", tables.c.origin == "site")
    ids = list(db.scalars(finished.order_by(ended_at.scalar_subquery(), tables.c.id)))
    ids.sort(key=lambda table_id: turns.get(table_id, 0))
    for start in range(0, len(ids), IDS_AT_ONCE):
        page = ids[start : start + IDS_AT_ONCE]
        found = {table.id: table for table in load(db, TABLES.where(tables.c.id.in_(page)))}
        for table_id in page:
            totals.count(found[table_id])
            rated.rate(found[table_id])
    return totals, rated
