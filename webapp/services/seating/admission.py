"""Checking that a user may open a table, or sit down at one more."""

from engine.refusal import N_
from webapp.services import limits
from webapp.services.refusals import Forbidden
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import table_lists, users
from webapp.store.database import Transaction


def check_game_is_on(site: Site, game: str) -> None:
    if game in site.settings.games_off:
        raise Forbidden(N_("The site's host has switched this game off."))


def lock_account(db: Transaction, user_id: int) -> None:
    """Make a user's requests run one at a time, so that caps hold and repeats are found."""
    users.lock_caps(db, user_id)
    lookup.hold_account(db, user_id)


def check_new_table(site: Site, db: Transaction, user_id: int, game: str) -> None:
    """Check that the user may take a seat, and count a new table against their rate."""
    check_seat(site, db, user_id, game)
    site.spend(limits.NEW_TABLES, user_id)


def check_seat(site: Site, db: Transaction, user_id: int, game: str) -> None:
    """Check that the game is on, and that the user is not at too many tables."""
    check_game_is_on(site, game)
    lock_account(db, user_id)
    if not has_room(site, db, user_id, 1):
        sentence = N_("You are at %(most)s tables. Finish or leave one first.")
        raise limits.TooMuch(sentence, most=limits.MOST_ACTIVE_TABLES)


def has_room(site: Site, db: Transaction, user_id: int, tables: int) -> bool:
    """Say whether a user can sit at that many more tables."""
    if not site.settings.rate_limits:
        return True
    return table_lists.count_seating(db, user_id) + tables <= limits.MOST_ACTIVE_TABLES
