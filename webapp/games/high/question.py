"""What a slow table of High!High?High!! asks once a lap. The answer is an ordinary order."""

from msgspec import Struct

from engine.basics import Seat
from engine.games.high.model import BAND_OF, FULL_ROW
from engine.games.high.orders import Order
from webapp.games.high.sentences import HighScene
from webapp.presenters.order_forms import Question
from webapp.services.play.orders import Fields

FIRST_KEPT = [str(number) for number, band in BAND_OF.items() if band != "blue"]


class Blanks(Struct, frozen=True):
    """The question's form, as it starts."""

    tiles: tuple[int, ...]
    leave_for: str
    keep: list[str]
    misfits: list[int]
    """The numbers that cannot join the row, as far as the viewer may still look at it."""


def ask(scene: HighScene, draft: Fields, plan: Order | None) -> Question:
    """Word the question, and start its form from the last answers."""
    _, view, layout = scene.words, scene.view, scene.view.table
    row = [view.faces.get(back.card) for back in layout.players[view.seat or Seat(0)].row]
    shown = [number for number in row if number]
    misfits = range(min(shown), max(shown) + 1) if shown else ()
    # Leaving was the last answer of the round before, and must not start the next.
    tiles = (*layout.tiles, 0) if plan else layout.tiles if layout.laps else ()
    offered = [str(tile) for tile in tiles]
    leave_for = "".join(draft.get("leave_for", ()))
    blanks = Blanks(
        tiles=layout.tiles,
        leave_for=leave_for if leave_for in offered else "",
        keep=draft.get("keep", FIRST_KEPT),
        misfits=[*(BAND_OF if len(row) == FULL_ROW else misfits)],
    )
    return Question(_("Draw or leave? Tap the numbers to keep."), "lap", blanks)
