"""The `fusefuda` command. See docs/reference.md."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from engine.levels import DEFAULT_LEVEL, LEVELS, check_level
from engine.refusal import Refusal
from engine.text import plain, quoted, whole_number

SPECTATOR = "spectator"
MOST_COUNTED = 1_000_000_000


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names come in any script, whatever the terminal's locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Nothing here multiplies matrices, and idle threads would catch signals and take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = _parser().parse_args(argv)
    # Loaded late: reading a record needs no server, and the bots' process imports this module.
    command = getattr(
        import_module(f"webapp.cli.{arguments.module}"), arguments.command.replace("-", "_")
    )
    try:
        status: int = command(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fusefuda", description="Card games of hidden faces.")
    parser.add_argument("--version", action="version", version=version("fusefuda"))
    commands = parser.add_subparsers(dest="command", required=True)
    _add_site_commands(commands.add_parser)
    _add_game_commands(commands.add_parser)
    return parser


def _add_site_commands(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    def add(name: str, does: str, module: str = "hosting") -> Callable[..., object]:
        command = add_parser(name, help=does, description=does)
        command.set_defaults(module=module)
        command.add_argument("--data", type=Path, metavar="DIR", help="the site's data folder")
        return command.add_argument

    serve = add("serve", "run the site and its worker", "server")
    serve("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve("--port", type=_port, default=8000, help="0 picks a free one")
    serve("--processes", type=_count, default=1, metavar="N", help="for pages; up to one a core")
    serve("--no-worker", action="store_true", help="leave that to `fusefuda worker`")
    add("worker", "run the bots, clocks and notices, with no pages", "server")

    add("backup", "copy the whole site to a new file")("file", type=Path, metavar="FILE")
    restore = add("restore", "load a backup, into SQLite or PostgreSQL")
    restore("file", type=Path, metavar="FILE")
    restore("--replace", action="store_true", help="overwrite a site that has accounts")
    add("check", "replay every stored game against its snapshots")

    add("accounts", "list the accounts")
    add("invite", "print a link to register by")("--days", type=_count, default=7, metavar="N")
    add("reset-link", "print a link that sets a new password, once")("name", metavar="NAME")
    add("block", "stop an account from signing in")("name", metavar="NAME")
    add("unblock", "let it sign in again")("name", metavar="NAME")
    add("tables", "list the open tables")("--all", action="store_true", help="ended ones too")
    add("end-table", "cancel or abandon a table")("table", metavar="TABLE")
    add("chat", "list a table's chat, with line numbers")("table", metavar="TABLE")
    add("delete-chat", "delete a line of chat")("line", type=_count, metavar="LINE")


def _add_game_commands(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    replay = add_parser("replay", help="print the log and the result of records")
    replay.add_argument("--json", action="store_true", help="one line of JSON for each file")
    replay.add_argument(
        "--seat", type=_seat, metavar="N", help=f"only what seat N, or {SPECTATOR}, sees"
    )

    suggest = add_parser("suggest", help="print a bot's move for the seat to move")
    suggest.add_argument("--level", type=_level, default=DEFAULT_LEVEL, metavar="|".join(LEVELS))
    suggest.add_argument("--seed", type=int, default=0, metavar="S")

    for reader in (replay, suggest):
        reader.set_defaults(module="records")
        reader.add_argument("--language", choices=("en", "ja"), default="en")
        reader.add_argument("files", nargs="+", type=Path, metavar="FILE")

    arena = add_parser("arena", help="play bots against one another")
    arena.set_defaults(module="arena")
    arena.add_argument("game", metavar="GAME")
    arena.add_argument(
        "players", nargs="+", metavar="PLAYER", help="a level or a style; the last fills the table"
    )
    arena.add_argument("--seats", type=_count, default=4, metavar="N")
    arena.add_argument("--games", type=_count, default=400, metavar="N")
    arena.add_argument("--seed", type=int, default=0, metavar="S")
    arena.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    arena.add_argument("--jobs", type=_count, metavar="N", help="by default, one for each core")


def _count(text: str) -> int:
    count = whole_number(text)
    if not count or count > MOST_COUNTED:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not from 1 to {MOST_COUNTED:,}")
    return count


def _port(text: str) -> int:
    port = whole_number(text)
    if port is None or port > 65535:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a port from 0 to 65535")
    return port


def _seat(text: str) -> int | str:
    seat = SPECTATOR if plain(text) == SPECTATOR else whole_number(text)
    if seat is None:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a seat number or {SPECTATOR}")
    return seat


def _level(text: str) -> str:
    try:
        check_level(plain(text))
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None
    return plain(text)
