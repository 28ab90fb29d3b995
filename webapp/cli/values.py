"""Readers for the values of options, which take them as people type them: ３ is 3."""

from pathlib import Path

import click

from engine.levels import check_level
from engine.refusal import Refusal
from engine.text import plain, quoted, whole_number

SPECTATOR = "spectator"
MOST_COUNTED = 1_000_000_000
ANY_PATH = click.Path(readable=False, path_type=Path)
"""Unchecked, since the command's own sentence says more about a bad one."""


def count(text: str) -> int:
    """Read a whole number of at least 1."""
    number = whole_number(text)
    if not number or number > MOST_COUNTED:
        raise ValueError(f"{quoted(text)} is not from 1 to {MOST_COUNTED:,}")
    return number


def port(text: str) -> int:
    number = whole_number(text)
    if number is None or number > 65535:
        raise ValueError(f"{quoted(text)} is not a port from 0 to 65535")
    return number


def seat(text: str) -> int | str:
    """Read a seat's number, or the word for a spectator."""
    found = SPECTATOR if plain(text) == SPECTATOR else whole_number(text)
    if found is None:
        raise ValueError(f"{quoted(text)} is not a seat number or {SPECTATOR}")
    return found


def level(text: str) -> str:
    try:
        check_level(plain(text))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    return plain(text)
