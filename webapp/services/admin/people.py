"""What a host can learn of an account, and blocking it from the site."""

from dataclasses import dataclass

from engine.refusal import N_, Refusal
from engine.text import isolated, printable, quoted
from webapp.services.accounts import sign_ins
from webapp.services.accounts.lookup import find_player
from webapp.services.accounts.names import accounts_named, name_key
from webapp.services.admin import hosts
from webapp.services.circles import membership
from webapp.services.play import stand_ins
from webapp.services.refusals import Conflict, Consent
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.services.tables.info import TableInfo, describe
from webapp.store import circles, table_lists, users
from webapp.store.database import Transaction
from webapp.store.models import UserRow

MOST_FOUND = 20


@dataclass(frozen=True)
class Person:
    """What a host is shown of an account. It holds no address, and nothing that signs anyone in."""

    id: int
    name: str
    owner_name: str | None
    created_at: float
    has_password: bool
    is_host: bool
    is_blocked: bool


def everyone(site: Site) -> list[Person]:
    """List the accounts that have not been deleted."""
    with site.database.read() as db:
        return [*map(_person, users.everyone(db))]


def search(site: Site, typed: str) -> list[Person]:
    """Find accounts by part of a name. With none, they are the newest."""
    with site.database.read() as db:
        return [*map(_person, users.search(db, printable(name_key(typed)), MOST_FOUND))]


def id_of(site: Site, name: str) -> int:
    with site.database.read() as db:
        found = accounts_named(db, name)
    if not found:
        raise Refusal(N_("There is no account named %(name)s."), name=quoted(name))
    return found[0].id


def load(site: Site, user_id: int) -> tuple[Person, list[TableInfo]]:
    """Load an account, with the waiting and running tables at which it sits."""
    with site.database.read() as db:
        user = find_player(db, user_id)
        seated = [one for one in table_lists.seating(db, user_id) if one.origin == "site"]
        return _person(user), [*map(describe, seated)]


def block(site: Site, host_id: int | None, user_id: int, consent: Consent) -> None:
    """Keep a user and their programs out. Bots stand in at their tables."""
    with hosts.acting(site, host_id) as host:
        db = host.db
        users.wait_for_holders(db, user_id)
        user = host.lock_account(user_id)
        if user.blocked_at is None:
            question = N_(
                "%(name)s will be signed out and kept out, and bots will take their seats."
            )
            consent.need(question, N_("Block from the site"), name=isolated(user.name))
            host.log("blocked", user_id)
        user_ids = [*(one.id for one in users.programs_of(db, user_id)), user_id]
        for one in user_ids:
            users.wait_for_holders(db, one)
            users.update(db, one, blocked_at=site.clock())
        # With no password, the sign-ins are kept, or nobody could get in after an unblock.
        (sign_ins.end_all if user.password_hash else sign_ins.end_links)(site, db, user_id)
    for one in user_ids:
        with site.database.write() as db:
            take_out_of_play(site, db, one)


def take_out_of_play(site: Site, db: Transaction, user_id: int) -> None:
    """See that no table and no circle waits for a blocked user."""
    for table_id in sorted(table.id for table in table_lists.seating(db, user_id)):
        with lookup.locked(site, db, table_id) as table:
            seat = table.seat_of(user_id)
            if seat and table.status == "waiting":
                seats.unseat(site, table, seat)
            elif seat and table.status == "playing" and not seat.stand_in:
                stand_ins.seat_stand_in(site, db, table, seat, "for now", actor_id=None)
    membership.mark_locked_out(site, db, user_id)


def unblock(site: Site, host_id: int | None, user_id: int) -> None:
    """Let a user and their programs in again."""
    with hosts.acting(site, host_id) as host:
        db, user = host.db, host.lock_account(user_id)
        if user.owner_id and not users.hold(db, user.owner_id):
            raise Conflict(N_("That is a program, and its owner is blocked."))
        for one in (user, *users.programs_of(db, user.id)):
            users.update(db, one.id, blocked_at=None)
        if user.blocked_at is not None:
            host.log("unblocked", user_id)
        circles.check_those_of(db, user.id, site.clock())


def _person(user: UserRow) -> Person:
    return Person(
        id=user.id,
        name=user.name,
        owner_name=user.owner_name,
        created_at=user.created_at,
        has_password=bool(user.password_hash),
        is_host=user.is_host,
        is_blocked=user.blocked_at is not None,
    )
