"""Read the standing order form of High!High?High!!, and describe a saved order."""

from engine.games.high.model import PACK
from engine.games.high.orders import Order
from webapp.games.high.sentences import Contest
from webapp.presenters.order_forms import OrderForm, number, numbers
from webapp.services.play.orders import Fields


def read(fields: Fields) -> tuple[Order, Fields]:
    """Parse the form, and return the order and the values to prefill next time.

    Raises BadField if a value is not allowed.
    """
    leave_for = number(fields, "leave_for", range(16))
    keep = frozenset(numbers(fields, "keep", range(PACK[0], PACK[-1] + 1)))
    remembered = {
        "leave_for": ["" if leave_for is None else str(leave_for)],
        "keep": [str(one) for one in sorted(keep)],
    }
    return Order(leave_for, keep), remembered


def say(scene: Contest, order: Order) -> str:
    """Describe a saved order in one sentence, in the viewer's language."""
    _ = scene.words
    if order.leave_for == 0:
        return _("My order: leave the round.")
    draw = _("draw, and return the card")
    if order.keep:
        draw = _("draw, and place %(numbers)s if it fits", numbers=_.series(sorted(order.keep)))
    if order.leave_for is None:
        return _("My order: %(steps)s.", steps=draw)
    return _(
        "My order: leave for a tile of %(tile)s or more; otherwise %(draw)s.",
        tile=order.leave_for,
        draw=draw,
    )


ORDER_FORM = OrderForm(read, say)
