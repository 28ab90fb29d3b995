"""Queries on circles, their members, and those who wait to be admitted."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, delete, insert, or_, select, update

from webapp.store.database import Transaction
from webapp.store.schema import applicants, circles, columns_for, members, users

Standing: TypeAlias = Literal["member", "left", "removed"]

_IS_IN = members.c.standing == "member"


class CircleRow(Struct, frozen=True):
    id: str
    link: str
    """The token in its address, which the organiser can replace."""
    name: str
    organiser_id: int
    season: int = 1
    """The number of the season that is open."""
    revision: int = 0
    former_link: str | None = None
    """It leads members, and nobody else, to the present one."""
    has_news: bool = False
    """Whether the worker should look for games to come that can now start."""


class Member(Struct, frozen=True):
    """Someone who is in a circle, or has been."""

    user_id: int
    name: str
    standing: Standing
    hand_up: bool


class ApplicantRow(Struct, frozen=True):
    """A visitor who will get an account if the organiser admits them."""

    id: int
    name: str
    password_hash: str
    device: str
    token: str
    """That of their first sign-in, which their browser already holds."""


_CIRCLES = select(*columns_for(CircleRow, circles))
_MEMBERS = (
    select(users.c.id, users.c.name, members.c.standing, members.c.hand_up)
    .join_from(members, users)
    .order_by(members.c.id)
)


def add(db: Transaction, circle: CircleRow) -> None:
    db.execute(insert(circles), asdict(circle))


def at_link(db: Transaction, link: str, *, lock: bool = False) -> CircleRow | None:
    """Load the circle that has or had a link. With `lock`, its other writers wait."""
    return _one(db, or_(circles.c.link == link, circles.c.former_link == link), lock)


def find(db: Transaction, circle_id: str, *, lock: bool = False) -> CircleRow | None:
    return _one(db, circles.c.id == circle_id, lock)


def with_news(db: Transaction) -> str | None:
    """Find the id of a circle where a game to come may be able to start."""
    circle_id: str | None = db.scalar(select(circles.c.id).where(circles.c.has_news).limit(1))
    return circle_id


def of_user(db: Transaction, user_id: int, *, ever: bool = False) -> list[CircleRow]:
    """List the circles that a user is in or, with `ever`, has been in."""
    query = _CIRCLES.join(members).where(members.c.user_id == user_id).order_by(members.c.id)
    return [CircleRow(*row) for row in db.execute(query if ever else query.where(_IS_IN))]


def touch(db: Transaction, circle_id: str, **changes: object) -> None:
    """Change a circle, or only mark that something on its page has changed."""
    changed = update(circles).where(circles.c.id == circle_id)
    db.execute(changed.values(revision=circles.c.revision + 1, **changes))


def remove(db: Transaction, circle_id: str) -> None:
    db.execute(delete(circles).where(circles.c.id == circle_id))


def everyone_of(db: Transaction, circle_id: str) -> list[Member]:
    """List present and former members, the longest-standing first."""
    return [Member(*row) for row in db.execute(_MEMBERS.where(members.c.circle_id == circle_id))]


def standing_of(db: Transaction, circle_id: str, user_id: int | None) -> Standing | None:
    found: Standing | None = db.scalar(select(members.c.standing).where(_is(circle_id, user_id)))
    return found


def add_member(db: Transaction, circle_id: str, user_id: int) -> None:
    """Make a user the newest member, also if they have been one before."""
    db.execute(delete(members).where(_is(circle_id, user_id)))
    place = {"circle_id": circle_id, "user_id": user_id}
    db.execute(insert(members), {**place, "standing": "member", "hand_up": False})


def change_member(db: Transaction, circle_id: str, user_id: int, **changes: object) -> None:
    db.execute(update(members).where(_is(circle_id, user_id)).values(changes))


def lower_hands(db: Transaction, circle_id: str) -> None:
    db.execute(update(members).where(members.c.circle_id == circle_id).values(hand_up=False))


def applicants_of(db: Transaction, circle_id: str) -> list[ApplicantRow]:
    query = select(*columns_for(ApplicantRow, applicants)).order_by(applicants.c.id)
    return [
        ApplicantRow(*row) for row in db.execute(query.where(applicants.c.circle_id == circle_id))
    ]


def add_applicant(db: Transaction, circle_id: str, **columns: str) -> None:
    db.execute(insert(applicants), {"circle_id": circle_id, **columns})


def remove_applicant(db: Transaction, applicant_id: int) -> None:
    db.execute(delete(applicants).where(applicants.c.id == applicant_id))


def _one(db: Transaction, wanted: ColumnElement[bool], lock: bool) -> CircleRow | None:
    query = _CIRCLES.where(wanted)
    row = db.execute(query.with_for_update(key_share=True) if lock else query).first()
    return CircleRow(*row) if row else None


def _is(circle_id: str, user_id: int | None) -> ColumnElement[bool]:
    return (members.c.circle_id == circle_id) & (members.c.user_id == user_id)
