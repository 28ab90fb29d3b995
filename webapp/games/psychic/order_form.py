"""Read the standing order form of Psychic Academy, and describe a saved order."""

from engine.basics import Seat
from engine.games.psychic.model import BREAK, FULL_PP, Face
from engine.games.psychic.orders import Order
from engine.refusal import N_
from webapp.games.psychic.sentences import FACE_NAMES, Exam
from webapp.presenters.order_forms import OrderForm, choice, number
from webapp.services.play.orders import Fields

_LIMITS = range(FULL_PP + 1)
_FIELDS = {"look", "reveal", "limit", "beyond", *(f"limit_{face}" for face in FACE_NAMES)}
_STEP_SEPARATOR = N_("; ")


def read(fields: Fields) -> tuple[Order, Fields]:
    """Parse the form, and return the order and the values to prefill next time.

    Raises BadField if a value is not allowed.
    """
    limits = {face: number(fields, f"limit_{face}", _LIMITS) for face in FACE_NAMES}
    order = Order(
        look="peek" if choice(fields, "look", ("rest", "peek")) == "peek" else "rest",
        reveal=choice(fields, "reveal", ("no", "yes")) == "yes",
        limits={face: limit for face, limit in limits.items() if limit is not None},
        limit=number(fields, "limit", _LIMITS) or 0,
        beyond="ask" if choice(fields, "beyond", ("fold", "ask")) == "ask" else "fold",
    )
    return order, {name: typed[:1] for name, typed in fields.items() if name in _FIELDS}


def say(scene: Exam, order: Order) -> str:
    """Describe what a saved order has yet to do, in one sentence in the viewer's language."""
    _, view, hall = scene.words, scene.view, scene.view.table
    seat = view.seat or Seat(0)
    student, face, will_look = hall.students[seat], view.faces.get(hall.card), hall.will_look(seat)
    will_peek = will_look and order.look == "peek" and student.hand >= student.fatigue
    steps = [_("peek") if will_peek else _("rest")] if will_look else []
    if will_peek or (face == BREAK and hall.phase == "holding" and hall.to_move == view.seat):
        steps.append(_("reveal a break") if order.reveal else _("keep a break quiet"))
    folds = order.beyond == "fold"
    if bids := _bids(scene, order, face, will_peek):
        steps += [bids, _("otherwise fold") if folds else _("otherwise ask me")]
    else:
        steps.append(_("fold in the auction") if folds else _("ask me in the auction"))
    return _("My order: %(steps)s.", steps=_(_STEP_SEPARATOR).join(steps))


def _bids(scene: Exam, order: Order, face: Face | None, will_peek: bool) -> str | None:
    """Describe the order's bidding limits, or return None if it will not bid."""
    _ = scene.words
    own_limits = [
        _("%(limit)s PP for a %(face)s", limit=limit, face=_(FACE_NAMES[one]))
        for one, limit in sorted(order.limits.items(), key=lambda item: -item[1])
        if limit != order.limit and not (one == BREAK and order.reveal)
    ]
    if will_peek and own_limits:
        if order.limit:
            own_limits.append(_("%(limit)s PP for any other", limit=order.limit))
        return _("bid up to %(limits)s", limits=_.series(own_limits))
    limit = order.limit_for(face)
    return _("bid up to %(limit)s PP", limit=limit) if limit else None


ORDER_FORM = OrderForm(read, say)
