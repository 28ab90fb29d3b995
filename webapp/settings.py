"""The host's settings: `FUSEFUDA_*` variables, and the data folder."""

import difflib
import re
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from engine.text import plain, printable, quoted, whole_number
from webapp.channels.email import MailServer, read_address
from webapp.channels.posting import is_host
from webapp.store.database import checked_url, sqlite_url

DATABASE_FILE, KEY_FILE = "fusefuda.sqlite3", "secret-key"
DEFAULT_BOT_DELAY = 1.0
LONGEST_BOT_DELAY = 86_400
SHORTEST_SECRET_KEY = 32
DEFAULT_WEBHOOK_HOSTS = "discord.com, discordapp.com, hooks.slack.com"
# The services of Chrome, Chromium, Firefox, Safari and Edge.
DEFAULT_PUSH_HOSTS = (
    "fcm.googleapis.com, jmt17.google.com, updates.push.services.mozilla.com, "
    "*.push.apple.com, *.notify.windows.com"
)
NAMES = (
    *("FUSEFUDA_PUBLIC_URL", "FUSEFUDA_PROXIES", "FUSEFUDA_DATABASE_URL", "FUSEFUDA_SECRET_KEY"),
    *("FUSEFUDA_REGISTRATION", "FUSEFUDA_GAMES_OFF", "FUSEFUDA_BOT_DELAY", "FUSEFUDA_RATE_LIMITS"),
    *("FUSEFUDA_LOG_LEVEL", "FUSEFUDA_SMTP_URL", "FUSEFUDA_MAIL_FROM", "FUSEFUDA_WEBHOOK_HOSTS"),
    *("FUSEFUDA_PUSH_HOSTS", "FUSEFUDA_DAILY_BACKUPS", "FUSEFUDA_WEEKLY_BACKUPS"),
    *("FUSEFUDA_BACKUP_HOUR", "FUSEFUDA_DEBRIEFS", "FUSEFUDA_CONTACT"),
)
_PREFIX = "FUSEFUDA_"


class BadSetting(Exception):
    """A setting cannot be used. The message names it."""


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)
    bot_delay: float
    public_url: str
    """Where links in notices and invitations lead, with no slash at the end."""
    mail: MailServer | None
    webhook_hosts: tuple[str, ...]
    push_hosts: tuple[str, ...]
    public_url_is_set: bool
    proxies: int
    registration: str
    games_off: frozenset[str]
    rate_limits: bool
    debriefs_unasked: bool
    log_level: str
    daily_backups: int
    weekly_backups: int
    backup_hour: int
    contact: str
    """How to reach the host, in their own words."""

    @property
    def is_https(self) -> bool:
        return self.public_url_is_set and self.public_url.startswith("https://")

    @property
    def has_local_links(self) -> bool:
        """Whether the links that the site sends would work only on its own computer."""
        return urlsplit(self.public_url).hostname in ("127.0.0.1", "::1", "localhost")


def load_settings(data: Path, environment: Mapping[str, str], own_url: str) -> Settings:
    """Read the settings, and create the data folder and its secret key if they are missing."""
    _check_spelling(environment)
    bot_delay = _bot_delay(environment.get("FUSEFUDA_BOT_DELAY") or str(DEFAULT_BOT_DELAY))
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Settings(
        data=data.resolve(),
        database_url=database_url(data, environment),
        secret_key=_given_key(environment) or _secret_key(data / KEY_FILE),
        bot_delay=bot_delay,
        public_url=_public_url(environment.get("FUSEFUDA_PUBLIC_URL") or own_url),
        mail=_mail_server(environment),
        webhook_hosts=_hosts(environment, "FUSEFUDA_WEBHOOK_HOSTS", DEFAULT_WEBHOOK_HOSTS),
        push_hosts=_hosts(environment, "FUSEFUDA_PUSH_HOSTS", DEFAULT_PUSH_HOSTS),
        public_url_is_set=bool(environment.get("FUSEFUDA_PUBLIC_URL")),
        proxies=int(_one_of(environment, "FUSEFUDA_PROXIES", *"0123")),
        registration=_one_of(environment, "FUSEFUDA_REGISTRATION", "open", "invitation", "closed"),
        games_off=frozenset(_list(environment.get("FUSEFUDA_GAMES_OFF", ""))),
        rate_limits=_one_of(environment, "FUSEFUDA_RATE_LIMITS", "on", "off") == "on",
        debriefs_unasked=_one_of(environment, "FUSEFUDA_DEBRIEFS", "always", "asked") == "always",
        log_level=_one_of(environment, "FUSEFUDA_LOG_LEVEL", "info", "warning", "error"),
        daily_backups=_number(environment, "FUSEFUDA_DAILY_BACKUPS", 7, most=365),
        weekly_backups=_number(environment, "FUSEFUDA_WEEKLY_BACKUPS", 4, most=520),
        backup_hour=_number(environment, "FUSEFUDA_BACKUP_HOUR", 4, most=23),
        contact=printable(" ".join(environment.get("FUSEFUDA_CONTACT", "").split())),
    )


def _check_spelling(environment: Mapping[str, str]) -> None:
    """Refuse a name that is nearly a setting's. Others pass, since containers set such names."""
    known = [name.removeprefix(_PREFIX) for name in NAMES]
    for name in environment:
        if name.upper().startswith(_PREFIX) and name not in NAMES:
            rest = name.upper().removeprefix(_PREFIX)
            likeness = 0.5 if "BACKUP" in rest else 0.8
            for meant in difflib.get_close_matches(rest, known, 1, likeness):
                raise BadSetting(f"{name} is not a setting. Did you mean {_PREFIX}{meant}?")


def database_url(data: Path, environment: Mapping[str, str]) -> str:
    url = environment.get("FUSEFUDA_DATABASE_URL") or sqlite_url(data.resolve() / DATABASE_FILE)
    try:
        # Many providers give the shorter spelling, which SQLAlchemy does not know.
        return checked_url(re.sub("^postgres://", "postgresql://", url))
    except ValueError:
        raise BadSetting(
            "Cannot open the database: FUSEFUDA_DATABASE_URL must be like "
            "postgresql://USER:PASSWORD@HOST/NAME or sqlite:////PATH."
        ) from None


def _number(environment: Mapping[str, str], name: str, default: int, *, most: int) -> int:
    text = environment.get(name) or str(default)
    number = whole_number(text)
    if number is None or number > most:
        raise BadSetting(f"{name} must be a number from 0 to {most}, not {quoted(text)}.")
    return number


def _hosts(environment: Mapping[str, str], name: str, default: str) -> tuple[str, ...]:
    hosts = tuple(host.rstrip("/") for host in _list(environment.get(name, default)))
    for host in hosts:
        if not is_host(host):
            raise BadSetting(f"{name} must list hosts with no path, not {quoted(host)}.")
    return hosts


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())


def _one_of(environment: Mapping[str, str], name: str, *choices: str) -> str:
    """Read a setting that has a few possible values. The first is the default."""
    value = plain(environment.get(name, "")) or choices[0]
    if value not in choices:
        raise BadSetting(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")
    return value


def _given_key(environment: Mapping[str, str]) -> str:
    key = environment.get("FUSEFUDA_SECRET_KEY", "")
    if 0 < len(key) < SHORTEST_SECRET_KEY:
        raise BadSetting(f"FUSEFUDA_SECRET_KEY needs at least {SHORTEST_SECRET_KEY} characters.")
    return key


def _bot_delay(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= LONGEST_BOT_DELAY:
            return float(text)
    raise BadSetting(
        f"FUSEFUDA_BOT_DELAY must be from 0 to {LONGEST_BOT_DELAY} seconds, not {quoted(text)}."
    )


def _public_url(text: str) -> str:
    with suppress(ValueError):
        is_plain = re.fullmatch(r"https?://[\w.:\[\]%-]+/?", text, re.ASCII)
        if is_plain and urlsplit(text).hostname and urlsplit(text).port != 0:
            return text.rstrip("/")
    raise BadSetting(
        f"FUSEFUDA_PUBLIC_URL must be an http(s) address with no path, not {quoted(text)}."
    )


def _mail_server(environment: Mapping[str, str]) -> MailServer | None:
    url = environment.get("FUSEFUDA_SMTP_URL")
    if not url:
        return None
    if not (sender := read_address(environment.get("FUSEFUDA_MAIL_FROM", ""))):
        raise BadSetting(
            "FUSEFUDA_MAIL_FROM must be an email address with no accents before its @."
        )
    try:
        return MailServer.at(url, sender)
    except ValueError:
        raise BadSetting(
            "FUSEFUDA_SMTP_URL must be like smtp+starttls://USER:PASSWORD@HOST:587, "
            "or smtps://..., or smtp://HOST:25."
        ) from None


def _secret_key(path: Path) -> str:
    if not path.exists():
        # Linked into place whole, so that processes which start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32))
            draft.flush()
            path.hardlink_to(draft.name)
    key = path.read_text().strip()
    if len(key) < SHORTEST_SECRET_KEY:
        raise BadSetting(f"{path} is too short to be a key. Delete it to have a new one made.")
    return key
