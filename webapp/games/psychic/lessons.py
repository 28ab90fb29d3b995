"""Tips that explain each kind of decision in Psychic Academy to a new player."""

from engine.games.psychic import events
from engine.games.psychic.model import FACE_UP_ROUNDS, REVEAL
from engine.refusal import N_
from webapp.games.psychic.sentences import Exam
from webapp.presenters.scene import Lesson

_FIRST_BID = N_(
    "Win cards that suit your secret mark: the row beside it shows what each scores. "
    "PP are your money. Bid some, or fold and pay your fatigue, shown on your die. "
    "Only the winner pays their bid."
)
_BUDGET = N_(
    "PP come back by only 1 or 2 after each card, and every 5 left at the end score a point. "
    "So about 5 PP is a fair price for a point. Watch what the others bid for: "
    "it hints at their marks."
)
_LOOK = N_(
    "This card is face down. Peek to see it alone: that costs your fatigue in PP, "
    "and adds 1 fatigue. Rest to drop 2 fatigue for free, and bid blind."
)
_PUT_BACK = N_(
    "Only you have seen it. Put it back for the auction. Everyone who peeks does this, "
    "so it gives nothing away."
)
_BREAK = N_(
    "A break scores nothing. Reveal it, and everyone gets back half their spent PP, "
    "with no auction. Or put it back, and let the others bid for nothing."
)
_BID_SEEN = N_(
    "You know this card, and those who rested do not. They can still read your bids, "
    "so an eager one tells them that you like it."
)
_BID_BLIND = N_(
    "You have not seen this card. On average it is worth a little, but it may be your −2. "
    "Those who peeked know, so be wary when they let it go cheaply."
)


def lesson(scene: Exam) -> Lesson:
    """Return the tip for the viewer's current decision, and whether it is their first like it."""
    _, view, hall = scene.words, scene.view, scene.view.table
    peeked, bid_on, card = [], [], 0
    has_looked = False
    # Rivals' events are left out first, since matching each of them would slow every turn.
    for event in [one for one in view.log if getattr(one, "seat", view.seat) == view.seat]:
        match event:
            case events.CardCameUp():
                card = event.card
            case events.Peeked(view.seat):
                peeked.append(card)
            case events.Rested(view.seat):
                has_looked = True
            case events.Bid(view.seat) | events.Folded(view.seat):
                bid_on.append(card)
    if hall.phase == "looking":
        return Lesson(_(_LOOK), not (has_looked or peeked))
    if hall.phase == "holding":
        return (
            Lesson(_(_BREAK), True)
            if REVEAL in view.legal
            else Lesson(_(_PUT_BACK), len(peeked) == 1)
        )
    if hall.card < FACE_UP_ROUNDS:
        is_second_card = len(set(bid_on)) == 1 and hall.card not in bid_on
        return Lesson(_(_BUDGET), True) if is_second_card else Lesson(_(_FIRST_BID), not bid_on)
    knows = hall.card in peeked
    alike = [one for one in bid_on if one >= FACE_UP_ROUNDS and (one in peeked) == knows]
    return Lesson(_(_BID_SEEN if knows else _BID_BLIND), not alike)
