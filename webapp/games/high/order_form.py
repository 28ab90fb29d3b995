"""Read the standing order form of High!High?High!!, and describe a saved order."""

from collections.abc import Iterator
from itertools import groupby

from engine.basics import Seat
from engine.games.high.model import BAND_OF, FULL_ROW, LAPS, PACK
from engine.games.high.orders import Order, starts_with
from engine.refusal import N_
from webapp.games.high import question
from webapp.games.high.sentences import HighScene
from webapp.presenters.order_forms import (
    STEP_SEPARATOR,
    OrderForm,
    number,
    numbers,
    sentence,
    span,
)
from webapp.presenters.words import Words
from webapp.services.play.orders import Fields


def read(fields: Fields) -> tuple[Order, Fields]:
    """Parse the form, and return the order and the values to prefill next time.

    Raises BadField if a value is not allowed.
    """
    turns, remembered = span(fields)
    leave_for = number(fields, "leave_for", range(16))
    leave_with = number(fields, "leave_with", range(1, FULL_ROW + 1))
    keep = frozenset(numbers(fields, "keep", range(PACK[0], PACK[-1] + 1)))
    order = Order(leave_for, keep, turns, leave_with)
    return order, remembered | write(order)


def write(order: Order) -> Fields:
    """Give an order as the form's fields."""
    return {
        "leave_for": ["" if order.leave_for is None else str(order.leave_for)],
        "leave_with": [str(order.leave_with or "")],
        "keep": [str(one) for one in sorted(order.keep)],
    }


def say(scene: HighScene, order: Order) -> str:
    """Describe what is left of a saved order, in one sentence in the viewer's language."""
    _ = scene.words
    if _leaves_at_once(scene, order):
        return _("My plan: leave the round.")
    steps = []
    if order.leave_for is not None:
        steps.append(_("leave for a tile of %(tile)s or more", tile=order.leave_for))
    if order.leave_with is not None:
        steps.append(_leaving_with(_, order.leave_with))
    draw = _drawing(_, order.keep)
    steps.append(_("otherwise %(draw)s", draw=draw) if steps else draw)
    turns = (
        _("the rest of the round")
        if order.span is None
        else _.ngettext("%(num)s turn", "%(num)s turns", order.span)
    )
    return sentence(_, order.span, turns, steps)


def gist(scene: HighScene, order: Order) -> str:
    """Sum up a ready-made order for its button."""
    _ = scene.words
    if _leaves_at_once(scene, order):
        return _("leave the round")
    layout, seat, enough = (
        scene.view.table,
        scene.view.seat or Seat(0),
        order.leave_with or FULL_ROW,
    )
    steps, turns_left = [_drawing(_, order.keep)], LAPS - (starts_with(layout, seat) or 0) % LAPS
    # It would be no difference between two of them if the round ended first.
    if len(layout.players[seat].row) + turns_left > enough:
        steps.append(_leaving_with(_, enough))
    return _(STEP_SEPARATOR).join(steps)


def _leaves_at_once(scene: HighScene, order: Order) -> bool:
    layout, seat = scene.view.table, scene.view.seat or Seat(0)
    if layout.held and layout.to_move == seat:
        return False
    cards = len(layout.players[seat].row)
    return order.leave_for == 0 or (order.leave_with is not None and cards >= order.leave_with)


def _leaving_with(_: Words, cards: int) -> str:
    return _.ngettext("leave with %(num)s card", "leave with %(num)s cards", cards)


def _drawing(_: Words, keep: frozenset[int]) -> str:
    if not keep:
        return _("draw, and return the card")
    if keep == BAND_OF.keys():
        return _("draw, and place any card that fits")
    return _("draw, and place %(numbers)s if it fits", numbers=_.series(_runs(keep)))


def _runs(keep: frozenset[int]) -> Iterator[object]:
    """Yield the numbers in order, with three or more in a row as a range such as 5–12."""
    for _, pairs in groupby(enumerate(sorted(keep)), lambda pair: pair[1] - pair[0]):
        run = [one for _, one in pairs]
        yield from [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run


ORDER_FORM = OrderForm(read, say, gist, N_("For how many of my turns"), write, question.ask)
