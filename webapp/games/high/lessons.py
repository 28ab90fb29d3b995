"""Tips that explain each kind of decision in High!High?High!! to a new player."""

from engine.games.high import events
from engine.games.high.model import FULL_ROW, PLACE
from engine.refusal import N_
from webapp.games.high.sentences import HighScene
from webapp.presenters.scene import Lesson
from webapp.presenters.words import paragraph

_FIRST_DRAW = N_(
    "Build a row of up to five cards, rising from left to right. Each scores its number. Draw to "
    "see the top card in secret, or leave the round: the first to leave take tiles, worth points."
)
_LAPS = N_(
    "Each time round the table is a lap, and turns a card of the clock face up. The tenth ends "
    "the round. A card's back shows only its band: 1–4, 5–8 or 9–12."
)
_CLASH = N_(
    "If a rival's row ends up with the same number as yours, that is a clash: you both lose it "
    "and every higher card."
)
_FIRST_CARD = N_(
    "Place it to start your row, or return it. "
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
_STAY_OR_LEAVE = N_("Draw, or leave with your row. A tile scores even after a clash.")
_FULL_ROW = N_(
    "Your row is full, so any card that you draw must go back. "
    "Leave, and take the best tile if one is left."
)


def lesson(scene: HighScene) -> Lesson:
    """Return the tip for the viewer's current decision, and whether any of it is new to them."""
    view, layout, told = scene.view, scene.view.table, _told_so_far(scene)
    cards = 0 if view.seat is None else len(layout.players[view.seat].row)
    if layout.held is None:
        tip = _before_drawing(cards, told)
    else:
        tip = _holding(cards, PLACE in view.legal)
    return Lesson(paragraph(map(scene.words, tip)), not told.issuperset(tip))


def _before_drawing(cards: int, told: set[str]) -> list[str]:
    """Choose the sentences. The first two such tips cover all that even a leaver must know."""
    if _FIRST_DRAW in told and _CLASH not in told:
        return [_LAPS, _CLASH]
    if cards == FULL_ROW:
        return [_FULL_ROW]
    is_first_kind = not cards and (_FIRST_DRAW not in told or _LAPS in told)
    return [_FIRST_DRAW] if is_first_kind else [_STAY_OR_LEAVE, _LAPS]


def _holding(cards: int, fits: bool) -> list[str]:
    usual = [_NEXT_CARD if fits else _NO_FIT]
    return {0: [_FIRST_CARD, _CLASH], FULL_ROW: [_NO_ROOM]}.get(cards, usual)


def _told_so_far(scene: HighScene) -> set[str]:
    """Collect the sentences of the viewer's earlier decisions. A forgotten number counts as 0."""
    view = scene.view
    told: set[str] = set()
    row: list[int] = []
    for event in view.log:
        match event:
            case events.RoundBegan():
                row = []
            case events.Drew(view.seat) | events.Left(view.seat):
                told.update(_before_drawing(len(row), told))
            case events.Placed(view.seat, back):
                told.update(_holding(len(row), fits=True))
                row.append(view.faces.get(back.card, 0))
            case events.Returned(view.seat, back):
                number = view.faces.get(back.card, 0)
                fits = not row or not min(row) <= number <= max(row)
                told.update(_holding(len(row), fits))
    return told
