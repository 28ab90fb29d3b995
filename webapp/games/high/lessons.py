"""Tips that explain each kind of decision in High!High?High!! to a new player."""

from engine.games.high import events
from engine.games.high.model import PLACE
from engine.refusal import N_
from webapp.games.high.sentences import Contest
from webapp.presenters.scene import Lesson

_FIRST_DRAW = N_(
    "Build a row of up to five cards, which score their numbers. A card's back shows only its "
    "band: 1–4, 5–8 or 9–12. Draw to look at the top one in secret."
)
_FIRST_CARD = N_(
    "Place it to start your row, or return it. If a rival ends up with the same number, you both "
    "lose it and every higher card. "
    "There are three of each, so a number that lies face up is safer."
)
_NEXT_CARD = N_(
    "A card goes at either end of your row, never between, so a big jump shuts numbers out. "
    "A low card scores little, and if it clashes it takes your whole row with it."
)
_NO_FIT = N_(
    "This card does not go at either end of your row, so it must go back. "
    "The others cannot tell whether you had a choice."
)
_STAY_OR_LEAVE = N_(
    "Draw again, or leave with your row and the best tile left, which scores even after a clash. "
    "After each lap a card of the clock turns up, and the tenth ends the round."
)


def lesson(scene: Contest) -> Lesson:
    """Return the tip for the viewer's current decision, and whether it is their first like it."""
    _, view, layout = scene.words, scene.view, scene.view.table
    own = [type(event) for event in view.log if getattr(event, "seat", None) == view.seat]
    with_a_row = own[own.index(events.Placed) :] if events.Placed in own else []
    has_row = view.seat is not None and bool(layout.players[view.seat].row)
    if layout.held is None:
        return (
            Lesson(_(_STAY_OR_LEAVE), events.Drew not in with_a_row)
            if has_row
            else Lesson(_(_FIRST_DRAW), not own)
        )
    if PLACE not in view.legal:
        return Lesson(_(_NO_FIT), events.Returned not in with_a_row)
    if has_row:
        return Lesson(_(_NEXT_CARD), own.count(events.Placed) == 1)
    return Lesson(_(_FIRST_CARD), own.count(events.Drew) == 1)
