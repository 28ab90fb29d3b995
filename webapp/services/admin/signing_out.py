"""Ending a browser's sign-in, and seeing that nobody waits for an account that this strands."""

from contextlib import suppress

from engine.refusal import Refusal
from webapp.services.accounts.sign_ins import Account
from webapp.services.circles import membership
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import applicants, readmissions, sign_ins, table_lists
from webapp.store.sign_ins import hash_of


def sign_out(site: Site, account: Account, successor_id: int | None = None) -> None:
    """End one sign-in. `successor_id` is the account that the browser goes on as, if any.

    If nobody can now reach the account, its seats in waiting rooms go to the successor.
    """
    with site.database.write() as db:
        sign_ins.remove(db, account.sign_in_id)
        is_stranded = account.lives_in_browser and not sign_ins.live(db, account.id, site.clock())
        seated = table_lists.seating(db, account.id) if is_stranded else []
        if is_stranded:
            membership.mark_locked_out(site, db, account.id)
    for table in seated:
        if table.status != "waiting":
            continue
        if successor_id is not None:
            with suppress(Refusal), lookup.changing(site, table.id) as (db, locked):
                seats.transfer(site, db, locked, account.id, successor_id)
        with suppress(Refusal):
            seats.leave(site, table.id, account.id)


def withdraw_requests(site: Site, token: str) -> None:
    """Withdraw a browser's requests to be let in, since it is giving up their token."""
    with site.database.write() as db:
        applicants.remove_all(db, hash_of(token))
        readmissions.withdraw(db, hash_of(token))
