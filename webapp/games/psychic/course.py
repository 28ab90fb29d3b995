"""The scores of Psychic Academy card by card, and the card on which the game turned."""

from collections.abc import Sequence
from itertools import pairwise

from engine.games.psychic import events
from engine.refusal import N_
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
    turned, students = None, scene.view.table.students
    if result:
        # PP in hand break a tie.
        totals = [(one, it.hand) for one, it in zip(result.scores, students, strict=True)]
        level = dead_heat(scene, result.scores, last) if totals.count(max(totals)) > 1 else None
        turned = level or _turning_point(scene, told.auctions, totals.index(max(totals)), last)
    return Course(told.scores[0], stretches, turned)


def _turning_point(scene: PsychicScene, auctions: list[Auction], winner: int, last: int) -> Claim:
    """Find the card with which the winner took the lead in cards for good."""
    _, card_points, leads = scene.words, [0] * len(scene.names), [0]
    for sale in auctions:
        card_points[sale.buyer or 0] += sale.worth
        leads.append(lead(card_points, winner))
    gains = {at: then - now for at, (now, then) in enumerate(pairwise(leads)) if then > now}
    if not gains:
        return Claim(_("It came down to PP in hand."), last)
    if leads[-1] <= 0:
        at = max(gains)
        sentence = N_(
            "It came down to PP in hand, after %(name)s last gained ground on %(place)s, when"
            " %(deed)s."
        )
    elif min(leads) < 0:
        at = max(at for at in gains if leads[at] <= 0)
        sentence = N_("It turned on %(place)s, when %(deed)s.")
    else:
        at = max(gains, key=gains.__getitem__)
        sentence = N_(
            "%(name)s was never behind on cards, and gained most on %(place)s, when %(deed)s."
        )
    place, deed = _place(scene, auctions[at]), _deed(scene, auctions[at])
    return Claim(_(sentence, name=scene.names[winner], place=place, deed=deed), auctions[at].move)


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
