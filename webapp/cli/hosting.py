"""The commands on a site's data. All but `restore` work while it runs. See docs/hosting.md."""

from collections.abc import Iterator
from pathlib import Path

import click

from webapp.cli import running_site, values
from webapp.cli.site_command import open_site, site_command
from webapp.presenters.clock import moment
from webapp.services.admin import audit, moderation, restoring, tidying
from webapp.services.admin.secret_key import COST_OF_A_NEW_ONE
from webapp.settings import KEY_FILE
from webapp.store import backups


@site_command
@click.argument("file", type=values.ANY_PATH)
def backup(data: Path, file: Path) -> None:
    """Copy the whole site to a new file."""
    with open_site(data, upgrade=False) as site:
        backups.back_up(site.database, file)
    print(f"The site is backed up in {file}.")


@site_command
@click.argument("file", type=values.ANY_PATH)
@click.option("--replace", is_flag=True, help="Overwrite a site that has accounts.")
def restore(data: Path, file: Path, replace: bool) -> None:
    """Load a backup, into SQLite or PostgreSQL."""
    had_key_file = (data / KEY_FILE).exists()
    with open_site(data, create=True, look_inside=False) as site:
        last_url = running_site.last_database(data) or site.settings.database_url
        try:
            with running_site.keeping_stopped(data):
                report = restoring.restore(site, file, last_url, replace=replace)
        except TimeoutError:
            raise backups.CannotRestore("The site is running. Stop it first.") from None
    print(f"The site is restored from {file}.")
    has_new_key = report.has_another_key or ((data / KEY_FILE).exists() and not had_key_file)
    for line in _consequences(report, data, has_new_key=has_new_key):
        print(line)


def _consequences(report: restoring.Report, data: Path, *, has_new_key: bool) -> Iterator[str]:
    yield f"It stands as it did at about {moment(report.back_to):%Y-%m-%d %H:%M} UTC."
    if report.set_aside:
        yield f"The database that it replaces is kept in {report.set_aside}."
    if report.games_dealt_again:
        yield (
            f"Running games that went back: {report.games_dealt_again}. Their unseen cards are "
            "dealt again, and each of their players can call the game off."
        )
    if report.keeps_revocations:
        yield "What was revoked after the backup stays revoked."
    else:
        yield (
            "No later database of this site could be read, so links that work once have ended. "
            "Whatever else was revoked after the backup may have come back: sign-ins, old "
            "passwords, programs' tokens, circles' links, deleted chat, and accounts and members "
            "that were blocked, deleted or removed. Tell the players."
        )
    if report.needs_its_key:
        yield (
            "This backup is from a88dc9d, so its players stay signed in only with the secret key "
            f"that the site had then. See that it is in {data / KEY_FILE}."
        )
    elif has_new_key:
        yield (
            f"The secret key is new. {COST_OF_A_NEW_ONE} If you have the old one, put it in "
            f"{data / KEY_FILE} before you start the site."
        )


@site_command
def check(data: Path) -> int:
    """Replay every stored game against its snapshots."""
    checked = faulty = 0
    with open_site(data) as site:
        for info in moderation.all_tables(site, ended_too=True):
            checked += 1
            if fault := audit.fault_in(site, info.id):
                faulty += 1
                print(f"{info.id}: {fault}")
    print(f"Tables checked: {checked}. With faults: {faulty}.")
    return 1 if faulty else 0


@site_command
def rebuild_ratings(data: Path) -> None:
    """Work out all totals and ratings afresh."""
    with open_site(data) as site:
        print(f"Games rated: {tidying.rate_again(site)}.")
