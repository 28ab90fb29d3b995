"""Recording how much of a game its player has seen."""

from webapp.services.site import Site
from webapp.services.tables import lookup


def dismiss(site: Site, table_id: str, user_id: int, moves_seen: int | None) -> None:
    """Mark as seen the moves that the page showed. Later ones stay, and so do their cards."""
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        if moves_seen is None or moves_seen >= table.move_count:
            seat.catch_up(table.move_count)
        else:
            seat.moves_seen = max(seat.moves_seen, moves_seen)


def mark_ending_seen(site: Site, table_id: str, user_id: int, number: int | None) -> None:
    """Record that an ending has been played out for a player, so that it is not again."""
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        seat.ending_seen = max(seat.ending_seen, number or 0)


def put_tips_away(site: Site, table_id: str, user_id: int) -> None:
    """Stop opening the help for each new kind of decision."""
    with lookup.as_player(site, table_id, user_id) as (_, _, seat):
        seat.gets_tips = False
