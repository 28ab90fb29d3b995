"""What a site leaves in its data folder: its settings, and the sign that it is running."""

import json
import tempfile
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from webapp.settings import DATABASE_FILE, NAMES, BadSetting, Settings, database_url
from webapp.store import locks

SETTINGS_FILE, RUNNING_FILE = "settings.json", "running"
DEFAULT_URL = "http://127.0.0.1:8000"

# With another value for one of these, a command would work on another site.
_IDENTITY = ("FUSEFUDA_DATABASE_URL", "FUSEFUDA_SECRET_KEY")


@dataclass(frozen=True)
class Started:
    """How `serve` was last started."""

    variables: dict[str, str]
    own_url: str = DEFAULT_URL


def running(data: Path) -> AbstractContextManager[None]:
    """Mark the site as running. It waits for a restore to end."""
    return locks.locked(data / RUNNING_FILE, shared=True)


def keeping_stopped(data: Path) -> AbstractContextManager[None]:
    """Keep the site from starting. Raises TimeoutError if it is running."""
    return locks.locked(data / RUNNING_FILE, timeout=1)


def is_running(data: Path) -> bool:
    return (data / RUNNING_FILE).exists() and locks.is_locked(data / RUNNING_FILE)


def record(settings: Settings, environment: Mapping[str, str], own_url: str) -> None:
    """Save the settings, for the owner's eyes only. A full disk must not keep the site down."""
    started = Started({name: environment[name] for name in NAMES if name in environment}, own_url)
    file = settings.data / SETTINGS_FILE
    if file.exists() and last_started(settings.data) == started:
        return
    file.unlink(missing_ok=True)
    with suppress(OSError), tempfile.NamedTemporaryFile("w", dir=settings.data) as draft:
        json.dump(asdict(started), draft)
        draft.flush()
        file.hardlink_to(draft.name)


def last_started(data: Path) -> Started:
    try:
        return Started(**json.loads((data / SETTINGS_FILE).read_text()))
    except (FileNotFoundError, ValueError, TypeError):
        return Started({})


def last_database(data: Path) -> str | None:
    """Give the URL of the database that the site last ran on, if the data folder shows that."""
    variables = last_started(data).variables
    if variables.get("FUSEFUDA_DATABASE_URL") or (data / DATABASE_FILE).exists():
        return database_url(data, variables)
    return None


def check_same_site(data: Path, environment: Mapping[str, str]) -> None:
    """Refuse variables that would lead a command away from the site that is running."""
    if is_running(data) and (data / SETTINGS_FILE).exists():
        own = last_started(data).variables
        for name in _IDENTITY:
            if name in own and environment.get(name, own[name]) != own[name]:
                raise BadSetting(f"{name} differs from the running site's. Unset it to use that.")
            if name not in own and environment.get(name):
                raise BadSetting(f"{name} is set, and the running site does not have it. Unset it.")


def check_same_database(data: Path, environment: Mapping[str, str]) -> None:
    """Refuse to serve from another database than the running site, or to fall back to SQLite."""
    name = "FUSEFUDA_DATABASE_URL"
    if last_started(data).variables.get(name) and name not in environment:
        raise BadSetting(
            f"This site last ran with {name}, which is not set now. "
            "Set it, or set it to nothing to use the SQLite file in the data folder."
        )
    check_same_site(data, environment)
