"""Subscribing a browser to pushes, and taking it off again."""

from collections.abc import Callable
from urllib.parse import urlsplit

import msgspec

from engine.refusal import N_
from webapp.channels import posting, push
from webapp.services import limits
from webapp.services.accounts import sign_ins
from webapp.services.accounts.sign_ins import Account
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import pushes, users

MOST_DEVICES = 20


def site_key(site: Site) -> str | None:
    """Give the key that a browser subscribes with, or None if the host has switched push off."""
    return push.public_key(site.settings.secret_key) if site.settings.push_hosts else None


def endpoints_of(site: Site, account: Account) -> list[str]:
    """List the subscriptions that this one sign-in has made."""
    with site.database.connect() as db:
        devices = pushes.live(db, account.id, site.clock())
    return [device.endpoint for device in devices if device.sign_in == account.token]


def read_subscription(
    site: Site, endpoint: str, p256dh: str, auth: str, site_url: str
) -> push.Subscription:
    """Check what a browser gave. `site_url` is where it found the site."""
    endpoint, settings = endpoint.strip(), site.settings
    if not posting.is_allowed(endpoint, settings.push_hosts):
        raise BadField(
            "endpoint", N_("This browser's push service is not one that this site may send to.")
        )
    # Apple's service refuses a contact that has a port.
    contact = f"https://{urlsplit(site_url).hostname}"
    return push.Subscription(
        endpoint,
        _key("p256dh", push.read_public_key, p256dh),
        _key("auth", push.read_auth, auth),
        f"mailto:{settings.mail.sender}" if settings.mail else contact,
    )


def subscribe(site: Site, account: Account, device: push.Subscription, language: str) -> None:
    """Have notices pushed to a browser. Past the limit, the oldest subscription ends."""
    site.spend(limits.MESSAGES, account.id)
    address = msgspec.json.encode(device).decode()
    with site.database.write() as db:
        sign_ins.lock_signed_in(site, db, account)
        users.update(db, account.id, language=language)
        before = pushes.live(db, account.id, site.clock())
        if any((one.sign_in, one.address) == (account.token, address) for one in before):
            return
        kept = [one for one in before if one.endpoint != device.endpoint][: MOST_DEVICES - 1]
        pushes.remove(db, [one.id for one in before if one not in kept])
        pushes.add(db, account.token, device.endpoint, address)


def unsubscribe(site: Site, account: Account) -> None:
    """Stop the pushes to this one browser."""
    with site.database.write() as db:
        devices = pushes.live(db, account.id, site.clock())
        pushes.remove(db, [device.id for device in devices if device.sign_in == account.token])


def _key(field: str, read: Callable[[str], bytes], text: str) -> bytes:
    try:
        return read(text)
    except ValueError:
        raise BadField(field, N_("This browser gave a key that cannot be used.")) from None
