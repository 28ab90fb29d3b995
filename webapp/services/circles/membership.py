"""Making a circle, joining and leaving it, and what its organiser can do."""

from engine.refusal import N_
from engine.text import isolated, printable
from webapp.services.accounts import sign_ins
from webapp.services.accounts.names import name_key
from webapp.services.circles import access
from webapp.services.limits import TooMuch
from webapp.services.play import stand_ins
from webapp.services.refusals import BadField, Conflict, Consent, Forbidden, check_length
from webapp.services.seating import admission, seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import circle_chat, circle_games, circle_notes, circles, invitations, users
from webapp.store.circles import CircleRow, Standing
from webapp.store.database import Transaction
from webapp.store.models import TableRow

LONGEST_NAME = 80
MOST_MEMBERS = 500
MOST_CIRCLES = 50


def create(site: Site, user_id: int, typed: str, form_id: str) -> str:
    """Make a circle, and return its link. The same name from the same form gives the same one."""
    name = tidy_name(typed)
    circle_id = sign_ins.token_from(site, (user_id, form_id or site.token(), name))[:20]
    with site.database.write() as db:
        admission.lock_account(db, user_id)
        if (circle := circles.find(db, circle_id)) is None:
            circles.add(db, circle := CircleRow(circle_id, site.token(), name, user_id))
            add_member(site, db, circle, user_id)
        elif not access.is_member(db, circle, user_id):
            raise Forbidden(N_("Only the members of this circle can do that."))
        return circle.link


def tidy_name(typed: str) -> str:
    """Tidy the name of a circle or of a season, or refuse it."""
    name = printable(" ".join(typed.split()))
    if not name_key(name):
        raise BadField("name", N_("Type a name first."))
    check_length("name", name, LONGEST_NAME)
    return name


def join(site: Site, link: str, user_id: int) -> None:
    with site.database.write() as db:
        admission.lock_account(db, user_id)
        add_member(site, db, access.find(db, link, user_id, lock=True), user_id)


def add_member(site: Site, db: Transaction, circle: CircleRow, user_id: int) -> None:
    """Add a user to a locked circle. Nothing happens if they are in it."""
    standing = circles.standing_of(db, circle.id, user_id)
    if standing == "member":
        return
    if standing == "removed":
        raise Forbidden(N_("The organiser has removed you from this circle."))
    if len(access.members_of(db, circle)) >= MOST_MEMBERS:
        raise Conflict(
            N_("This circle has %(most)s members, which is the most."), most=MOST_MEMBERS
        )
    if len(circles.of_user(db, user_id)) >= MOST_CIRCLES:
        raise TooMuch(N_("You are in %(most)s circles. Leave one first."), most=MOST_CIRCLES)
    circles.add_member(db, circle.id, user_id)
    circles.check_by(db, circle.id, site.clock())


def leave(site: Site, link: str, user_id: int, consent: Consent) -> None:
    with site.database.write() as db:
        _lock_tables_first(db, link, user_id)
        circle = access.find(db, link, user_id, lock=True)
        if not access.is_member(db, circle, user_id):
            return
        if len(access.members_of(db, circle)) == 1:
            question = N_("You are the last member, so the circle and its standings will be gone.")
        else:
            question = N_("A bot will take your place in any game that has yet to start.")
        consent.need(question, N_("Leave the circle"))
        _drop(site, db, circle, user_id, "left")


def remove(site: Site, link: str, user_id: int, member_id: int | None, consent: Consent) -> None:
    """Send a member away, from the circle's tables too. The link does not let them back in."""
    with site.database.write() as db:
        _lock_tables_first(db, link, member_id)
        circle = access.lock_for_organiser(db, link, user_id)
        if circles.standing_of(db, circle.id, member_id) == "removed":
            return
        member_id = _another_member(db, circle, member_id)
        question = N_(
            "%(name)s will be out of the circle until you let them back in, and bots will take "
            "their seats at its tables. They could join under another name until you replace "
            "the link."
        )
        consent.need(question, N_("Remove"), name=isolated(users.get(db, member_id).name))
        access.log(site, db, circle, "removed", [member_id])
        _drop(site, db, circle, member_id, "removed")


def let_back(site: Site, link: str, user_id: int, member_id: int | None) -> None:
    """Let someone who was removed join by the link again."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        if member_id and circles.standing_of(db, circle.id, member_id) == "removed":
            circles.change_members(db, circle.id, [member_id], standing="left")
            access.log(site, db, circle, "let back", [member_id])


def hand_on(site: Site, link: str, user_id: int, member_id: int | None, consent: Consent) -> None:
    """Make another member the organiser. Nothing happens if they already are."""
    with access.as_member(site, link, user_id) as (db, circle):
        if circle.organiser_id == member_id != user_id:
            return
        access.lock_for_organiser(db, link, user_id)
        member_id = _another_member(db, circle, member_id)
        if not users.hold(db, member_id):
            raise Conflict(N_("Choose another member of the circle."))
        question = N_("%(name)s will organise the circle, and you will not.")
        consent.need(question, N_("Hand it on"), name=isolated(users.get(db, member_id).name))
        access.log(site, db, circle, "handed on", [member_id])
        circles.set_organiser(db, circle.id, member_id)


def take_on(site: Site, link: str, user_id: int) -> None:
    """Note that a new organiser has seen that they are one."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        circles.touch(db, circle.id, has_new_organiser=False)


def replace_link(site: Site, link: str, user_id: int, consent: Consent) -> str:
    """Give the circle a new link, and return it. A repeated form does not replace it again."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        if circle.link != link:
            return circle.link
        question = N_("The present link will stop working for everyone but the members.")
        consent.need(question, N_("Replace the link"))
        circles.touch(db, circle.id, link=(new := site.token()), former_link=link)
        access.log(site, db, circle, "replaced link")
        return new


def forget(site: Site, user_id: int) -> None:
    """Take a deleted account out of its circles. Its results stay, with no name."""
    with site.database.read() as db:
        ids = [circle.id for circle in circles.of_user(db, user_id, ever=True)]
    for circle_id in ids:
        with site.database.write() as db:
            drop_by_id(site, db, circle_id, user_id, "left")
            circle_chat.remove_by(db, circle_id, user_id)
            circle_notes.remove_by(db, circle_id, user_id)


def drop_by_id(
    site: Site, db: Transaction, circle_id: str, user_id: int, standing: Standing
) -> None:
    """Take a user out of a circle, unless that is gone."""
    circle_games.lock_tables_of(db, circle_id, user_id)
    if circle := circles.find(db, circle_id, lock=True):
        _drop(site, db, circle, user_id, standing)


def mark_locked_out(site: Site, db: Transaction, user_id: int) -> None:
    """Lower the hands of a user who cannot get in, and pass on the circles that they organise."""
    for circle_id in sorted(one.id for one in circles.of_user(db, user_id)):
        if circle := circles.find(db, circle_id, lock=True):
            circles.leave_out(db, circle_id, [user_id])
            keep_an_organiser(db, circle, other_than=user_id)
            circles.check_by(db, circle_id, site.clock())


def keep_an_organiser(db: Transaction, circle: CircleRow, other_than: int | None = None) -> None:
    """Replace an organiser who has left or is locked out with the longest-standing member."""
    present = access.members_of(db, circle)
    able = [one.user_id for one in present if not one.is_locked_out and one.user_id != other_than]
    candidates = able or [one.user_id for one in present]
    if candidates and circle.organiser_id not in candidates:
        circles.set_organiser(db, circle.id, candidates[0])


def _lock_tables_first(db: Transaction, link: str, user_id: int | None) -> None:
    """Lock a member's tables before their circle, which is the order in which a move does."""
    if circle := circles.at_link(db, link):
        circle_games.lock_tables_of(db, circle.id, user_id)


def _another_member(db: Transaction, circle: CircleRow, user_id: int | None) -> int:
    if user_id and user_id != circle.organiser_id and access.is_member(db, circle, user_id):
        return user_id
    raise Conflict(N_("Choose another member of the circle."))


def _drop(site: Site, db: Transaction, circle: CircleRow, user_id: int, standing: Standing) -> None:
    """Take a member out, and seat bots in their place. An empty circle goes."""
    circles.change_members(db, circle.id, [user_id], standing=standing)
    circles.leave_out(db, circle.id, [user_id])
    for table_id in circle_games.lock_tables_of(db, circle.id, user_id):
        with lookup.locked(site, db, table_id) as table:
            if table.status == "waiting":
                for seat in table.people:
                    if seat.user_id and user_id in (seat.user_id, seat.owner_id):
                        seats.replace_with_bot(site, table, seat.user_id)
            elif standing == "removed":
                _expel(site, db, table, user_id)
    if standing == "removed":
        invitations.withdraw_in_circle(db, circle.id, user_id)
    keep_an_organiser(db, circle)
    circles.check_by(db, circle.id, site.clock())
    if not access.members_of(db, circle):
        circles.remove(db, circle.id)


def _expel(site: Site, db: Transaction, table: TableRow, user_id: int) -> None:
    if seat := table.seat_of(user_id):
        seat.is_removed, seat.unread_chat = True, None
        if seat.stand_in != "for good":
            stand_ins.seat_stand_in(site, db, table, seat, "for good", actor_id=None)
