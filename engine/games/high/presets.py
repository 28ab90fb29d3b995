"""The ready-made orders of High!High?High!!. `benchmarks/presets.py` measures them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from engine.games.high.events import Happening
from engine.games.high.model import BAND_OF, FULL_ROW, Band, Layout
from engine.games.high.orders import Order
from engine.views import View


@dataclass(frozen=True)
class Preset:
    """A way of building a row, which becomes an order once the open cards are known.

    It reads no face-down number, so saying the order back cannot remind anyone of one.
    """

    leave_with: int
    """How many cards are enough, while there is a tile to leave for."""
    open_copies: Mapping[Band, int]
    """How many copies of a number must lie open for it to be safe enough to place."""

    def __call__(self, view: View[Layout, int, Happening]) -> Order:
        layout = view.table
        turned = [back.card for back in layout.clock[: layout.laps]]
        copies = Counter(view.faces[card] for card in (*layout.face_up, *turned))
        keep = [n for n, band in BAND_OF.items() if copies[n] >= self.open_copies.get(band, 0)]
        return Order(keep=frozenset(keep), leave_with=self.leave_with if layout.tiles else FULL_ROW)


PRESETS = {
    "careful": Preset(leave_with=3, open_copies={"blue": 2}),
    "steady": Preset(leave_with=4, open_copies={"blue": 1}),
    "bold": Preset(leave_with=5, open_copies={}),
}
