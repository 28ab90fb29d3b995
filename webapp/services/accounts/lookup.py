"""Finding the account that an address or a form names."""

from engine.refusal import N_
from webapp.services.refusals import NotFound
from webapp.store import users
from webapp.store.database import Transaction
from webapp.store.models import UserRow


def find_player(db: Transaction, user_id: int, *, lock: bool = False) -> UserRow:
    """Load an account, or refuse if there is none or it has been deleted."""
    user = users.find(db, user_id, lock=lock)
    if user is None or user.deleted_at is not None:
        raise NotFound(N_("There is no such player."))
    return user
