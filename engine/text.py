"""Normalise words and numbers as people type them, and quote them safely in messages."""

import json
import re
import unicodedata
from typing import Literal

LONGEST_QUOTE = 40
LONGEST_NUMBER = 12
LONGEST_NORMALISED = 300

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}


def normalised(text: str, form: Literal["NFC", "NFKC"] = "NFKC") -> str:
    """Normalise text, unless it is longer than any word, name or address that has a use.

    The time that it takes grows with the square of a run of accents, and no other thread runs.
    """
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_NORMALISED else text


def plain(text: str) -> str:
    """Normalise text for comparing: lower case, no full-width forms and no stray spaces."""
    return " ".join(normalised(text.strip()).casefold().split())


def whole_number(value: object) -> int | None:
    """Read a non-negative integer from an int, a whole float or digits, or return None."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int:
        return value if value >= 0 else None
    digits = plain(value) if isinstance(value, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) <= LONGEST_NUMBER else None


def printable(text: str) -> str:
    """Replace line breaks, control characters and lone surrogates with U+FFFD.

    The result stays on one line, and cannot send commands to a terminal.
    """
    unsafe = {"Cc", "Cs", "Zl", "Zp"}
    return "".join("\ufffd" if unicodedata.category(char) in unsafe else char for char in text)


def isolated(text: str) -> str:
    """Make someone's text safe to put into a sentence, whose order it could otherwise change."""
    if text.isascii():
        return text
    text = _DIRECTION_CONTROLS.sub("", text)
    is_right_to_left = not _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text))
    return f"\u2068{text}\u2069" if is_right_to_left else text


def quoted(value: object) -> str:
    """Quote someone's input for an error message, shortened and made printable."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    text = printable(str(value))
    return f'"{isolated(text[:LONGEST_QUOTE])}{"…" * (len(text) > LONGEST_QUOTE)}"'
