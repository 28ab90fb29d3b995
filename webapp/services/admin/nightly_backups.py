"""The backup that the worker makes each night, and which of the earlier ones are kept."""

import logging
import shutil
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from webapp.services.site import Site
from webapp.settings import Settings
from webapp.store import backups, files, heartbeat, users
from webapp.store.database import Database
from webapp.store.errors import Unavailable

logger = logging.getLogger(__name__)

# What a backup must leave free, so that it is never the reason why a move cannot be stored.
RESERVE = 200_000_000

_NAME = "fusefuda-%Y-%m-%d.sqlite3"


def folder_of(settings: Settings) -> Path:
    return settings.data / "backups"


def are_on(settings: Settings) -> bool:
    return settings.daily_backups + settings.weekly_backups > 0


def days_kept(settings: Settings) -> int:
    """Say for about how many days something that was deleted can stay in a nightly backup."""
    return settings.daily_backups + 7 * settings.weekly_backups


def last_night(settings: Settings, now: float) -> date:
    """Give the date of the latest backup that was due, in the server's time zone."""
    return (datetime.fromtimestamp(now) - timedelta(hours=settings.backup_hour)).date()


def stored(settings: Settings) -> dict[date, Path]:
    """List the nightly backups, the oldest first. Other files in their folder are left alone."""
    found = {}
    for file in sorted(folder_of(settings).glob("fusefuda-*.sqlite3")):
        with suppress(ValueError, FileNotFoundError):
            if file.stat().st_size:
                found[datetime.strptime(file.name, _NAME).date()] = file
    return found


def is_wanted(site: Site, night: date) -> bool:
    """Say whether that night lacks its backup, and there is anything to back up."""
    if not are_on(site.settings) or night in stored(site.settings):
        return False
    with site.database.connect() as db:
        return users.count(db) > 0


def make(settings: Settings, night: date) -> str | None:
    """Make and check that night's backup, and thin out the others. Return any trouble.

    It opens the database for itself, so that it can run in another process.
    """
    folder = folder_of(settings)
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        files.clear_drafts(folder)
        # Also before, since the host may have chosen to keep fewer in order to make room.
        _prune(settings, night)
        with closing(Database(settings.database_url)) as database:
            if shutil.disk_usage(folder).free < backups.size_of(database) + RESERVE:
                return "there is too little free space for it"
            # Another worker may have been quicker.
            with suppress(FileExistsError):
                backups.back_up(database, folder / night.strftime(_NAME))
        _prune(settings, night)
    except OSError as error:
        return f"its folder cannot be written: {error.strerror}"
    except Unavailable as error:
        return f"the database could not be copied: {error}"
    return None


def _prune(settings: Settings, night: date) -> None:
    made = {day: file for day, file in stored(settings).items() if day <= night}
    for day in made.keys() - kept(list(made), settings) - {max(made, default=night)}:
        made[day].unlink(missing_ok=True)


def kept(days: list[date], settings: Settings) -> set[date]:
    """Choose the latest days and, of those before them, the first of each of the latest weeks."""
    newest_first = sorted(days, reverse=True)
    daily, older = newest_first[: settings.daily_backups], newest_first[settings.daily_backups :]
    weekly = {day.isocalendar()[:2]: day for day in older}
    return {*daily, *list(weekly.values())[: settings.weekly_backups]}


def note(site: Site, trouble: str | None) -> None:
    """Record how the last try went, for the health checks."""
    if trouble is None:
        logger.info("The nightly backup is made, and has been checked")
    with site.database.write() as db:
        heartbeat.set_trouble(db, "backup", trouble)
