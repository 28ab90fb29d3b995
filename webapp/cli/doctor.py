"""`fusefuda doctor`: a line for each thing that a site needs. See docs/hosting.md."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import urlopen

import click

from engine.text import printable
from webapp.channels import Message, Misconfigured, Rejected, TryLater, Undeliverable, email
from webapp.cli import running_site
from webapp.cli.site_command import holds_a_site, opened, site_command
from webapp.services.admin import health
from webapp.services.admin.health import Finding
from webapp.services.site import Site
from webapp.settings import NAMES, BadSetting, Settings, load_settings
from webapp.store import backups
from webapp.store.database import without_password
from webapp.store.migrate import LATEST, CannotMigrate, schema_in

TIMEOUT = 5

_SECRET = ("FUSEFUDA_SECRET_KEY", "FUSEFUDA_SMTP_URL", "FUSEFUDA_DATABASE_URL")
_TEST = Message("A test from Fusefuda", "This site can send mail.\n")


@site_command
@click.option("--test-mail", metavar="ADDRESS", help="Also send a message to this address.")
def doctor(data: Path, test_mail: str | None) -> int:
    """Say what is well with the site, and what to do about what is not."""
    if not data.is_dir():
        raise BadSetting(f"There is no site in {data}. Name its folder with --data.")
    is_fit = True
    for one in _examine(data, test_mail):
        sentence, remedy = one.in_english
        line = f"{one.state:8}{one.topic}: {sentence.rstrip('.')}. {remedy}"
        print(printable(line).rstrip())
        is_fit &= one.state != "trouble"
    return 0 if is_fit else 1


def _examine(data: Path, test_mail: str | None) -> Iterator[Finding]:
    is_running, started = running_site.is_running(data), running_site.last_started(data)
    is_recorded = is_running and (data / running_site.SETTINGS_FILE).exists()
    variables = started.variables if is_recorded else started.variables | dict(os.environ)
    try:
        # A folder that has no site yet is left as it is.
        with TemporaryDirectory() as spare:
            settings = load_settings(
                data if holds_a_site(data) else Path(spare), variables, started.own_url
            )
    except BadSetting as error:
        yield Finding("settings", str(error), "trouble")
        return
    yield _settings(variables, is_running)
    if not holds_a_site(data):
        yield Finding(
            "database", f"there is no site in {data} yet", "note", "`fusefuda serve` makes one."
        )
        return
    with ExitStack() as stack:
        try:
            site = stack.enter_context(
                opened(data, variables, started.own_url, create=True, upgrade=False)
            )
        except (BadSetting, CannotMigrate) as error:
            yield Finding("database", str(error), "trouble")
            yield health.space(settings)
            return
        yield (version := _version(site))
        if version.state == "ok":
            yield from _on_site(site, is_running, test_mail)


def _on_site(site: Site, is_running: bool, test_mail: str | None) -> Iterator[Finding]:
    # First, since a test that works ends the trouble that the worker has noted.
    tried = _try_mail(site, test_mail)
    for finding in health.findings(site, is_running=is_running):
        if tried and finding.topic == "mail" and (finding.state == "ok" or tried.state != "ok"):
            yield tried
        else:
            yield finding
    if is_running and site.settings.public_url_is_set:
        yield _try_public_address(site.settings)


def _settings(variables: Mapping[str, str], is_running: bool) -> Finding:
    given = [
        f"{name}={'(set)' if name in _SECRET and variables[name] else variables[name]}"
        for name in NAMES
        if name in variables
    ]
    whose = "the running site has" if is_running else "the site has"
    return Finding("settings", f"{whose} {', '.join(given) or 'the defaults'}")


def _version(site: Site) -> Finding:
    schema, dialect = schema_in(site.database), site.database.engine.dialect
    version = ".".join(map(str, dialect.server_version_info or ()))
    where = f"{'SQLite' if site.database.is_sqlite else 'PostgreSQL'} {version}"
    sentence = (
        f"{where} at {without_password(site.settings.database_url)}, schema {schema or 'none'}"
    )
    if schema is None and (lost := health.lost_database(site.settings)):
        return lost
    if backups.is_damaged(site.database):
        remedy = "Stop the site, and restore a backup."
        return Finding("database", f"{sentence}, is damaged", "trouble", remedy)
    if schema != LATEST:
        return Finding("database", sentence, "note", f"`fusefuda serve` brings it to {LATEST}.")
    return Finding("database", sentence)


def _try_mail(site: Site, address: str | None) -> Finding | None:
    server = site.settings.mail
    if server is None:
        missing = Finding("mail", "none is set up", "trouble", "Set FUSEFUDA_SMTP_URL.")
        return missing if address else None
    remedy = "Check FUSEFUDA_SMTP_URL and FUSEFUDA_MAIL_FROM."
    try:
        if address is None:
            with email.connected(server):
                hint = "`--test-mail ADDRESS` sends a message."
                return Finding("mail", f"{server.host} answers", remedy=hint)
        if not (recipient := email.read_address(address)):
            return Finding("mail", "what follows --test-mail is not an address", "trouble")
        email.Email(server).send(recipient, _TEST)
    except Misconfigured as failure:
        return Finding("mail", f"{server.host}: {failure}", "trouble", remedy)
    except (TryLater, Rejected, Undeliverable) as failure:
        return Finding(
            "mail", f"the message was not taken: {failure}", "trouble", "Try another address."
        )
    health.note_mail(site, None)
    return Finding("mail", f"{server.host} has taken a message for {address}")


def _try_public_address(settings: Settings) -> Finding:
    remedy = "Check its DNS name, the proxy and the firewall."
    try:
        with urlopen(f"{settings.public_url}/static/icon.svg", timeout=TIMEOUT) as answer:
            if "Fusefuda" in answer.headers:
                return Finding("proxy", "the public address leads to the site")
        cause = "something else answers there"
    except HTTPError as error:
        cause = f"it answers with {error.code}"
    except (OSError, HTTPException) as error:
        # Some networks do not let a machine reach its own public address.
        sentence = (
            f"the public address cannot be reached from here ({getattr(error, 'reason', error)})"
        )
        return Finding("proxy", sentence, "note", f"If a browser cannot either: {remedy}")
    return Finding(
        "proxy", f"the public address does not lead to the site: {cause}", "trouble", remedy
    )
