"""Starting, renewing, listing and ending sign-ins. Each browser that is signed in has its own."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from engine.refusal import N_
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.store import sign_ins, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow
from webapp.store.sign_ins import LIFETIME, Account, SignInRow

__all__ = ["LIFETIME", "Account"]

# Use is recorded this seldom, so that reading a page is not a write.
RENEW_AFTER = 86_400
MOST_SIGN_INS = 50

_ADOPTED = "adopted-"


@dataclass(frozen=True)
class SignIn:
    """A line of the account page's list."""

    device: str
    created_at: float
    used_at: float
    is_this_one: bool


@dataclass(frozen=True)
class OldCookie:
    """A cookie from before schema 0006, which has no token and no row."""

    user_id: int
    sign_in_key: str
    browser_secret: str
    """Tells it from the same user's other old cookies."""

    @property
    def token(self) -> str:
        """The token that it gets when it is adopted."""
        facts = f"{self.user_id} {self.sign_in_key} {self.browser_secret}"
        return _ADOPTED + hashlib.sha256(facts.encode()).hexdigest()[:32]


def start(site: Site, db: Transaction, user: UserRow, device: str, token: str = "") -> Account:
    """Sign a browser in. Past the limit, the sign-in that has gone unused longest ends."""
    if user.blocked_at is not None:
        raise Forbidden(N_("The site's host has blocked this account."))
    if user.owner_id is not None:
        raise Forbidden(N_("That is a program's account, which opens no page."))
    now, token = site.clock(), token or site.token()
    sign_ins.remove_void(db, user.id, user.sign_in_key, now)
    _end(db, [row.token for row in sign_ins.live(db, user.id, now)[MOST_SIGN_INS - 1 :]], now)
    sign_ins.add(db, SignInRow(token, user.id, user.sign_in_key, device, now, now))
    has_password, has_email = bool(user.password_hash), user.email is not None
    return Account(user.id, user.name, token, now, user.sound, has_password, has_email)


def lock_signed_in(site: Site, db: Transaction, account: Account) -> UserRow:
    """Lock an account, or refuse if this sign-in has ended since the request began."""
    user = users.get(db, account.id, lock=True)
    if sign_ins.account(db, account.token, site.clock()) is None:
        raise Conflict(N_("The account changed meanwhile, so that was not done."))
    return user


def lock_unchanged(db: Transaction, checked: UserRow) -> UserRow:
    """Lock an account, or refuse if its sign-ins were ended after its password was checked."""
    user = users.get(db, checked.id, lock=True)
    if user.sign_in_key != checked.sign_in_key:
        raise Conflict(N_("The account changed meanwhile, so that was not done."))
    return user


def resume(site: Site, token: str) -> Account | None:
    """Find the account behind a cookie's token, unless that sign-in has ended."""
    with site.database.connect() as db:
        return sign_ins.account(db, token, site.clock())


def adopt(site: Site, cookie: OldCookie, device: str) -> Account | None:
    """Resume an old cookie's sign-in, giving it a row the first time that it is seen."""

    def newcomer(db: Transaction, *, lock: bool) -> UserRow | None:
        user = users.find(db, cookie.user_id, lock=lock)
        is_valid = user and secrets.compare_digest(user.sign_in_key, cookie.sign_in_key)
        return user if is_valid and not sign_ins.exists(db, cookie.token) else None

    with site.database.read() as db:
        is_new = newcomer(db, lock=False) is not None
    if is_new:
        with site.database.write() as db:
            if user := newcomer(db, lock=True):
                start(site, db, user, device, cookie.token)
    return resume(site, cookie.token)


def renew(site: Site, account: Account) -> bool:
    """Record that a sign-in is in use, at most once a day. Return whether that was done now."""
    if site.clock() - account.used_at < RENEW_AFTER:
        return False
    with site.database.write() as db:
        sign_ins.update(db, account.token, used_at=site.clock())
    return True


def list_for(site: Site, account: Account) -> list[SignIn]:
    """List where the user is signed in: here first, and then the most recently used."""
    with site.database.read() as db:
        rows = sign_ins.live(db, account.id, site.clock())
    found = [
        SignIn(row.device, row.created_at, row.used_at, row.token == account.token) for row in rows
    ]
    return sorted(found, key=lambda sign_in: not sign_in.is_this_one)


def end(site: Site, account: Account) -> None:
    """End this one sign-in, so that no copy of its cookie works either."""
    with site.database.write() as db:
        _end(db, [account.token], site.clock())


def end_others(site: Site, account: Account) -> None:
    """End all of the user's sign-ins but this one. Old cookies and reset links end with them."""
    with site.database.write() as db:
        # Of two browsers that ask at once, the second has just been signed out.
        lock_signed_in(site, db, account)
        sign_ins.update(db, account.token, sign_in_key=end_all(site, db, account.id))


def end_all(site: Site, db: Transaction, user_id: int) -> str:
    """End every sign-in by replacing the account's sign-in key, and return the new key."""
    key = site.token()
    users.update(db, user_id, sign_in_key=key)
    return key


def _end(db: Transaction, tokens: Sequence[str], now: float) -> None:
    for token in tokens:
        if token.startswith(_ADOPTED):
            # Without its row, a copy of the old cookie would be adopted again.
            sign_ins.update(db, token, ended=True, used_at=now)
        else:
            sign_ins.remove(db, token)
