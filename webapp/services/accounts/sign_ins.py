"""Starting, renewing, listing and ending sign-ins. Each browser that is signed in has its own."""

import hmac
from dataclasses import dataclass, field

from engine.refusal import N_
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.store import device_links, readmissions, sign_ins, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow
from webapp.store.sign_ins import LIFETIME, Account, hash_of

__all__ = ["LIFETIME", "Account"]

# Use is recorded this seldom, so that reading a page is not a write.
RENEW_AFTER = 86_400
MOST_SIGN_INS = 50


@dataclass(frozen=True)
class SignIn:
    """A line of the account page's list."""

    device: str
    created_at: float
    used_at: float
    is_this_one: bool
    was_let_in: bool


@dataclass(frozen=True)
class Started:
    """A new sign-in, with the token that its browser is to keep."""

    account: Account
    token: str = field(repr=False)


def token_from(site: Site, facts: object) -> str:
    """Derive a token that nobody can guess without both the facts and the secret key."""
    key = site.settings.secret_key.encode()
    return hmac.digest(key, ascii(facts).encode(), "sha256").hex()[:32]


def start(site: Site, db: Transaction, user: UserRow, device: str, token: str) -> Started:
    """Sign a browser in with this token, unless the same form has just done so."""
    made = sign_ins.with_token(db, hash_of(token), site.clock())
    return Started(made or add(site, db, user, device, token_hash=hash_of(token)), token)


def add(site: Site, db: Transaction, user: UserRow, device: str, **hashes: str | None) -> Account:
    """Store a sign-in. Past the limit, the one that has gone unused longest ends."""
    check_may_sign_in(user)
    now = site.clock()
    kept = sign_ins.live(db, user.id, now)[: MOST_SIGN_INS - 1]
    sign_ins.keep_only(db, user.id, [row.id for row in kept])
    sign_in_id = sign_ins.add(db, user.id, device, now, **hashes)
    has_password, has_email = bool(user.password_hash), user.email is not None
    return Account(
        user.id, user.name, sign_in_id, now, user.sound, has_password, has_email, user.is_host
    )


def check_may_sign_in(user: UserRow) -> None:
    if user.blocked_at is not None:
        raise Forbidden(N_("The site's host has blocked this account."))
    if user.owner_id is not None:
        raise Forbidden(N_("That is a program's account, which opens no page."))


def replace_token(db: Transaction, account: Account, token: str) -> Started:
    """Give a sign-in a new token, so that no copy of its cookie works. Its pushes go on."""
    sign_ins.update(db, account.sign_in_id, token_hash=hash_of(token), signed_hash=None)
    return Started(account, token)


def lock_signed_in(site: Site, db: Transaction, account: Account) -> UserRow:
    """Lock an account, or refuse if this sign-in has ended since the request began."""
    user = users.get(db, account.id, lock=True)
    if sign_ins.with_id(db, account.sign_in_id, site.clock()) is None:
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
        return sign_ins.with_token(db, hash_of(token), site.clock())


def blocked(site: Site, token: str) -> Account | None:
    """Find the account that a token will sign in again if its block is lifted."""
    with site.database.connect() as db:
        return sign_ins.blocked(db, hash_of(token))


def renew(site: Site, account: Account) -> bool:
    """Record that a sign-in is in use, at most once a day. Return whether that was done now."""
    if site.clock() - account.used_at < RENEW_AFTER:
        return False
    with site.database.write() as db:
        sign_ins.update(db, account.sign_in_id, used_at=site.clock())
    return True


def list_for(site: Site, account: Account) -> list[SignIn]:
    """List where the user is signed in: here first, and then the most recently used."""
    with site.database.read() as db:
        rows = sign_ins.live(db, account.id, site.clock())
    found = [
        SignIn(
            row.device, row.created_at, row.used_at, row.id == account.sign_in_id, row.was_let_in
        )
        for row in rows
    ]
    return sorted(found, key=lambda sign_in: not sign_in.is_this_one)


def end_others(site: Site, account: Account) -> None:
    """End all of the user's sign-ins but this one, and every link that would start another."""
    with site.database.write() as db:
        # Of two browsers that ask at once, the second has just been signed out.
        lock_signed_in(site, db, account)
        end_all(site, db, account.id, but=account)


def end_all(site: Site, db: Transaction, user_id: int, *, but: Account | None = None) -> None:
    """End a user's sign-ins, and every link that would start another."""
    end_links(site, db, user_id)
    sign_ins.keep_only(db, user_id, [but.sign_in_id] if but else [])
    if but:
        device_links.remove(db, but.sign_in_id)


def end_links(site: Site, db: Transaction, user_id: int) -> None:
    """End a user's reset links and links back in, and the requests for one."""
    users.update(db, user_id, sign_in_key=site.token())
    readmissions.remove_for(db, user_id)
