"""Tips that explain each kind of decision in Psychic Academy to a new player."""

from engine.basics import Card
from engine.bots.psychic.beliefs import chances, expected_worth
from engine.games.psychic import events
from engine.games.psychic.model import BID_AMOUNTS, BREAK, FACE_UP_ROUNDS, REVEAL
from engine.refusal import N_
from engine.views import as_knowledge
from webapp.games.psychic.sentences import PsychicScene
from webapp.games.psychic.surprises import Told, retold, surprises
from webapp.presenters.scene import Lesson
from webapp.presenters.words import paragraph

_FIRST_BID = N_(
    "Win cards that suit your secret mark: the row beside it shows what each scores. "
    "Your money is PP, psychic power. Bid some, or fold and pay your fatigue, shown on your die. "
    "Only the winner pays their bid."
)
_BUDGET = N_(
    "Whoever won the last card leads, and so goes first. PP come back by only 1 or 2 after each "
    "card, and every 5 left at the end score a point. Others' bids hint at their marks."
)
_LOOK = N_(
    "This card is face down. Peek to see it alone: that costs your fatigue in PP, and adds 1 "
    "fatigue. Rest to drop 2 fatigue for free, and bid blind."
)
_MAY_BE_A_BREAK = N_("It could be a break, which scores nothing.")
_PUT_BACK = N_("Put it back for the auction. Whoever peeks does this, so it gives nothing away.")
_BREAK = N_(
    "A break scores nothing. Reveal it, and everyone gets back half their spent PP, "
    "with no auction. Or put it back, and let the others bid for nothing."
)
_BID_SEEN = N_("You know this card. An eager bid tells the others that you like it.")
_BID_BLIND = N_("You have not seen this card.")
_ON_AVERAGE = {
    1: N_("On average it would gain you points."),
    0: N_("On average it is worth nothing to you."),
    -1: N_("On average it would lose you points."),
}


def lesson(scene: PsychicScene) -> Lesson:
    """Return the tip for the viewer's current decision, after whatever has happened unasked."""
    _, told = scene.words, retold(scene)
    tip, is_new = _tip(scene, told)
    sentences = [_(tip), *_facts(scene, tip)]
    can_bid = not BID_AMOUNTS.keys().isdisjoint(scene.view.legal)
    keys = _("Keys: type a bid, or F to fold, and then Enter.") if can_bid else None
    return Lesson(paragraph(sentences), is_new, keys, paragraph(surprises(scene, told)))


def _tip(scene: PsychicScene, told: Told) -> tuple[str, bool]:
    """Choose the tip for this kind of decision, and say whether the viewer has had one like it."""
    view, hall = scene.view, scene.view.table
    made = _decisions(scene, told)
    if hall.phase == "looking":
        tip = _LOOK
    elif hall.phase == "holding":
        tip = _BREAK if REVEAL in view.legal else _PUT_BACK
    else:
        tip = _bidding_tip(hall.card, hall.card in view.faces, made)
    return tip, tip not in made


def _bidding_tip(card: int, has_seen: bool, made: dict[str, int]) -> str:
    if made.get(_FIRST_BID, card) == card:
        return _FIRST_BID
    if card < FACE_UP_ROUNDS or _BUDGET not in made:
        return _BUDGET
    return _BID_SEEN if has_seen else _BID_BLIND


def _decisions(scene: PsychicScene, told: Told) -> dict[str, int]:
    """Find the tips for the viewer's earlier decisions, each with its first card."""
    view, card, has_peeked = scene.view, 0, False
    made: dict[str, int] = {}
    for event, was_forced in told:
        match event:
            case events.CardCameUp():
                card, has_peeked = event.card, False
            case _ if was_forced or getattr(event, "seat", None) != view.seat:
                pass
            case events.Peeked() | events.Rested():
                has_peeked = isinstance(event, events.Peeked)
                made.setdefault(_LOOK, card)
            case events.Returned() | events.Revealed():
                made.setdefault(_BREAK if view.faces.get(Card(card)) == BREAK else _PUT_BACK, card)
            case events.Bid() | events.Folded():
                made.setdefault(_bidding_tip(card, has_peeked, made), card)
    return made


def _facts(scene: PsychicScene, tip: str) -> list[str]:
    """Word what the table now says about a face-down card."""
    _, view, hall = scene.words, scene.view, scene.view.table
    if view.seat is not None and tip == _LOOK:
        may_be_a_break = BREAK in chances(as_knowledge(view, view.seat), hall.card)
        return [_(_MAY_BE_A_BREAK)] * may_be_a_break
    if view.seat is None or tip not in (_PUT_BACK, _BID_SEEN, _BID_BLIND):
        return []
    peekers = [
        name
        for seat, (name, student) in enumerate(zip(scene.names, hall.students, strict=True))
        if student.look == "peeked" and seat != view.seat
    ]
    facts = []
    if tip == _BID_BLIND:
        # Rounded as in the odds panel.
        mean = round(expected_worth(as_knowledge(view, view.seat)), 1)
        facts.append(_(_ON_AVERAGE[(mean > 0) - (mean < 0)]))
    if not peekers:
        return [*facts, _("Nobody else has seen it.")]
    return [
        *facts,
        _("It has been seen by %(names)s, so watch how they bid.", names=_.series(peekers)),
    ]
