"""A player's private notes on a game."""

from engine.text import printable
from webapp.services.refusals import check_length
from webapp.services.site import Site
from webapp.services.tables import lookup

LONGEST_NOTES = 2000


def save(site: Site, table_id: str, user_id: int, typed: str) -> None:
    text = "\n".join(printable(line.expandtabs(4)) for line in typed.strip().splitlines())
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        check_length("notes", text, LONGEST_NOTES)
        seat.notes = text
        seat.revision += 1
