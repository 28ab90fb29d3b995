"""Compressing games that are over. Snapshots of one game are so alike that little is left."""

from contextlib import suppress

from webapp.services.site import Site
from webapp.store import moves
from webapp.store.errors import Unreadable


def pack_one(site: Site) -> bool:
    """Pack one game, and say whether there was one to pack."""
    with site.database.connect() as db:
        table_id = moves.next_to_pack(db)
    if table_id is None:
        return False
    packed = None
    # A game that cannot be read stays as it is, and holds up no other.
    with suppress(Unreadable):
        with site.database.read() as db:
            rows = moves.all_rows(db, table_id)
        # Outside the transaction, since it takes longer than a move. An ended game does not change.
        packed = moves.pack(rows)
    with site.database.write() as db:
        moves.replace_with_pack(db, table_id, packed)
    return True
