"""What the commands on a site share: `--data`, opening the site, and one line for a failure."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path

import click

from engine.refusal import Refusal
from webapp.cli.values import ANY_PATH
from webapp.games import GAMES
from webapp.logs import set_up_logging
from webapp.paths import default_data_folder
from webapp.services.site import Site, create_site
from webapp.settings import DATABASE_FILE, KEY_FILE, BadSetting, load_settings
from webapp.store.backups import CannotRestore
from webapp.store.database import DatabaseError, Unavailable, cause_of
from webapp.store.migrate import CannotMigrate, holds_a_site, migrate

DEFAULT_URL = "http://127.0.0.1:8000"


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
            cause = f"The database failed: {cause_of(error)}"
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"Cannot write to {error.filename}: {error.strerror}."
        click.echo(f"fusefuda: {cause}", err=True)
        return 1

    return reporting


@contextmanager
def open_site(
    data: Path, url: str = DEFAULT_URL, *, create: bool = False, upgrade: bool = True
) -> Iterator[Site]:
    """Open the site in a data folder. Only with `create` does an empty one become a site."""
    is_there = (data / DATABASE_FILE).exists() or (data / KEY_FILE).exists()
    if not (create or is_there or os.environ.get("FUSEFUDA_SECRET_KEY")):
        raise BadSetting(f"There is no site in {data}. Name its folder with --data.")
    settings = load_settings(data, os.environ, url)
    set_up_logging(settings.log_level)
    try:
        site = create_site(settings, GAMES)
        if not holds_a_site(site.database) and not create:
            raise BadSetting("The database holds no site.")
        if upgrade:
            migrate(site.database)
    except ImportError:
        raise BadSetting(
            "Cannot open the database: install the extra [postgresql] for its driver."
        ) from None
    except (DatabaseError, ValueError) as error:
        raise BadSetting(f"Cannot open the database: {cause_of(error)}") from None
    with closing(site.database):
        yield site
