"""The signed links in mail. Each stops working when what it was made for has changed."""

import hashlib
from typing import Literal, TypeAlias

from itsdangerous import BadData, URLSafeSerializer
from sqlalchemy.orm import Session

from engine.refusal import N_
from webapp.services.refusals import NotFound
from webapp.services.site import Site
from webapp.store.models import UserRow

Purpose: TypeAlias = Literal["confirm", "reset", "unsubscribe"]

LIFETIMES: dict[Purpose, int] = {"confirm": 3 * 86_400, "reset": 3600}


def address(site: Site, user: UserRow, purpose: Purpose) -> str:
    token = _signer(site, purpose).dumps([user.id, _seal(user, purpose), int(site.clock())])
    return f"{site.settings.public_url}/email/{purpose}/{token}"


def owner(
    site: Site, session: Session, purpose: Purpose, token: str, *, lock: bool = False
) -> UserRow:
    spent = NotFound(N_("This link has expired, or has already been used."))
    try:
        user_id, seal, made_at = _signer(site, purpose).loads(token)
    except BadData:
        raise spent from None
    user = session.get(UserRow, user_id, with_for_update=lock)
    expired = purpose in LIFETIMES and site.clock() > made_at + LIFETIMES[purpose]
    if user is None or seal != _seal(user, purpose) or expired:
        raise spent
    return user


def check(site: Site, purpose: Purpose, token: str) -> str:
    """The name of the account that a link is for."""
    with site.database.read() as session:
        return owner(site, session, purpose, token).name


def _signer(site: Site, purpose: Purpose) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt=f"link to {purpose}")


def _seal(user: UserRow, purpose: Purpose) -> str:
    facts = {
        "confirm": [user.pending_email],
        "reset": [user.email, user.sign_in_key],
        "unsubscribe": [user.email],
    }
    return hashlib.blake2s(repr(facts[purpose]).encode(), digest_size=12).hexdigest()
