"""Reading words and numbers as people type them."""

import json
import unicodedata

LONGEST_QUOTE = 40
LONGEST_NUMBER = 12


def plain(text: str) -> str:
    """Fold away capitals, full-width forms and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def whole_number(value: object) -> int | None:
    """The number from 0 up that `value` is or spells, if any."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int:
        return value if value >= 0 else None
    digits = plain(value) if isinstance(value, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) <= LONGEST_NUMBER else None


def printable(text: str) -> str:
    """Keep text on one line, and out of a terminal's controls."""
    unsafe = {"Cc", "Cs", "Zl", "Zp"}
    return "".join("\ufffd" if unicodedata.category(char) in unsafe else char for char in text)


def quoted(value: object) -> str:
    """Someone's input, made fit to repeat in a message."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    text = printable(str(value))
    return f'"{text[:LONGEST_QUOTE]}…"' if len(text) > LONGEST_QUOTE else f'"{text}"'
