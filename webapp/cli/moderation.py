"""The commands on a site's people and tables, over the same services as the host's page."""

from pathlib import Path

import click

from engine.text import plain, printable
from webapp.cli import values
from webapp.cli.site_command import open_site, site_command
from webapp.presenters.clock import moment
from webapp.presenters.names import marked, names_at
from webapp.presenters.words import SOURCE_LANGUAGE, words_in
from webapp.services.admin import hosts, moderation, people, readmission, renaming
from webapp.services.play.turns import DAY
from webapp.services.refusals import GIVEN


@site_command
def accounts(data: Path) -> None:
    """List the accounts."""
    with open_site(data) as site:
        for one in people.everyone(site):
            name = marked(one.name, one.owner_name, words_in(SOURCE_LANGUAGE))
            _row(one.id, _day(one.created_at), "blocked" if one.is_blocked else "active", name)


@site_command
@click.argument("name")
def make_host(data: Path, name: str) -> None:
    """Let an account use the host's page."""
    with open_site(data) as site:
        hosts.appoint(site, people.id_of(site, name))
        print(f"The account is a host, and can use {site.settings.public_url}/host")


@site_command
@click.argument("name")
def drop_host(data: Path, name: str) -> None:
    """Take the host's page away from an account."""
    with open_site(data) as site:
        hosts.dismiss(site, people.id_of(site, name))
    print("The account is no longer a host.")


@site_command
@click.option("--days", type=values.count, default="7", help="How long it works; 7 by default.")
def invite(data: Path, days: int) -> None:
    """Print a link to register by."""
    with open_site(data) as site:
        print(hosts.invite(site, None, days * DAY))


@site_command
@click.argument("name")
def reset_link(data: Path, name: str) -> None:
    """Print a link back in, which can set a new password."""
    with open_site(data) as site:
        print(readmission.make_link(site, None, people.id_of(site, name)))


@site_command
@click.argument("name")
@click.argument("new_name")
@click.option("--hide-old", is_flag=True, help="Keep the old name off the profile.")
def rename(data: Path, name: str, new_name: str, hide_old: bool) -> None:
    """Change an account's name."""
    with open_site(data) as site:
        user_id = people.id_of(site, name)
        renaming.rename(site, None, user_id, new_name, "", shows_former=not hide_old)
    print("The account is renamed.")


@site_command
@click.argument("name")
def block(data: Path, name: str) -> None:
    """Stop an account from signing in."""
    with open_site(data) as site:
        people.block(site, None, people.id_of(site, name), GIVEN)
    print("The account is blocked, and signed out everywhere.")


@site_command
@click.argument("name")
def unblock(data: Path, name: str) -> None:
    """Let a blocked account sign in again."""
    with open_site(data) as site:
        people.unblock(site, None, people.id_of(site, name))
    print("The account can sign in again.")


@site_command
@click.option("--all", "ended_too", is_flag=True, help="Ended ones too.")
def tables(data: Path, ended_too: bool) -> None:
    """List the open tables."""
    with open_site(data) as site:
        for info in moderation.all_tables(site, ended_too=ended_too):
            names = ", ".join(names_at(info, words_in(SOURCE_LANGUAGE)))
            _row(info.id, info.game, info.status, info.move_count, _day(info.changed_at), names)


@site_command
@click.argument("table")
def end_table(data: Path, table: str) -> None:
    """Cancel or abandon a table."""
    with open_site(data) as site:
        info = moderation.end_table(site, None, moderation.find_table(site, table).id, GIVEN)
    print(f"Table {info.id} is {info.status}.")


@site_command
@click.argument("table")
def unlist(data: Path, table: str) -> None:
    """Take a table off the lobby."""
    with open_site(data) as site:
        moderation.unlist_table(site, None, moderation.find_table(site, table).id)
    print("The table is not in the lobby.")


@site_command
@click.argument("place", metavar="TABLE|CIRCLE")
def chat(data: Path, place: str) -> None:
    """List a table's or a circle's chat, with line numbers."""
    with open_site(data) as site:
        if "/c/" in place:
            mark, lines = "c", moderation.chat_in_circle(site, place)
        else:
            mark, lines = "", moderation.chat_at_table(site, moderation.find_table(site, place).id)
    for said in lines:
        _row(f"{mark}{said.id}", said.name, said.text)


def _line(text: str) -> tuple[bool, int]:
    """Read a line's number, and whether it is a circle's."""
    return plain(text).startswith("c"), values.count(plain(text).removeprefix("c"))


@site_command
@click.argument("line", type=_line)
def delete_chat(data: Path, line: tuple[bool, int]) -> None:
    """Delete a line of chat."""
    is_of_a_circle, number = line
    with open_site(data) as site, hosts.acting(site, None) as host:
        (moderation.delete_circle_line if is_of_a_circle else moderation.delete_line)(host, number)
    print("The line is deleted.")


def _row(*cells: object) -> None:
    print("\t".join(printable(str(cell)) for cell in cells))


def _day(time: float) -> str:
    return f"{moment(time):%Y-%m-%d}"
