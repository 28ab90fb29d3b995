"""The list of `fusefuda`'s commands."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import cast

import click

_MODULES = {
    "server": ["serve", "worker"],
    "doctor": ["doctor"],
    "hosting": ["backup", "restore", "check", "rebuild-ratings"],
    "moderation": [
        *("accounts", "make-host", "drop-host", "invite", "reset-link", "rename", "block"),
        *("unblock", "tables", "end-table", "unlist", "chat", "delete-chat"),
    ],
    "records": ["replay", "suggest", "debrief"],
    "arena": ["arena"],
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that reading a record loads no server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _MODULES.items():
            if cmd_name in names:
                return _load(module, cmd_name)
        return None


def _load(module: str, name: str) -> click.Command:
    needs_unix = module != "records"
    if needs_unix and not all(map(find_spec, ("fcntl", "resource"))):
        sentence = f"`fusefuda {name}` needs Linux or macOS. On Windows, run it in WSL."

        def refuse(**_: object) -> None:
            raise click.ClickException(sentence)

        anything = click.Argument(["arguments"], nargs=-1, type=click.UNPROCESSED)
        settings = {"ignore_unknown_options": True}
        return click.Command(name, settings, refuse, [anything], help=sentence)
    return cast(click.Command, vars(import_module(f"webapp.cli.{module}"))[name.replace("-", "_")])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fusefuda", message="%(version)s")
def fusefuda() -> None:
    """Card games of hidden faces."""


@fusefuda.result_callback()
def _flush(status: int | None) -> int | None:
    """Flush the output here, where Click still handles a broken pipe."""
    sys.stdout.flush()
    return status
