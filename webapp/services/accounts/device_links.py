"""Continuing on another device: a link that signs in one other browser, once."""

from contextlib import suppress
from dataclasses import dataclass

from itsdangerous import BadData, Signer

from webapp.services.accounts import passwords, sign_ins
from webapp.services.accounts.sign_ins import Account
from webapp.services.refusals import SpentLink
from webapp.services.site import Site
from webapp.store import device_links, users
from webapp.store import sign_ins as stored_sign_ins
from webapp.store.database import Transaction
from webapp.store.device_links import DeviceLinkRow

LIFETIME = 600


@dataclass(frozen=True)
class DeviceLink:
    token: str
    """Signed, so that a copy of the database is not enough to use the link."""
    expires_at: float


def make(site: Site, account: Account, password: str) -> None:
    """Make this sign-in's link, in place of any earlier one."""
    passwords.check(site, account.id, password, field="password")
    with site.database.write() as db:
        sign_ins.lock_signed_in(site, db, account)
        link = DeviceLinkRow(account.sign_in_id, site.token(), site.clock() + LIFETIME)
        device_links.replace(db, link)


def unused(site: Site, account: Account) -> DeviceLink | None:
    """Find the link that this sign-in has made, if it still works."""
    with site.database.connect() as db:
        link = device_links.made_by(db, account.sign_in_id, site.clock())
    return DeviceLink(_signer(site).sign(link.code).decode(), link.expires_at) if link else None


def maker_of(site: Site, token: str) -> Account:
    """Find whose link this is. Raises NotFound if it no longer works."""
    with site.database.read() as db:
        return _maker(site, db, token)


def use(site: Site, token: str, device: str, new_token: str) -> sign_ins.Started:
    """Start a sign-in by a link, which then stops working."""
    user_id = maker_of(site, token).id
    with site.database.write() as db:
        # Of two browsers that use it at once, the second waits here and then finds it spent.
        user = users.get(db, user_id, lock=True)
        device_links.remove(db, _maker(site, db, token).sign_in_id)
        return sign_ins.start(site, db, user, device, new_token)


def _maker(site: Site, db: Transaction, token: str) -> Account:
    with suppress(BadData):
        link = device_links.with_code(db, _signer(site).unsign(token).decode(), site.clock())
        if link and (account := stored_sign_ins.with_id(db, link.sign_in_id, site.clock())):
            return account
    raise SpentLink


def _signer(site: Site) -> Signer:
    return Signer(site.settings.secret_key, salt="link to another device")
