"""The scores of Psychic Academy card by card, and the card on which the game turned."""

from collections.abc import Sequence

from engine.games.psychic import events
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.games.psychic.story import Auction, story
from webapp.presenters.course import Claim, Course, Stretch, dead_heat, lead
from webapp.presenters.words import signed


def course(scene: PsychicScene, moves: Sequence[Sequence[events.Happening]]) -> Course:
    """Follow a game. `moves` holds the opening events, then each move's."""
    told, last, result = story(scene, moves), len(moves) - 1, scene.view.table.result
    ends = [*(one.move for one in told.auctions[1:]), last]
    stretches = [
        Stretch(one.move, end, str(one.round), _place(scene, one), scores)
        for one, end, scores in zip(told.auctions, ends, told.scores[1:], strict=False)
    ]
    turned = None
    if result:
        winner = result.scores.index(max(result.scores))
        turned = dead_heat(scene, result.scores, last)
        turned = turned or _turning_point(scene, told.auctions, winner, last)
    return Course(told.scores[0], stretches, turned)


def _turning_point(scene: PsychicScene, auctions: list[Auction], winner: int, last: int) -> Claim:
    """Find the card with which the winner took the lead in cards for good."""
    _, card_points, leads = scene.words, [0] * len(scene.names), [0]
    for sale in auctions:
        card_points[sale.buyer or 0] += sale.worth
        leads.append(lead(card_points, winner))
    name = scene.names[winner]
    if leads[-1] <= 0:
        sentence = _(
            "It came down to PP in hand, since %(name)s was not ahead on cards alone.", name=name
        )
        return Claim(sentence, last)
    if min(leads) < 0:
        sale = auctions[max(at for at, one in enumerate(leads) if one <= 0)]
        sentence = _(
            "It turned on %(place)s, when %(deed)s.",
            place=_place(scene, sale),
            deed=_deed(scene, sale),
        )
        return Claim(sentence, sale.move)
    sale = auctions[max(range(len(auctions)), key=lambda at: leads[at + 1] - leads[at])]
    sentence = _(
        "%(name)s was never behind on cards, and gained most on %(place)s, when %(deed)s.",
        name=name,
        place=_place(scene, sale),
        deed=_deed(scene, sale),
    )
    return Claim(sentence, sale.move)


def _place(scene: PsychicScene, sale: Auction) -> str:
    _ = scene.words
    return _("card %(number)s", number=sale.round)


def _deed(scene: PsychicScene, sale: Auction) -> str:
    _ = scene.words
    blanks = {
        "name": scene.names[sale.buyer or 0],
        "face": _(FACE_NAMES[sale.face]),
        "worth": signed(sale.worth),
        "price": sale.price,
    }
    if not sale.price:
        return _("%(name)s was left with a %(face)s (%(worth)s)", **blanks)
    if sale.face_up or sale.buyer in sale.peekers:
        return _("%(name)s bought a %(face)s (%(worth)s) for %(price)s PP", **blanks)
    return _("%(name)s bought a %(face)s (%(worth)s) unseen for %(price)s PP", **blanks)
