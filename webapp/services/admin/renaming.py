"""Changing an account's name. Games, standings and records hold only its id, and so follow."""

from datetime import UTC, datetime

from engine.refusal import N_
from webapp.services.accounts import sign_ins
from webapp.services.accounts.names import NameTaken, clean_name, holders_of, name_key
from webapp.services.accounts.sign_ins import Account
from webapp.services.admin import hosts
from webapp.services.refusals import BadField, Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import circles, former_names, table_lists, users
from webapp.store.database import Transaction
from webapp.store.former_names import COUNTED_FOR, FormerName
from webapp.store.models import UserRow

MOST_CHANGES = 3
"""In any year. A host's do not count."""


def rename_self(site: Site, account: Account, typed: str, was: str) -> None:
    """Change a player's own name. `was` is the one that the form showed, if it did."""
    name = clean_name(typed)
    with site.database.write() as db:
        user = sign_ins.lock_signed_in(site, db, account)
        if not _is_change(user, name, was):
            return
        earlier = former_names.of_user(db, user.id, site.clock() - COUNTED_FOR)
        if any(one.name_key == name_key(name) and not one.is_shown for one in earlier):
            raise BadField("username", N_("The site's host has taken that name away."))
        own = [one for one in earlier if not one.is_by_host]
        if len(own) >= MOST_CHANGES:
            day = datetime.fromtimestamp(own[-MOST_CHANGES].changed_at + COUNTED_FOR, UTC).date()
            sentence = N_("A name can be changed %(most)s times a year. Try again after %(day)s.")
            raise BadField("username", sentence, most=MOST_CHANGES, day=day)
        _rename(site, db, user, name, is_by_host=False, shows_former=True)
    _redraw(site, account.id)


def rename(
    site: Site, host_id: int | None, user_id: int, typed: str, was: str, *, shows_former: bool
) -> None:
    """Change someone's name, as a host."""
    name = clean_name(typed)
    with hosts.acting(site, host_id) as host:
        user = host.lock_account(user_id)
        if _is_change(user, name, was):
            _rename(site, host.db, user, name, is_by_host=True, shows_former=shows_former)
            host.log("renamed", user.id)
    _redraw(site, user_id)


def _is_change(user: UserRow, name: str, was: str) -> bool:
    if name not in (user.name, was) and was not in ("", user.name):
        raise Conflict(N_("The account changed meanwhile, so that was not done."))
    return name not in (user.name, was)


def _rename(
    site: Site, db: Transaction, user: UserRow, name: str, *, is_by_host: bool, shows_former: bool
) -> None:
    now, holders = site.clock(), holders_of(db, name, site.clock())
    if holders and holders != [user.id]:
        raise NameTaken
    former = FormerName(user.id, user.name, name_key(user.name), now, is_by_host, shows_former)
    former_names.add(db, former)
    try:
        users.rename(db, user.id, name, name_key(name))
    except users.NameTaken:
        raise NameTaken from None


def _redraw(site: Site, user_id: int) -> None:
    """Have open pages show a new name. It follows the commit, as moves lock a table first."""
    with site.database.write() as db:
        user_ids = user_id, *(one.id for one in users.programs_of(db, user_id))
        for table_id in sorted({at.id for one in user_ids for at in table_lists.seating(db, one)}):
            with lookup.locked(site, db, table_id) as table:
                table.touch()
        circles.check_those_of(db, user_id, site.clock())
