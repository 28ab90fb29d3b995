"""Saving and cancelling standing orders. Neither changes anything that others can see."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec import Struct

from engine import snapshots
from engine.refusal import N_
from engine.views import AnyView
from webapp.services.play import plans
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


class PlayedOrder(Conflict):
    def __init__(self) -> None:
        super().__init__(N_("Your order had already been played, so nothing was changed."))


class ChangedOrder(Conflict):
    def __init__(self) -> None:
        super().__init__(N_("Your order had changed in another tab. Check it, and press again."))


@dataclass(frozen=True)
class Shown:
    """What the page of an order's form showed."""

    scope: int | None
    moves_seen: int | None
    """How far it told of the moves made for the player. The recap is cleared only if that is all
    of them, or a drawn card might never be shown."""
    order: str
    """The `digest` of the order that the form is to replace."""

    def check(self, seat: SeatRow) -> None:
        """Raise ChangedOrder if the seat has an order that the page did not show."""
        if seat.order and self.order != digest(seat):
            raise ChangedOrder


def digest(seat: SeatRow) -> str:
    """Give a short name for a seat's order, or for its having none."""
    return hashlib.blake2s((seat.order or "").encode(), digest_size=4).hexdigest()


def save(
    site: Site,
    table_id: str,
    user_id: int,
    shown: Shown,
    read: Callable[[str, AnyView], tuple[Struct, Fields]],
) -> None:
    """Save an order, and make its moves at once if it is the seat's turn.

    `read` is given the game's name and the seat's view, and returns the order and the fields to
    remember.
    """
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        game = LiveGame(site, db, table)
        if shown.scope is None or shown.scope != game.order_scope(seat):
            raise _late(game, seat, shown.scope)
        order, fields = read(table.game, game.view(seat))
        if seat.order != snapshots.dump(order):
            shown.check(seat)
        seat.order, seat.order_scope = snapshots.dump(order), shown.scope
        seat.order_draft = snapshots.dump(
            stored_json.load(table, seat.order_draft, Fields) | fields
        )
        plans.end_call(db, table, seat)
        if (shown.moves_seen or 0) >= game.last_made_for(seat, "order", "stand-in"):
            seat.catch_up(table.move_count)
        if game.make_due_moves():
            game.pass_turn(user_id)


def cancel(site: Site, table_id: str, user_id: int, shown: Shown) -> None:
    """Drop an order. A form from an earlier card or turn can do so while that same order lasts."""
    with lookup.as_player(site, table_id, user_id) as (db, table, seat):
        lookup.check_playing(table)
        game = LiveGame(site, db, table)
        scope, now = shown.scope, game.order_scope(seat)
        since = seat.order_scope if seat.order else now
        if scope is None or now is None or since is None or not since <= scope <= now:
            raise _late(game, seat, scope)
        shown.check(seat)
        seat.order = None


def _late(game: LiveGame, seat: SeatRow, scope: int | None) -> Conflict:
    """Say why a form from an earlier card or turn is refused."""
    is_its_order = seat.order_scope == scope
    return PlayedOrder() if is_its_order and game.last_made_for(seat, "order") else LateOrder()
