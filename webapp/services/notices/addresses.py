"""An account's email address: confirming, changing and removing it, and mailing it links."""

from engine.refusal import N_
from engine.text import normalised, plain
from webapp.channels import email
from webapp.services import limits
from webapp.services.accounts import links, passwords
from webapp.services.accounts.names import accounts_named
from webapp.services.refusals import BadField, Consent, Forbidden
from webapp.services.site import Site
from webapp.store import outbox, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

# Anyone can ask for these to be sent to somebody else, so they are spaced out.
BETWEEN_LINKS = 60.0
LONGEST_PAGE_KEPT = 500


def needs_password(user: UserRow) -> bool:
    """Say whether a new address needs the password, as it does once there has been an address."""
    return bool(user.password_hash and (user.email or user.had_email))


def propose(site: Site, user_id: int, typed: str, password: str, language: str) -> bool:
    """Mail a link that confirms a new address. Return False if it is the confirmed one."""
    typed = normalised(typed.strip()).lower()
    if site.settings.mail is None:
        raise BadField("email", N_("This site's host has not set up email."))
    if not typed.partition("@")[0].isascii():
        raise BadField(
            "email", N_("Before the @, an address can have only Latin letters, digits and signs.")
        )
    if (address := email.read_address(typed)) is None:
        raise BadField("email", N_("That is not an email address."))
    with site.database.read() as db:
        user = users.get(db, user_id)
    if needs_password(user):
        passwords.check(site, user_id, password, field="email_password")
    with site.database.write() as db:
        user = users.get(db, user_id, lock=True)
        users.update(db, user_id, mail_trouble=None, language=language)
        if address == user.email:
            users.update(db, user_id, pending_email=None, email_notices=True)
            return False
        users.update(db, user_id, pending_email=address)
        if not _mail_link(site, db, user, "confirm") and address != user.pending_email:
            raise BadField("email", N_("A link was sent a moment ago. Try again in a minute."))
        return True


def confirm(site: Site, token: str, user_id: int | None) -> None:
    """Put the new address in use. It takes a sign-in, as a mistyped address gets a link too."""
    with site.database.write() as db:
        user = links.owner(site, db, "confirm", token, lock=True)
        if user.id != user_id:
            raise Forbidden(N_("Only someone who is signed in to this account can confirm it."))
        _replace(site, db, user, user.pending_email)
        users.update(db, user.id, pending_email=None, email_notices=True, mail_trouble=None)


def remove(site: Site, user_id: int, address: str, consent: Consent) -> None:
    """Remove the confirmed address or the one that waits for its link."""
    with site.database.write() as db:
        user = users.get(db, user_id, lock=True)
        if address == user.pending_email:
            users.update(db, user_id, pending_email=None, mail_trouble=None)
        elif address == user.email:
            question = N_("Your account has no password, so this address is your only way back in.")
            if not user.password_hash:
                consent.need(question, N_("Stop using it"))
            users.update(db, user_id, mail_trouble=None)
            _replace(site, db, user, None)
        else:
            raise BadField("email", N_("That address had already been removed or replaced."))


def unsubscribe(site: Site, token: str) -> None:
    with site.database.write() as db:
        users.update(db, links.owner(site, db, "unsubscribe", token).id, email_notices=False)


def ask_for_reset(site: Site, name_or_address: str, ip: str, page: str | None) -> None:
    """Mail a link for a new password, which leads on to `page`. Nothing tells if one was sent."""
    site.spend(limits.MESSAGES, ip)
    page = page if page and len(page) <= LONGEST_PAGE_KEPT else None
    with site.database.write() as db:
        by_address = users.with_email(db, email.read_address(plain(name_or_address)) or "")
        for user in {*accounts_named(db, name_or_address), *by_address}:
            if user.email and site.settings.mail and _mail_link(site, db, user, "reset"):
                users.update(db, user.id, after_reset=page)


def _replace(site: Site, db: Transaction, user: UserRow, address: str | None) -> None:
    """Change the confirmed address, and tell the old one."""
    users.update(db, user.id, email=address)
    if user.email not in (None, address):
        users.update(db, user.id, had_email=True)
        if site.settings.mail:
            outbox.add(db, user.id, "email", "replaced", None, site.clock(), address=user.email)


def _mail_link(site: Site, db: Transaction, user: UserRow, purpose: links.Purpose) -> bool:
    """Queue a link, unless one was sent a moment ago. Return whether it was queued."""
    now = site.clock()
    if user.link_mailed_at is not None and now - user.link_mailed_at < BETWEEN_LINKS:
        return False
    users.update(db, user.id, link_mailed_at=now)
    outbox.add(db, user.id, "email", purpose, None, now)
    return True
