"""Restoring a backup. Unseen cards are dealt again, and what was revoked stays revoked."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.services.admin import deletion, people, secret_key
from webapp.services.circles import membership
from webapp.services.play import absences, going_back
from webapp.services.refusals import DamagedGame, Unavailable
from webapp.services.seating import seats
from webapp.services.site import Site
from webapp.services.tables import lookup
from webapp.store import backups, files, identity, revocations, sign_ins, table_lists, users
from webapp.store.backups import CannotRestore
from webapp.store.database import Database, Transaction
from webapp.store.errors import DatabaseError, Unreadable, reporting_outage
from webapp.store.identity import Restore
from webapp.store.migrate import CannotMigrate, migrate

_KEPT = "fusefuda-replaced-{}.sqlite3"
_CANNOT_READ = (CannotRestore, CannotMigrate, Unavailable, DatabaseError, ImportError)


@dataclass(frozen=True)
class Report:
    """What the host should know of a restore."""

    back_to: float
    games_dealt_again: int
    keeps_revocations: bool
    has_another_key: bool
    needs_its_key: bool
    """Whether the backup has sign-ins from a88dc9d, which work only with the key of their time."""
    set_aside: Path | None
    """Where the database that was replaced is kept."""


def restore(site: Site, file: Path, last_url: str, *, replace: bool) -> Report:
    """Replace a stopped site's rows with a backup's. If that fails, no row has changed.

    `last_url` is the database that the site last ran on, which may be the one that is replaced.
    """
    with backups.opened(file, site.settings.data) as backup, ExitStack() as stack:
        set_aside = _set_aside_database(site, replace=replace)
        is_same = last_url == site.settings.database_url
        last = stack.enter_context(_reading(site, set_aside if is_same else last_url))
        branch = None
        if last and not _continues(last, backup):
            last, branch = None, last
        later = last or _kept_earlier(site, backup, stack)
        with backups.restoring(backup, site.database) as db:
            back_to = identity.last_alive(backup)
            revocations.end_links(db, site.token())
            if later:
                _keep_revoked(site, db, later, back_to)
                if branch and _is_newer(branch, later):
                    _keep_revoked(site, db, branch, back_to, is_branch=True)
            games = _redeal_games(site, db, last, back_to)
            _record(site, db, later, back_to)
            about_key = secret_key.has_changed(site, db), bool(sign_ins.unlinked(db))
            report = Report(back_to, games, bool(later), *about_key, set_aside)
    deletion.finish_deletions(site)
    return report


def _set_aside_database(site: Site, *, replace: bool) -> Path | None:
    """See that the database may be overwritten, and keep what it holds in the data folder."""
    database, stamp = site.database, f"{datetime.now(UTC):%Y%m%d-%H%M%S%f}"
    kept = None
    if backups.is_in_use(database):
        raise CannotRestore("A site or a worker is using that database. Stop it first.")
    if backups.is_damaged(database):
        kept = backups.move_away(database, site.settings.data / f"fusefuda-damaged-{stamp}.sqlite3")
    elif backups.has_accounts(database):
        if not replace:
            raise CannotRestore("The database has accounts. Add --replace to overwrite them.")
        backups.back_up(database, kept := site.settings.data / _KEPT.format(stamp))
    migrate(database, keep_a_copy=False)
    return kept


@contextmanager
def _reading(site: Site, source: Path | str | None) -> Iterator[Transaction | None]:
    """Read a file, or the database at a URL, through a copy. Give None if that cannot be done."""
    with ExitStack() as stack:
        found = None
        with suppress(*_CANNOT_READ):
            if isinstance(source, str):
                folder = stack.enter_context(files.draft_folder(site.settings.data))
                with closing(Database(source)) as database:
                    backups.back_up(database, source := folder / "last.sqlite3")
            if source:
                found = stack.enter_context(backups.opened(source, site.settings.data))
        yield found


def _kept_earlier(site: Site, backup: Transaction, stack: ExitStack) -> Transaction | None:
    """Find a database that an earlier restore replaced, as when the first choice was too old."""
    for file in sorted(site.settings.data.glob(_KEPT.format("*")), reverse=True):
        kept = stack.enter_context(_reading(site, file))
        if kept and _continues(kept, backup):
            return kept
    return None


def _continues(later: Transaction, backup: Transaction) -> bool:
    """Say whether a database is the backup's own site, and knows all that the backup does."""
    moment = identity.last_alive(backup)
    return _is_newer(later, backup) and not any(
        one.back_to < moment < one.made_at for one in identity.past_restores(later)
    )


def _is_newer(one: Transaction, other: Transaction) -> bool:
    is_same_site = identity.load(one).site == identity.load(other).site
    return is_same_site and identity.last_alive(one) >= identity.last_alive(other)


def _keep_revoked(
    site: Site, db: Transaction, later: Transaction, back_to: float, *, is_branch: bool = False
) -> None:
    """Repeat what `later` revoked, and keep its days away.

    A branch went on from an older backup, so what it lacks was not deleted.
    """
    for user_id in revocations.carry_accounts(db, later):
        deletion.blank(site, db, user_id)
    revocations.carry_names(db, later)
    revocations.carry_moderation(db, later, is_branch=is_branch)
    for circle_id, user_id, standing in revocations.carry_circles(db, later):
        if standing == "removed" or not is_branch:
            membership.drop_by_id(site, db, circle_id, user_id, standing)
    if not is_branch:
        revocations.carry_deletions(db, later)
    for user_id, until in revocations.absences_in(db, later, site.clock()):
        absences.begin(site, db, user_id, back_to, until)
    for table_id, user_id in revocations.removed_from_tables(db, later):
        with lookup.locked(site, db, table_id) as table:
            seats.send_away(site, db, table, user_id)
    for table_id in revocations.cancelled_tables(db, later):
        with lookup.locked(site, db, table_id) as table:
            table.end("cancelled", site.clock())
    for user in users.everyone(db):
        if user.blocked_at is not None:
            people.take_out_of_play(site, db, user.id)


def _redeal_games(site: Site, db: Transaction, last: Transaction | None, moment: float) -> int:
    """Deal again each game that may have gone further, and return how many there are."""
    count = 0
    for table_id in table_lists.active_ids(db):
        with (
            suppress(DamagedGame, Unreadable),
            reporting_outage(),
            lookup.locked(site, db, table_id) as table,
        ):
            if (
                table.status == "playing"
                and table.origin != "practice"
                and not (last and going_back.went_no_further(db, last, table))
            ):
                going_back.go_back(site, db, table, moment)
                count += 1
    return count


def _record(site: Site, db: Transaction, later: Transaction | None, back_to: float) -> None:
    """Record this restore, at least a second after all earlier ones, and any that `later` has."""
    known = identity.past_restores(db)
    missing = identity.past_restores(later) - known if later else set()
    now = max(site.clock(), *(one.made_at + 1 for one in known | missing), 0)
    for restore in (*missing, Restore(now, back_to)):
        identity.add_restore(db, restore)
