"""High!High?High!! as programs see it. The shape is stable: only add to it."""

from typing import Literal, TypeAlias, assert_never

from msgspec import Struct

from engine.games.high import events
from engine.games.high.model import Back, Band, End, Layout
from engine.views import View
from webapp.games.high.sentences import number_in_log
from webapp.presenters.api import ViewShape

_Seen: TypeAlias = View[Layout, int, events.Happening]


class HighCard(Struct):
    """A card. Its number is null unless the viewer may look at it now."""

    band: Band | None
    number: int | None


class HighSeat(Struct):
    """One player. The row is lowest first, and `score` is from the rounds that are over."""

    row: list[HighCard]
    left: bool
    tile: int
    score: int


class HighEntry(Struct, omit_defaults=True):
    """One event of the public log.

    `numbers` are the cards turned face up. At a scoring, `rows` and `points` are by seat.
    """

    event: Literal["round", "draw", "place", "return", "leave", "clock", "scoring"]
    seat: int | None = None
    card: HighCard | None = None
    end: End | None = None
    tile: int | None = None
    numbers: list[int] | None = None
    rows: list[list[int]] | None = None
    points: list[int] | None = None


class HighView(Struct, tag_field="game", tag="high-high-high"):
    """A game of High!High?High!!. `held` is the card that the seat to move has drawn."""

    round: int
    laps_done: int
    starter: int
    face_up: list[int]
    clock: list[HighCard]
    cards_in_deck: int
    top_band: Band | None
    held: HighCard | None
    tiles: list[int]
    seats: list[HighSeat]
    log: list[HighEntry]


def build(view: _Seen) -> HighView:
    layout, faces = view.table, view.faces

    def card(back: Back) -> HighCard:
        return HighCard(back.band, faces.get(back.card))

    return HighView(
        round=layout.round,
        laps_done=layout.laps,
        starter=layout.starter,
        face_up=[faces[one] for one in layout.face_up],
        clock=[*map(card, layout.clock)],
        cards_in_deck=len(layout.deck),
        top_band=layout.deck[0].band if layout.deck else None,
        held=card(layout.held) if layout.held else None,
        tiles=[*layout.tiles],
        seats=[
            HighSeat([*map(card, one.row)], one.left, one.tile, total)
            for one, total in zip(layout.players, layout.totals, strict=True)
        ],
        log=[_entry(view, event) for event in view.log],
    )


def _entry(view: _Seen, event: events.Happening) -> HighEntry:
    def card(back: Back) -> HighCard:
        return HighCard(back.band, number_in_log(view, back))

    match event:
        case events.RoundBegan(_, starter, face_up):
            return HighEntry("round", starter, numbers=[view.faces[one] for one in face_up])
        case events.Drew(seat, back):
            return HighEntry("draw", seat, card(back))
        case events.Placed(seat, back, end):
            return HighEntry("place", seat, card(back), end)
        case events.Returned(seat, back):
            return HighEntry("return", seat, card(back))
        case events.Left(seat, tile):
            return HighEntry("leave", seat, tile=tile)
        case events.ClockTurned(_, turned):
            return HighEntry("clock", numbers=[view.faces[turned]])
        case events.RoundScored(score):
            rows = [[number for number, _ in row.cards] for row in score.rows]
            return HighEntry("scoring", rows=rows, points=[row.points for row in score.rows])
        case _:
            assert_never(event)


SHAPE = ViewShape(HighView, build)
