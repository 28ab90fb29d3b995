"""Checking a password, and setting a new one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from engine.refusal import N_
from engine.text import normalised
from webapp.services import limits
from webapp.services.accounts import links, sign_ins
from webapp.services.accounts.names import accounts_named, name_key, same_on_any_keyboard
from webapp.services.accounts.sign_ins import Account, Started
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.store import users, wrong_passwords
from webapp.store.database import Transaction
from webapp.store.models import UserRow

logger = logging.getLogger(__name__)

SHORTEST_PASSWORD = 8

# 19 MiB a hash, not the default 64, so that a room signing in at once fits a small server.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def sign_in(
    site: Site, typed_name: str, password: str, ip: str, device: str, token: str
) -> Started:
    """Check a name and its password, and start a sign-in."""
    with site.database.read() as db:
        named = accounts_named(db, typed_name)
    with _counting_guess(site, name_key(typed_name), named, ip):
        user = next((one for one in named if matches(one, password)), None)
        if user is None:
            logger.info("A sign-in from %s failed", ip)
            raise BadField("password", N_("The name or the password is wrong."))
    with site.database.write() as db:
        return sign_ins.start(site, db, sign_ins.lock_unchanged(db, user), device, token)


def check(site: Site, user_id: int, password: str, *, field: str) -> UserRow:
    """Check a signed-in user's password, if they have one, and return the account."""
    with site.database.read() as db:
        user = users.get(db, user_id)
    with _counting_guess(site, name_key(user.name), [user], f"account {user_id}"):
        if user.password_hash and not matches(user, password):
            raise BadField(field, N_("That is not your current password."))
    return user


def change(site: Site, account: Account, current: str, new: str, token: str) -> Started:
    """Replace a password that the user knows. Other sign-ins end, and this one gets a new token."""
    user = check(site, account.id, current, field="current_password")
    password_hash = hash_new("new_password", new)
    with site.database.write() as db:
        sign_ins.lock_unchanged(db, user)
        replace(site, db, user.id, password_hash, but=account)
        return sign_ins.replace_token(db, account, token)


def add(site: Site, account: Account, new: str) -> None:
    """Give an account its first password. No sign-in ends, since none was made with an old one."""
    password_hash = hash_new("new_password", new)
    with site.database.write() as db:
        if not sign_ins.lock_signed_in(site, db, account).password_hash:
            return users.update(db, account.id, password_hash=password_hash)
    # The account has a password. If it is this one, the form was only sent twice.
    check(site, account.id, new, field="current_password")
    return None


def reset(site: Site, link: str, new: str, device: str, token: str) -> Started:
    """Replace a password by a link, which then stops working. All earlier sign-ins end."""
    password_hash = hash_new("new_password", new)
    with site.database.write() as db:
        user = links.owner(site, db, "reset", link, lock=True)
        replace(site, db, user.id, password_hash, but=None)
        return sign_ins.start(site, db, users.get(db, user.id), device, token)


def asked_from(site: Site, user_id: int) -> str | None:
    """Give the page from which an account last asked for a new password."""
    with site.database.read() as db:
        return users.get(db, user_id).after_reset


def hash_new(field: str, password: str) -> str:
    """Hash a new password, or refuse it beside that field. It is slow, so hold no lock."""
    if len(password) < SHORTEST_PASSWORD:
        raise BadField(
            field, N_("A password needs at least %(fewest)s characters."), fewest=SHORTEST_PASSWORD
        )
    return HASHER.hash(same_on_any_keyboard(password))


def matches(user: UserRow, password: str) -> bool:
    """Say whether this is the account's password. It is False for an account with none."""
    # Some stored hashes are of the second form, and no migration can hash a password again.
    for form in {same_on_any_keyboard(password), normalised(password)}:
        with suppress(VerificationError, InvalidHashError):
            return HASHER.verify(user.password_hash, form)
    return False


def replace(
    site: Site, db: Transaction, user_id: int, password_hash: str, *, but: Account | None
) -> None:
    """Store a new password, and end the sign-ins that the old one may have started."""
    # Whoever had the old password must not be able to confirm an address of their own.
    users.update(db, user_id, password_hash=password_hash, pending_email=None)
    sign_ins.end_all(site, db, user_id, but=but)
    logger.info("Account %s has a new password", user_id)


@contextmanager
def _counting_guess(site: Site, name: str, named: list[UserRow], ip: str) -> Iterator[None]:
    """Count a guess before it is tried, so that guesses sent together all count."""
    # Guesses at an earlier password do not count against a new one.
    target = name, *(user.password_hash for user in named[-1:])
    charges = {
        limits.WRONG_PASSWORDS: (target, ip),
        limits.WRONG_PASSWORDS_FROM_IP: ip,
        limits.WRONG_PASSWORDS_FOR_NAME: target,
    }
    # Hashed with the secret key, since people type their password in place of their name.
    keys = {rate: sign_ins.token_from(site, (rate, who)) for rate, who in charges.items()}
    if site.settings.rate_limits:
        with site.database.write() as db:
            for rate, key in keys.items():
                now = site.clock()
                rate.check(wrong_passwords.add(db, key, rate.interval, now, rate.seconds), now)
            wrong_passwords.forget(db, cleared_by=site.clock())
    yield
    if site.settings.rate_limits:
        with site.database.write() as db:
            for rate, key in keys.items():
                wrong_passwords.take_back(db, key, rate.interval)
