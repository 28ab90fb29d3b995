"""One player's refusal of another, who is never told of it."""

from engine.refusal import N_
from webapp.services.accounts.lookup import find_player
from webapp.services.limits import TooMuch
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.store import blocks, users

MOST_BLOCKS = 500


def set_block(site: Site, user_id: int, other_id: int, *, is_blocked: bool) -> None:
    """Block another player, or lift the block."""
    with site.database.write() as db:
        users.lock_caps(db, user_id)
        other, blocked = find_player(db, other_id), blocks.of_user(db, user_id)
        if user_id in (other.id, other.owner_id):
            raise Conflict(N_("You cannot block yourself, or your own program."))
        if not is_blocked:
            blocks.remove(db, user_id, other_id)
        elif other_id not in blocked:
            if len(blocked) >= MOST_BLOCKS:
                sentence = N_("You have blocked %(most)s players. Unblock one first.")
                raise TooMuch(sentence, most=MOST_BLOCKS)
            blocks.add(db, user_id, other_id)


def list_for(site: Site, user_id: int) -> dict[int, str]:
    """Give the names of those whom a player has blocked, by id."""
    with site.database.connect() as db:
        return blocks.of_user(db, user_id)
