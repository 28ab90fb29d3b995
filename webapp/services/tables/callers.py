"""Who is calling the API, and how far the table that they ask about has come."""

from dataclasses import dataclass

from engine.refusal import N_, Refusal
from webapp.services import limits
from webapp.services.site import Site
from webapp.services.tables import revisions
from webapp.store import programs
from webapp.store.sign_ins import hash_of


class UnknownToken(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Send a program's token, as “Authorization: Bearer TOKEN”."))


@dataclass(frozen=True)
class Caller:
    user_id: int
    revision: str | None
    """Of the table, as this caller sees it. None if there is none to see."""


def identify(site: Site, token: str, table_id: str = "") -> Caller:
    """Find a token's program, and count the call against its rate."""
    found = programs.caller(site.database, hash_of(token), table_id)
    if found is None:
        raise UnknownToken
    user_id, of_table, of_seat = found
    site.spend(limits.API_CALLS, user_id)
    return Caller(user_id, None if of_table is None else revisions.combined(of_table, of_seat))
