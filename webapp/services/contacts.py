"""How a player wants to be told, and where."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from sqlalchemy.orm import Session

from engine.refusal import N_
from engine.text import printable
from webapp.delivery import mail, webhooks
from webapp.services import limits, links, notices
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.services.usernames import name_key
from webapp.store import outbox, queries
from webapp.store.models import UserRow

# Anyone can ask for these to be sent to somebody else, so they are spaced out.
BETWEEN_LINKS = 60.0


@dataclass(frozen=True)
class Contacts:
    kinds: list[str]
    email: str | None
    pending_email: str | None
    email_notices: bool
    webhook_host: str | None
    """The rest of the address is a secret, and is never shown again."""
    undeliverable: str | None


def contacts_of(site: Site, user_id: int) -> Contacts:
    with site.database.read() as session:
        user = session.get_one(UserRow, user_id)
        return Contacts(
            kinds=[kind for kind in notices.KINDS if kind not in user.muted.split()],
            email=user.email,
            pending_email=user.pending_email,
            email_notices=user.email_notices,
            webhook_host=urlsplit(user.webhook).hostname if user.webhook else None,
            undeliverable=user.undeliverable,
        )


def set_language(site: Site, user_id: int, language: str) -> None:
    with site.database.write() as session:
        session.get_one(UserRow, user_id).language = language


def set_wishes(
    site: Site, user_id: int, kinds: Collection[str], *, sound: bool, by_email: bool
) -> None:
    with site.database.write() as session:
        user = session.get_one(UserRow, user_id)
        user.muted = " ".join(kind for kind in notices.KINDS if kind not in kinds)
        user.sound, user.email_notices, user.undeliverable = sound, by_email, None


def set_email(site: Site, user_id: int, typed: str | None, language: str) -> None:
    """None removes the address. A new one counts only once its link has been opened."""
    address = None if typed is None else _tidied(typed).lower()
    if address is not None and site.settings.mail is None:
        raise BadField("email", N_("This site's host has not set up email."))
    if address is not None and not mail.is_address(address):
        raise BadField("email", N_("That is not an email address."))
    with site.database.write() as session:
        user = session.get_one(UserRow, user_id, with_for_update=True)
        user.pending_email, user.undeliverable, user.language = address, None, language
        if address is None:
            user.email = None
        elif not _mail_link(site, session, user, "confirm"):
            raise BadField("email", N_("A link was sent a moment ago. Try again in a minute."))


def confirm_email(site: Site, token: str) -> None:
    with site.database.write() as session:
        user = links.owner(site, session, "confirm", token, lock=True)
        user.email, user.pending_email, user.email_notices = user.pending_email, None, True


def unsubscribe(site: Site, token: str) -> None:
    with site.database.write() as session:
        links.owner(site, session, "unsubscribe", token).email_notices = False


def ask_for_reset(site: Site, name_or_address: str, asker: str) -> None:
    """Gives no sign of whether there is such an account, or whether it has an address."""
    site.spend(limits.LETTERS, asker)
    key = printable(name_key(name_or_address))
    with site.database.write() as session:
        for user in {queries.user_named(session, key), *queries.users_with_email(session, key)}:
            if user is not None and user.email and site.settings.mail:
                _mail_link(site, session, user, "reset")


def set_webhook(site: Site, user_id: int, typed: str | None, language: str) -> None:
    """None removes it. A new one is sent a first message, to show that it works."""
    url, hosts = None if typed is None else _tidied(typed), site.settings.webhook_hosts
    if url is not None and not webhooks.is_allowed(url, hosts):
        raise BadField(
            "webhook",
            N_("A webhook's address must start with https:// and one of these: %(hosts)s."),
            hosts=", ".join(hosts),
        )
    with site.database.write() as session:
        user = session.get_one(UserRow, user_id)
        if url is not None and url != user.webhook:
            site.spend(limits.LETTERS, user_id)
            outbox.add(session, user_id, "webhook", "hello", None, site.clock())
        user.webhook, user.undeliverable, user.language = url, None, language


def _tidied(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


def _mail_link(site: Site, session: Session, user: UserRow, purpose: links.Purpose) -> bool:
    now = site.clock()
    if user.link_mailed_at is not None and now - user.link_mailed_at < BETWEEN_LINKS:
        return False
    user.link_mailed_at = now
    outbox.add(session, user.id, "email", purpose, None, now)
    return True
