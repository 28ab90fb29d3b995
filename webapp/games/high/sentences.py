"""High!High?High!!'s log."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias, assert_never

from engine.basics import Seat
from engine.games.high import events
from engine.games.high.model import (
    BAND_OF,
    LAPS,
    Back,
    Band,
    Clash,
    End,
    Ending,
    Layout,
    RoundScore,
)
from engine.refusal import N_
from engine.views import View
from webapp.presenters.log import points
from webapp.presenters.scene import Line, Scene

HighScene: TypeAlias = Scene[Layout, int, events.Happening]

BAND_NAMES: dict[Band, str] = {"blue": N_("blue"), "yellow": N_("yellow"), "pink": N_("pink")}

_PLACED: dict[End, str] = {
    "first": N_("%(name)s started a row with %(card)s."),
    "low": N_("%(name)s placed %(card)s at the low end."),
    "high": N_("%(name)s placed %(card)s at the high end."),
}
ENDINGS: dict[Ending, str] = {
    "full rows": N_("Every row is full."),
    "clock": N_("The tenth lap is over."),
    "all left": N_("Everyone has left."),
}
_WITH_CARD = frozenset({events.Drew, events.Placed, events.Returned})


def narrate(scene: HighScene, event: events.Happening) -> Iterator[Line]:
    """Word one event as lines of the log."""
    _, names, faces = scene.words, scene.names, scene.view.faces
    match event:
        case events.RoundBegan(number, starter, face_up):
            yield Line(_("Round %(round)s", round=number), "heading")
            shown = _.series(sorted(faces[card] for card in face_up))
            yield Line(_("Face up: %(cards)s. %(name)s starts.", cards=shown, name=names[starter]))
        case events.Drew(seat, back):
            yield Line(
                _("%(name)s drew %(card)s.", name=names[seat], card=card_in_words(scene, back))
            )
        case events.Placed(seat, back, end):
            yield Line(
                _(_PLACED[end], name=names[seat], card=card_in_words(scene, back)), "outcome"
            )
        case events.Returned(seat, back):
            text = _(
                "%(name)s put %(card)s under the deck.",
                name=names[seat],
                card=card_in_words(scene, back),
            )
            yield Line(text, "outcome")
        case events.Left(seat, 0):
            yield Line(_("%(name)s left the round with no tile.", name=names[seat]), "outcome")
        case events.Left(seat, tile):
            text = _("%(name)s left the round with the %(tile)s tile.", name=names[seat], tile=tile)
            yield Line(text, "outcome")
        case events.ClockTurned(lap, card):
            turned = {"lap": lap, "laps": LAPS, "number": faces[card]}
            text = _("Lap %(lap)s of %(laps)s ended. The clock shows %(number)s.", **turned)
            yield Line(text, "milestone")
        case events.RoundScored(score):
            yield from _scoring(scene, score)
        case _:
            assert_never(event)


def secrets_told(scene: HighScene) -> list[int]:
    """List the places in the log of the events whose lines now give a card's number."""
    log: Sequence[Any] = scene.view.log
    in_sight = [at for at in scene.places_of(_WITH_CARD) if log[at].back.card in scene.view.faces]
    return [at for at in in_sight if number_in_log(scene.view, log[at].back)]


def number_in_log(view: View[Layout, int, events.Happening], back: Back) -> int | None:
    """Give the number that the log may show for a card."""
    number, layout = view.faces.get(back.card), view.table
    # Under the memory rule a number shows in the hand alone, not in that card's earlier lines.
    # A review has no legal moves, and shows all that the seat knew.
    if number and back == layout.held and view.legal:
        return number if layout.options.memory_aid else None
    return number


def card_in_words(scene: HighScene, back: Back) -> str:
    """Name a card by its band, and by its number too if the log may show that."""
    _ = scene.words
    if number := number_in_log(scene.view, back):
        return _("a %(band)s %(number)s", band=_(BAND_NAMES[BAND_OF[number]]), number=number)
    return _("a %(band)s card", band=_(BAND_NAMES[back.band]) if back.band else "")


def _scoring(scene: HighScene, score: RoundScore) -> Iterator[Line]:
    _, names = scene.words, scene.names
    yield Line(_("Scoring round %(round)s", round=score.round), "heading")
    yield Line(_(ENDINGS[score.ending]))
    for clash in score.clashes:
        yield Line(clash_sentence(scene, clash))
    for name, row in zip(names, score.rows, strict=True):
        held = _.series(number for number, _fate in row.cards) or _("no cards")
        scored = {"name": name, "cards": held, "points": points(_, row.points)}
        yield Line(_("%(name)s held %(cards)s and scored %(points)s.", **scored))
    gains = _.series(f"{name} +{row.points}" for name, row in zip(names, score.rows, strict=True))
    yield Line(_("Round %(round)s is over: %(gains)s.", round=score.round, gains=gains), "outcome")


def clash_sentence(scene: HighScene, clash: Clash) -> str:
    _ = scene.words
    holders = _.series(scene.names[seat] for seat in clash.seats)
    return _("Clash on %(number)s: %(names)s.", number=clash.number, names=holders)


def gains(score: RoundScore, band: Band) -> list[int]:
    """Add up what each seat scored in one band."""
    return [
        sum(number for number, fate in row.cards if fate == "kept" and BAND_OF[number] == band)
        for row in score.rows
    ]


def gains_sentence(scene: HighScene, score: RoundScore, band: Band) -> str:
    _, scored = scene.words, zip(scene.names, gains(score, band), strict=True)
    listed = [f"{name} +{points}" for name, points in scored if points]
    return _("Scored: %(gains)s.", gains=_.series(listed)) if listed else _("Nobody scored.")


def remark(scene: HighScene, seat: Seat) -> str:
    """Say how a seat's final score came about."""
    _, rows = scene.words, [score.rows[seat] for score in scene.view.table.scored]
    tiles = sum(row.tile for row in rows)
    cards = sum(row.points for row in rows) - tiles
    return _("%(cards)s from cards, %(tiles)s from tiles.", cards=cards, tiles=tiles)
