"""Who may register, and making their account."""

import logging

from itsdangerous import BadData, URLSafeSerializer

from engine.refusal import N_
from webapp.services import limits
from webapp.services.accounts import passwords, sign_ins
from webapp.services.accounts.names import clean_name, name_key
from webapp.services.accounts.sign_ins import Account
from webapp.services.refusals import BadField, Forbidden
from webapp.services.site import Site
from webapp.store import tables, users

logger = logging.getLogger(__name__)

_CLOSED = N_("This site is not taking new players.")


def register(site: Site, typed_name: str, password: str, ip: str, device: str) -> Account:
    """Make an account, and start its first sign-in."""
    name = clean_name(typed_name)
    site.spend(limits.REGISTRATIONS, ip)
    password_hash = passwords.hash_new("password", password)
    with site.database.write() as db:
        try:
            user = users.add(
                db,
                name=name,
                name_key=name_key(name),
                password_hash=password_hash,
                sign_in_key=site.token(),
                created_at=site.clock(),
            )
        except users.NameTaken:
            raise BadField("username", N_("That name is taken. Try another.")) from None
        account = sign_ins.start(site, db, user, device)
    logger.info("Account %s registered", account.id)
    return account


def invitation_link(site: Site, seconds: float) -> str:
    """Make a link by which anyone can register, for that many seconds."""
    if site.settings.registration == "closed":
        raise Forbidden(_CLOSED)
    token = _signer(site).dumps(int(site.clock() + seconds))
    return f"{site.settings.public_url}/register?invitation={token}"


def check_allowed(site: Site, invitation: str, table_id: str | None) -> None:
    """Raise Forbidden unless the host's setting lets this visitor register.

    The link to a table that has a free seat, and is not in the lobby, counts as an invitation.
    """
    if site.settings.registration == "closed":
        raise Forbidden(_CLOSED)
    if site.settings.registration == "open" or _is_valid(site, invitation):
        return
    with site.database.read() as db:
        table = tables.find(db, table_id) if table_id else None
    if table is None or table.status != "waiting" or table.listed:
        raise Forbidden(
            N_("This site is by invitation. Ask a player for the link to an open table.")
        )


def _is_valid(site: Site, invitation: str) -> bool:
    try:
        return bool(site.clock() < _signer(site).loads(invitation))
    except BadData:
        return False


def _signer(site: Site) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt="invitation to register")
