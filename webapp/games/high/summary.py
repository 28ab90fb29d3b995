"""One lap of High!High?High!! in one line, for someone who missed it."""

from collections.abc import Sequence

from engine.games.high import events
from engine.games.high.model import LAPS
from webapp.games.high.sentences import HighScene, card_in_words
from webapp.presenters.scene import Summary
from webapp.presenters.words import paragraph


def say(scene: HighScene, stretch: Sequence[events.Happening]) -> str:
    """Say which rivals placed a card in a lap, and which left."""
    _, names, opening = scene.words, scene.names, stretch[0]
    lap = opening.lap + 1 if isinstance(opening, events.ClockTurned) else 1
    sentences = [
        _("%(name)s %(deed)s.", name=names[event.seat], deed=deeds(scene, [event]))
        for event in stretch
        if isinstance(event, events.Placed | events.Left) and event.seat != scene.view.seat
    ]
    if scored := [event.score for event in stretch if isinstance(event, events.RoundScored)]:
        sentences.append(_("Round %(round)s is over.", round=scored[0].round))
    # The tenth clock card opens no lap.
    if lap > LAPS:
        return paragraph(sentences)
    return paragraph([_("Lap %(lap)s.", lap=lap), *(sentences or [_("No rival placed a card.")])])


def deeds(scene: HighScene, made: Sequence[events.Happening]) -> str:
    """Word how a turn ended."""
    _, steps = scene.words, []
    for event in made:
        match event:
            case events.Placed(_seat, back):
                steps.append(_("placed %(card)s", card=card_in_words(scene, back)))
            case events.Returned(_seat, back):
                steps.append(_("returned %(card)s", card=card_in_words(scene, back)))
            case events.Left(_seat, 0):
                steps.append(_("left with no tile"))
            case events.Left(_seat, tile):
                steps.append(_("left with the %(tile)s tile", tile=tile))
    return _.series(steps)


SUMMARY = Summary(frozenset({events.RoundBegan, events.ClockTurned}), say, deeds)
