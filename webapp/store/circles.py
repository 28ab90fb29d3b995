"""Queries on circles and their members."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import (
    ColumnElement,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from webapp.store.database import Transaction
from webapp.store.schema import circle_webhooks, circles, columns_for, members, sign_ins, users

Standing: TypeAlias = Literal["member", "left", "removed"]
RankedBy: TypeAlias = Literal["total", "average", "best"]

_IS_IN = members.c.standing == "member"
COULD_PLAY = and_(
    members.c.hand_up_until > bindparam("now"),
    func.coalesce(users.c.away_until, 0) <= bindparam("now"),
)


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
    """The link that was replaced. It still works for members, and for nobody else."""
    check_at: float | None = None
    """When the worker should next look for games to start, or hands that have come down."""
    has_new_organiser: bool = False
    """Whether the organiser has yet to acknowledge that the circle was handed to them."""
    ranked_by: RankedBy = "total"
    ranked_games: int = 5
    """The least games for an average, or how many of a player's best games count."""


class Member(Struct, frozen=True):
    """Someone who is in a circle, or has been."""

    user_id: int
    name: str
    standing: Standing
    hand_up_until: float | None
    away_until: float | None
    is_locked_out: bool
    """Whether they are blocked, or have no sign-in and no way to start one."""
    enrolled_until: float | None
    """Until then they are in the organiser's next deal, with or without a hand up."""
    unread_chat: int | None
    """The id of the newest line of chat, until they have seen it."""

    def has_hand_up(self, now: float) -> bool:
        return (self.hand_up_until or 0) > now

    def is_enrolled(self, now: float) -> bool:
        return (self.enrolled_until or 0) > now

    def is_away(self, now: float) -> bool:
        return (self.away_until or 0) > now


_IS_STRANDED = and_(
    users.c.password_hash == "",
    users.c.email.is_(None),
    ~exists().where(sign_ins.c.user_id == users.c.id),
)
_CIRCLES = select(*columns_for(CircleRow, circles))
_MEMBERS = (
    select(users.c.id, users.c.name, members.c.standing, members.c.hand_up_until)
    .add_columns(users.c.away_until, users.c.blocked_at.is_not(None) | _IS_STRANDED)
    .add_columns(members.c.enrolled_until, members.c.unread_chat)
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


def due_for_check(db: Transaction, now: float) -> str | None:
    """Find the id of a circle that the worker should look at."""
    query = select(circles.c.id).where(circles.c.check_at <= now).order_by(circles.c.check_at)
    circle_id: str | None = db.scalar(query.limit(1))
    return circle_id


def check_by(db: Transaction, circle_id: str, moment: float) -> None:
    """Have the worker look at a circle by this moment at the latest."""
    touch(
        db,
        circle_id,
        check_at=case((circles.c.check_at < moment, circles.c.check_at), else_=moment),
    )


def check_those_of(db: Transaction, user_id: int, moment: float) -> None:
    for circle_id in sorted(circle.id for circle in of_user(db, user_id)):
        check_by(db, circle_id, moment)


def of_user(db: Transaction, user_id: int, *, ever: bool = False) -> list[CircleRow]:
    """List the circles that a user is in or, with `ever`, has been in."""
    query = _CIRCLES.join(members).where(members.c.user_id == user_id).order_by(members.c.id)
    return [CircleRow(*row) for row in db.execute(query if ever else query.where(_IS_IN))]


def touch(db: Transaction, circle_id: str, **changes: object) -> None:
    """Change a circle, or only mark that something on its page has changed."""
    changed = update(circles).where(circles.c.id == circle_id)
    db.execute(changed.values(revision=circles.c.revision + 1, **changes))


def set_organiser(db: Transaction, circle_id: str, user_id: int) -> None:
    """Give a circle another organiser. The webhook was the last one's, and ends."""
    touch(db, circle_id, organiser_id=user_id, has_new_organiser=True)
    db.execute(delete(circle_webhooks).where(circle_webhooks.c.circle_id == circle_id))


def remove(db: Transaction, circle_id: str) -> None:
    db.execute(delete(circles).where(circles.c.id == circle_id))


def everyone_of(db: Transaction, circle_id: str) -> list[Member]:
    """List present and former members, the longest-standing first."""
    return [Member(*row) for row in db.execute(_MEMBERS.where(members.c.circle_id == circle_id))]


def with_hand_up(db: Transaction, circle_id: str, now: float) -> dict[int, str]:
    """Give the names of the members who have a hand up and are not away, by id."""
    query = _MEMBERS.with_only_columns(users.c.id, users.c.name)
    return dict(
        db.execute(query.where(members.c.circle_id == circle_id, COULD_PLAY), {"now": now}).all()
    )


def standing_of(db: Transaction, circle_id: str, user_id: int | None) -> Standing | None:
    found: Standing | None = db.scalar(select(members.c.standing).where(_is(circle_id, user_id)))
    return found


def add_member(db: Transaction, circle_id: str, user_id: int) -> None:
    """Make a user the newest member, also if they have been one before."""
    db.execute(delete(members).where(_is(circle_id, user_id)))
    place = {"circle_id": circle_id, "user_id": user_id}
    db.execute(insert(members), {**place, "standing": "member"})


def change_members(
    db: Transaction, circle_id: str, user_ids: Collection[int], **changes: object
) -> None:
    these = members.c.circle_id == circle_id, members.c.user_id.in_(user_ids)
    db.execute(update(members).where(*these).values(changes))


def leave_out(db: Transaction, circle_id: str, user_ids: Collection[int]) -> None:
    """Take members out of the next deal, whoever put them in."""
    change_members(db, circle_id, user_ids, hand_up_until=None, enrolled_until=None)


def _one(db: Transaction, wanted: ColumnElement[bool], lock: bool) -> CircleRow | None:
    query = _CIRCLES.where(wanted)
    row = db.execute(query.with_for_update(key_share=True) if lock else query).first()
    return CircleRow(*row) if row else None


def _is(circle_id: str, user_id: int | None) -> ColumnElement[bool]:
    return (members.c.circle_id == circle_id) & (members.c.user_id == user_id)
