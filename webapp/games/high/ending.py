"""The end of a round of High!High?High!!: the rows are opened band by band, with each clash."""

from collections.abc import Mapping

from engine.games.high.events import RoundScored
from engine.games.high.model import BAND_OF, BANDS, Band, RoundScore
from webapp.games.high.sentences import (
    BAND_NAMES,
    ENDINGS,
    HighScene,
    clash_sentence,
    gains,
    gains_sentence,
)
from webapp.presenters.ending import Ending, Row


def ending(scene: HighScene, _guesses: Mapping[int, str]) -> Ending | None:
    """Lay the latest round's ending out. A piece looks like (kind, value, fate)."""
    _, layout = scene.words, scene.view.table
    if not layout.scored:
        return None
    score = layout.scored[-1]
    rows = [
        Row(
            [[(0, ("back", BAND_OF[number], None))] for number, _fate in row.cards],
            [(0, total - row.points)],
        )
        for row, total in zip(score.rows, layout.totals, strict=True)
    ]
    played = Ending(max(scene.places_of(frozenset({RoundScored}))) + 1, rows)
    played.step(1.8, _(ENDINGS[score.ending]))
    for band in BANDS:
        _open(scene, played, score, band)
    if any(row.tile for row in score.rows):
        step = played.step(1.6, _("Each tile adds its value, even after a clash."))
        for seat, row in enumerate(score.rows):
            if row.tile:
                rows[seat].pieces.append([(0, ("tile", row.tile, None))])
                played.add_points(step, seat, row.tile)
    return played


def _open(scene: HighScene, played: Ending, score: RoundScore, band: Band) -> None:
    """Add the steps of one band, if any card of it is still to be opened."""
    _, numbers = scene.words, BANDS[band]
    cards = [
        (seat, number, fate, looks)
        for seat, row in enumerate(score.rows)
        for (number, fate), looks in zip(row.cards, played.rows[seat].pieces, strict=True)
    ]
    opened = [card for card in cards if card[1] in numbers and len(card[3]) == 1]
    if not opened:
        return
    step = played.step(1.6, _("The %(band)s cards are opened.", band=_(BAND_NAMES[band])))
    for _seat, number, _fate, looks in opened:
        looks.append((step, ("face", number, None)))
    for clash in (clash for clash in score.clashes if clash.number in numbers):
        step = played.step(1.8, clash_sentence(scene, clash))
        for seat, number, fate, looks in cards:
            if seat in clash.seats and number >= clash.number:
                kind, value, so_far = looks[-1][1]
                if number == clash.number or (fate == "discarded" and so_far is None):
                    looks.append((step, (kind, value, fate)))
    step = played.step(1.5, gains_sentence(scene, score, band))
    for seat, points in enumerate(gains(score, band)):
        played.add_points(step, seat, points)
