"""Noticing that a site's secret key is not the one that it had."""

import hashlib
import logging
from contextlib import suppress

from webapp.services.accounts import signed_cookies
from webapp.services.refusals import Unavailable
from webapp.services.site import Site
from webapp.store import identity
from webapp.store.database import Transaction

logger = logging.getLogger(__name__)

COST_OF_A_NEW_ONE = (
    "Players stay signed in, unless they last came before the upgrade from a88dc9d. Links that "
    "were mailed or printed have ended, open tabs must be loaded again, and a device's pushes "
    "stop until it next opens the site."
)


def record_at_start(site: Site) -> None:
    """Note the key as a site starts. A full disk must not keep it from starting."""
    with suppress(Unavailable):
        with site.database.connect() as db:
            known = identity.key_digest(db)
        if known != _digest(site):
            if known:
                logger.warning("The secret key is new. %s", COST_OF_A_NEW_ONE)
            with site.database.write() as db:
                identity.set_key_digest(db, _digest(site))
        signed_cookies.link_all(site)


def has_changed(site: Site, db: Transaction) -> bool:
    """Say whether a database is known to have been served with another key."""
    return identity.key_digest(db) not in (None, _digest(site))


def _digest(site: Site) -> str:
    return hashlib.blake2s(f"key {site.settings.secret_key}".encode(), digest_size=4).hexdigest()
