"""Who the site's hosts are, and the list of what they do."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from itsdangerous import BadData, URLSafeSerializer

from engine.refusal import N_, Refusal
from webapp.services.accounts import registration
from webapp.services.accounts.lookup import find_player
from webapp.services.accounts.registration import Applicant
from webapp.services.accounts.sign_ins import Started
from webapp.services.play.turns import DAY, HOUR
from webapp.services.refusals import Conflict, Forbidden, SpentLink
from webapp.services.site import Site
from webapp.store import host_log, identity, users
from webapp.store.database import Transaction
from webapp.store.host_log import Deed, Entry
from webapp.store.models import UserRow

__all__ = ["Entry"]

FIRST_LINK_LASTS, INVITATION_LASTS = DAY, 7 * DAY
ENTRIES_AT_ONCE = 50


@dataclass(frozen=True)
class Acting:
    """A transaction in which a host does something. No `host_id` is the command line."""

    site: Site
    db: Transaction
    host_id: int | None

    def log(self, deed: Deed, user_id: int | None) -> None:
        host_log.add(self.db, self.host_id, deed, user_id, self.site.clock())

    def lock_account(self, user_id: int) -> UserRow:
        """Lock an account to change it. Only the command line has power over a host."""
        user = find_player(self.db, user_id, lock=True)
        if user.is_host and self.host_id is not None:
            raise Forbidden(N_("That is a host's account, so only the command line can do that."))
        return user


@dataclass(frozen=True)
class Link:
    url: str
    expires_at: float


@contextmanager
def acting(site: Site, host_id: int | None) -> Iterator[Acting]:
    """Begin a transaction for a host, unless they have stopped being one."""
    with site.database.write() as db:
        if host_id is not None and not is_host(db, host_id):
            raise Forbidden(N_("The account changed meanwhile, so that was not done."))
        yield Acting(site, db, host_id)


def is_host(db: Transaction, user_id: int) -> bool:
    return users.hold(db, user_id) and users.get(db, user_id).is_host


def names(site: Site) -> list[str]:
    with site.database.connect() as db:
        return [user.name for user in users.hosts(db)]


def appoint(site: Site, user_id: int) -> None:
    """Let an account use the host's page."""
    with acting(site, None) as host:
        _appoint(host, user_id)


def dismiss(site: Site, user_id: int) -> None:
    with acting(site, None) as host:
        if not host.lock_account(user_id).is_host:
            raise Refusal("That account is not a host.")
        users.update(host.db, user_id, is_host=False)
        host.log("dropped host", user_id)


def first_link(site: Site) -> str | None:
    """Make the link by which a site with no account gets its first host."""
    with site.database.connect() as db:
        if users.count(db):
            return None
    token = _signer(site).dumps(int(site.clock() + FIRST_LINK_LASTS))
    return f"{site.settings.public_url}/first-host/{token}"


def check_first_link(site: Site, token: str) -> None:
    with site.database.read() as db:
        _check_unused(site, db, token)


def appoint_first(site: Site, token: str, user_id: int) -> None:
    """Make an account the first host, by the link that the site printed."""
    with acting(site, None) as host:
        identity.lock(host.db)
        _check_unused(site, host.db, token)
        _appoint(host, user_id)


def register_first(site: Site, token: str, applicant: Applicant) -> Started:
    """Make an account that is the first host, whoever else may register."""
    application = registration.check(site, applicant)
    with acting(site, None) as host:
        identity.lock(host.db)
        if started := registration.made_already(site, host.db, application):
            return started
        _check_unused(site, host.db, token)
        started = registration.create(site, host.db, application)
        _appoint(host, started.account.id)
        return started


def invite(site: Site, host_id: int | None, seconds: float = INVITATION_LASTS) -> str:
    """Make a link by which anyone can register. On the page, one serves for an hour's presses."""
    with acting(site, host_id) as host:
        link = registration.invitation_link(site, site.clock() + seconds)
        made_at = host_log.last_time(host.db, host_id, "invited") or 0
        if host_id is None or site.clock() - made_at > HOUR:
            host.log("invited", None)
        return link


def latest_invitation(site: Site, host_id: int) -> Link | None:
    """Give the invitation that a host has last made on the page, while it works."""
    with site.database.connect() as db:
        expires_at = (host_log.last_time(db, host_id, "invited") or 0) + INVITATION_LASTS
    if expires_at < site.clock() or site.settings.registration == "closed":
        return None
    return Link(registration.invitation_link(site, expires_at), expires_at)


def deeds(site: Site, before: int | None) -> tuple[list[Entry], bool]:
    """List what hosts did, the newest first, and say whether there is more before that."""
    with site.database.connect() as db:
        entries = host_log.latest(db, ENTRIES_AT_ONCE + 1, before)
    return entries[:ENTRIES_AT_ONCE], len(entries) > ENTRIES_AT_ONCE


def _appoint(host: Acting, user_id: int) -> None:
    user = host.lock_account(user_id)
    if user.owner_id or user.blocked_at is not None:
        raise Conflict(N_("A program or a blocked account cannot be a host."))
    if not user.password_hash:
        raise Conflict(N_("A host must have a password. Add one on the account page first."))
    if not user.is_host:
        users.update(host.db, user_id, is_host=True)
        host.log("made host", user_id)


def _check_unused(site: Site, db: Transaction, token: str) -> None:
    with suppress(BadData):
        is_fresh = site.clock() < _signer(site).loads(token)
        if is_fresh and host_log.last_time(db, None, "made host") is None:
            return
    raise SpentLink


def _signer(site: Site) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt="link for the first host")
