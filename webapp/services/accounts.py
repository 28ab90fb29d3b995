"""Registering, signing in and changing a password."""

import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy.orm import Session

from engine.refusal import N_
from engine.text import printable
from webapp.services import links
from webapp.services.refusals import BadField
from webapp.services.site import Site
from webapp.services.usernames import clean_name, name_key
from webapp.store import queries
from webapp.store.models import UserRow

SHORTEST_PASSWORD = 8

# 19 MiB a hash, not the default 64, so that a room signing in at once fits a small server.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


@dataclass(frozen=True)
class Account:
    id: int
    name: str
    sign_in_key: str = field(repr=False)
    sound: bool


def register(site: Site, typed_name: str, password: str) -> Account:
    name = clean_name(typed_name)
    password_hash = _hash_new("password", password)
    with site.database.write() as session:
        if queries.user_named(session, name_key(name)):
            raise BadField("username", N_("That name is taken. Try another."))
        user = UserRow(
            name=name,
            name_key=name_key(name),
            password_hash=password_hash,
            sign_in_key=site.token(),
            created_at=site.clock(),
        )
        session.add(user)
        session.flush()
        return _account(user)


def sign_in(site: Site, typed_name: str, password: str) -> Account:
    with site.database.read() as session:
        user = queries.user_named(session, printable(name_key(typed_name)))
    if user is None or not _matches(user, password):
        raise BadField("password", N_("The name or the password is wrong."))
    return _account(user)


def resume(site: Site, user_id: int, sign_in_key: str) -> Account | None:
    """The account behind a cookie, unless its password has changed since."""
    with site.database.read() as session:
        user = session.get(UserRow, user_id)
    if user is None or not secrets.compare_digest(user.sign_in_key, sign_in_key):
        return None
    return _account(user)


def check_password(site: Site, user_id: int, password: str, *, field: str) -> None:
    with site.database.read() as session:
        user = session.get_one(UserRow, user_id)
    if not _matches(user, password):
        raise BadField(field, N_("That is not your current password."))


def change_password(site: Site, user_id: int, current: str, new: str) -> Account:
    """Ends every other sign-in."""
    check_password(site, user_id, current, field="current_password")
    return _set_password(site, new, lambda session: session.get_one(UserRow, user_id))


def reset_password(site: Site, token: str, new: str) -> Account:
    """Ends every other sign-in, and with them the link."""
    return _set_password(site, new, lambda session: links.owner(site, session, "reset", token))


def _set_password(site: Site, new: str, find_user: Callable[[Session], UserRow]) -> Account:
    password_hash = _hash_new("new_password", new)
    with site.database.write() as session:
        user = find_user(session)
        user.password_hash, user.sign_in_key = password_hash, site.token()
        # Whoever had the old password must not be able to confirm an address of their own.
        user.pending_email = None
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
