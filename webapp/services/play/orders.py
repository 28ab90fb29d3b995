"""Saving and cancelling standing orders. Neither changes anything that others can see."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from engine import snapshots
from engine.refusal import N_
from engine.views import AnyView
from webapp.services.play.moves import LiveGame
from webapp.services.refusals import Conflict
from webapp.services.site import Site
from webapp.services.tables import lookup, stored_json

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
    read: Callable[[str, AnyView], tuple[Struct, Fields]],
) -> None:
    """Save an order, and make its moves at once if it is the seat's turn.

    `read` is given the game's name and the seat's view, and returns the order and the fields to
    remember.
    """
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        game = LiveGame(site, db, table)
        if scope is None or scope != game.order_scope(seat):
            raise LateOrder
        order, fields = read(table.game, game.view(seat))
        seat.order, seat.order_scope = snapshots.dump(order), scope
        seat.order_draft = snapshots.dump(
            stored_json.load(table, seat.order_draft, Fields) | fields
        )
        seat.catch_up(table.move_count)
        if game.make_due_moves():
            game.pass_turn(user_id)


def cancel(site: Site, table_id: str, user_id: int, scope: int | None) -> None:
    """Drop an order. A form from an earlier card or turn can do so while that same order lasts."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        now = LiveGame(site, db, table).order_scope(seat)
        since = seat.order_scope if seat.order else now
        if scope is None or now is None or since is None or not since <= scope <= now:
            raise LateOrder
        seat.order = None
        seat.revision += 1
