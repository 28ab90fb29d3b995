"""Seating a visitor who has no account yet."""

from webapp.services.accounts import registration
from webapp.services.accounts.registration import Applicant
from webapp.services.accounts.sign_ins import Started
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import lookup


def join(site: Site, table_id: str, applicant: Applicant) -> Started:
    """Make an account, sign it in and seat it, all or nothing. It needs no password."""
    application = registration.check(site, applicant, needs_password=False)
    with lookup.changing(site, table_id) as (db, table):
        # After the lock, so that the second of a double tap finds what the first has made.
        started = registration.made_already(site, db, application)
        if started is None:
            seats.check_has_room(table)
            registration.admit_by_link(site, table)
            started = registration.create(site, db, application)
        seats.take_seat(site, db, table, started.account.id)
        return started
