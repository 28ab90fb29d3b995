"""Subscribing a browser to pushes, and taking it off again."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from engine.refusal import N_
from webapp.channels import posting, push
from webapp.channels.push import Subscription
from webapp.services import limits
from webapp.services.accounts import sign_ins
from webapp.services.accounts.sign_ins import Account
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import pushes, users
from webapp.store.database import Transaction
from webapp.store.pushes import PushRow

__all__ = ["Subscription"]

MOST_DEVICES = 20


@dataclass(frozen=True)
class OwnPushes:
    """The endpoints that one sign-in has subscribed."""

    working: list[str]
    stopped: list[str]

    @property
    def are_wanted(self) -> bool:
        return bool(self.working or self.stopped)


def site_key(site: Site) -> str | None:
    """Give the key that a browser subscribes with, or None if the host has switched push off."""
    return push.public_key(site.settings.secret_key) if site.settings.push_hosts else None


def of_sign_in(site: Site, account: Account) -> OwnPushes:
    with site.database.connect() as db:
        own = _own(site, db, account)
    return OwnPushes(
        working=[one.endpoint for one in own if one.trouble != "stopped"],
        stopped=[one.endpoint for one in own if one.trouble == "stopped"],
    )


def are_wanted(site: Site, account: Account) -> bool:
    return bool(site.settings.push_hosts) and of_sign_in(site, account).are_wanted


def read_subscription(
    site: Site, endpoint: str, p256dh: str, auth: str, site_url: str
) -> Subscription:
    """Check what a browser gave. `site_url` is where it found the site."""
    endpoint, settings = endpoint.strip(), site.settings
    if not posting.is_allowed(endpoint, settings.push_hosts):
        raise BadField(
            "endpoint", N_("This browser's push service is not one that this site may send to.")
        )
    return Subscription(
        endpoint,
        _key("p256dh", push.read_public_key, p256dh),
        _key("auth", push.read_auth, auth),
        push.contact_for(site_url),
    )


def subscribe(site: Site, account: Account, device: Subscription, language: str) -> None:
    """Subscribe a browser to an account's pushes, and end any other account's there."""
    site.spend(limits.MESSAGES, account.id)
    with site.database.write() as db:
        sign_ins.lock_signed_in(site, db, account)
        users.update(db, account.id, language=language)
        _store(site, db, account, device, replaces=None)


def renew(site: Site, account: Account, device: Subscription, replaces: str | None) -> None:
    """Take the subscription that a browser has made by itself, if its player wants pushes."""
    site.spend(limits.MESSAGES, account.id)
    with site.database.write() as db:
        sign_ins.lock_signed_in(site, db, account)
        if _own(site, db, account):
            _store(site, db, account, device, replaces)


def unsubscribe(site: Site, account: Account) -> None:
    """Stop the pushes to this one browser."""
    with site.database.write() as db:
        pushes.remove(db, [one.id for one in _own(site, db, account)])


def forget_stopped(site: Site, account: Account) -> None:
    with site.database.write() as db:
        pushes.remove(db, [one.id for one in _own(site, db, account) if one.trouble == "stopped"])


def _store(
    site: Site, db: Transaction, account: Account, device: Subscription, replaces: str | None
) -> None:
    """Store a subscription in place of those that it follows. Past the limit, the oldest ends."""
    address = msgspec.json.encode(device).decode()
    everywhere = pushes.live(db, account.id, site.clock())
    own = [one for one in everywhere if one.sign_in_id == account.sign_in_id]
    same = [one for one in own if one.address == address and one.trouble is None]
    outdated = [one for one in own if one.trouble == "stopped"]
    outdated += [one for one in everywhere if one.endpoint in (device.endpoint, replaces)]
    kept = [one for one in everywhere if one not in outdated][: MOST_DEVICES - 1]
    pushes.remove(db, [one.id for one in everywhere if one not in kept + same])
    if not same:
        pushes.add(db, account.sign_in_id, device.endpoint, address)


def _own(site: Site, db: Transaction, account: Account) -> list[PushRow]:
    everywhere = pushes.live(db, account.id, site.clock())
    return [one for one in everywhere if one.sign_in_id == account.sign_in_id]


def _key(field: str, read: Callable[[str], bytes], text: str) -> bytes:
    try:
        return read(text)
    except ValueError:
        raise BadField(field, N_("This browser gave a key that cannot be used.")) from None
