"""The pieces of High!High?High!!, and its public table."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.basics import Card, Move, Seat
from engine.state import Table

Band: TypeAlias = Literal["blue", "yellow", "pink"]
End: TypeAlias = Literal["first", "low", "high"]
Fate: TypeAlias = Literal["kept", "clashed", "discarded"]
Ending: TypeAlias = Literal["full rows", "clock", "all left"]

BANDS: dict[Band, range] = {"blue": range(1, 5), "yellow": range(5, 9), "pink": range(9, 13)}
BAND_OF: dict[int, Band] = {number: band for band, numbers in BANDS.items() for number in numbers}
COPIES = 3
PACK = tuple(sorted([*BAND_OF] * COPIES))
LAPS = 10
FULL_ROW = 5

DRAW, PLACE, RETURN, LEAVE = Move("draw"), Move("place"), Move("return"), Move("leave")


class Options(Struct, frozen=True):
    """The choices made when a table of High!High?High!! is opened."""

    setup: Literal["six-up", "boxed"] = "six-up"
    rounds: Literal[1, 2, 3, 4, 5] = 1
    memory_aid: bool = False

    def face_up_count(self, seats: int) -> int:
        """Return how many cards are dealt face up at the start of a round."""
        return 1 if self.setup == "boxed" and seats != 4 else 6

    def tiles(self, seats: int) -> tuple[int, ...]:
        """Return the points of the tiles that seats take on leaving a round, best first."""
        return (6, 3) if self.setup == "boxed" and seats == 3 else (6, 3, 1)


class Back(Struct, frozen=True, array_like=True):
    """A card's back, which shows its band. The band is None until the back has been in sight."""

    card: Card
    band: Band | None


class Player(Struct, frozen=True):
    """One seat's place in the round: its row, whether it has left, and the tile it took."""

    row: tuple[Back, ...] = ()
    left: bool = False
    tile: int = 0


class Clash(Struct, frozen=True):
    """A number that was opened in more than one row, and the seats that held it."""

    number: int
    seats: tuple[Seat, ...]


class ScoredRow(Struct, frozen=True):
    """One seat's score for a round, with each card's number and what became of it."""

    cards: tuple[tuple[int, Fate], ...]
    tile: int
    points: int
    """The sum of the cards that were kept and the tile."""


class RoundScore(Struct, frozen=True):
    """The scoring of one round: why it ended, each seat's row, and the clashes."""

    round: int
    ending: Ending
    rows: tuple[ScoredRow, ...]
    clashes: tuple[Clash, ...]


class Layout(Table, frozen=True, kw_only=True):
    """The public table of High!High?High!!."""

    options: Options
    round: int
    """Counted from 1."""
    starter: Seat
    laps: int = 0
    """Laps completed, and so the number of clock cards turned."""
    face_up: tuple[Card, ...]
    clock: tuple[Back, ...]
    deck: tuple[Back, ...]
    """From the top."""
    held: Back | None = None
    tiles: tuple[int, ...]
    players: tuple[Player, ...]
    scored: tuple[RoundScore, ...] = ()

    @property
    def next_tile(self) -> int:
        """The points of the best tile left, or 0 if there is none."""
        return self.tiles[0] if self.tiles else 0

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points from the rounds scored so far."""
        totals = [0] * len(self.players)
        for score in self.scored:
            for seat, row in enumerate(score.rows):
                totals[seat] += row.points
        return tuple(totals)
