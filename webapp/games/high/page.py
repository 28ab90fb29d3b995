"""What High!High?High!!'s templates need beyond the view."""

from dataclasses import dataclass
from itertools import takewhile

from engine.games.high.events import Drew, Left, RoundBegan
from engine.games.high.model import BANDS, Band, RoundScore
from webapp.games.high.sentences import Contest, clash_sentence


@dataclass(frozen=True)
class Spread:
    face_up: list[int]
    openings: dict[int, dict[Band, list[str]]]
    """For each scored round, what opening each band brought."""
    has_moved: bool
    """Whether the viewer has joined in this round, and so is done with the last one's score."""
    leaving_choices: list[tuple[str, str]]
    """For the order form's `leave_for`."""


def page_data(scene: Contest) -> Spread:
    _, layout = scene.words, scene.view.table
    for_tiles = [(str(tile), _("%(tile)s or more", tile=tile)) for tile in layout.tiles]
    this_round = takewhile(lambda event: not isinstance(event, RoundBegan), scene.view.log[::-1])
    return Spread(
        has_moved=any(
            isinstance(event, Drew | Left) and event.seat == scene.view.seat for event in this_round
        ),
        leaving_choices=[("", _("Never")), *for_tiles, ("0", _("Any, or none"))],
        face_up=sorted(scene.view.faces[card] for card in layout.face_up),
        openings={
            score.round: {band: _opening(scene, score, band) for band in BANDS}
            for score in layout.scored
        },
    )


def _opening(scene: Contest, score: RoundScore, band: Band) -> list[str]:
    _, numbers = scene.words, BANDS[band]
    clashes = [clash_sentence(scene, clash) for clash in score.clashes if clash.number in numbers]
    kept = [
        sum(number for number, fate in row.cards if fate == "kept" and number in numbers)
        for row in score.rows
    ]
    gains = [f"{name} +{points}" for name, points in zip(scene.names, kept, strict=True) if points]
    scoring = _("Scored: %(gains)s.", gains=_.series(gains)) if gains else _("Nobody scored.")
    return [*(clashes or [_("No clash.")]), scoring]
