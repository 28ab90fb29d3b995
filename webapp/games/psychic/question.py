"""What a slow table of Psychic Academy asks about each card, and the reading of its answer."""

from msgspec import Struct

from engine.basics import Seat
from engine.games.psychic.model import FULL_PP, REVEAL, Face
from engine.games.psychic.orders import Order, peekers_who_bid
from engine.games.psychic.scoring import worth
from engine.refusal import N_
from engine.text import whole_number
from engine.views import AnyView
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.presenters.order_forms import Question, choice, number
from webapp.presenters.words import signed
from webapp.services.play.orders import Fields
from webapp.services.refusals import BadField

FIRST_ANSWERS = {2: 8, 1: 4, 0: 0, -2: 0}
"""The most for each worth of a peeked card, until the player has given their own."""

_AMOUNTS = range(FULL_PP + 1)
_STOPS = ("beyond", "peeker")


class Blanks(Struct, frozen=True):
    """The question's form, as it starts."""

    price: int
    hand: int
    fold_fee: int
    most: int | None
    """0 is a fold, and None leaves the row blank."""
    jump: int
    stops: list[str]
    can_reveal: bool
    has_peekers: bool
    """Whether any rival has peeked at this card, or still may."""
    peek_cost: int | None = None
    """This and the rest are for a seat that has yet to peek or rest."""
    peeks: bool = False
    reveals: bool = False
    most_by_worth: dict[int, int] = {}


def ask(scene: PsychicScene, draft: Fields, plan: Order | None) -> Question:
    """Word the question, and start its form from the last answers about cards of the same worth."""
    _, view, hall = scene.words, scene.view, scene.view.table
    seat, face = view.seat or Seat(0), view.faces.get(hall.card)
    student, row = hall.students[seat], _name_of_row(view)
    may_peek = hall.will_look(seat) and student.hand >= student.fatigue
    if may_peek and view.legal:
        return Question(_("Peek for %(cost)s PP?", cost=student.fatigue))

    def last(name: str) -> int | None:
        return whole_number(draft.get(name, [""])[0])

    most = plan.limit_for(face) if plan else last(row)
    blanks = Blanks(
        price=hall.high_bid,
        hand=student.hand,
        fold_fee=student.fold_fee,
        most=most if most == 0 or (most or 0) > hall.high_bid else 0 if may_peek else None,
        jump=plan.jump if plan else 0,
        stops=[name for name in _STOPS if draft.get(f"stop_{name}") == ["ask"]],
        can_reveal=REVEAL in view.legal,
        has_peekers=_has_peekers(view),
        peek_cost=student.fatigue if may_peek else None,
        peeks=draft.get("look") != ["rest"],
        reveals=draft.get("reveal") != ["no"],
        most_by_worth={
            points: first if (own := last(f"most_{points}")) is None else own
            for points, first in FIRST_ANSWERS.items()
        },
    )
    if may_peek:
        return Question(_("Peek for %(cost)s PP?", cost=student.fatigue), "look", blanks)
    why = _why_stopped(scene, plan, seat) if plan and view.legal else None
    if face is None:
        return Question(_("You have not seen it. Your most?"), "unseen", blanks, why)
    seen = {"face": _(FACE_NAMES[face]), "worth": signed(_worth(view, face))}
    return Question(_("A %(face)s, %(worth)s for you. Your most?", **seen), "seen", blanks, why)


def read_answer(fields: Fields, view: AnyView) -> tuple[Order, Fields] | None:
    """Make an answer into an order for one card, and give the answers to remember.

    Raises BadField if a value is not allowed.
    """
    if "most" not in fields and "plan" not in fields and "jump" not in fields:
        return None
    most, reveals = number(fields, "most", _AMOUNTS), choice(fields, "reveal", ("no", "yes"))
    peeks = choice(fields, "look", ("rest", "peek")) == "peek"
    if most is None and not peeks and reveals == "no":
        raise BadField("most", N_("Choose your most, or fold."))
    by_worth = {points: number(fields, f"most_{points}", _AMOUNTS) for points in FIRST_ANSWERS}
    stops = {name: choice(fields, name, ("fold", "ask")) == "ask" for name in _STOPS}
    # Whoever chose to fold has nothing more to be asked.
    asks = {name: is_on and bool(peeks or most) for name, is_on in stops.items()}
    order = Order(
        look="peek" if peeks else "rest",
        reveal=reveals == "yes",
        limits={face: by_worth[_worth(view, face)] or 0 for face in FACE_NAMES if peeks},
        limit=most or 0,
        beyond="ask" if asks["beyond"] else "fold",
        jump=number(fields, "jump", _AMOUNTS) or 0,
        heeds_peekers_above=number(fields, "price", _AMOUNTS) or 0 if asks["peeker"] else None,
    )
    offered = _STOPS if _has_peekers(view) else _STOPS[:1]
    answers: dict[str, object] = {f"stop_{name}": "ask" if stops[name] else "" for name in offered}
    if peeks:
        answers |= {f"most_{points}": limit or 0 for points, limit in by_worth.items()}
        answers |= {"look": "peek", "reveal": reveals}
    # A fold against a bid says only "not at this price".
    elif most or (most == 0 and not view.table.high_bid):
        answers |= {_name_of_row(view): most} | ({"look": "rest"} if "look" in fields else {})
    return order, {name: [str(value)] for name, value in answers.items()}


def _worth(view: AnyView, face: Face) -> int:
    return worth(view.faces[view.table.students[view.seat].mark], face)


def _has_peekers(view: AnyView) -> bool:
    hall = view.table
    return any(
        rival.look == "peeked" or hall.will_look(at)
        for at, rival in enumerate(hall.students)
        if at != view.seat
    )


def _name_of_row(view: AnyView) -> str:
    """Name the answer under which the row of numbers is remembered."""
    face = view.faces.get(view.table.card)
    return "most_unseen" if face is None else f"most_{_worth(view, face)}"


def _why_stopped(scene: PsychicScene, plan: Order, seat: Seat) -> str:
    _, hall = scene.words, scene.view.table
    if rivals := peekers_who_bid(plan, hall, seat):
        names = _.series(scene.names[rival] for rival in rivals)
        return _("My plan stopped: %(names)s peeked, and then bid.", names=names)
    return _("My plan stopped: the price is now %(price)s PP.", price=hall.high_bid)
