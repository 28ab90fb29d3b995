"""Who is in a circle's next deal: those with a hand up, and those whom the organiser enrols."""

from collections.abc import Collection

from engine.refusal import N_
from engine.text import isolated
from webapp.services import limits
from webapp.services.circles import access
from webapp.services.notices import circle_news
from webapp.services.play.turns import DAY, HOUR
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import circles
from webapp.store.circles import CircleRow, Member

HAND_LASTS, ENROLMENT_LASTS = 12 * HOUR, 7 * DAY
NEVER = 1e12


def set_hand(
    site: Site, link: str, user_id: int, *, is_up: bool, stays_enrolled: bool = False
) -> None:
    """Raise a member's hand, or lower it and with that withdraw from an enrolment."""
    with access.as_member(site, link, user_id) as (db, circle):
        now, members = site.clock(), access.members_of(db, circle)
        present = {one.user_id: one for one in members if not one.is_away(now)}
        if is_up and user_id in present and not circles.with_hand_up(db, circle.id, now):
            circle_news.tell(site, db, circle, "hand", present.keys() - {user_id})
        circles.change_members(
            db, circle.id, [user_id], hand_up_until=now + HAND_LASTS if is_up else None
        )
        if not (is_up or stays_enrolled):
            circles.leave_out(db, circle.id, [user_id])
        circles.check_by(db, circle.id, next_change(access.members_of(db, circle), now))


def enrol(site: Site, link: str, user_id: int, member_ids: Collection[int | None]) -> None:
    """Put members into the organiser's next deal, and tell them."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        now, members = site.clock(), access.members_of(db, circle)
        chosen = [one for one in members if one.user_id in member_ids]
        if not chosen or len(chosen) < len({*member_ids}):
            raise BadField("enrol", N_("Choose members of the circle."))
        for one in chosen:
            check_available(one, now, "enrol")
        new = [one.user_id for one in chosen if not one.is_enrolled(now)]
        if new:
            site.spend(limits.ENROLMENTS, user_id)
            circles.change_members(db, circle.id, new, enrolled_until=now + ENROLMENT_LASTS)
            circles.check_by(db, circle.id, now + ENROLMENT_LASTS)
            circle_news.tell(site, db, circle, "enrolled", {*new} - {user_id})
            access.log(site, db, circle, "enrolled", new, len(new))


def unenrol(site: Site, link: str, user_id: int) -> None:
    """Take out of the next deal all whom the organiser has put in."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        members = access.members_of(db, circle)
        if enrolled := [one.user_id for one in members if one.is_enrolled(site.clock())]:
            circles.change_members(db, circle.id, enrolled, enrolled_until=None)
            access.log(site, db, circle, "unenrolled", enrolled, len(enrolled))


def check_available(member: Member, now: float, field: str) -> None:
    if member.is_away(now) or member.is_locked_out:
        raise BadField(
            field, N_("%(name)s is away, or cannot sign in."), name=isolated(member.name)
        )


def in_next_deal(
    circle: CircleRow, members: list[Member], dealer_id: int, now: float
) -> list[Member]:
    """List whom a deal would take, away or not. Only the organiser's takes the enrolled."""
    is_organiser = dealer_id == circle.organiser_id
    return [
        one for one in members if one.has_hand_up(now) or (is_organiser and one.is_enrolled(now))
    ]


def next_change(members: list[Member], now: float) -> float:
    """Find when a hand next comes down, an enrolment lapses, or a member is back."""
    moments = (
        at for one in members for at in (one.hand_up_until, one.enrolled_until, one.away_until)
    )
    return min((moment for moment in moments if moment and moment > now), default=NEVER)
