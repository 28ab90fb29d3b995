"""Which notices a player wants, and the email address and webhook that they go to."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from engine.refusal import N_
from engine.text import printable
from webapp.channels import email, posting
from webapp.services import limits
from webapp.services.accounts import links
from webapp.services.accounts.names import name_key
from webapp.services.notices import queueing
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import outbox, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

# Anyone can ask for these to be sent to somebody else, so they are spaced out.
BETWEEN_LINKS = 60.0


@dataclass(frozen=True)
class Subscriptions:
    """What the account page shows of a player's notices."""

    kinds: list[str]
    email: str | None
    pending_email: str | None
    email_notices: bool
    webhook_host: str | None
    """The rest of the address is a secret, and is never shown again."""
    undeliverable: str | None


def load(site: Site, user_id: int) -> Subscriptions:
    with site.database.read() as db:
        user = users.get(db, user_id)
        return Subscriptions(
            kinds=[kind for kind in queueing.KINDS if kind not in user.muted.split()],
            email=user.email,
            pending_email=user.pending_email,
            email_notices=user.email_notices,
            webhook_host=urlsplit(user.webhook).hostname if user.webhook else None,
            undeliverable=user.undeliverable,
        )


def set_language(site: Site, user_id: int, language: str) -> None:
    """Set the language in which notices are written."""
    with site.database.write() as db:
        users.update(db, user_id, language=language)


def set_wishes(
    site: Site, user_id: int, kinds: Collection[str], *, sound: bool, by_email: bool
) -> None:
    """Choose the kinds of notice that are wanted, and whether by sound and by email."""
    muted = " ".join(kind for kind in queueing.KINDS if kind not in kinds)
    with site.database.write() as db:
        users.update(
            db, user_id, muted=muted, sound=sound, email_notices=by_email, undeliverable=None
        )


def set_email(site: Site, user_id: int, typed: str | None, language: str) -> None:
    """Mail a link that confirms a new address or, with None, remove the address."""
    address = None if typed is None else _tidied(typed).lower()
    if address is not None and site.settings.mail is None:
        raise BadField("email", N_("This site's host has not set up email."))
    if address is not None and not email.is_address(address):
        raise BadField("email", N_("That is not an email address."))
    with site.database.write() as db:
        user = users.get(db, user_id, lock=True)
        users.update(db, user_id, pending_email=address, undeliverable=None, language=language)
        if address is None:
            users.update(db, user_id, email=None)
        elif not _mail_link(site, db, user, "confirm"):
            raise BadField("email", N_("A link was sent a moment ago. Try again in a minute."))


def confirm_email(site: Site, token: str) -> None:
    with site.database.write() as db:
        user = links.owner(site, db, "confirm", token, lock=True)
        users.update(db, user.id, email=user.pending_email, pending_email=None, email_notices=True)


def unsubscribe(site: Site, token: str) -> None:
    with site.database.write() as db:
        users.update(db, links.owner(site, db, "unsubscribe", token).id, email_notices=False)


def ask_for_reset(site: Site, name_or_address: str, ip: str) -> None:
    """Mail a link for a new password, with no sign of whether there is such an account."""
    site.spend(limits.MESSAGES, ip)
    key = printable(name_key(name_or_address))
    with site.database.write() as db:
        for user in {users.named(db, key), *users.with_email(db, key)}:
            if user is not None and user.email and site.settings.mail:
                _mail_link(site, db, user, "reset")


def set_webhook(site: Site, user_id: int, typed: str | None, language: str) -> None:
    """Set a webhook and send it a first message or, with None, remove it."""
    url, hosts = None if typed is None else _tidied(typed), site.settings.webhook_hosts
    if url is not None and not posting.is_allowed(url, hosts):
        raise BadField(
            "webhook",
            N_("A webhook's address must start with https:// and one of these: %(hosts)s."),
            hosts=", ".join(hosts),
        )
    with site.database.write() as db:
        user = users.get(db, user_id)
        if url is not None and url != user.webhook:
            site.spend(limits.MESSAGES, user_id)
            outbox.add(db, user_id, "webhook", "hello", None, site.clock())
        users.update(db, user_id, webhook=url, undeliverable=None, language=language)


def _tidied(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


def _mail_link(site: Site, db: Transaction, user: UserRow, purpose: links.Purpose) -> bool:
    """Queue a link, unless one was sent a moment ago. Return whether it was queued."""
    now = site.clock()
    if user.link_mailed_at is not None and now - user.link_mailed_at < BETWEEN_LINKS:
        return False
    users.update(db, user.id, link_mailed_at=now)
    outbox.add(db, user.id, "email", purpose, None, now)
    return True
