"""Which notices a player wants, and the webhook that they go to."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from engine.refusal import N_
from engine.text import normalised
from webapp.channels import posting
from webapp.services import limits
from webapp.services.accounts.sign_ins import Account
from webapp.services.notices import addresses, queueing
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import outbox, pushes, users
from webapp.store.models import ChannelTrouble, UserRow
from webapp.store.pushes import PushRow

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
    webhook_trouble: ChannelTrouble | None
    mail_trouble: ChannelTrouble | None
    refused_address: str | None
    failing_pushes: list[PushRow]
    """This browser's or, if no push reaches the player at all, those of any."""

    @property
    def has_trouble(self) -> bool:
        return bool(self.webhook_trouble or self.mail_trouble or self.failing_pushes)


def load(site: Site, account: Account) -> Subscriptions:
    with site.database.read() as db:
        user, devices = users.get(db, account.id), pushes.live(db, account.id, site.clock())
        failing = [one for one in devices if one.trouble and site.settings.push_hosts]
        own = [one for one in failing if one.sign_in_id == account.sign_in_id]
        return Subscriptions(
            wishes=_wishes(user),
            email=user.email,
            pending_email=user.pending_email,
            email_needs_password=addresses.needs_password(user),
            webhook_host=urlsplit(user.webhook).hostname if user.webhook else None,
            webhook_digest=digest_of(user.webhook),
            webhook_trouble=user.webhook_trouble,
            mail_trouble=user.mail_trouble,
            refused_address=user.refused_address or user.email,
            failing_pushes=failing if failing == devices else own,
        )


def dismiss_troubles(site: Site, user_id: int) -> None:
    """Forget that any of a player's channels has failed, until one does again."""
    with site.database.write() as db:
        users.update(db, user_id, mail_trouble=None, webhook_trouble=None)
        for one in pushes.live(db, user_id, site.clock()):
            if one.trouble == "stopped":
                pushes.remove(db, [one.id])
            else:
                pushes.set_trouble(db, one.id, None)


def set_language(site: Site, user_id: int, language: str) -> None:
    """Set the language in which notices are written."""
    with site.database.write() as db:
        users.update(db, user_id, language=language)


def set_wishes(site: Site, user_id: int, ticked: Collection[str], was: Collection[str]) -> None:
    """Change the wishes that the player has changed. `was` lists those that the form came with."""
    with site.database.write() as db:
        stored = _wishes(users.get(db, user_id, lock=True))
        wishes = stored - ({*was} - {*ticked}) | {*ticked} - {*was}
        users.update(
            db,
            user_id,
            muted=" ".join(kind for kind in queueing.KINDS if kind not in wishes),
            sound=SOUND in wishes,
            email_notices=BY_EMAIL in wishes,
        )
        if BY_EMAIL in wishes - stored:
            users.update(db, user_id, mail_trouble=None)


def read_webhook(site: Site, field: str, typed: str) -> str:
    """Tidy a webhook's address, or refuse it beside that field unless its host is allowed."""
    url, hosts = normalised(typed.strip()), site.settings.webhook_hosts
    if not posting.is_allowed(url, hosts):
        sentence = N_("A webhook's address must start with https:// and one of these: %(hosts)s.")
        raise BadField(field, sentence, hosts=", ".join(hosts))
    return url


def set_webhook(site: Site, user_id: int, typed: str, language: str) -> bool:
    """Set a webhook, and send it a first message. Return False if it is the one that works."""
    url = read_webhook(site, "webhook", typed)
    with site.database.write() as db:
        user = users.get(db, user_id, lock=True)
        is_new = url != user.webhook or user.webhook_trouble is not None
        if is_new:
            site.spend(limits.MESSAGES, user_id)
            outbox.add(db, user_id, "webhook", "hello", None, site.clock())
        users.update(db, user_id, webhook=url, webhook_trouble=None, language=language)
        return is_new


def remove_webhook(site: Site, user_id: int, digest: str) -> None:
    """Remove the webhook, unless it is another than the one that the form showed."""
    with site.database.write() as db:
        webhook = users.get(db, user_id, lock=True).webhook
        if webhook and digest != digest_of(webhook):
            raise BadField(
                "webhook", N_("This was changed after the page was loaded, so nothing was removed.")
            )
        users.update(db, user_id, webhook=None, webhook_trouble=None)


def _wishes(user: UserRow) -> set[str]:
    switches = {SOUND: user.sound, BY_EMAIL: user.email_notices}
    wanted = {name for name, is_on in switches.items() if is_on}
    return wanted.union(queueing.KINDS).difference(user.muted.split())


def digest_of(webhook: str | None) -> str:
    """Name a webhook for a form, which must not hold its address."""
    return hashlib.blake2s((webhook or "").encode(), digest_size=4).hexdigest()
