"""The accounts of players' programs, and their tokens."""

import secrets
from dataclasses import dataclass, field

from engine.refusal import N_
from engine.text import isolated
from webapp.services.accounts import registration, sign_ins
from webapp.services.accounts.names import clean_name
from webapp.services.accounts.sign_ins import Account
from webapp.services.refusals import BadField, Conflict, Consent
from webapp.services.site import Site
from webapp.store import users
from webapp.store.database import Transaction
from webapp.store.models import UserRow
from webapp.store.sign_ins import hash_of

MOST_PROGRAMS = 10


@dataclass(frozen=True)
class Program:
    id: int
    name: str
    has_token: bool


@dataclass(frozen=True)
class NewToken:
    program: str
    token: str = field(repr=False)


def list_for(site: Site, owner_id: int) -> list[Program]:
    with site.database.read() as db:
        found = users.programs_of(db, owner_id)
    return [Program(one.id, one.name, one.token_hash is not None) for one in found]


def create(site: Site, account: Account, typed: str) -> None:
    """Make a program's account. `collect_token` then gives this sign-in its token."""
    name = clean_name(typed)
    with site.database.write() as db:
        owner = sign_ins.lock_signed_in(site, db, account)
        own = users.programs_of(db, owner.id)
        if any((one.name, one.token_due_to) == (name, account.sign_in_id) for one in own):
            return
        if any(one.name == name for one in own):
            raise BadField("username", N_("You already have a program of that name."))
        if len(own) >= MOST_PROGRAMS:
            sentence = N_("You have %(most)s programs. Delete one first.")
            raise BadField("username", sentence, most=MOST_PROGRAMS)
        owned = {"owner_id": owner.id, "owner_name": owner.name}
        registration.add_user(site, db, name, "", token_due_to=account.sign_in_id, **owned)


def replace_token(site: Site, account: Account, program_id: int | None, consent: Consent) -> None:
    """End a program's token. `collect_token` then gives this sign-in a new one."""
    with site.database.write() as db:
        program = own_program(db, account.id, program_id)
        if program.token_hash:
            _ask_to_end_token(consent, program, N_("Replace its token"))
        users.update(db, program.id, token_hash=None, token_due_to=account.sign_in_id)


def collect_token(site: Site, account: Account) -> NewToken | None:
    """Make a token that this sign-in has asked for. Only its hash is kept, so it shows once."""

    def due(db: Transaction) -> UserRow | None:
        own = reversed(users.programs_of(db, account.id))
        return next((one for one in own if one.token_due_to == account.sign_in_id), None)

    with site.database.connect() as db:
        if due(db) is None:
            return None
    with site.database.write() as db:
        sign_ins.lock_signed_in(site, db, account)
        if (program := due(db)) is None:
            return None
        token = secrets.token_hex(32)
        users.update(db, program.id, token_hash=hash_of(token), token_due_to=None)
        return NewToken(program.name, token)


def revoke_token(site: Site, owner_id: int, program_id: int | None, consent: Consent) -> None:
    with site.database.write() as db:
        program = own_program(db, owner_id, program_id)
        if program.token_hash:
            _ask_to_end_token(consent, program, N_("Revoke its token"))
        users.update(db, program.id, token_hash=None, token_due_to=None)


def own_program(db: Transaction, owner_id: int, program_id: int | None) -> UserRow:
    for program in users.programs_of(db, owner_id):
        if program.id == program_id:
            return program
    raise Conflict(N_("You have no such program."))


def _ask_to_end_token(consent: Consent, program: UserRow, yes: str) -> None:
    """Ask about this one token, so that a yes that is sent again cannot end the next."""
    question = N_("The present token of %(name)s will stop working.")
    consent.need(question, yes, name=isolated(program.name), token=program.token_hash)
