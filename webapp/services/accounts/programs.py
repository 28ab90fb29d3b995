"""The accounts of players' programs, and their tokens."""

import hashlib
import secrets
from dataclasses import dataclass

from engine.refusal import N_
from webapp.services.accounts import registration
from webapp.services.accounts.names import clean_name
from webapp.services.refusals import BadField, Conflict, Consent, Forbidden
from webapp.services.site import Site
from webapp.store import users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

MOST_PROGRAMS = 10


@dataclass(frozen=True)
class Program:
    id: int
    name: str
    has_token: bool


def list_for(site: Site, owner_id: int) -> list[Program]:
    with site.database.read() as db:
        found = users.programs_of(db, owner_id)
    return [Program(one.id, one.name, one.token_hash is not None) for one in found]


def create(site: Site, owner_id: int, typed: str) -> str:
    """Make a program's account, and return its token. Only a hash of that is stored."""
    name, token = clean_name(typed), _new_token()
    with site.database.write() as db:
        owner = users.get(db, owner_id, lock=True)
        if owner.blocked_at is not None or owner.deleted_at is not None:
            raise Forbidden(N_("The account changed meanwhile, so that was not done."))
        if len(users.programs_of(db, owner_id)) >= MOST_PROGRAMS:
            sentence = N_("You have %(most)s programs. Delete one first.")
            raise BadField("username", sentence, most=MOST_PROGRAMS)
        owned = {"owner_id": owner_id, "owner_name": owner.name, "token_hash": hash_of(token)}
        registration.add_user(site, db, name, "", **owned)
    return token


def replace_token(site: Site, owner_id: int, program_id: int | None, consent: Consent) -> str:
    """Give a program a new token, and return it. The earlier one stops working."""
    token = _new_token()
    with site.database.write() as db:
        program = own_program(db, owner_id, program_id)
        if program.token_hash:
            consent.need(
                N_("The program's present token will stop working."), N_("Replace its token")
            )
        users.update(db, program.id, token_hash=hash_of(token))
    return token


def revoke_token(site: Site, owner_id: int, program_id: int | None, consent: Consent) -> None:
    with site.database.write() as db:
        program = own_program(db, owner_id, program_id)
        consent.need(N_("The program's present token will stop working."), N_("Revoke its token"))
        users.update(db, program.id, token_hash=None)


def own_program(db: Transaction, owner_id: int, program_id: int | None) -> UserRow:
    for program in users.programs_of(db, owner_id):
        if program.id == program_id:
            return program
    raise Conflict(N_("You have no such program."))


def hash_of(token: str) -> str:
    """Hash a token. It is too long to guess, so a quick hash with no salt is enough."""
    return hashlib.sha256(token.encode()).hexdigest()


def _new_token() -> str:
    return secrets.token_hex(32)
