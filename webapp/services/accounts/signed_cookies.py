"""Sign-ins whose browser holds a signed cookie, as release a88dc9d wrote it.

That release's backups hold such a cookie's token in the clear, so it must sign nobody in without
the secret key. The browser is given another token, which is derived with the key.
"""

import hmac

from webapp.services.site import Site
from webapp.store import sign_ins
from webapp.store.sign_ins import hash_of


def token_for(site: Site, signed_token: str) -> str:
    """Derive the token that takes the place of a signed cookie's."""
    return _derive(site, hash_of(signed_token))


def link_all(site: Site) -> None:
    """Store the hash of each derived token, so that a backup knows it before its browser has it."""
    with site.database.connect() as db:
        unlinked = sign_ins.unlinked(db)
    if unlinked:
        with site.database.write() as db:
            for signed_hash in unlinked:
                sign_ins.link(db, signed_hash, hash_of(_derive(site, signed_hash)))


def link(site: Site, signed_token: str) -> None:
    """Store the hash of one cookie's derived token, in case `link_all` ran with another key."""
    hashes = hash_of(signed_token), hash_of(token_for(site, signed_token))
    with site.database.connect() as db:
        is_needed = sign_ins.is_linked_otherwise(db, *hashes)
    if is_needed:
        with site.database.write() as db:
            sign_ins.link(db, *hashes)


def _derive(site: Site, signed_hash: str) -> str:
    return hmac.digest(site.settings.secret_key.encode(), signed_hash.encode(), "sha256").hex()[:32]
