"""Which notices a player wants, and the webhook that they go to."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from engine.refusal import N_
from webapp.channels import posting
from webapp.services import limits
from webapp.services.notices import addresses, queueing
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import outbox, users
from webapp.store.models import UserRow

SOUND, BY_EMAIL = "sound", "by_email"


@dataclass(frozen=True)
class Subscriptions:
    """What the account page shows of a player's notices."""

    wishes: set[str]
    """The kinds of notice that are wanted, and SOUND and BY_EMAIL if those are."""
    email: str | None
    pending_email: str | None
    email_needs_password: bool
    webhook_host: str | None
    """The rest of the address is a secret, and is never shown again."""
    webhook_digest: str
    undeliverable: str | None
    refused_address: str | None


def load(site: Site, user_id: int) -> Subscriptions:
    with site.database.read() as db:
        user = users.get(db, user_id)
        return Subscriptions(
            wishes=_wishes(user),
            email=user.email,
            pending_email=user.pending_email,
            email_needs_password=addresses.needs_password(user),
            webhook_host=urlsplit(user.webhook).hostname if user.webhook else None,
            webhook_digest=_digest(user.webhook),
            undeliverable=user.undeliverable,
            refused_address=user.refused_address,
        )


def set_language(site: Site, user_id: int, language: str) -> None:
    """Set the language in which notices are written."""
    with site.database.write() as db:
        users.update(db, user_id, language=language)


def set_wishes(
    site: Site, user_id: int, ticked: Collection[str], was: Collection[str] | None
) -> None:
    """Change the wishes that the player has changed. `was` lists those that the form came with."""
    with site.database.write() as db:
        stored = _wishes(users.get(db, user_id, lock=True))
        before = stored if was is None else set(was)
        wishes = stored.difference(before.difference(ticked)) | set(ticked).difference(before)
        users.update(
            db,
            user_id,
            muted=" ".join(kind for kind in queueing.KINDS if kind not in wishes),
            sound=SOUND in wishes,
            email_notices=BY_EMAIL in wishes,
            undeliverable=None,
        )


def set_webhook(site: Site, user_id: int, typed: str, language: str) -> None:
    """Set a webhook, and send it a first message."""
    url, hosts = addresses.tidied(typed), site.settings.webhook_hosts
    if not posting.is_allowed(url, hosts):
        raise BadField(
            "webhook",
            N_("A webhook's address must start with https:// and one of these: %(hosts)s."),
            hosts=", ".join(hosts),
        )
    with site.database.write() as db:
        if url != users.get(db, user_id, lock=True).webhook:
            site.spend(limits.MESSAGES, user_id)
            outbox.add(db, user_id, "webhook", "hello", None, site.clock())
        users.update(db, user_id, webhook=url, undeliverable=None, language=language)


def remove_webhook(site: Site, user_id: int, digest: str | None) -> None:
    """Remove the webhook, unless it is another than the one that the form showed."""
    with site.database.write() as db:
        webhook = users.get(db, user_id, lock=True).webhook
        if webhook and digest not in (None, _digest(webhook)):
            raise BadField("webhook", addresses.CHANGED_MEANWHILE)
        users.update(db, user_id, webhook=None, undeliverable=None)


def _wishes(user: UserRow) -> set[str]:
    switches = {SOUND: user.sound, BY_EMAIL: user.email_notices}
    wanted = {name for name, is_on in switches.items() if is_on}
    return wanted.union(queueing.KINDS).difference(user.muted.split())


def _digest(webhook: str | None) -> str:
    return hashlib.blake2s((webhook or "").encode(), digest_size=4).hexdigest()
