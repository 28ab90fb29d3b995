"""The host's commands. They all work while the site runs. See docs/hosting.md."""

from argparse import Namespace

from engine.text import printable
from webapp.cli.opening import command, open_site
from webapp.presenters.clock import moment
from webapp.presenters.names import names_at
from webapp.presenters.words import SOURCE_LANGUAGE, words_in
from webapp.services import admission, audit, hosting
from webapp.services.turns import DAY
from webapp.store import backups


@command
def backup(arguments: Namespace) -> None:
    with open_site(arguments, upgrade=False) as site:
        backups.back_up(site.database, arguments.file)
    print(f"The site is backed up in {arguments.file}.")


@command
def restore(arguments: Namespace) -> None:
    with open_site(arguments, create=True, upgrade=False) as site:
        backups.restore(arguments.file, site.database, replace=arguments.replace)
    print(f"The site is restored from {arguments.file}.")


@command
def check(arguments: Namespace) -> int:
    checked = faulty = 0
    with open_site(arguments) as site:
        for info in hosting.all_tables(site, ended_too=True):
            checked += 1
            if fault := audit.fault_in(site, info.id):
                faulty += 1
                print(f"{info.id}: {fault}")
    print(f"Tables checked: {checked}. With faults: {faulty}.")
    return 1 if faulty else 0


@command
def accounts(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        for one in hosting.members(site):
            _row(one.id, _day(one.created_at), "blocked" if one.is_blocked else "active", one.name)


@command
def tables(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        for info in hosting.all_tables(site, ended_too=arguments.all):
            names = ", ".join(names_at(info, words_in(SOURCE_LANGUAGE)))
            _row(info.id, info.game, info.status, info.move_count, _day(info.changed_at), names)


@command
def invite(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        print(admission.invitation_link(site, arguments.days * DAY))


@command
def reset_link(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        print(hosting.reset_link(site, arguments.name))


@command
def block(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        hosting.block(site, arguments.name)
    print("The account is blocked, and signed out everywhere.")


@command
def unblock(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        hosting.unblock(site, arguments.name)
    print("The account can sign in again.")


@command
def end_table(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        info = hosting.end_table(site, arguments.table)
    print(f"Table {info.id} is {info.status}.")


@command
def chat(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        for said in hosting.chat_at(site, arguments.table):
            _row(said.id, said.name, said.text)


@command
def delete_chat(arguments: Namespace) -> None:
    with open_site(arguments) as site:
        hosting.delete_chat_line(site, arguments.line)
    print("The line is deleted.")


def _row(*cells: object) -> None:
    print(*(printable(str(cell)) for cell in cells), sep="\t")


def _day(time: float) -> str:
    return f"{moment(time):%Y-%m-%d}"
