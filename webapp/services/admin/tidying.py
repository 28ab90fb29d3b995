"""Putting stored rows in order: totals that are worked out afresh, and what has expired."""

from webapp.services.site import Site
from webapp.store import expiry, recount


def rate_again(site: Site) -> int:
    """Work out all totals and ratings afresh, and return how many games are rated."""
    # Moves would wait for all of a write, so there is none unless something is wrong.
    with site.database.read() as db:
        if (rated := recount.rated_if_right(site.database.take_time(db))) is not None:
            return rated
    with site.database.write() as db:
        return recount.rebuild(site.database.take_time(db))


def remove_expired(site: Site) -> None:
    with site.database.write() as db:
        expiry.remove_expired(db, site.clock())
