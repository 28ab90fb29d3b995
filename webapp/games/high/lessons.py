"""Tips that explain each kind of decision in High!High?High!! to a new player."""

from collections.abc import Iterator

from engine.games.high import events
from engine.games.high.model import FULL_ROW, PLACE
from engine.refusal import N_
from webapp.games.high.sentences import HighScene
from webapp.presenters.scene import Lesson

_FIRST_DRAW = N_(
    "Build a row of up to five cards, rising from left to right. Each scores its number. A card's "
    "back shows only its band: 1–4, 5–8 or 9–12. Draw to look at the top one in secret."
)
_FIRST_CARD = N_(
    "Place it to start your row, or return it. If a rival's row ends up with the same number, that "
    "is a clash: you both lose it and every higher card. "
    "There are three of each, so a number that lies face up is safer."
)
_NEXT_CARD = N_(
    "This card fits. Cards go at either end of your row, never between, so a big jump shuts "
    "numbers out. A low card scores little, and if it clashes it takes all above it."
)
_NO_FIT = N_(
    "This card is neither below your lowest nor above your highest, so it must go back. "
    "The others cannot tell whether you had a choice."
)
_NO_ROOM = N_("Your row is full, so this card must go back, whatever it is.")
_STAY_OR_LEAVE = N_(
    "Draw again, or leave with your row. The first to leave take the best tiles, which score even "
    "after a clash. Each time round the table is a lap, and the tenth ends the round."
)
_FULL_ROW = N_(
    "Your row is full, so any card that you draw must go back. "
    "Leave, and take the best tile if one is left."
)


def lesson(scene: HighScene) -> Lesson:
    """Return the tip for the viewer's current decision, and whether it is their first like it."""
    view, layout = scene.view, scene.view.table
    cards = 0 if view.seat is None else len(layout.players[view.seat].row)
    tip = _before_drawing(cards) if layout.held is None else _holding(cards, PLACE in view.legal)
    return Lesson(scene.words(tip), tip not in _earlier_tips(scene))


def _before_drawing(cards: int) -> str:
    return {0: _FIRST_DRAW, FULL_ROW: _FULL_ROW}.get(cards, _STAY_OR_LEAVE)


def _holding(cards: int, fits: bool) -> str:
    return {0: _FIRST_CARD, FULL_ROW: _NO_ROOM}.get(cards, _NEXT_CARD if fits else _NO_FIT)


def _earlier_tips(scene: HighScene) -> Iterator[str]:
    """Yield the tip for each decision that the viewer has made. A forgotten number counts as 0."""
    view = scene.view
    row: list[int] = []
    for event in view.log:
        match event:
            case events.RoundBegan():
                row = []
            case events.Drew(view.seat) | events.Left(view.seat):
                yield _before_drawing(len(row))
            case events.Placed(view.seat, back):
                yield _holding(len(row), fits=True)
                row.append(view.faces.get(back.card, 0))
            case events.Returned(view.seat, back):
                number = view.faces.get(back.card, 0)
                yield _holding(len(row), fits=not row or not min(row) <= number <= max(row))
