"""Turning a game that is over back into a record."""

from collections.abc import Callable

from engine.basics import Move, Seat
from engine.records import Record
from webapp.services.play import game_state
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.services.tables.info import TableInfo, describe
from webapp.store import moves


def record_of(
    site: Site, table_id: str, user_id: int | None, names: Callable[[TableInfo], tuple[str, ...]]
) -> Record:
    """Load a game's deal and moves. `names` says what the record is to call the players."""
    with site.database.read() as db:
        table = lookup.find_over(db, table_id, user_id)
        rules = lookup.game_of(site, table).rules
        return Record(
            rules=rules,
            players=names(describe(table)),
            options=stored_json.options_of(rules, table),
            deal=game_state.load_deal(db, rules, table),
            moves=tuple((Seat(seat), Move(move)) for seat, move in moves.made(db, table_id)),
        )
