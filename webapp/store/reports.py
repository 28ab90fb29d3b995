"""Queries on what players have reported to the site's host."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, and_, delete, func, insert, select, update

from webapp.store.database import Transaction
from webapp.store.schema import columns_for, reports, users

KEPT_FOR = 30 * 86_400


class Reported(Struct, frozen=True):
    """A line at a table, a line in a circle or a table's name, as it read when it was reported."""

    text: str
    author_id: int
    line_id: int | None = None
    circle_line_id: int | None = None
    table_id: str | None = None


class Report(Struct, frozen=True):
    id: int
    about: Reported
    author_name: str
    reporter_name: str
    made_at: float


def add(db: Transaction, user_id: int, about: Reported, now: float) -> None:
    db.execute(insert(reports), {**asdict(about), "user_id": user_id, "made_at": now})


def made_by(db: Transaction, user_id: int, now: float) -> list[Reported]:
    """List what a user has reported, dismissed or not."""
    query = select(*columns_for(Reported, reports)).where(reports.c.user_id == user_id)
    return [Reported(*row) for row in db.execute(query.where(_is_kept(now)))]


def count_open(db: Transaction, now: float) -> int:
    query = select(func.count()).select_from(reports).where(_is_open(now))
    return db.execute(query).scalar_one()


def oldest_open(db: Transaction, most: int, now: float) -> list[Report]:
    return _load(db, _is_open(now), most)


def find_open(db: Transaction, report_id: int | None, now: float) -> Report | None:
    return next(iter(_load(db, _is_open(now) & (reports.c.id == report_id), 1)), None)


def dismiss(db: Transaction, about: Reported) -> None:
    """Close all reports of one thing. They stay, so that nobody can send theirs again."""
    db.execute(update(reports).filter_by(**asdict(about)).values(is_dismissed=True))


def remove(db: Transaction, about: Reported) -> None:
    db.execute(delete(reports).filter_by(**asdict(about)))


def _is_kept(now: float) -> ColumnElement[bool]:
    return reports.c.made_at > now - KEPT_FOR


def _is_open(now: float) -> ColumnElement[bool]:
    return and_(_is_kept(now), ~reports.c.is_dismissed)


def _load(db: Transaction, wanted: ColumnElement[bool], most: int) -> list[Report]:
    author, report = users.alias(), reports.c
    query = (
        select(report.id, author.c.name, users.c.name, report.made_at)
        .add_columns(*columns_for(Reported, reports))
        .join_from(reports, users, report.user_id == users.c.id)
        .join(author, report.author_id == author.c.id)
    )
    found = db.execute(query.where(wanted).order_by(report.id).limit(most))
    return [Report(row[0], Reported(*row[4:]), row[1], row[2], row[3]) for row in found]
