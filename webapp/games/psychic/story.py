"""Summarise a finished game of Psychic Academy, card by card, from its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.basics import Seat
from engine.games.psychic import events
from engine.games.psychic.model import BREAK, FULL_PP, Face
from engine.games.psychic.scoring import pp_points, worth
from webapp.games.psychic.sentences import PsychicScene
from webapp.presenters.charts import LineChart, line_chart


@dataclass
class Auction:
    """What happened to one card: who peeked, and who revealed or bought it."""

    round: int
    move: int
    """After how many moves the card came up."""
    face: Face
    face_up: bool
    peekers: list[Seat] = field(default_factory=list)
    revealed_by: Seat | None = None
    buyer: Seat | None = None
    price: int = 0
    worth: int = 0

    @property
    def kept_quiet(self) -> list[Seat]:
        """The seats that saw that this card was a break, and did not reveal it."""
        return [seat for seat in self.peekers if self.face == BREAK and seat != self.revealed_by]


@dataclass(frozen=True)
class Story:
    """A game's summary: the scores and the PP in hand after each card, and its auction."""

    scores: list[tuple[int, ...]]
    hands: LineChart
    auctions: list[Auction]


def story(scene: PsychicScene, moves: Sequence[Sequence[events.Happening]]) -> Story:
    """Build the game's summary. `moves` holds the opening events, then each move's."""
    faces, students = scene.view.faces, scene.view.table.students
    hand, card_points = [FULL_PP] * len(students), [0] * len(students)
    hands, scores = [tuple(hand)], [tuple(map(pp_points, hand))]
    auctions: list[Auction] = []
    for number, event in ((at, event) for at, move in enumerate(moves) for event in move):
        match event:
            case events.CardCameUp():
                auctions.append(Auction(event.round, number, faces[event.card], event.face_up))
            case events.Peeked(seat, _card, cost):
                auctions[-1].peekers.append(seat)
                hand[seat] -= cost
            case events.Revealed(seat):
                auctions[-1].revealed_by = seat
            case events.Folded(seat, fee):
                hand[seat] -= fee
            case events.Took(seat, card, price):
                sale = auctions[-1]
                sale.buyer, sale.price = seat, price
                sale.worth = worth(faces[students[seat].mark], faces[card])
                hand[seat] -= price
                card_points[seat] += sale.worth
            case events.Recovered(amounts):
                hand = [held + back for held, back in zip(hand, amounts, strict=True)]
                hands.append(tuple(hand))
                scores.append(tuple(map(_score, card_points, hand)))
    return Story(scores, line_chart(hands), auctions)


def _score(card_points: int, hand: int) -> int:
    return card_points + pp_points(hand)
