"""Summarise a finished game of High!High?High!!, round by round, from its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from engine.basics import Seat, all_seats
from engine.games.high import events
from engine.games.high.model import Fate, RoundScore
from webapp.games.high.sentences import HighScene


@dataclass(frozen=True)
class Turn:
    """What one seat did in one lap. `move` is the number of the move that ended the turn."""

    move: int
    outcome: Literal["placed", "returned", "left"]
    value: int
    """The card's number, or the tile."""


@dataclass(frozen=True)
class Loss:
    """The points that one seat kept in a round, and those that it lost to a clash."""

    seat: Seat
    kept: int
    lost: int
    clash: int | None
    """The lowest number that clashed, which took all the rest with it."""
    rivals: list[str]

    @property
    def total(self) -> int:
        return self.kept + self.lost


@dataclass
class Round:
    """One round's summary: the turns of each lap, and by seat the cards' fates and the losses."""

    number: int
    laps: list[dict[Seat, Turn]] = field(default_factory=lambda: [{}])
    fates: list[dict[int, Fate]] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)


def story(scene: HighScene, moves: Sequence[Sequence[events.Happening]]) -> list[Round]:
    """Build a summary of each round. `moves` holds the opening events, then each move's."""
    faces = scene.view.faces
    rounds: list[Round] = []
    for number, event in ((at, event) for at, move in enumerate(moves) for event in move):
        match event:
            case events.RoundBegan():
                rounds.append(Round(event.round))
            case events.Placed(seat, back):
                rounds[-1].laps[-1][seat] = Turn(number, "placed", faces[back.card])
            case events.Returned(seat, back):
                rounds[-1].laps[-1][seat] = Turn(number, "returned", faces[back.card])
            case events.Left(seat, tile):
                rounds[-1].laps[-1][seat] = Turn(number, "left", tile)
            case events.ClockTurned():
                rounds[-1].laps.append({})
            case events.RoundScored(score):
                rounds[-1].fates = [dict(row.cards) for row in score.rows]
                rounds[-1].losses = [
                    _loss(scene, score, seat) for seat in all_seats(len(score.rows))
                ]
    return rounds


def _loss(scene: HighScene, score: RoundScore, seat: Seat) -> Loss:
    row = score.rows[seat]
    clash = next((clash for clash in score.clashes if seat in clash.seats), None)
    return Loss(
        seat=seat,
        kept=row.points,
        lost=sum(number for number, fate in row.cards if fate != "kept"),
        clash=clash.number if clash else None,
        rivals=[scene.names[other] for other in clash.seats if other != seat] if clash else [],
    )
