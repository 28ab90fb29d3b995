"""The `fusefuda` command. See docs/reference.md."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from engine.game import DEFAULT_LEVEL, LEVELS, check_level
from engine.refusal import Refusal
from engine.text import plain, quoted, whole_number

SPECTATOR = "spectator"
MOST_COUNTED = 10_000_000


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Names come in any script, whatever the terminal's locale says.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    # Loaded late: reading a record needs no server, and the bots' process imports this module.
    command = getattr(import_module(f"webapp.cli.{arguments.module}"), arguments.command)
    try:
        status: int = command(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="fusefuda", description="Card games of hidden faces.")
    parser.add_argument("--version", action="version", version=version("fusefuda"))
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser("serve", help="run the site and its worker")
    serve.set_defaults(module="server")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
    serve.add_argument("--port", type=_port, default=8000, help="0 picks a free one")
    serve.add_argument("--data", type=Path, metavar="DIR", help="for the database and the key")

    replay = commands.add_parser("replay", help="print the log and the result of records")
    replay.add_argument("--json", action="store_true", help="one line of JSON for each file")
    replay.add_argument(
        "--seat", type=_seat, metavar="N", help=f"only what seat N, or {SPECTATOR}, sees"
    )

    suggest = commands.add_parser("suggest", help="print a bot's move for the seat to move")
    suggest.add_argument("--level", type=_level, default=DEFAULT_LEVEL, metavar="|".join(LEVELS))
    suggest.add_argument("--seed", type=int, default=0, metavar="S")

    for reader in (replay, suggest):
        reader.set_defaults(module="records")
        reader.add_argument("--language", choices=("en", "ja"), default="en")
        reader.add_argument("files", nargs="+", type=Path, metavar="FILE")

    arena = commands.add_parser("arena", help="play bots against one another")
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
    return parser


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
