"""Seating a visitor who has no account yet, at a friend's table or at a new one."""

from webapp.services.accounts import registration
from webapp.services.accounts.names import NameTaken, holders_of
from webapp.services.accounts.registration import Applicant
from webapp.services.accounts.sign_ins import Started
from webapp.services.refusals import Conflict
from webapp.services.seating import opening, seats
from webapp.services.seating.opening import Plan
from webapp.services.site import Site
from webapp.services.tables import lookup


class PlaysHere(NameTaken, Conflict):
    """There is no seat, but the name is a player's, who may have lost their browser."""


def join(site: Site, table_id: str, applicant: Applicant) -> Started:
    """Make an account, sign it in and seat it, all or nothing. It needs no password."""
    application = registration.check(site, applicant, needs_password=False)
    with lookup.changing(site, table_id) as (db, table):
        # After the lock, so that the second of a double tap finds what the first has made.
        started = registration.made_already(site, db, application)
        if started is None:
            if any(map(table.seat_of, holders_of(db, application.name, site.clock()))):
                raise NameTaken if table.status == "waiting" else PlaysHere
            seats.check_has_room(table)
            registration.admit_by_link(site, table)
            started = registration.create(site, db, application)
        seats.take_seat(site, db, table, started.account.id)
        return started


def open_table(site: Site, applicant: Applicant, plan: Plan, form_id: str) -> tuple[Started, str]:
    """Make an account, sign it in and open its table, all or nothing. Return both."""
    registration.check_allowed(site, "", None)
    application = registration.check(site, applicant, needs_password=False)
    with site.database.write() as db:
        started = registration.made_already(site, db, application)
        started = started or registration.create(site, db, application)
        return started, opening.open_within(site, db, started.account.id, plan, form_id, None)
