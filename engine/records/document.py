"""Parse a record file's bytes into a JSON object, within limits on size and depth."""

import json
import re
from typing import Any

from engine.records.record import BadRecord
from engine.refusal import N_
from engine.text import plain, quoted

MAX_BYTES = 1_000_000
TOO_BIG = N_("The file is over 1 MB, far more than any game needs.")
MAX_DEPTH = 20

_NOT_A_RECORD = N_(
    "The file is not a record. It is not valid JSON: a record starts with {. "
    "If it is a zip file, unpack it."
)
_NOT_TEXT = N_(
    "The file is not a record, since its text cannot be read as JSON. If it is a zip file, unpack "
    "it. If it is a record in another encoding, save it as UTF-8."
)
_STRING_OR_ELSE = re.compile(r'"(?:[^"\\]|\\.)*+"?|([^"]+)', re.DOTALL)
_HALF_WIDTH = str.maketrans("０１２３４５６７８９，：［］｛｝\u3000", "0123456789,:[]{} ")


def read_document(data: bytes) -> dict[str, Any]:
    """Parse a record file into a JSON object, or raise BadRecord with the cause.

    Keys are normalised with `plain`. Values are left as they are.
    """
    if len(data) > MAX_BYTES:
        raise BadRecord(TOO_BIG)
    too_deep = BadRecord(N_("The file nests more than %(depth)s levels deep."), depth=MAX_DEPTH)
    try:
        document = _parse(data)
    except UnicodeDecodeError:
        raise BadRecord(_NOT_TEXT) from None
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise BadRecord(N_("The file holds a number that is far too long.")) from None
    if _deeper_than(MAX_DEPTH, document):
        raise too_deep
    if not isinstance(document, dict):
        raise BadRecord(N_("A record is one JSON object, and this file holds something else."))
    return document


def _parse(data: bytes) -> object:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        return json.loads(_repair(error.doc), object_pairs_hook=_without_repeats)


def _repair(text: str) -> str:
    """Fix capitals (TRUE) and full-width characters outside strings, and drop repeated BOMs."""
    return _STRING_OR_ELSE.sub(
        lambda piece: piece[1].translate(_HALF_WIDTH).lower() if piece[1] else piece[0],
        text.lstrip("\ufeff"),
    )


def _not_json(error: json.JSONDecodeError) -> BadRecord:
    if not error.doc.strip():
        return BadRecord(N_("The file is empty."))
    if not error.doc[: error.pos].strip():
        return BadRecord(_NOT_A_RECORD)
    return BadRecord(
        N_("The file is not valid JSON at line %(line)s, column %(column)s."),
        line=error.lineno,
        column=error.colno,
    )


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Build a JSON object with normalised keys, and refuse a key that is given twice."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if plain(key) in found:
            raise BadRecord(N_("The key %(key)s appears twice."), key=quoted(key))
        found[plain(key)] = value
    return found


def _deeper_than(depth: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(depth - 1, item) for item in inner)
