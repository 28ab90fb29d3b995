"""The pieces of Psychic Academy, and its public table."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from engine.basics import Card, Move, Seat
from engine.state import Table

Face: TypeAlias = Literal["circle", "square", "star", "cross", "wave", "break"]
SYMBOLS: tuple[Face, ...] = ("circle", "square", "star", "cross", "wave")
BREAK: Final = "break"

FULL_PP = 15
MIN_FATIGUE, MAX_FATIGUE = 1, 6
FACE_UP_ROUNDS = len(SYMBOLS)

PEEK, REST, RETURN = Move("peek"), Move("rest"), Move("return")
REVEAL, FOLD = Move("reveal"), Move("fold")
BIDS = tuple(Move(f"bid {amount}") for amount in range(FULL_PP + 1))
"""Every bid move, indexed by its amount."""
BID_AMOUNTS = {move: amount for amount, move in enumerate(BIDS)}


class Options(Struct, frozen=True):
    """The choices made when a table of Psychic Academy is opened."""

    length: Literal["short", "long"] = "short"

    @property
    def pack(self) -> tuple[Face, ...]:
        """The faces of all the cards, unshuffled. The first five are the face-up ones."""
        copies, breaks = (3, 1) if self.length == "short" else (4, 2)
        pause: tuple[Face, ...] = (BREAK,)
        return SYMBOLS * copies + pause * breaks


class Student(Struct, frozen=True):
    """One seat's public state. `hand` is the PP that it has left to spend."""

    mark: Card
    hand: int = FULL_PP
    fatigue: int = MIN_FATIGUE
    won: tuple[Card, ...] = ()
    # The rest is about the present card only.
    look: Literal["peeked", "rested"] | None = None
    bid: int = 0
    folded: bool = False

    @property
    def spent(self) -> int:
        return FULL_PP - self.hand

    @property
    def fold_fee(self) -> int:
        return min(self.fatigue, self.hand)

    @property
    def fatigue_after_peek(self) -> int:
        return min(self.fatigue + 1, MAX_FATIGUE)

    @property
    def fatigue_after_rest(self) -> int:
        return max(self.fatigue - 2, MIN_FATIGUE)

    @property
    def break_refund(self) -> int:
        """The PP that this student gets back when a break is revealed."""
        return self.spent // 2


class Report(Struct, frozen=True):
    """The breakdown of one student's final score.

    A student repeats the year by coming last, unless everyone is tied.
    """

    mark: Face
    cards: tuple[tuple[Face, int], ...]
    pp_points: int
    repeats_year: bool


class Hall(Table, frozen=True, kw_only=True):
    """The public table of Psychic Academy."""

    options: Options
    students: tuple[Student, ...]
    leader: Seat
    round: int
    """Counted from 1."""
    rounds: int
    phase: Literal["looking", "holding", "auction", "over"]
    high_bid: int = 0
    reports: tuple[Report, ...] = ()

    def will_look(self, seat: Seat) -> bool:
        """Return whether the seat has yet to choose between peeking at this card and resting."""
        return self.phase in ("looking", "holding") and self.students[seat].look is None

    @property
    def card(self) -> Card:
        """The card at stake. The deal holds the cards in round order, then the marks."""
        return Card(self.round - 1)
