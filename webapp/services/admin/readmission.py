"""Letting someone back into an account: by a host's link, or by a code that they give a host.

It is the one power of a host's that reaches a player's cards, so every use is made known.
"""

from contextlib import suppress
from dataclasses import dataclass

from itsdangerous import BadData, Signer

from engine.refusal import N_
from engine.text import isolated, plain, quoted
from webapp.services import limits
from webapp.services.accounts import links, passwords, sign_ins
from webapp.services.accounts.names import holders_of
from webapp.services.accounts.sign_ins import Account, Started
from webapp.services.admin import hosts, people
from webapp.services.admin.hosts import Acting, Link
from webapp.services.admin.people import Person
from webapp.services.notices import queueing
from webapp.services.play.turns import DAY, HOUR
from webapp.services.refusals import BadField, Consent, Forbidden, SpentLink
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import circles, readmissions, table_lists, users
from webapp.store import sign_ins as stored_sign_ins
from webapp.store.database import Transaction
from webapp.store.models import UserRow
from webapp.store.readmissions import Readmission
from webapp.store.sign_ins import hash_of

LINK_LASTS, REQUEST_LASTS = HOUR, DAY
# For this long after being let in, a player can replace a password that they have forgotten.
RESET_WITHIN = DAY
MOST_REQUESTS = 10
"""How many browsers can ask for one account at a time."""
DIGITS = 6


@dataclass(frozen=True)
class Request:
    """What a browser that waits to be let in is shown."""

    name: str
    code: str
    expires_at: float


def make_link(site: Site, host_id: int | None, user_id: int) -> str:
    """Make a link that signs one browser in, unless this host has one that still works."""
    with hosts.acting(site, host_id) as host:
        _lock_openable(host, user_id)
        link = None if host_id is None else _unused(site, host.db, host_id, user_id)
        if link is None:
            link = Readmission(site.token(), user_id, site.clock() + LINK_LASTS, host_id)
            readmissions.add(host.db, link)
            host.log("made link", user_id)
        return _url(site, link)


def unused_link(site: Site, host_id: int, user_id: int) -> Link | None:
    with site.database.connect() as db:
        link = _unused(site, db, host_id, user_id)
    return Link(_url(site, link), link.expires_at) if link else None


def owner_of(site: Site, token: str) -> Person:
    """Find the account that a link opens. Raises NotFound if it no longer works."""
    with site.database.read() as db:
        user_id = _link(site, db, token).user_id
    return people.load(site, user_id)[0]


def use_link(site: Site, token: str, new_password: str, device: str, new_token: str) -> Started:
    """Start a sign-in by a link, which then stops working. A new password ends all others."""
    password_hash = new_password and passwords.hash_new("new_password", new_password)
    with site.database.write() as db:
        # Of two browsers that use it at once, the second waits here and then finds it spent.
        users.get(db, _link(site, db, token).user_id, lock=True)
        link = _link(site, db, token)
        host = Acting(site, db, link.host_id)
        if link.host_id is not None and not hosts.is_host(db, link.host_id):
            raise SpentLink
        _announce(host, _lock_openable(host, link.user_id))
        readmissions.remove(db, link.code)
        if password_hash:
            passwords.replace(site, db, link.user_id, password_hash, but=None)
        return Started(_sign_in(site, db, link.user_id, device, hash_of(new_token)), new_token)


def ask(site: Site, typed_name: str, ip: str, device: str, token: str, held_token: str) -> str:
    """Ask for a browser to be let into an account, and return the token that it is to keep.

    That is `held_token` if the browser already waits with it. `request_of` then has the code.
    """
    site.spend(limits.READMISSIONS, ip)
    with site.database.write() as db:
        now, holders = site.clock(), holders_of(db, typed_name, site.clock())
        if not holders:
            sentence = N_("There is no account named %(name)s.")
            raise BadField("username", sentence, name=quoted(typed_name))
        user = users.get(db, holders[0], lock=True)
        if user.is_host or user.owner_id:
            sentence = N_("No code opens a host's or a program's account.")
            raise BadField("username", sentence)
        waiting = {one.token_hash for one in readmissions.of_user(db, user.id, now)} - {None}
        for one in (held_token, token):
            account = stored_sign_ins.with_token(db, hash_of(one), now)
            if hash_of(one) in waiting or (account and account.id == user.id):
                return one
        if len(waiting) >= MOST_REQUESTS:
            sentence = N_("Too many have asked for that account. Ask the host for a link instead.")
            raise limits.TooMuch(sentence)
        code = _free_code(site, db)
        request = Readmission(code, user.id, now + REQUEST_LASTS, None, hash_of(token), device)
        readmissions.add(db, request)
        return token


def request_of(site: Site, token: str) -> Request | None:
    """Find the request that a browser waits on."""
    with site.database.read() as db:
        found = readmissions.with_token(db, hash_of(token), site.clock())
        if found is None:
            return None
        return Request(users.get(db, found.user_id).name, found.code, found.expires_at)


def approve(site: Site, host_id: int, typed_code: str, consent: Consent) -> str:
    """Sign in the browser that was given a code, and return the account's name."""
    code = "".join(filter(str.isdecimal, plain(typed_code)))
    with hosts.acting(site, host_id) as host:
        db = host.db
        try:
            user = _lock_openable(host, _request(site, db, code).user_id)
        except Forbidden as refusal:
            raise BadField("code", refusal.sentence) from None
        request = _request(site, db, code)
        question = N_(
            "This signs a browser (%(device)s) in as %(name)s, with all of their cards. Go on only "
            "if %(name)s gave you the code, somewhere that you know it is them."
        )
        blanks = {"name": isolated(user.name), "device": request.device or "?", "code": code}
        consent.need(question, N_("Let them in"), **blanks)
        _announce(host, user)
        readmissions.remove(db, code)
        _sign_in(site, db, user.id, request.device, request.token_hash)
        return user.name


def was_let_in(site: Site, account: Account) -> bool:
    """Say whether a host has started this sign-in within the last day."""
    with site.database.read() as db:
        rows = stored_sign_ins.live(db, account.id, site.clock())
    own = [one for one in rows if one.id == account.sign_in_id and one.was_let_in]
    return any(site.clock() - one.created_at < RESET_WITHIN for one in own)


def lately_let_in(site: Site, user_id: int) -> float | None:
    """Find when a host let a browser into an account, if its home page should still say so."""
    with site.database.connect() as db:
        user = users.get(db, user_id)
    return user.let_in_at if user.was_just_let_in(site.clock()) else None


def reset_link_for(site: Site, account: Account) -> str | None:
    """Give someone who has just been let in a way to replace their forgotten password."""
    if not (account.has_password and was_let_in(site, account)):
        return None
    with site.database.connect() as db:
        link = links.url(site, users.get(db, account.id), "reset")
    return link.removeprefix(site.settings.public_url)


def _lock_openable(host: Acting, user_id: int) -> UserRow:
    user = host.lock_account(user_id)
    sign_ins.check_may_sign_in(user)
    return user


def _announce(host: Acting, user: UserRow) -> None:
    """List a use, and tell the player and each of their tables."""
    site, db, now = host.site, host.db, host.site.clock()
    users.update(db, user.id, let_in_at=now, let_in_by=host.host_id)
    host.log("let in", user.id)
    queueing.tell_of_account(site, db, user, "let-in")
    # A program's token is a tap away for whoever has its owner's account.
    for one in (user, *users.programs_of(db, user.id)):
        for table_id in sorted(table.id for table in table_lists.seating(db, one.id)):
            with lookup.locked(site, db, table_id) as table:
                readmissions.add_let_in(db, table, user.id, host.host_id, now)


def _sign_in(
    site: Site, db: Transaction, user_id: int, device: str, token_hash: str | None
) -> Account:
    account = sign_ins.add(site, db, users.get(db, user_id), device, token_hash=token_hash)
    stored_sign_ins.update(db, account.sign_in_id, was_let_in=True)
    # Their circles may have taken them for lost.
    circles.check_those_of(db, user_id, site.clock())
    return account


def _free_code(site: Site, db: Transaction) -> str:
    while True:
        code = f"{site.chance.randrange(10**DIGITS):0{DIGITS}}"
        if not readmissions.with_code(db, code, site.clock()):
            return code


def _request(site: Site, db: Transaction, code: str) -> Readmission:
    request = readmissions.with_code(db, code, site.clock())
    if request is None or request.token_hash is None:
        sentence = N_("No request has that code. It may have expired, or been answered already.")
        raise BadField("code", sentence)
    return request


def _unused(site: Site, db: Transaction, host_id: int, user_id: int) -> Readmission | None:
    made = readmissions.of_user(db, user_id, site.clock())
    return next((one for one in made if one.host_id == host_id), None)


def _link(site: Site, db: Transaction, token: str) -> Readmission:
    with suppress(BadData):
        if link := readmissions.with_code(db, _signer(site).unsign(token).decode(), site.clock()):
            return link
    raise SpentLink


def _url(site: Site, link: Readmission) -> str:
    """Sign a link's code, so that a copy of the database is not enough to use it."""
    return f"{site.settings.public_url}/back-in/{_signer(site).sign(link.code).decode()}"


def _signer(site: Site) -> Signer:
    return Signer(site.settings.secret_key, salt="link back in")
