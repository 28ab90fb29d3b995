"""What High!High?High!!'s templates need beyond the view."""

from collections.abc import Container, Iterable
from itertools import takewhile

from msgspec import Struct

from engine.basics import Card, Seat, all_seats
from engine.games.high.events import Drew, Happening, Left, Placed, Returned, RoundBegan
from engine.games.high.model import BANDS, Back, Band, Layout, RoundScore
from engine.views import View
from webapp.games.high.sentences import HighScene, clash_sentence, gains_sentence


class FaceDown(Struct, frozen=True):
    """A face-down card, with its number if the viewer may see it."""

    card: Card
    band: Band | None
    number: int | None


class Player(Struct, frozen=True):
    """What a player's seat shows."""

    total: int | None
    starts: bool
    left: bool
    row: list[FaceDown]
    tile: int | None
    held: FaceDown | None


class PageData(Struct, frozen=True):
    players: list[Player]
    face_up: list[int]
    clock: list[FaceDown]
    top: list[FaceDown]
    """The deck's first card, unless it is empty."""
    returned: list[FaceDown]
    openings: list[dict[Band, list[str]]]
    """For each scored round, what opening each band brought."""
    has_moved: bool
    """Whether the viewer has joined in this round, and so is done with the last one's score."""


def page_data(scene: HighScene) -> PageData:
    view, layout = scene.view, scene.view.table
    this_round = takewhile(lambda event: not isinstance(event, RoundBegan), reversed(view.log))
    return PageData(
        players=[_player(scene, seat) for seat in all_seats(len(layout.players))],
        face_up=sorted([view.faces[card] for card in layout.face_up]),
        clock=_face_down(scene, layout.clock),
        top=_face_down(scene, layout.deck[:1]),
        returned=_face_down(scene, [back for back in layout.deck[1:] if back.band]),
        openings=[{band: _opening(scene, one, band) for band in BANDS} for one in layout.scored],
        has_moved=bool(layout.scored)
        and any(isinstance(one, Drew | Left) and one.seat == view.seat for one in this_round),
    )


def where_they_went(
    view: View[Layout, int, Happening], cards: Container[Card]
) -> dict[str, list[Card]]:
    """Sort those of these cards that the viewer's seat drew by what it last did with each."""
    fates = {Drew: "held", Placed: "placed", Returned: "returned"}
    latest = {
        event.back.card: fates[type(event)]
        for event in view.log
        if isinstance(event, Drew | Placed | Returned) and event.seat == view.seat
    }
    return {
        fate: [card for card in latest if card in cards and latest[card] == fate]
        for fate in fates.values()
    }


def _player(scene: HighScene, seat: Seat) -> Player:
    layout = scene.view.table
    player = layout.players[seat]
    # The viewer's own card is in the dock, while the move is theirs.
    is_holding = seat == layout.to_move and not scene.view.legal
    return Player(
        total=layout.totals[seat] if layout.scored else None,
        starts=seat == layout.starter,
        left=player.left,
        row=_face_down(scene, player.row),
        tile=player.tile,
        held=_face_down(scene, [layout.held])[0] if layout.held and is_holding else None,
    )


def _face_down(scene: HighScene, backs: Iterable[Back]) -> list[FaceDown]:
    return [FaceDown(back.card, back.band, scene.view.faces.get(back.card)) for back in backs]


def _opening(scene: HighScene, score: RoundScore, band: Band) -> list[str]:
    _, numbers = scene.words, BANDS[band]
    clashes = [clash_sentence(scene, clash) for clash in score.clashes if clash.number in numbers]
    return [*(clashes or [_("No clash.")]), gains_sentence(scene, score, band)]
