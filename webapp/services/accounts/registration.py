"""Who may register, and making their account."""

import logging
from dataclasses import dataclass, field

from itsdangerous import BadData, URLSafeSerializer

from engine.refusal import N_
from webapp.services import limits
from webapp.services.accounts import passwords, sign_ins
from webapp.services.accounts.names import (
    NameTaken,
    clean_name,
    holders_of,
    name_key,
)
from webapp.services.accounts.sign_ins import Started
from webapp.services.refusals import Forbidden
from webapp.services.site import Site
from webapp.store import sign_ins as stored_sign_ins
from webapp.store import tables, users
from webapp.store.database import Transaction
from webapp.store.models import TableRow, UserRow
from webapp.store.sign_ins import hash_of

logger = logging.getLogger(__name__)

# A browser whose answer got lost can send a form with a password again for this many seconds.
RESEND_WITHIN = 600
MOST_NEWCOMERS = 30
"""How many new accounts one table's link admits."""

CLOSED = N_("This site is not taking new players.")
_BY_INVITATION = N_("This site is by invitation. Ask a player for the link to an open table.")


@dataclass(frozen=True)
class Applicant:
    """Someone who asks for an account, with what they typed and where they are."""

    name: str
    password: str = field(repr=False)
    ip: str = ""
    device: str = ""
    browser_secret: str = field(default="", repr=False)
    """Tells a form that is sent twice from two people who want one name."""


@dataclass(frozen=True)
class Application:
    """An applicant whose name and password have been checked."""

    applicant: Applicant
    name: str
    password_hash: str = field(repr=False)
    token: str = field(repr=False)
    """The token of the account's first sign-in."""


def register(site: Site, applicant: Applicant, table_id: str | None = None) -> Started:
    """Make an account with a password. `table_id` is the table whose link admits it, if any."""
    application = check(site, applicant)
    with site.database.write() as db:
        if started := made_already(site, db, application):
            return started
        if table_id is not None:
            with tables.locked(db, table_id, site.clock()) as table:
                admit_by_link(site, table)
        return create(site, db, application)


def check(site: Site, applicant: Applicant, *, needs_password: bool = True) -> Application:
    """Check a name and hash its password, which is too slow to do in a transaction."""
    name = clean_name(applicant.name)
    site.spend(limits.REGISTRATIONS, applicant.ip)
    has_password = needs_password or applicant.password
    password_hash = passwords.hash_new("password", applicant.password) if has_password else ""
    # The same each time from one browser, so that a form that is sent again finds its account.
    facts = applicant.browser_secret or site.token(), name_key(applicant.name)
    return Application(applicant, name, password_hash, sign_ins.token_from(site, facts))


def create(site: Site, db: Transaction, application: Application) -> Started:
    """Store an account, and start its first sign-in."""
    user = add_user(site, db, application.name, application.password_hash)
    return sign_ins.start(site, db, user, application.applicant.device, application.token)


def add_user(site: Site, db: Transaction, name: str, password_hash: str, **more: object) -> UserRow:
    """Store an account under a name that has been tidied, unless it is taken."""
    try:
        if holders_of(db, name, site.clock()):
            raise users.NameTaken
        user = users.add(
            db,
            name=name,
            name_key=name_key(name),
            password_hash=password_hash,
            sign_in_key=site.token(),
            created_at=site.clock(),
            **more,
        )
    except users.NameTaken:
        raise NameTaken from None
    logger.info("Account %s registered", user.id)
    return user


def made_already(site: Site, db: Transaction, application: Application) -> Started | None:
    """Find the sign-in that this same form has just started, if the browser is sending it again."""
    applicant = application.applicant
    account = stored_sign_ins.with_token(db, hash_of(application.token), site.clock())
    if account is None:
        return None
    user = users.get(db, account.id)
    # With no password, this browser is the only one that could ever get in.
    if not user.password_hash:
        is_same = not applicant.password
    else:
        is_recent = site.clock() - user.created_at <= RESEND_WITHIN
        is_same = is_recent and passwords.matches(user, applicant.password)
    return Started(account, application.token) if is_same else None


def check_not_closed(site: Site) -> None:
    if site.settings.registration == "closed":
        raise Forbidden(CLOSED)


def invitation_link(site: Site, expires_at: float) -> str:
    """Make a link by which anyone can register until then."""
    check_not_closed(site)
    token = _signer(site).dumps(int(expires_at))
    return f"{site.settings.public_url}/register?invitation={token}"


def check_allowed(site: Site, invitation: str, table_id: str | None) -> str | None:
    """Raise Forbidden unless the host's setting lets this visitor register.

    Returns the table's id if only its link admits them, and otherwise None.
    """
    is_invited = site.settings.registration == "invitation" and _is_valid(site, invitation)
    if site.settings.registration == "open" or is_invited:
        return None
    with site.database.read() as db:
        table = tables.find(db, table_id) if table_id else None
    if refusal := link_refusal(site, table):
        raise refusal
    return table_id


def link_refusal(site: Site, table: TableRow | None) -> Forbidden | None:
    """Say why a table's link admits no new account, or give None if it admits one."""
    if site.settings.registration == "closed":
        return Forbidden(CLOSED)
    needs_invitation = site.settings.registration == "invitation"
    if table is None or (needs_invitation and (table.listed or table.status != "waiting")):
        return Forbidden(_BY_INVITATION)
    if table.newcomers >= MOST_NEWCOMERS:
        sentence = N_("This link has let in %(most)s new players, which is the most.")
        return Forbidden(sentence, most=MOST_NEWCOMERS)
    return None


def admit_by_link(site: Site, table: TableRow | None) -> None:
    """Count a new account against a locked table's link, or refuse it."""
    if refusal := link_refusal(site, table):
        raise refusal
    if table is not None:
        table.newcomers += 1


def _is_valid(site: Site, invitation: str) -> bool:
    try:
        return bool(site.clock() < _signer(site).loads(invitation))
    except BadData:
        return False


def _signer(site: Site) -> URLSafeSerializer:
    return URLSafeSerializer(site.settings.secret_key, salt="invitation to register")
