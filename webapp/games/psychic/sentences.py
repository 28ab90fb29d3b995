"""Psychic Academy's log."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, assert_never

from engine.basics import Seat
from engine.games.psychic import events
from engine.games.psychic.model import Face, Hall
from engine.refusal import N_
from webapp.presenters.scene import Line, Scene
from webapp.presenters.words import signed

PsychicScene: TypeAlias = Scene[Hall, Face, events.Happening]

FACE_NAMES: dict[Face, str] = {
    "circle": N_("circle"),
    "square": N_("square"),
    "star": N_("star"),
    "cross": N_("cross"),
    "wave": N_("wave"),
    "break": N_("break"),
}
_WITH_CARD = frozenset({events.CardCameUp, events.Took})


def narrate(scene: PsychicScene, event: events.Happening) -> Iterator[Line]:
    """Word one event as lines of the log."""
    _, names = scene.words, scene.names
    match event:
        case events.CardCameUp():
            yield Line(_came_up(scene, event), "heading")
        case events.Peeked(seat, _card, cost):
            yield Line(_("%(name)s paid %(cost)s PP to peek.", name=names[seat], cost=cost))
        case events.Rested(seat):
            yield Line(_("%(name)s rested.", name=names[seat]))
        case events.Returned(seat):
            yield Line(_("%(name)s put the card back.", name=names[seat]))
        case events.Revealed(seat):
            text = _("%(name)s revealed a break. All fatigue went to 1.", name=names[seat])
            yield Line(text, "outcome")
        case events.Bid(seat, amount):
            yield Line(_("%(name)s bid %(amount)s PP.", name=names[seat], amount=amount))
        case events.Folded(seat, fee):
            yield Line(_("%(name)s folded and paid %(fee)s PP.", name=names[seat], fee=fee))
        case events.Took():
            yield Line(_took(scene, event), "outcome")
        case events.Recovered(amounts):
            gains = [f"{name} +{pp}" for name, pp in zip(names, amounts, strict=True) if pp]
            if gains:
                yield Line(_("PP recovered: %(gains)s.", gains=_.series(gains)))
        case _:
            assert_never(event)


def secrets_told(scene: PsychicScene) -> list[int]:
    """List the places in the log of the events whose lines now name a card's face."""
    log: Sequence[Any] = scene.view.log
    return [at for at in scene.places_of(_WITH_CARD) if log[at].card in scene.view.faces]


def _came_up(scene: PsychicScene, event: events.CardCameUp) -> str:
    _, face = scene.words, scene.view.faces.get(event.card)
    place = {"round": event.round, "rounds": scene.view.table.rounds}
    if face is None:
        return _("Card %(round)s of %(rounds)s: face down", **place)
    if event.face_up:
        return _("Card %(round)s of %(rounds)s: %(face)s", face=_(FACE_NAMES[face]), **place)
    return _(
        "Card %(round)s of %(rounds)s: face down (%(face)s)", face=_(FACE_NAMES[face]), **place
    )


def _took(scene: PsychicScene, event: events.Took) -> str:
    _, face = scene.words, scene.view.faces.get(event.card)
    sale = {"name": scene.names[event.seat], "price": event.price}
    if face is None:
        return _("%(name)s took the face-down card for %(price)s PP.", **sale)
    return _("%(name)s took the %(face)s for %(price)s PP.", face=_(FACE_NAMES[face]), **sale)


def remark(scene: PsychicScene, seat: Seat) -> str:
    """Say how a seat's final score came about."""
    _, hall = scene.words, scene.view.table
    report = hall.reports[seat]
    parts = [f"{_(FACE_NAMES[face])} {signed(points)}" for face, points in report.cards]
    parts.append(f"{hall.students[seat].hand} PP {signed(report.pp_points)}")
    sums = {"mark": _(FACE_NAMES[report.mark]), "parts": _.series(parts)}
    if hall.result and hall.result.ranks[seat] == 1:
        return _("Top of the class. Mark: %(mark)s (%(parts)s).", **sums)
    if hall.result and hall.result.ranks[seat] == max(hall.result.ranks):
        return _("Repeats the year. Mark: %(mark)s (%(parts)s).", **sums)
    return _("Mark: %(mark)s (%(parts)s).", **sums)
