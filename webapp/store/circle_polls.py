"""Reading in one query whether a circle's page has changed for a member."""

from msgspec import Struct
from sqlalchemy import ColumnElement, and_, bindparam, case, func, or_, select

from webapp.store.database import Database
from webapp.store.schema import circles, members, seats, tables
from webapp.store.sign_ins import SIGNED_IN_USER


class News(Struct, frozen=True):
    """What a member's poll needs to know."""

    user_id: int
    revision: str
    """It changes with anything on the page, but not with a move between other players."""
    dealt_at: int
    """The id of the member's seat in the running game that they were last dealt into, or 0."""


_MY_TURN = and_(seats.c.number == tables.c.to_move, seats.c.stand_in.is_(None))
_DEALT = and_(tables.c.is_dealt, seats.c.stand_in.is_distinct_from("for good"))
_IN_THIS_CIRCLE = tables.c.circle_id == circles.c.id
_LINK: ColumnElement[str] = bindparam("link")
_NEWS = (
    select(
        members.c.user_id,
        circles.c.revision,
        func.sum(case((and_(_IN_THIS_CIRCLE, _MY_TURN), seats.c.id), else_=0)),
        func.max(case((and_(_IN_THIS_CIRCLE, _DEALT), seats.c.id), else_=0)),
    )
    .join_from(circles, members)
    .outerjoin(seats, and_(seats.c.user_id == members.c.user_id, seats.c.ended_at.is_(None)))
    .outerjoin(tables, tables.c.id == seats.c.table_id)
    .where(or_(circles.c.link == _LINK, circles.c.former_link == _LINK))
    .where(members.c.standing == "member", members.c.user_id == SIGNED_IN_USER.scalar_subquery())
    .group_by(members.c.user_id, circles.c.revision)
)


def news(database: Database, link: str, token_hash: str, now: float) -> News | None:
    """Read a circle's news for a sign-in, or give None if that is no member's."""
    row = database.read_for_poll(_NEWS, link=link, token_hash=token_hash, now=now)
    return None if row is None else News(row[0], f"{row[1]}-{row[2]}", row[3])
