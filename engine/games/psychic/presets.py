"""The ready-made orders of Psychic Academy. `benchmarks/presets.py` measures them."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.basics import Seat
from engine.games.psychic.events import Happening
from engine.games.psychic.model import BREAK, MAX_FATIGUE, SYMBOLS, Face, Hall
from engine.games.psychic.orders import Order
from engine.games.psychic.scoring import worth
from engine.views import View

# A peek also raises the fee for folding, so with fewer PP it costs more than it tells.
LEAST_HAND_TO_PEEK = 12


@dataclass(frozen=True)
class Preset:
    """A way of bidding, which becomes an order once the seat's mark and PP are known."""

    limits: Mapping[int, int]
    """The most to bid for a known card, by the points that it scores."""
    unseen_limit: int
    peek_up_to: int = 0
    reserve: int = 0

    def __call__(self, view: View[Hall, Face, Happening]) -> Order:
        student = view.table.students[view.seat or Seat(0)]
        mark = view.faces[student.mark]
        peeks = self.peek_up_to > 0 and student.hand >= LEAST_HAND_TO_PEEK
        return Order(
            look="peek" if peeks else "rest",
            reveal=True,
            limits={face: self.limits.get(worth(mark, face), 0) for face in (*SYMBOLS, BREAK)},
            limit=self.unseen_limit,
            peek_up_to=self.peek_up_to if peeks else MAX_FATIGUE,
            reserve=self.reserve,
        )


# With 3 for an unseen card, careful wins only a third as often.
# Each bids higher and keeps less than the one before, so they differ with any PP in hand.
PRESETS = {
    "careful": Preset({2: 12, 1: 7}, unseen_limit=4, reserve=2),
    "steady": Preset({2: 14, 1: 8, 0: 1}, unseen_limit=4, peek_up_to=1, reserve=1),
    "bold": Preset({2: 15, 1: 9, 0: 2}, unseen_limit=5, peek_up_to=2),
}
