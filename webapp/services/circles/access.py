"""Finding a circle by its link, and checking who may do what there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.refusal import N_
from webapp.services.refusals import Forbidden, NotFound
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import circle_log, circles
from webapp.store.circle_log import Deed
from webapp.store.circles import CircleRow, Member
from webapp.store.database import Transaction


def find(db: Transaction, link: str, user_id: int | None, *, lock: bool = False) -> CircleRow:
    """Load the circle at a link. One that was replaced still works for members."""
    circle = circles.at_link(db, link, lock=lock)
    if circle is None or (circle.link != link and not is_member(db, circle, user_id)):
        raise NotFound(N_("There is no circle at this address. Ask a member for its link."))
    return circle


def is_member(db: Transaction, circle: CircleRow, user_id: int | None) -> bool:
    return circles.standing_of(db, circle.id, user_id) == "member"


def members_of(db: Transaction, circle: CircleRow) -> list[Member]:
    """List the members, the longest-standing first."""
    return [one for one in circles.everyone_of(db, circle.id) if one.standing == "member"]


def find_own(db: Transaction, link: str, user_id: int, *, lock: bool = False) -> CircleRow:
    """Load a circle for one of its members, or refuse."""
    circle = find(db, link, user_id, lock=lock)
    if not is_member(db, circle, user_id):
        raise Forbidden(N_("Only the members of this circle can do that."))
    return circle


def own_circle(site: Site, link: str, user_id: int) -> CircleRow:
    with site.database.read() as db:
        return find_own(db, link, user_id)


def link_from_table(site: Site, table_id: str, user_id: int) -> str:
    """Give a member the link of the circle that a table belongs to."""
    with site.database.read() as db:
        return _link_for(db, lookup.find(db, table_id).circle_id or "", user_id)


def link_from_id(site: Site, circle_id: str, user_id: int) -> str:
    """Give a member the link of a circle. Its id admits nobody, so notices can hold that."""
    with site.database.read() as db:
        return _link_for(db, circle_id, user_id)


def _link_for(db: Transaction, circle_id: str, user_id: int) -> str:
    circle = circles.find(db, circle_id)
    if circle is None or not is_member(db, circle, user_id):
        raise Forbidden(N_("Only the members of this circle can do that."))
    return circle.link


@contextmanager
def as_member(site: Site, link: str, user_id: int) -> Iterator[tuple[Transaction, CircleRow]]:
    """Begin a transaction in which a member changes a circle. Its open pages will be redrawn."""
    with site.database.write() as db:
        circle = find_own(db, link, user_id, lock=True)
        lookup.hold_account(db, user_id)
        yield db, circle
        circles.touch(db, circle.id)


@contextmanager
def as_organiser(site: Site, link: str, user_id: int) -> Iterator[tuple[Transaction, CircleRow]]:
    with site.database.write() as db:
        circle = lock_for_organiser(db, link, user_id)
        yield db, circle
        circles.touch(db, circle.id)


def lock_for_organiser(db: Transaction, link: str, user_id: int) -> CircleRow:
    circle = find_own(db, link, user_id, lock=True)
    lookup.hold_account(db, user_id)
    if circle.organiser_id != user_id:
        raise Forbidden(N_("Only the circle's organiser can do that."))
    return circle


def log(
    site: Site,
    db: Transaction,
    circle: CircleRow,
    deed: Deed,
    people: Sequence[int] = (),
    count: int = 0,
) -> None:
    """List something that the organiser has done, for the members to see."""
    circle_log.add(db, circle.id, circle.organiser_id, deed, site.clock(), people, count)
