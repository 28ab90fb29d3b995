"""Opening the site for a command, and saying in one line why that failed."""

import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from engine.refusal import Refusal
from webapp.factory import create_site
from webapp.games import TITLES
from webapp.logs import set_up_logging
from webapp.paths import default_data_folder
from webapp.services.site import Site
from webapp.settings import DATABASE_FILE, KEY_FILE, BadSetting, load_settings
from webapp.store.backups import CannotRestore
from webapp.store.database import Unavailable
from webapp.store.migrate import CannotMigrate, migrate, schema_of

DEFAULT_URL = "http://127.0.0.1:8000"


def command(run: Callable[[Namespace], int | None]) -> Callable[[Namespace], int]:
    @wraps(run)
    def reporting(arguments: Namespace) -> int:
        try:
            return run(arguments) or 0
        except (BadSetting, CannotMigrate, CannotRestore, Refusal) as error:
            cause = str(error)
        except (Unavailable, sqlite3.Error, DBAPIError) as error:
            cause = f"The database failed: {_first_line(error)}"
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"Cannot write to {error.filename}: {error.strerror}."
        print(f"fusefuda: {cause}", file=sys.stderr)
        return 1

    return reporting


@contextmanager
def open_site(
    arguments: Namespace, url: str = DEFAULT_URL, *, create: bool = False, upgrade: bool = True
) -> Iterator[Site]:
    """Only with `create` does a folder or database that holds no site become one."""
    data: Path = arguments.data or default_data_folder()
    is_there = (data / DATABASE_FILE).exists() or (data / KEY_FILE).exists()
    if not (create or is_there or os.environ.get("FUSEFUDA_SECRET_KEY")):
        raise BadSetting(f"There is no site in {data}. Name its folder with --data.")
    settings = load_settings(data, os.environ, url)
    set_up_logging(settings.log_level)
    try:
        site = create_site(settings, TITLES)
        with site.database.engine.connect() as connection:
            if not schema_of(connection) and not create:
                raise BadSetting("The database holds no site.")
        if upgrade:
            migrate(site.database)
    except ImportError:
        raise BadSetting(
            "Cannot open the database: install the extra [postgresql] for its driver."
        ) from None
    except (SQLAlchemyError, ValueError) as error:
        raise BadSetting(f"Cannot open the database: {_first_line(error)}") from None
    with closing(site.database):
        yield site


def _first_line(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]
