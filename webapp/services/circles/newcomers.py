"""Letting a visitor who has no account into a circle."""

from engine.refusal import N_
from webapp.services.accounts import registration
from webapp.services.accounts.names import accounts_named, name_key
from webapp.services.accounts.registration import Applicant, Application
from webapp.services.accounts.sign_ins import Account
from webapp.services.circles import access, membership
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.store import circles
from webapp.store.circles import CircleRow
from webapp.store.database import Transaction

MOST_WAITING = membership.MOST_MEMBERS


def join(site: Site, link: str, applicant: Applicant) -> Account | str:
    """Make an account, sign it in and enrol it, all or nothing.

    On a site by invitation, return the token that will sign it in once the organiser admits it.
    """
    check_takes_newcomers(site)
    application = registration.check(site, applicant, needs_password=False)
    with site.database.write() as db:
        circle = access.find(db, link, None, lock=True)
        account = registration.made_already(site, db, application)
        if account is None and site.settings.registration == "invitation":
            _apply(db, circle, application)
            return application.token
        account = account or registration.create(site, db, application)
        membership.enrol(db, circle, account.id)
        return account


def check_takes_newcomers(site: Site) -> None:
    if site.settings.registration == "closed":
        raise Forbidden(registration.CLOSED)


def answer(site: Site, link: str, user_id: int, applicant_id: int | None, *, admits: bool) -> None:
    """Make a waiting visitor's account and enrol it, or turn them away."""
    with access.as_organiser(site, link, user_id) as (db, circle):
        waiting = [one for one in circles.applicants_of(db, circle.id) if one.id == applicant_id]
        if not waiting:
            raise Conflict(N_("That visitor is no longer waiting."))
        [one] = waiting
        circles.remove_applicant(db, one.id)
        if admits:
            check_takes_newcomers(site)
            if accounts_named(db, one.name):
                raise Conflict(N_("Someone has taken that name meanwhile. They must ask again."))
            applicant = Applicant(one.name, "", device=one.device)
            application = Application(applicant, one.name, one.password_hash, one.token)
            membership.enrol(db, circle, registration.create(site, db, application).id)


def _apply(db: Transaction, circle: CircleRow, application: Application) -> None:
    waiting = circles.applicants_of(db, circle.id)
    if any(one.token == application.token for one in waiting):
        return
    names = {name_key(one.name) for one in waiting}
    if name_key(application.name) in names or accounts_named(db, application.name):
        raise registration.name_taken()
    if len(waiting) >= MOST_WAITING:
        raise Conflict(N_("Too many people are waiting to join this circle."))
    circles.add_applicant(
        db,
        circle.id,
        name=application.name,
        password_hash=application.password_hash,
        device=application.applicant.device,
        token=application.token,
    )
    circles.touch(db, circle.id)
