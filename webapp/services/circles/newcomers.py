"""Letting a visitor who has no account into a circle."""

from engine.refusal import N_
from webapp.services.accounts import registration, sign_ins
from webapp.services.accounts.names import NameTaken, holders_of, name_key
from webapp.services.accounts.registration import Applicant, Application
from webapp.services.accounts.sign_ins import Account, Started
from webapp.services.circles import access, membership
from webapp.services.notices import circle_news
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store import applicants
from webapp.store import sign_ins as stored_sign_ins
from webapp.store.applicants import ApplicantRow
from webapp.store.circles import CircleRow
from webapp.store.database import Transaction
from webapp.store.sign_ins import hash_of

MOST_WAITING = membership.MOST_MEMBERS


def join(site: Site, link: str, applicant: Applicant, held_token: str) -> Started | str:
    """Make an account, sign it in and make it a member, all or nothing.

    On a site by invitation, return the token that will sign it in once the organiser admits it.
    That is `held_token` if the browser already waits with it.
    """
    registration.check_not_closed(site)
    application = registration.check(site, applicant, needs_password=False)
    with site.database.write() as db:
        circle = access.find(db, link, None, lock=True)
        started = registration.made_already(site, db, application)
        if started is None and site.settings.registration == "invitation":
            is_waiting = applicants.with_token(db, hash_of(held_token))
            token = held_token if is_waiting else application.token
            _apply(site, db, circle, application, hash_of(token))
            return token
        started = started or registration.create(site, db, application)
        membership.add_member(site, db, circle, started.account.id)
        return started


def answer(site: Site, link: str, user_id: int, applicant_id: int | None, *, admits: bool) -> None:
    """Make a waiting visitor's account and let it join, or turn them away."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        waiting = [one for one in applicants.at_circle(db, circle.id) if one.id == applicant_id]
        if not waiting:
            raise Conflict(N_("That visitor is no longer waiting."))
        applicants.remove(db, waiting[0])
        if admits:
            registration.check_not_closed(site)
            membership.add_member(site, db, circle, _account_for(site, db, waiting[0]).id)


def _account_for(site: Site, db: Transaction, one: ApplicantRow) -> Account:
    """Make an applicant's account, unless another circle has admitted them meanwhile."""
    if account := stored_sign_ins.with_token(db, one.token_hash or "", site.clock()):
        return account
    if holders_of(db, one.name, site.clock()):
        raise Conflict(N_("Someone has taken that name meanwhile. They must ask again."))
    user = registration.add_user(site, db, one.name, one.password_hash)
    hashes = {"token_hash": one.token_hash, "signed_hash": one.signed_hash}
    return sign_ins.add(site, db, user, one.device, **hashes)


def _apply(
    site: Site, db: Transaction, circle: CircleRow, application: Application, token_hash: str
) -> None:
    waiting = applicants.at_circle(db, circle.id)
    if any(one.token_hash == token_hash for one in waiting):
        return
    names = {name_key(one.name) for one in waiting}
    if name_key(application.name) in names or holders_of(db, application.name, site.clock()):
        raise NameTaken
    if len(waiting) >= MOST_WAITING:
        raise Conflict(N_("Too many people are waiting to join this circle."))
    applicants.add(
        db,
        circle.id,
        name=application.name,
        password_hash=application.password_hash,
        device=application.applicant.device,
        token_hash=token_hash,
    )
    circle_news.tell(site, db, circle, "visitor", [circle.organiser_id])
