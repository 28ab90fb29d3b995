"""The expert's advice, for someone who plays alone."""

from msgspec import Struct

from engine.basics import Seat
from engine.game import Game, think
from engine.refusal import N_
from webapp.services import limits, positions, tables
from webapp.services.refusals import Conflict, Forbidden
from webapp.services.site import Site


def are_offered(game: Game, info: tables.TableInfo, options: Struct) -> bool:
    return info.people == 1 and game.offers_help(options)


def ask(site: Site, table_id: str, user_id: int) -> None:
    """The hint stays until the next move, and asking again costs nothing."""
    with site.database.read() as session:
        table = tables.find_visible(session, table_id, user_id)
        game, info = tables.game_of(site, table), tables.describe(table)
        if not table.seat_of(user_id) or not are_offered(
            game, info, positions.options_of(game.rules, table)
        ):
            raise Forbidden(N_("Hints are for someone who plays alone, with no memory rule."))
        if table.to_move is None or not info.needs(user_id):
            raise Conflict(N_("It is not your turn."))
        if table.seats[table.to_move].hint:
            return
        known = positions.knowledge(session, game.rules, table, Seat(table.to_move))
    site.spend(limits.HINTS, user_id)
    move = think(game.bots["expert"], known, site.chance.getrandbits(64))
    with tables.as_player(site, table_id, user_id) as (_, table, seat):
        if table.move_count == info.move_count:
            seat.hint = move
            seat.revision += 1
