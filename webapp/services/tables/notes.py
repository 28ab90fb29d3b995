"""A player's private notes on a game."""

import hashlib

from engine.text import printable
from webapp.services.refusals import check_length
from webapp.services.site import Site
from webapp.services.tables import lookup

LONGEST_NOTES = 2000


def digest(notes: str) -> str:
    """Give a short name for one version of the notes, for a form to say which it began from."""
    return hashlib.blake2s(notes.encode(), digest_size=6).hexdigest()


def save(site: Site, table_id: str, user_id: int, typed: str, was: str) -> bool:
    """Save the notes. Return whether they had changed elsewhere since `was`, and both are kept."""
    text = "\n".join(printable(line.expandtabs(4)) for line in typed.strip().splitlines())
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        if was == digest(text) or text == seat.notes:
            return False
        check_length("notes", text, LONGEST_NOTES)
        if was == digest(seat.notes):
            seat.notes = text
            return False
        newer = seat.notes.splitlines()
        both = "\n".join([*newer, *(line for line in text.splitlines() if line not in newer)])
        check_length("notes", both, 2 * LONGEST_NOTES + 1)
        seat.notes = both
        return True
