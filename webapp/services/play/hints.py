"""The expert's advice, for someone who plays alone."""

from msgspec import Struct

from engine.basics import Seat
from engine.game import Game, think
from engine.refusal import N_
from webapp.services import limits
from webapp.services.play import game_state
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.services.tables.info import TableInfo, describe


def are_offered(game: Game, info: TableInfo, options: Struct) -> bool:
    """Say whether a table has hints: only for one person alone, with no memory rule."""
    return info.people == 1 and game.offers_help(options)


def ask(site: Site, table_id: str, user_id: int) -> None:
    """Have the expert choose a move, and keep it as the seat's hint until the next move."""
    with site.database.read() as db:
        table = lookup.find_visible(db, table_id, user_id)
        game, info = lookup.game_of(site, table), describe(table)
        if not table.seat_of(user_id) or not are_offered(
            game, info, stored_json.options_of(game.rules, table)
        ):
            raise Forbidden(N_("Hints are for someone who plays alone, with no memory rule."))
        if table.to_move is None or not info.needs(user_id):
            raise Conflict(N_("It is not your turn."))
        if table.seats[table.to_move].hint:
            return
        known = game_state.knowledge(db, game.rules, table, Seat(table.to_move))
    site.spend(limits.HINTS, user_id)
    move = think(game.bots["expert"], known, site.chance.getrandbits(64))
    with lookup.as_player(site, table_id, user_id) as (_, table, seat):
        if table.move_count == info.move_count:
            seat.hint = move
