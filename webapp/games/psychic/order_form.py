"""Read the standing order form of Psychic Academy, and describe a saved order."""

from collections.abc import Collection

from engine.basics import Seat
from engine.games.psychic.model import BREAK, FACE_UP_ROUNDS, FULL_PP, MAX_FATIGUE, SYMBOLS, Face
from engine.games.psychic.orders import Order
from engine.refusal import N_
from webapp.games.psychic import question
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.presenters.order_forms import STEP_SEPARATOR, OrderForm, choice, number, sentence, span
from webapp.presenters.words import Words, paragraph
from webapp.services.play.orders import Fields

_LIMITS = range(FULL_PP + 1)
_OR = N_(" or ")


def read(fields: Fields) -> tuple[Order, Fields]:
    """Parse the form, and return the order and the values to prefill next time.

    Raises BadField if a value is not allowed.
    """
    cards, remembered = span(fields)
    limits = {face: number(fields, f"limit_{face}", _LIMITS) for face in FACE_NAMES}
    order = Order(
        look="peek" if choice(fields, "look", ("rest", "peek")) == "peek" else "rest",
        reveal=choice(fields, "reveal", ("no", "yes")) == "yes",
        limits={face: limit for face, limit in limits.items() if limit is not None},
        limit=number(fields, "limit", _LIMITS) or 0,
        beyond="ask" if choice(fields, "beyond", ("fold", "ask")) == "ask" else "fold",
        span=cards,
        peek_up_to=number(fields, "peek_up_to", range(1, MAX_FATIGUE + 1)) or MAX_FATIGUE,
        reserve=number(fields, "reserve", _LIMITS) or 0,
    )
    return order, remembered | write(order)


def write(order: Order) -> Fields:
    """Give an order as the form's fields."""
    values = {
        "look": order.look,
        "reveal": "yes" if order.reveal else "no",
        "peek_up_to": order.peek_up_to,
        "reserve": order.reserve or "",
        "limit": order.limit or "",
        "beyond": order.beyond,
        **{f"limit_{face}": order.limits.get(face, "") for face in FACE_NAMES},
    }
    return {name: [str(value)] for name, value in values.items()}


def say(scene: PsychicScene, order: Order) -> str:
    """Describe what a saved order has yet to do, in one sentence in the viewer's language."""
    _, view, hall = scene.words, scene.view, scene.view.table
    seat = view.seat or Seat(0)
    student = hall.students[seat]
    last = hall.round + student.folded + (order.span or hall.rounds) - 1
    later = range(hall.round + 1, min(last, hall.rounds) + 1)
    face = None if student.folded else view.faces.get(hall.card)
    looks_later = any(card > FACE_UP_ROUNDS for card in later)
    will_look = looks_later or hall.will_look(seat)
    will_peek = order.look == "peek" if looks_later else will_look and order.peeks(student)

    steps = []
    if will_look:
        steps.append(_peeking(_, order, looks_later) if will_peek else _("rest"))
    if will_peek or (face == BREAK and hall.phase == "holding" and hall.to_move == seat):
        steps.append(_("reveal a break") if order.reveal else _("keep a break quiet"))
    if order.reserve:
        steps.append(_("keep %(reserve)s PP in hand", reserve=order.reserve))

    may_know: set[Face] = {face} if face else set()
    if will_peek or (later and later[0] <= FACE_UP_ROUNDS):
        may_know |= {*SYMBOLS, BREAK} if will_peek and not order.reveal else {*SYMBOLS}
    may_not_know = looks_later or (face is None and not student.folded and not will_peek)
    folds = order.beyond == "fold"
    limits = {order.limit_for(face) for face in (*may_know, *[None] * may_not_know)}
    if order.heeds_peekers_above is not None:
        steps.append(_("ask me if a rival who peeked bids"))
    pays_to_peek = hall.will_look(seat) and order.peeks(student)
    purse = student.hand - student.fatigue * pays_to_peek
    if (jump := min(order.jump, max(limits, default=0), purse)) > hall.high_bid + 1:
        is_capped = any(0 < limit < jump for limit in limits)
        step = N_("open with %(jump)s PP or my most") if is_capped else N_("open with %(jump)s PP")
        steps.append(_(step, jump=jump))
    if any(limits):
        bids = _bids(_, order, may_know, limits)
        steps += [bids, _("otherwise fold") if folds else _("otherwise ask me")]
    else:
        steps.append(_("fold in the auction") if folds else _("ask me in the auction"))
    cards = _cards(_, len(later), with_this=not student.folded, to_the_end=last >= hall.rounds)
    said = sentence(_, order.span, cards, steps)
    if max(limits, default=0) <= purse:
        return said
    if pays_to_peek:
        return paragraph((said, _("After the peek I can pay %(hand)s PP.", hand=purse)))
    return paragraph((said, _("I can pay %(hand)s PP now.", hand=purse)))


def gist(scene: PsychicScene, order: Order) -> str:
    """Sum up a ready-made order for its button."""
    _, view, peeks = scene.words, scene.view, order.look == "peek"
    # With one card left, they could all come to the same.
    if view.table.round + view.table.students[view.seat or 0].folded >= view.table.rounds:
        return ""
    steps = [_peeking(_, order, looks_later=True) if peeks else _("never peek")]
    if peeks or view.table.card in view.faces:
        limits = {"most": max(order.limits.values()), "unseen": order.limit}
        steps.append(_("bid up to %(most)s PP for a +2, or %(unseen)s unseen", **limits))
    else:
        steps.append(_("bid up to %(limit)s PP", limit=order.limit))
    if order.reserve:
        steps.append(_("keep %(reserve)s PP in hand", reserve=order.reserve))
    return _(STEP_SEPARATOR).join(steps)


def _cards(_: Words, later: int, *, with_this: bool, to_the_end: bool) -> str:
    if not later:
        return _("this card")
    if to_the_end:
        return _("the rest of the game")
    if with_this:
        return _("this card and %(count)s more", count=later)
    return _("the next card") if later == 1 else _("the next %(count)s cards", count=later)


def _peeking(_: Words, order: Order, looks_later: bool) -> str:
    if looks_later and order.peek_up_to < MAX_FATIGUE:
        return _("peek for at most %(most)s PP", most=order.peek_up_to)
    return _("peek")


def _bids(_: Words, order: Order, may_know: Collection[Face], limits: set[int]) -> str:
    """Describe the limits that can still apply."""
    if len(limits) == 1:
        return _("bid up to %(limit)s PP", limit=max(limits))
    parts = []
    for limit in sorted(limits - {order.limit}, reverse=True):
        faces = [face for face in FACE_NAMES if face in may_know and order.limit_for(face) == limit]
        names = _(_OR).join(_(FACE_NAMES[face]) for face in faces)
        parts.append(_("%(limit)s PP for a %(face)s", limit=limit, face=names))
    if order.limit and order.limit in limits:
        is_for_unseen = all(order.limit_for(face) != order.limit for face in may_know)
        rest = N_("%(limit)s PP unseen") if is_for_unseen else N_("%(limit)s PP for any other")
        parts.append(_(rest, limit=order.limit))
    return _("bid up to %(limits)s", limits=_.series(parts))


ORDER_FORM = OrderForm(
    read, say, gist, N_("For how many cards"), write, question.ask, question.read_answer
)
