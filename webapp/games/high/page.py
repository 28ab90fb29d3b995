"""What High!High?High!!'s templates need beyond the view."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile

from msgspec import Struct

from engine.basics import Card, Seat, all_seats
from engine.games.high.events import Drew, Left, RoundBegan
from engine.games.high.model import BANDS, Back, Band, RoundScore
from webapp.games.high.sentences import Contest, clash_sentence, gains_sentence


class Spread(Struct, frozen=True):
    """What the table shows beyond the view itself."""

    face_up: tuple[int, ...]
    opening: Callable[[RoundScore, Band], list[str]]
    """Words what opening one band of a scored round brought."""
    leaving_choices: Callable[[], list[tuple[str, str]]]
    """Words the answers of the order form's `leave_for`."""
    has_moved: bool
    """Whether the viewer has joined in this round, and so is done with the last one's score."""


class Lying(Struct, frozen=True):
    """A face-down card, with its number if the viewer may see it."""

    card: Card
    band: Band | None
    number: int | None


class Place(Struct, frozen=True):
    """What a player's seat shows."""

    total: int | None
    starts: bool
    left: bool
    row: tuple[Lying, ...]
    tile: int | None
    held: Lying | None


class Clock(Struct, frozen=True):
    round: int
    rounds: int
    laps: int
    cards: tuple[Lying, ...]


def page_data(scene: Contest) -> Spread:
    """Work out what the templates need beyond the view."""
    layout = scene.view.table
    this_round = takewhile(lambda event: not isinstance(event, RoundBegan), scene.view.log[::-1])
    return Spread(
        has_moved=bool(layout.scored)
        and any(
            isinstance(event, Drew | Left) and event.seat == scene.view.seat for event in this_round
        ),
        face_up=tuple(sorted([scene.view.faces[card] for card in layout.face_up])),
        leaving_choices=partial(_leaving_choices, scene),
        opening=partial(_opening, scene),
    )


def panels(scene: Contest, spread: Spread) -> dict[str, object]:
    """Gather all that each block and panel of table.html shows."""
    layout = scene.view.table
    top = _lying(scene, layout.deck[:1])
    piles: dict[str, object] = {
        "face-up": spread.face_up,
        "tiles": layout.tiles,
        "clock": Clock(
            layout.round, layout.options.rounds, layout.laps, _lying(scene, layout.clock)
        ),
        "deck": (len(layout.deck), top[0] if top else None),
    }
    if returned := _lying(scene, [back for back in layout.deck[1:] if back.band]):
        piles["returned"] = returned
    return {
        **piles,
        **{f"seat-{seat}": _place(scene, seat) for seat in all_seats(len(layout.players))},
        "middle": piles,
        "above": (len(layout.scored), spread.has_moved),
        "side": len(layout.scored),
        "order": layout.tiles,
    }


def _place(scene: Contest, seat: Seat) -> Place:
    layout = scene.view.table
    player = layout.players[seat]
    # The viewer's own card is in the dock, while the move is theirs.
    is_holding = seat == layout.to_move and not scene.view.legal
    return Place(
        total=layout.totals[seat] if layout.scored else None,
        starts=seat == layout.starter,
        left=player.left,
        row=_lying(scene, player.row),
        tile=player.tile,
        held=_lying(scene, [layout.held])[0] if layout.held and is_holding else None,
    )


def _lying(scene: Contest, backs: Iterable[Back]) -> tuple[Lying, ...]:
    return tuple([Lying(back.card, back.band, scene.view.faces.get(back.card)) for back in backs])


def _leaving_choices(scene: Contest) -> list[tuple[str, str]]:
    _ = scene.words
    for_tiles = [(str(tile), _("%(tile)s or more", tile=tile)) for tile in scene.view.table.tiles]
    return [("", _("Never")), *for_tiles, ("0", _("Any, or none"))]


def _opening(scene: Contest, score: RoundScore, band: Band) -> list[str]:
    _, numbers = scene.words, BANDS[band]
    clashes = [clash_sentence(scene, clash) for clash in score.clashes if clash.number in numbers]
    return [*(clashes or [_("No clash.")]), gains_sentence(scene, score, band)]
