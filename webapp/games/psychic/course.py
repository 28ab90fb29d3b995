"""The scores of Psychic Academy card by card, and the card on which the game turned."""

from collections.abc import Sequence

from engine.games.psychic import events
from engine.refusal import N_
from webapp.games.psychic.sentences import FACE_NAMES, PsychicScene
from webapp.games.psychic.story import Auction, Story, story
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
        turned = level or _turning_point(scene, told, stretches, totals.index(max(totals)))
    return Course(told.scores[0], stretches, turned)


def _turning_point(
    scene: PsychicScene, told: Story, stretches: list[Stretch], winner: int
) -> Claim:
    """Find the card with which the winner went ahead for good, or else last gained ground."""
    _, leads = scene.words, [lead(scores, winner) for scores in told.scores]
    helped = [
        at
        for at, sale in enumerate(told.auctions)
        if (sale.worth > 0 if sale.buyer == winner else sale.worth < 0)
    ]
    at = max(at for at, one in enumerate(leads[:-1]) if one <= 0)
    if leads[-1] == 0 and not helped:
        return Claim(_("It came down to PP in hand."), stretches[-1].ends)
    if leads[-1] == 0:
        at = helped[-1]
        sentence = N_(
            "It came down to PP in hand, after %(name)s last gained ground on %(place)s, when"
            " %(deed)s."
        )
    elif at not in helped:
        sentence = N_("It turned on %(place)s, when PP in hand put %(name)s ahead for good.")
    elif min(leads) < 0:
        sentence = N_("It turned on %(place)s, when %(deed)s.")
    else:
        sentence = N_("%(name)s was never behind, and went ahead on %(place)s, when %(deed)s.")
    blanks = {"place": stretches[at].place, "deed": _deed(scene, told.auctions[at])}
    return Claim(_(sentence, name=scene.names[winner], **blanks), stretches[at].ends)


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
