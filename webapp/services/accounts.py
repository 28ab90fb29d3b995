"""Registering, signing in and changing a password."""

import logging
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from engine.refusal import N_
from engine.text import printable
from webapp.services import limits, links
from webapp.services.refusals import BadField, Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.usernames import clean_name, name_key
from webapp.store import queries
from webapp.store.models import UserRow

logger = logging.getLogger(__name__)

SHORTEST_PASSWORD = 8

# 19 MiB a hash, not the default 64, so that a room signing in at once fits a small server.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    sign_in_key: str = field(repr=False)
    sound: bool


def register(site: Site, typed_name: str, password: str, address: str) -> Account:
    name = clean_name(typed_name)
    site.spend(limits.REGISTRATIONS, address)
    user = UserRow(
        name=name,
        name_key=name_key(name),
        password_hash=_hash_new("password", password),
        sign_in_key=site.token(),
        created_at=site.clock(),
    )
    try:
        with site.database.write() as session:
            session.add(user)
            session.flush()
            account = _account(user)
    except IntegrityError:
        raise BadField("username", N_("That name is taken. Try another.")) from None
    logger.info("Account %s registered", account.id)
    return account


def sign_in(site: Site, typed_name: str, password: str, address: str) -> Account:
    key = printable(name_key(typed_name))
    with _guessing(site, key, address):
        with site.database.read() as session:
            user = queries.user_named(session, key)
        if user is None or not _matches(user, password):
            logger.info("A sign-in from %s failed", address)
            raise BadField("password", N_("The name or the password is wrong."))
    _check_not_blocked(user)
    return _account(user)


@contextmanager
def _guessing(site: Site, name: str, address: str) -> Iterator[None]:
    """Paid for first and refunded if right, so that guesses sent together all count."""
    charges = (
        (limits.WRONG_PASSWORDS, hash((name, address))),
        (limits.WRONG_PASSWORDS_FROM_ADDRESS, address),
        (limits.WRONG_PASSWORDS_FOR_NAME, hash(name)),
    )
    for rate, who in charges:
        site.spend(rate, who)
    yield
    for rate, who in charges:
        site.counters.refund(rate, who)


def _check_not_blocked(user: UserRow) -> None:
    if user.blocked_at is not None:
        raise Forbidden(N_("The site's host has blocked this account."))


def resume(site: Site, user_id: int, sign_in_key: str) -> Account | None:
    """The account behind a cookie, unless its password has changed since."""
    for name, key, sound in queries.sign_in_facts(site.database, user_id):
        if secrets.compare_digest(key, sign_in_key):
            return Account(user_id, name, key, bool(sound))
    return None


def check_password(site: Site, user_id: int, password: str, *, field: str) -> str:
    """Gives the sign-in key of that moment."""
    with site.database.read() as session:
        user = session.get_one(UserRow, user_id)
    with _guessing(site, user.name_key, f"account {user_id}"):
        if not _matches(user, password):
            raise BadField(field, N_("That is not your current password."))
    return user.sign_in_key


def change_password(site: Site, user_id: int, current: str, new: str) -> Account:
    """Ends every other sign-in."""
    key = check_password(site, user_id, current, field="current_password")

    def unchanged(session: Session) -> UserRow:
        user = session.get_one(UserRow, user_id, with_for_update=True)
        if user.sign_in_key != key:
            raise Conflict(N_("The account changed meanwhile, so that was not done."))
        return user

    return _set_password(site, new, unchanged)


def reset_password(site: Site, token: str, new: str) -> Account:
    """Ends every other sign-in, and with them the link."""
    links.check(site, "reset", token)
    return _set_password(
        site, new, lambda session: links.owner(site, session, "reset", token, lock=True)
    )


def _set_password(site: Site, new: str, find_user: Callable[[Session], UserRow]) -> Account:
    password_hash = _hash_new("new_password", new)
    with site.database.write() as session:
        user = find_user(session)
        _check_not_blocked(user)
        user.password_hash, user.sign_in_key = password_hash, site.token()
        # Whoever had the old password must not be able to confirm an address of their own.
        user.pending_email = None
        logger.info("Account %s has a new password", user.id)
        return _account(user)


def _account(user: UserRow) -> Account:
    return Account(user.id, user.name, user.sign_in_key, user.sound)


def _hash_new(field_name: str, password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise BadField(
            field_name,
            N_("A password needs at least %(fewest)s characters."),
            fewest=SHORTEST_PASSWORD,
        )
    return _hasher.hash(_same_on_any_keyboard(password))


def _matches(user: UserRow, password: str) -> bool:
    try:
        return _hasher.verify(user.password_hash, _same_on_any_keyboard(password))
    except (VerificationError, InvalidHashError):
        return False


def _same_on_any_keyboard(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
