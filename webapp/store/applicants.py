"""Queries on visitors who will get an account if a circle's organiser admits them."""

from msgspec import Struct
from sqlalchemy import ColumnElement, delete, insert, select

from webapp.store import circles
from webapp.store.database import Transaction
from webapp.store.schema import applicants, columns_for


class ApplicantRow(Struct, frozen=True):
    id: int
    circle_id: str
    name: str
    password_hash: str
    device: str
    token_hash: str | None
    """With `signed_hash`, for their first sign-in, whose token their browser already holds."""
    signed_hash: str | None


def at_circle(db: Transaction, circle_id: str) -> list[ApplicantRow]:
    return _load(db, applicants.c.circle_id == circle_id)


def with_token(db: Transaction, token_hash: str) -> list[ApplicantRow]:
    """List one browser's requests, which are each to another circle."""
    return _load(db, applicants.c.token_hash == token_hash)


def add(db: Transaction, circle_id: str, **columns: str) -> None:
    db.execute(insert(applicants), {"circle_id": circle_id, **columns})
    circles.touch(db, circle_id)


def remove(db: Transaction, applicant: ApplicantRow) -> None:
    db.execute(delete(applicants).where(applicants.c.id == applicant.id))
    circles.touch(db, applicant.circle_id)


def remove_all(db: Transaction, token_hash: str) -> None:
    for applicant in with_token(db, token_hash):
        remove(db, applicant)


def _load(db: Transaction, wanted: ColumnElement[bool]) -> list[ApplicantRow]:
    query = select(*columns_for(ApplicantRow, applicants)).where(wanted).order_by(applicants.c.id)
    return [ApplicantRow(*row) for row in db.execute(query)]
