"""Saving and cancelling standing orders. Neither changes anything that others can see."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from engine import snapshots
from engine.refusal import N_
from webapp.services.play.moves import LiveGame
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json
from webapp.store.models import SeatRow

Fields: TypeAlias = dict[str, list[str]]


class LateOrder(Conflict):
    """The order's form was for an earlier card or turn."""

    def __init__(self) -> None:
        super().__init__(N_("The game had moved on, so that order came too late."))


def save(
    site: Site,
    table_id: str,
    user_id: int,
    scope: int | None,
    read: Callable[[str], tuple[Struct, Fields]],
) -> None:
    """Save an order, and make its moves at once if it is the seat's turn.

    `read` is given the game's name, and returns the order and the fields to remember.
    """
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        game = LiveGame(site, db, table)
        _check_scope(game, seat, scope)
        order, fields = read(table.game)
        seat.order, seat.order_scope = snapshots.dump(order), scope
        seat.order_draft = snapshots.dump(
            stored_json.load(table, seat.order_draft, Fields) | fields
        )
        seat.catch_up(table.move_count)
        if game.make_due_moves():
            game.pass_turn(user_id)


def cancel(site: Site, table_id: str, user_id: int, scope: int | None) -> None:
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        _check_scope(LiveGame(site, db, table), seat, scope)
        seat.order = None
        seat.revision += 1


def _check_scope(game: LiveGame, seat: SeatRow, scope: int | None) -> None:
    if scope is None or scope != game.order_scope(seat):
        raise LateOrder
