"""What the commands on a site share: `--data`, opening the site, and one line for a failure."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import wraps
from pathlib import Path

import click

from engine.refusal import Refusal
from webapp.cli import running_site
from webapp.cli.values import ANY_PATH
from webapp.games import GAMES
from webapp.logs import set_up_logging
from webapp.paths import default_data_folder
from webapp.services.admin import health
from webapp.services.site import Site, create_site
from webapp.settings import DATABASE_FILE, KEY_FILE, BadSetting, load_settings
from webapp.store.backups import CannotRestore
from webapp.store.errors import DatabaseError, Unavailable, cause_of
from webapp.store.migrate import CannotMigrate, migrate, schema_in

_REMEDIES = {
    "permission denied for schema": "Make the site's user the database's OWNER.",
    "malformed": "Restore a backup.",
    "readonly database": "Check who owns its files.",
    "connection": "Check that it runs, and that the URL is right.",
}


def site_command(run: Callable[..., int | None]) -> click.Command:
    """Make a command that takes `--data`, and exits with 1 and one line if it fails."""

    @click.command(run.__name__.replace("_", "-"))
    @click.option("--data", type=ANY_PATH, metavar="DIR", help="The site's data folder.")
    @wraps(run)
    def reporting(data: Path | None, **options: object) -> int | None:
        try:
            return run(data or default_data_folder(), **options)
        except (BadSetting, CannotMigrate, CannotRestore, Refusal) as error:
            cause = str(error)
        except (Unavailable, DatabaseError) as error:
            cause = f"The database failed: {_with_remedy(error)}"
        except BrokenPipeError:
            raise
        except PermissionError as error:
            cause = f"This user may not use {error.filename}. Check who owns it."
        except OSError as error:
            cause = f"Cannot write to {error.filename}: {error.strerror}."
        finally:
            _fix_ownership(data or default_data_folder())
        click.echo(f"fusefuda: {cause}", err=True)
        return 1

    return reporting


def _with_remedy(error: Exception) -> str:
    """Word a database's error, with advice if there is any for it."""
    cause = cause_of(error)
    remedy = next((advice for sign, advice in _REMEDIES.items() if sign in cause.lower()), "")
    return f"{cause}. {remedy}" if remedy else cause


def _fix_ownership(data: Path) -> None:
    """Give what root has made in another user's data folder to that user, who runs the site."""
    with suppress(OSError):
        if os.geteuid() == 0 and (owner := data.stat()).st_uid != 0:
            for file in data.iterdir():
                if file.lstat().st_uid == 0:
                    os.lchown(file, owner.st_uid, owner.st_gid)


def holds_a_site(data: Path) -> bool:
    files = (DATABASE_FILE, KEY_FILE, running_site.SETTINGS_FILE)
    return any((data / name).exists() for name in files)


@contextmanager
def open_site(
    data: Path, *, create: bool = False, upgrade: bool = True, look_inside: bool = True
) -> Iterator[Site]:
    """Open a site for a command, with the settings that it was last started with.

    A variable that is set comes before those. With `create`, an empty folder becomes a site.
    Without `look_inside`, its database may be in any state.
    """
    if not (create or holds_a_site(data) or os.environ.get("FUSEFUDA_SECRET_KEY")):
        raise BadSetting(f"There is no site in {data}. Name its folder with --data.")
    running_site.check_same_site(data, os.environ)
    started = running_site.last_started(data)
    environment = started.variables | dict(os.environ)
    with opened(
        data, environment, started.own_url, create=create, upgrade=upgrade, look_inside=look_inside
    ) as site:
        yield site


@contextmanager
def opened(
    data: Path,
    environment: Mapping[str, str],
    own_url: str,
    *,
    create: bool,
    upgrade: bool = True,
    look_inside: bool = True,
    is_site: bool = False,
) -> Iterator[Site]:
    """Open a site with just these settings."""
    settings = load_settings(data, environment, own_url)
    set_up_logging(settings.log_level)
    where = " of FUSEFUDA_DATABASE_URL" if environment.get("FUSEFUDA_DATABASE_URL") else ""
    try:
        site = create_site(settings, GAMES, is_site=is_site)
        is_empty = look_inside and not schema_in(site.database)
        if is_empty and is_site and (lost := health.lost_database(settings)):
            raise BadSetting(f"In {data}, {lost.sentence}. {lost.remedy}")
        if is_empty and not create:
            raise BadSetting(f"The database{where} holds no site.")
        if upgrade and look_inside:
            migrate(site.database)
    except ImportError:
        raise BadSetting(
            f"Cannot open the database{where}: install the extra [postgresql] for its driver."
        ) from None
    except (DatabaseError, ValueError) as error:
        raise BadSetting(f"Cannot open the database{where}: {_with_remedy(error)}") from None
    with closing(site.database):
        yield site
