"""One card of Psychic Academy in one line, for someone who missed it."""

from collections.abc import Sequence

from engine.games.psychic import events
from webapp.games.psychic.auctions import sales_in
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.presenters.scene import Summary
from webapp.presenters.words import paragraph


def say(scene: PsychicScene, stretch: Sequence[events.Happening]) -> str:
    """Say who peeked at a card, and who bought it for how much."""
    _, names, [sale] = scene.words, scene.names, sales_in(stretch, scene.view.faces)
    face = _(FACE_NAMES[sale.face]) if sale.face else _("face down")
    sentences = [_("Card %(round)s, %(face)s.", round=sale.round, face=face)]
    revealer = next((one.seat for one in stretch if isinstance(one, events.Revealed)), None)
    if sale.peekers:
        peekers = _.series(names[seat] for seat in sorted(sale.peekers))
        sentences.append(_("%(names)s peeked.", names=peekers))
    if revealer is not None:
        sentences.append(_("%(name)s revealed it.", name=names[revealer]))
    elif sale.buyer is not None:
        bought = {"name": names[sale.buyer], "price": sale.bids[sale.buyer]}
        sentences.append(_("%(name)s took it for %(price)s PP.", **bought))
    elif sale.bids:
        price, seat = max((price, seat) for seat, price in sale.bids.items())
        sentences.append(_("%(name)s leads with %(price)s PP.", name=names[seat], price=price))
    else:
        sentences.append(_("No bid yet."))
    return paragraph(sentences)


def deeds(scene: PsychicScene, made: Sequence[events.Happening]) -> str:
    """List the viewer's own steps, with only the last of their bids."""
    _, steps = scene.words, {}
    for event in made:
        match event:
            case events.Peeked():
                steps["look"] = _("peeked")
            case events.Rested():
                steps["look"] = _("rested")
            case events.Revealed():
                steps["end"] = _("revealed the break")
            case events.Bid(_seat, amount):
                steps["bid"] = _("bid %(amount)s", amount=amount)
            case events.Folded():
                steps["end"] = _("folded")
    return _.series(steps.values())


SUMMARY = Summary(frozenset({events.CardCameUp}), say, deeds)
