"""The signed links in mail. Each stops working when what it was made for has changed."""

import hashlib
from contextlib import suppress
from typing import Literal, TypeAlias

from itsdangerous import BadData, URLSafeSerializer

from webapp.services.refusals import SpentLink
from webapp.services.site import Site
from webapp.store import users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

Purpose: TypeAlias = Literal["confirm", "reset", "unsubscribe"]

LIFETIMES: dict[Purpose, int] = {"confirm": 3 * 86_400, "reset": 3600}


def url(site: Site, user: UserRow, purpose: Purpose) -> str:
    """Make a signed link for this user and purpose."""
    token = _signer(site, purpose).dumps([user.id, _state_digest(user, purpose), int(site.clock())])
    return f"{site.settings.public_url}/email/{purpose}/{token}"


def owner(
    site: Site, db: Transaction, purpose: Purpose, token: str, *, lock: bool = False
) -> UserRow:
    """Load the account that a link is for, or raise NotFound if the link is spent."""
    with suppress(BadData):
        user_id, digest, made_at = _signer(site, purpose).loads(token)
        user = users.find(db, user_id, lock=lock)
        expired = purpose in LIFETIMES and site.clock() > made_at + LIFETIMES[purpose]
        if user and digest == _state_digest(user, purpose) and not expired:
            return user
    raise SpentLink


def find_owner(site: Site, purpose: Purpose, token: str) -> tuple[int, str]:
    """Check a link, and return the id and the name of the account that it is for."""
    with site.database.read() as db:
        user = owner(site, db, purpose, token)
    return user.id, user.name


def _signer(site: Site, purpose: Purpose) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt=f"link to {purpose}")


def _state_digest(user: UserRow, purpose: Purpose) -> str:
    """Digest the facts whose change must make a link stop working."""
    facts = {
        "confirm": [user.pending_email],
        "reset": [user.email, user.sign_in_key],
        "unsubscribe": [user.email],
    }
    return hashlib.blake2s(repr(facts[purpose]).encode(), digest_size=12).hexdigest()
