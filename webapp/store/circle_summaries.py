"""Reading what a member's home page says of each of their circles."""

from msgspec import Struct
from sqlalchemy import bindparam, case, func, select

from webapp.store.circles import COULD_PLAY
from webapp.store.database import Transaction
from webapp.store.schema import applicants, circle_notes, circles, members, users


class CircleSummary(Struct, frozen=True):
    id: str
    revision: int
    link: str
    name: str
    note: str | None
    starts_at: float | None
    has_unread_chat: bool
    is_enrolled: bool
    hands: int
    visitors: int
    """Like the next, it is 0 for anyone but the organiser."""
    is_new_to_organise: bool


_ORGANISES = circles.c.organiser_id == members.c.user_id
_HANDS = (
    select(func.count())
    .join_from(members, users)
    .where(members.c.circle_id == circles.c.id, COULD_PLAY)
    .correlate(circles)
)
_VISITORS = select(func.count()).where(applicants.c.circle_id == circles.c.id)
_SUMMARIES = (
    select(
        *(circles.c.id, circles.c.revision, circles.c.link, circles.c.name),
        *(circle_notes.c.text, circle_notes.c.starts_at),
        members.c.unread_chat.is_not(None),
        func.coalesce(members.c.enrolled_until, 0) > bindparam("now"),
        _HANDS.scalar_subquery(),
        case((_ORGANISES, _VISITORS.scalar_subquery()), else_=0),
        _ORGANISES & circles.c.has_new_organiser,
    )
    .select_from(circles.join(members).outerjoin(circle_notes))
    .where(members.c.user_id == bindparam("user"), members.c.standing == "member")
    .order_by(members.c.id)
)


def of_user(db: Transaction, user_id: int, now: float) -> list[CircleSummary]:
    return [CircleSummary(*row) for row in db.execute(_SUMMARIES, {"user": user_id, "now": now})]
